"""The child process. Jericho can hang, segfault or exit, so nothing else runs beside it.

It is run as a script in a scratch folder, and answers each JSON line with one.
"""

import json
import os
import resource
import signal
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jericho import FrotzEnv, jericho

ORPHAN_SECONDS = 60


@contextmanager
def no_files() -> Iterator[None]:
    """While a story runs, no file can be opened, whatever name it gives to `save` or `script`."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


class Machine:
    def __init__(self, file: str, seed: int) -> None:
        self.env = FrotzEnv(file, seed)
        # A serial number is a date, and Infocom's are from the 1980s.
        self._infocom = Path(file).read_bytes()[18:19] == b"8"
        self.known = bool(self.env.is_fully_supported)
        if not self.known:
            self.env.seed(seed or 1)  # Left at 0, it would take its seed from the clock.

    def start(self) -> dict[str, Any]:
        text, _ = self.env.reset()  # This opens the story's file, so it can't be shut in.
        with no_files():
            return self._report(text)

    def step(self, command: str) -> dict[str, Any]:
        with no_files():
            return self._report(self._type(command))

    def _type(self, command: str) -> str:
        # Jericho's own `step` raises on output that isn't Windows-1252.
        return str(self.env.frotz_lib.step(command.encode() + b"\n").decode("cp1252", "replace"))

    def _room(self) -> int:
        """Jericho's location is often a bed or a boat, so climb from it to the room."""
        around: list[int] = []
        thing = self.env.get_player_object()
        while thing and thing.parent > 0 and len(around) < 8:
            around.append(thing.parent)
            thing = self.env.get_object(thing.parent)
        # Inform's rooms are at the top of the tree; Infocom's sit in one more object.
        rooms = around[:-1] if self._infocom and len(around) > 1 else around
        return rooms[-1] if rooms else 0

    def _report(self, text: str) -> dict[str, Any]:
        env = self.env
        report: dict[str, Any] = {"text": text, "halted": env._emulator_halted()}
        if self.known:
            return report | {
                "score": env.get_score(),
                "max_score": env.get_max_score(),
                "won": env.victory(),
                "lost": env.game_over(),
                "place": self._room(),
            }
        if not report["halted"]:
            # Ask the game itself for the score, then take the question back.
            state = env.get_state()
            report["score_text"] = self._type("score")
            env.set_state(state)
        return report


def main() -> None:
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Most of a load goes on Jericho's list of valid actions, which no agent here may see.
    jericho.TemplateActionGenerator = lambda bindings: None
    # The interpreter reads and prints on its own, so the conversation moves to other descriptors.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    print("{}", file=replies, flush=True)
    for line in requests:
        signal.alarm(ORPHAN_SECONDS)  # Ends a hang even if the parent has been killed.
        request = json.loads(line)
        if "file" in request:
            machine = Machine(request["file"], request["seed"])
            reply = machine.start()
        else:
            reply = machine.step(request["command"])
        signal.alarm(0)
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
