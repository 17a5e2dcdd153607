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
from agent.skills.things import Thing, around, carried, is_loose
from engine.words import clip

MOST_SURVEYED = 8
RECENT_ATTEMPTS = 100
LONGEST_EVIDENCE = 300
SHORT_EVIDENCE = 120
SCANT_EVIDENCE = 30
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

    def text_uses(self, *verbs: str) -> bool:
        """Whether this is a thing whose own text has one of these verbs."""
        return self.role == "thing" and not set(verbs).isdisjoint(words_of(self.evidence))


class Subjects:
    """Finds the subjects in memory as it is at one step."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._notes: dict[str, list[Note]] = defaultdict(list)
        for note in memory.notes:
            self._notes[note.subject].append(note)

    def belongings(self) -> list[Subject]:
        """What is carried, or was once and can be fetched. The key to a known lock is left out."""
        memory = self._memory
        left = [name for name in memory.where if name in memory.ever_held]
        names = [*(thing.word for thing in carried(memory)), *left]
        names = [name for name in names if name not in memory.keys_and_locks]
        texts = {
            name: f"{self._evidence(name, None)} {self.refusal_naming(name)}" for name in names
        }
        return [Subject(name, None, "belonging", text.strip()) for name, text in texts.items()]

    def refusal_naming(self, name: str) -> str:
        """The latest refusal of something else that names this thing, or nothing."""
        wanted = singular(head(name))
        for attempt in reversed(self._memory.lives.attempts[-RECENT_ATTEMPTS:]):
            refused = attempt.failed_with("refused", "blocked") and attempt.authored
            elsewhere = name not in (attempt.meant.thing, attempt.meant.second)
            if refused and elsewhere and wanted in map(singular, words_of(attempt.text)):
                return clip(reply_to(attempt.text), SHORT_EVIDENCE)
        return ""

    def whole(self, place: Place) -> Subject:
        """The place itself, by its description and the latest refusal of a way out of it."""
        description = clip(" ".join(place.latest_description.split()), LONGEST_EVIDENCE)
        refusals = [reply_to(walk.text) for walk in shut_ways(self._memory, place)]
        evidence = " ".join([description, *(clip(text, SHORT_EVIDENCE) for text in refusals[-1:])])
        return Subject(place.name, place.key, "place", evidence)

    def within(self, place: Place) -> list[Subject]:
        """The people in a place, and the things there that have been looked at and stay put."""
        people, things = [], []
        for thing in around(self._memory, place):
            if thing.alive and thing.chance > 0.5:
                people.append(self._subject(thing.word, place, "person"))
            elif self._is_studied(thing, place) and thing.name not in self._memory.keys_and_locks:
                things.append(self._subject(thing.word, place, "thing"))
        return [*people, *(_grouped(things) if place.reported else things)]

    def survey(self, place: Place) -> tuple[Subject, tuple[str, ...]] | None:
        """The place, for asking what matters there, and the names to choose among.

        A story's nouns come from its description. Where the game lists its things, they are shown
        with their own descriptions, once all have been looked at.
        """
        if not place.reported:
            whole = self.whole(place)
            return whole, nouns_in(whole.evidence)
        fixed = [thing for thing in around(self._memory, place) if not (thing.alive or thing.loose)]
        if not all(self._is_studied(thing, place) for thing in fixed):
            return None
        things = [thing for thing in self.within(place) if thing.role != "person"][:MOST_SURVEYED]
        lines = (f"({thing.name}) {clip(thing.evidence, SHORT_EVIDENCE)}" for thing in things)
        subject = Subject(place.name, place.key, "place", " ".join(lines))
        return subject, tuple(thing.name for thing in things)

    def latest_look(self, subject: Subject) -> str:
        """The start of a subject's latest description."""
        looks = [note.text for note in self._notes[subject.name] if note.source == "look"]
        if subject.role == "place":
            looks = [subject.evidence]
        return " ".join("".join(looks[-1:]).split())[:SHORT_EVIDENCE]

    def _is_studied(self, thing: Thing, place: Place) -> bool:
        """Whether a thing has been looked at, and isn't about to be picked up."""
        memory = self._memory
        if thing.certain:
            looks = (Command(verb, thing.name) for verb in ("examine", "open"))
            return not is_loose(memory, thing.name) and any(
                look in memory.handled for look in looks
            )
        look = place.tried.get(Command("examine", thing.word))
        real = look is not None and not look.failed_with("no_item", "unknown")
        return real and thing.name not in memory.ever_held

    def _subject(self, name: str, place: Place, role: Literal["thing", "person"]) -> Subject:
        return Subject(name, place.key, role, self._evidence(name, place))

    def _evidence(self, name: str, place: Place | None) -> str:
        """Its latest description and writing, its latest words, and the last reply about it."""
        places = self._memory.notes
        own = self._notes[name]
        if place:  # Other places may have scenery of the same name.
            own = [note for note in own if places[note] == place.key] or own
        latest = {note.source: note.text for note in own}
        replies = [note.text for note in own if note.source in ("refusal", "outcome")]
        parts = [latest.get("look"), latest.get("writing"), latest.get("speech"), *replies[-1:]]
        text = " ".join(dict.fromkeys(filter(None, parts)))
        if place and len(text) < SCANT_EVIDENCE:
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


def _sentences_on(name: str, description: str) -> list[str]:
    wanted = singular(head(name))
    sentences = _SENTENCES.split(description)
    return [sentence for sentence in sentences if wanted in map(singular, words_of(sentence))]


def _grouped(things: Iterable[Subject]) -> Iterator[Subject]:
    """Make one group of things with the same last word, such as three levers.

    Two make a group only if they are described alike.
    """
    alike: dict[str, list[Subject]] = defaultdict(list)
    for thing in things:
        alike[thing.name if "door" in kinds(thing.name) else head(thing.name)].append(thing)
    for noun, members in alike.items():
        described_alike = len({thing.evidence for thing in members}) < len(members)
        if len(members) < 3 and not described_alike:
            yield from members
            continue
        sentences = (part for thing in members for part in _SENTENCES.split(thing.evidence))
        evidence = clip(" ".join(dict.fromkeys(sentences)), LONGEST_EVIDENCE)
        names = tuple(thing.name for thing in members)
        yield Subject(noun, members[0].place, "group", evidence, names)
