"""Notes, which are what has been read and told, and the problems that some of them pose."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Literal

from agent.memory.places import Attempt, Place
from agent.perception.english import head, words_of
from agent.perception.notes import Note, Wish, wish_in
from agent.perception.percept import Percept
from agent.priors import VERBS

Kind = Literal["need", "way", "word", "choice", "order", "pair", "scene"]
"""What would answer a problem: a thing or a deed, the same for a refused way, a word or number,
one of several things, all of them in an order, two things put together, or ideas for a place."""
MOST_TEXTS = 3


@dataclass(eq=False)
class Problem:
    """Something in a place that seems to want an answer, such as a riddle or a stuck door."""

    place: str
    kind: Kind
    things: list[str]
    """The thing that poses it, or those to choose among."""
    wish: Wish
    notes: list[Note] = field(default_factory=list)
    """The notes that state it."""
    certain: bool = False
    person: bool = False
    solved_at: int = 0
    """The step at which it was solved, or at which its one choice was made."""

    @property
    def is_final(self) -> bool:
        """Whether it is a choice that can be made only once."""
        return self.kind == "choice" and self.wish.once

    @property
    def is_riddle(self) -> bool:
        wish = self.wish
        return self.kind == "word" and wish.riddle and not (wish.number or wish.name)

    @property
    def title(self) -> str:
        return f"the way {self.things[0]}" if self.kind == "way" else ", ".join(self.things)


class Notebook:
    """The notes and problems of one game."""

    def __init__(self) -> None:
        self.notes: dict[Note, str] = {}
        """Each note, with the key of the place where it was made."""
        self.problems: dict[tuple[str, str], Problem] = {}
        """Each problem, by place and thing. The things of a choice share one problem."""

    def unsolved(self) -> list[Problem]:
        return [
            problem for problem in dict.fromkeys(self.problems.values()) if not problem.solved_at
        ]

    def write(self, percept: Percept, place: Place, certain: Container[str]) -> None:
        """Keep a turn's new notes, and open any problem that they pose."""
        for note in percept.notes:
            if note not in self.notes and note.text:
                self.notes[note] = place.key
                if note.subject != place.name or note.source == "look":
                    self._pose(note, place, percept, note.subject in certain)
                elif note.source == "writing" and wish_in(note.text).outright:
                    self._pose(note, place, percept, place.reported)

    def settle(self, attempt: Attempt) -> None:
        """Mark as solved the problems that an attempt has answered."""
        command = attempt.command
        if attempt.refusal or command.stem in VERBS["looking"]:
            return
        for problem in self.unsolved():
            if problem.place != attempt.place:
                continue
            named = {*map(head, problem.things)} & {head(command.thing), head(command.second)}
            aimed = bool(named) or (problem.kind == "word" and command.stem == problem.wish.verb)
            if problem.kind == "way" or command.verb in ("go", "take"):
                done = aimed and attempt.effect in ("moved", "gained", "scored")
            elif problem.is_final:
                done = aimed
            else:
                done = aimed and attempt.effect in ("scored", "gained", "revealed", "moved")
            problem.solved_at = attempt.step if done else 0

    def reopen(self) -> None:
        """Mark every problem as unsolved, as it is in a new life."""
        for problem in self.problems.values():
            problem.solved_at = 0

    def _pose(self, note: Note, place: Place, percept: Percept, certain: bool) -> None:
        """Open or update the problem that a note poses, if it poses one."""
        subject, earlier = note.subject, self.problems.get((place.key, note.subject))
        stating = [*(earlier.notes if earlier else ()), note]
        if earlier and (earlier.solved_at or len({stated.text for stated in stating}) > MOST_TEXTS):
            return
        wish, person = wish_in(" ".join(stated.text for stated in stating)), subject in place.people
        # In prose, things that are described alike are one thing under several names.
        rivals = self._rivals(note, place, wish) if place.reported else []
        way = percept.command is not None and percept.command.way == subject
        # Whatever certainly stays where it is and has a description may want something.
        fixed = person or subject in percept.view.fixtures
        needy = note.source == "refusal" or (fixed if certain else wish.trouble)
        written = note.source == "writing"
        asking = wish.word and fixed if certain else wish.keypad
        kind: Kind
        if len(rivals) > 1:
            kind = "order" if wish.order else "choice"
        elif way:
            kind, certain = "way", place.ways.get(subject) == 1
        elif wish.outright or (asking and (wish.verb or not written)):
            kind = "word"
        elif needy and not (note.readable or written):
            kind = "pair" if wish.pair else "need"
        else:
            return
        things = rivals if len(rivals) > 1 else [subject]
        known = (self.problems.get((place.key, thing)) for thing in things)
        problem = next(filter(None, known), None) or Problem(place.key, kind, things, wish)
        if problem.kind not in ("choice", "order") or len(rivals) > 1:
            problem.kind, problem.things, problem.wish = kind, things, wish
        problem.notes += [stated for stated in stating if stated not in problem.notes]
        problem.certain, problem.person = certain, person
        self.problems |= {(place.key, thing): problem for thing in things}

    def _rivals(self, note: Note, place: Place, wish: Wish) -> list[str]:
        """The things here that a choice is among: namesakes, or those described alike."""
        same = (
            other.subject
            for other, key in self.notes.items()
            if other.text == note.text and key == place.key
        )
        if not (wish.once or wish.order):
            return list(dict.fromkeys(same)) if wish.verb and note.source == "look" else []
        names, nouns = dict.fromkeys([*place.things, *place.scenery]), [head(note.subject)]
        if note.source != "writing" and not note.readable:
            nouns += [word.removesuffix("s") for word in words_of(note.text)]
        groups = ([name for name in names if head(name) == noun] for noun in nouns)
        alike = list(dict.fromkeys(same)) if note.source == "look" else []
        return next((group for group in groups if len(group) > 1), alike)
