"""How truly a story is read from its text alone, along the walkthroughs of the dev stories.

The room and the inventory are those of a text-only player, and the truth is the story's own answer
to `look` and `inventory`, asked aside. For the score and the ending, the story is played again as a
file that Jericho doesn't know, and the truth is what Jericho reads from the original's memory.
Every third dev story was held back while the readers were written.
"""

import csv
import ctypes
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from jericho import FrotzEnv

from agent.memory import Memory, Place
from agent.perception.english import words_of
from agent.perception.prose.listings import Held, listed
from agent.perception.prose.titles import bare_title, is_dark
from agent.perception.readers import Perception
from agent.priors import GRAMMAR
from engine.catalog import find_named
from engine.game import Observation
from engine.story.game import Story

STORIES = csv.DictReader((Path(__file__).parent / "data" / "stories.csv").open())
DEV = [Path(story["file"]).stem for story in STORIES if story["split"] == "dev"]
HELD_BACK = DEV[2::3]
ASKING = {"never asking": 0, "asking once": 10**6, "asking every 10 steps": 10}
Turns = list[tuple[str | None, Observation]]


class Tally:
    def __init__(self) -> None:
        self.right, self.total = Counter[str](), Counter[str]()

    def add(self, measure: str, right: int, total: int = 1) -> None:
        self.right[measure] += right
        self.total[measure] += total

    def show(self, title: str) -> None:
        print(title)
        for measure, total in self.total.items():
            right = self.right[measure]
            print(f"  {measure:<50} {right / total:6.1%}  {right:,} of {total:,}")


def play(story: Story, seed: int, opening: Iterable[str], commands: Iterable[str]) -> Turns:
    with closing(story):
        story.reset(seed)
        for line in opening:
            story.step(line)
        return [(None, story.observe()), *((line, story.step(line)) for line in commands)]


def skipped_opening(env: FrotzEnv) -> list[str]:
    """The keys that Jericho presses unasked at the start of a story that it knows."""
    count = ctypes.c_int()
    env.frotz_lib.get_intro_actions.restype = ctypes.POINTER(ctypes.c_char_p)
    lines = env.frotz_lib.get_intro_actions(ctypes.byref(count))
    return [lines[i].decode().rstrip("\n") for i in range(count.value)]


def names_room(here: Place, seen: Observation) -> bool:
    look, status = seen.look_text or "", (seen.status_line or "").partition("  ")[0]
    titles = map(bare_title, [status, *look.split("\n")[:3]])
    return here.name in titles or (here.dark and is_dark(look))


def in_common(believed: Iterable[str], true: Held) -> int:
    """Count the things in both inventories. Names match if they share a word, each only once."""
    left = [set(words_of(item.words)) - GRAMMAR["stops"] for item in true.values()]
    for words in (set(words_of(name)) for name in believed):
        if left and words & (best := max(left, key=lambda candidate: len(candidate & words))):
            left.remove(best)
    return len(true) - len(left)


def follow(turns: Turns, tally: Tally, how: str) -> None:
    """Read a walkthrough's turns as a text-only player, and tally how often it is right.

    `how` is a key of `ASKING`: how often the player adds an `inventory` of its own.
    """
    memory = Memory()
    perception = Perception(memory)
    ask_every, due = ASKING[how], 0
    for step, (command, seen) in enumerate(turns):
        memory.learn(perception.read(command, seen.text_only(), opening=command is None))
        if seen.look_text and not ask_every:
            tally.add("Room", names_room(memory.here, seen))
        if (true := listed(seen.inventory_text or "")) is None:
            continue
        shared, sizes = in_common(memory.inventory, true), len(true) + len(memory.inventory)
        tally.add(f"Whole inventory, {how}", 2 * shared == sizes)
        tally.add(f"Thing by thing (F1), {how}", 2 * shared, sizes)
        if ask_every and step >= due:
            due = step + ask_every
            answer = Observation(text=seen.inventory_text or "", score=seen.score, turn=seen.turn)
            memory.learn(perception.read("inventory", answer))


def measure(name: str, tally: Tally) -> None:
    path = find_named(name)
    env, code = FrotzEnv(str(path)), path.read_bytes()
    commands = env.get_walkthrough()
    turns = play(Story(code, name), 0, [], commands)
    for how in ASKING:
        follow(turns, tally, how)
    # Jericho knows a story by its checksum, which one more byte changes.
    seed = env.seed() or 2**32  # To Jericho that is a true 0, where 0 itself asks for a default.
    disguised = play(Story(code + b"\0", name), seed, skipped_opening(env), commands)
    for (_, true), (_, read) in zip(turns, disguised, strict=True):
        tally.add("Score", (read.score or 0) == true.score)
        tally.add("Over or not", (read.outcome == "playing") == (true.outcome == "playing"))
    last, read = turns[-1][1], disguised[-1][1]
    tally.add("Endings seen", (read.outcome == "playing") == (last.outcome == "playing"))
    tally.add("Endings with Jericho's verdict", read.outcome == last.outcome)
    if read.outcome != last.outcome:
        print(f"{name}: read as {read.outcome}, and Jericho says {last.outcome}")


def main() -> None:
    tuned_on = [name for name in DEV if name not in HELD_BACK]
    for title, names in (("Held back", HELD_BACK), ("Tuned on", tuned_on)):
        tally = Tally()
        for name in names:
            measure(name, tally)
        tally.show(f"{title}: {len(names)} stories")


if __name__ == "__main__":
    main()
