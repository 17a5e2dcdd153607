"""The words for an outline, and the world that the two make."""

from dataclasses import dataclass
from typing import Any

from engine.adventure.themes.outline import Gate, Outline

Data = dict[str, Any]


@dataclass(frozen=True)
class Described:
    """The name and description of a room or a thing."""

    name: str
    description: str


@dataclass(frozen=True)
class Lock:
    """A gate that a key opens."""

    key: Described


@dataclass(frozen=True)
class Obstacle:
    """A gate that is cleared by using a tool on a barrier."""

    barrier: Described
    tool: Described
    cleared: str
    """What the player reads on using the tool."""
    verb: str
    """One more way to say it, as in "cut the rope with the knife"; or nothing."""


@dataclass(frozen=True)
class PasswordPuzzle:
    """A gate whose guard wants a word, which is written on a clue."""

    guard: Described
    word: str
    clue: Described
    """Its description is what is written on it."""


Puzzle = Lock | Obstacle | PasswordPuzzle


@dataclass(frozen=True)
class WorldWording:
    """All the text that a writer supplies for an outline."""

    title: str
    intro: str
    prize: Described
    rooms: tuple[Described, ...]
    puzzles: dict[Gate, Puzzle]
    containers: dict[Gate, Described]


def assemble(outline: Outline, words: WorldWording) -> Data:
    """Combine an outline and its words into a world file's data, in format 1."""
    names = [room.name for room in words.rooms]
    world: Data = {
        "format": 1,
        "title": words.title,
        "intro": words.intro,
        "start": names[0],
        "goal": {"text": f"Find the {words.prize.name}", "has": [words.prize.name]},
        "rooms": {
            room.name: {
                "description": room.description,
                "exits": {way: names[other] for way, other in exits.items()},
            }
            for room, exits in zip(words.rooms, outline.exits, strict=True)
        },
        "items": {},
        "rules": [],
    }
    for gate in outline.gates:
        room, beyond = names[gate.room], names[gate.beyond]
        means = _bar(world, words.puzzles[gate], room, gate.way, beyond)
        if gate.boxed:
            means = _define(world, words.containers[gate], contains=[means])
        _place(world, means, names[gate.source])
    _place(world, _define(world, words.prize), names[-1])
    return world


def _define(world: Data, thing: Described, **details: Any) -> str:
    """Add an item to the world, and return its name."""
    world["items"][thing.name] = {"description": thing.description, **details}
    return thing.name


def _place(world: Data, item: str, room: str) -> None:
    world["rooms"][room].setdefault("items", []).append(item)


def _bar(world: Data, puzzle: Puzzle, room: str, way: str, beyond: str) -> str:
    """Shut the way, and give the name of the item that opens it."""
    if isinstance(puzzle, Lock):
        world["rooms"][beyond]["needs"] = [puzzle.key.name]
        return _define(world, puzzle.key)
    flag, opened = f"{beyond} open", f"The way {way} is open."
    if isinstance(puzzle, Obstacle):
        barrier = puzzle.barrier
        refusal = f"The way {way} is blocked by the {barrier.name}. {barrier.description}"
        then = {"say": f"{puzzle.cleared} {opened}", "unlock": [beyond], "set": [flag]}
        means = _obstruct(world, puzzle, room, then)
    else:
        refusal = f"The way {way} is guarded by the {puzzle.guard.name}. Say the password."
        means = _guard(world, puzzle, room, beyond, flag, opened)
    world["rooms"][beyond]["locked"] = True
    world["rules"].append(
        {"on": [f"go {way}"], "when": {"at": room, "done": [flag]}, "else": refusal}
    )
    return means


def _obstruct(world: Data, puzzle: Obstacle, room: str, then: Data) -> str:
    """Add the barrier, the tool and the rule that clears the way. Returns the tool's name."""
    tool, barrier = _define(world, puzzle.tool), _define(world, puzzle.barrier, fixed=True)
    _place(world, barrier, room)
    verbs = dict.fromkeys(filter(None, [puzzle.verb, "clear"]))
    deeds = [f"{verb} {barrier}{tail}" for verb in verbs for tail in (f" with {tool}", "")]
    world["rules"].append(
        {
            "on": [f"use {tool} on {barrier}", f"use {tool}", *deeds],
            "when": {"at": room, "has": [tool], "not_done": list(then["set"])},
            "then": then | {"consume": [barrier]},
            "else": "That takes the right tool, in hand and in the right place.",
        }
    )
    return tool


def _guard(
    world: Data, puzzle: PasswordPuzzle, room: str, beyond: str, flag: str, opened: str
) -> str:
    """Add the guard and the clue. Returns the clue's name.

    The word works only once it has been read, so that a proof takes in the clue too.
    """
    guard, clue, known = puzzle.guard, puzzle.clue.name, f"{puzzle.clue.name} read"
    reading = {"say": puzzle.clue.description, "set": [known]}
    world["rules"].append({"on": [f"read {clue}", f"examine {clue}"], "then": reading})
    passage = {
        "about": [puzzle.word],
        "when": {"done": [known]},
        "say": f"That is the password. {opened}",
        "refusal": "No guessing. Find where the password is written.",
        "set": [flag],
    }
    world.setdefault("characters", {})[guard.name] = {
        "room": room,
        "description": guard.description,
        "persona": f"You guard the {beyond}, and let by only those who say the password.",
        "topics": {puzzle.word: {"lines": ["That is the word."]}},
        "unlocks": {beyond: passage},
        "lines": [f"Only the password gets you into the {beyond}."],
    }
    return clue
