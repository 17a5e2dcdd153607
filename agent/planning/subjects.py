"""The things, people and places that a model can be asked about, and what is known of each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from agent.memory import Attempt, Memory, Place
from agent.perception.command import Command
from agent.perception.english import head, kinds, look_up, reply_to, singular, words_of
from agent.perception.mentions import things_in
from agent.perception.notes import Note
from agent.priors import GRAMMAR
from agent.skills.things import around, carried, is_loose
from engine.words import clip

LONGEST_EVIDENCE = 300
SHORT_EVIDENCE = 120
"""Below this, what the room's description says of a thing is added."""
_SENTENCES = re.compile(r"(?<=[.!?])\s+(?![^\"“]*[\"”](?:\s|$))")


@dataclass(frozen=True)
class Subject:
    """Something that a model can be asked about."""

    name: str
    """What a command calls it."""
    place: str | None
    """The key of its place, or None for a belonging."""
    role: Literal["thing", "person", "belonging", "group", "place"]
    evidence: str
    """What the game has said of it."""
    members: tuple[str, ...] = ()
    """The like things that make up a group."""


class Subjects:
    """Finds the subjects in memory as it is at one step."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._notes: dict[str, list[Note]] = defaultdict(list)
        for note in memory.notes:
            self._notes[note.subject].append(note)

    def belongings(self) -> list[Subject]:
        """What is carried, or was once and can be fetched."""
        memory = self._memory
        left = [name for name in memory.where if name in memory.ever_held]
        names = [*(thing.word for thing in carried(memory)), *left]
        return [Subject(name, None, "belonging", self._evidence(name, None)) for name in names]

    def whole(self, place: Place) -> Subject:
        """The place itself, by its description and the latest refusal of a way out of it."""
        description = clip(" ".join(place.latest_description.split()), LONGEST_EVIDENCE)
        refusals = [reply_to(walk.text) for walk in shut_ways(self._memory, place)]
        evidence = " ".join([description, *(clip(text, SHORT_EVIDENCE) for text in refusals[-1:])])
        return Subject(place.name, place.key, "place", evidence)

    def within(self, place: Place) -> list[Subject]:
        """The people in a place, and the things there that were examined and found to be real."""
        memory = self._memory
        people = [thing.word for thing in around(memory, place) if thing.alive and thing.chance > 0.5]
        looks = (look for look in place.attempts() if look.meant.verb == "examine")
        names = dict.fromkeys(look.meant.thing for look in looks if _shows_a_thing(look, place))
        listed = [name for name in place.things if name in memory.certain]
        names |= dict.fromkeys(name for name in listed if Command("open", name) in place.tried)
        held = {thing.word for thing in carried(memory)} | memory.ever_held
        things = [
            Subject(name, place.key, "thing", self._evidence(name, place))
            for name in names
            if name not in held and name not in people and self._remains(name, place)
        ]
        persons = [Subject(name, place.key, "person", self._evidence(name, place)) for name in people]
        return [*persons, *(_grouped(things) if place.reported else things)]

    def _remains(self, name: str, place: Place) -> bool:
        """Whether a thing is still in its place, and isn't about to be picked up."""
        if name in self._memory.certain:
            return name in place.things and not is_loose(self._memory, name)
        return any(
            attempt.meant.thing == name and not attempt.failed_with("no_item")
            for attempt in sorted(place.attempts(), key=lambda attempt: -attempt.step)
            if name in (attempt.meant.thing, attempt.command.thing)
        )

    def _evidence(self, name: str, place: Place | None) -> str:
        """Its latest description and writing, its latest words, and the last reply about it."""
        places = self._memory.notes
        own = [note for note in self._notes[name] if place is None or places[note] == place.key]
        latest = {note.source: note.text for note in own}
        replies = [note.text for note in own if note.source in ("refusal", "outcome")]
        parts = [latest.get("look"), latest.get("writing"), latest.get("speech"), *replies[-1:]]
        text = " ".join(dict.fromkeys(filter(None, parts)))
        if place and len(text) < SHORT_EVIDENCE:
            text = " ".join([*_sentences_on(name, place.latest_description)[:1], text])
        return clip(" ".join(text.split()), LONGEST_EVIDENCE)


def shut_ways(memory: Memory, place: Place) -> list[Attempt]:
    """The walks out of a place that were refused in the author's words, and not for a key."""
    barriers = filter(None, map(place.barrier, place.exits))
    return [
        walk
        for walk in barriers
        if walk.refusal and walk.authored and not walk.refusal.needs
        if not memory.statistics.is_wall(walk)
    ]


def nouns_in(text: str) -> tuple[str, ...]:
    """Every name in a text that might be a thing's."""
    names = [mention.name for mention in things_in(text)]
    covered = {word for name in names for word in words_of(name)}
    common = {*GRAMMAR["stops"], *GRAMMAR["scenery"], *GRAMMAR["numbers"], *covered}
    words = (word for word in words_of(text) if len(word) > 2 and word not in common)
    others = (word for word in words if look_up(word).parts[:1] in ("n", "") and "'" not in word)
    return tuple(dict.fromkeys([*names, *others]))


def _shows_a_thing(look: Attempt, place: Place) -> bool:
    """Whether the answer to `examine` shows that the game has such a thing."""
    if look.refusal:
        return not place.reported and look.failed_with("refused")
    return not look.statements.only_scenery


def _sentences_on(name: str, description: str) -> list[str]:
    wanted = singular(head(name))
    sentences = _SENTENCES.split(description)
    return [sentence for sentence in sentences if wanted in map(singular, words_of(sentence))]


def _grouped(things: Iterable[Subject]) -> Iterator[Subject]:
    """Make one group of things with the same last word, such as three levers."""
    alike: dict[str, list[Subject]] = defaultdict(list)
    for thing in things:
        alike[thing.name if "door" in kinds(thing.name) else head(thing.name)].append(thing)
    for noun, members in alike.items():
        if len(members) == 1:
            yield members[0]
            continue
        sentences = (part for thing in members for part in _SENTENCES.split(thing.evidence))
        evidence = clip(" ".join(dict.fromkeys(sentences)), LONGEST_EVIDENCE)
        names = tuple(thing.name for thing in members)
        yield Subject(noun, members[0].place, "group", evidence, names)
