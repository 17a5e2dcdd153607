"""Ten themes, each written into a world of the usual size and then checked from its file.

No prompt was tuned on them. Whether a world reads as its theme is for a reader of the files to say.
"""

import argparse
import re
import time
from pathlib import Path

from agent.models.settings import ModelSettings
from engine.adventure.solver.search import solve
from engine.adventure.themes.outline import USUAL_ROOMS
from engine.catalog import load_file
from engine.errors import BadInput
from engine.words import fold
from ui.sessions.themes import ThemedWorld

THEMES = (Path(__file__).parent / "data" / "themes.txt").read_text("utf-8").splitlines()


def measure(settings: ModelSettings, number: int, folder: Path) -> bool:
    """Write and check the world of theme `number`, which is also its seed. True if it is sound."""
    theme, asker, started = THEMES[number], settings.asker(number), time.perf_counter()
    pieces: list[str] = []
    try:
        world = ThemedWorld(theme, USUAL_ROOMS, None, number)
        text = world.write(asker, lambda _done, _total, piece: pieces.append(piece))
    except BadInput as error:
        print(f"{theme}: {error}", flush=True)
        return False
    seconds, calls = time.perf_counter() - started, asker.collect()
    path = folder / f"{number}-{'-'.join(re.findall(r'[a-z0-9]+', fold(theme)))}.yaml"
    path.write_text(text, "utf-8")
    spec = load_file(path)
    verdict = solve(spec)
    names = [fold(name) for name in (*spec.rooms, *spec.item_names(), *spec.characters)]
    repeated = len(names) - len(set(names))
    print(
        f"{theme}: {verdict.summary()} {repeated} of {len(names)} names repeated, "
        f"{len(calls)} calls for {len(pieces)} pieces, "
        f"{sum(call.output_tokens for call in calls)} tokens written, {seconds:.0f} s, "
        f"slowest call {max(call.seconds for call in calls):.0f} s",
        flush=True,
    )
    return verdict.solution is not None and not repeated


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Where the worlds go.")
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--deadline", type=float, default=120)
    parser.add_argument("--only", type=int, nargs="+", choices=range(len(THEMES)))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    settings = ModelSettings(options.model, options.deadline)
    sound = [
        measure(settings, number, options.folder) for number in options.only or range(len(THEMES))
    ]
    print(f"{sum(sound)} of {len(sound)} are winnable, with no name repeated")


if __name__ == "__main__":
    main()
