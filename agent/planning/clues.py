"""Which notes may bear on a subject. A small model is misled by every note that doesn't."""

import math
import re
from collections import Counter
from typing import Literal

from agent.memory import Memory
from agent.perception.english import head, topics_of
from agent.perception.notes import Note
from agent.planning.subjects import Subject
from agent.priors import weights
from engine.words import clip

_WEIGHTS = weights("clues")
MOST_NOTES = 3
LONGEST_NOTE = 200
Wanted = Literal["number", "name"] | None
_SIGNS = {"number": re.compile(r"\d"), "name": re.compile(r"(?<=[a-z] )[A-Z][a-z]+")}


def bearing_notes(
    subject: Subject, memory: Memory, *, wanted: Wanted = None, widely: bool = False
) -> tuple[str, ...]:
    """Pick the notes that share the rarest words with what is known of a subject, best first.

    Args:
        wanted: Notes that hold a number, or a name, count for more if that is wanted.
        widely: An answer has failed, so notes that bear less are shown too.
    """
    scores = _scores(subject, memory, wanted)
    least = max(_WEIGHTS["least"], _WEIGHTS["beside the best"] * max(scores.values(), default=0))
    if widely:
        least *= _WEIGHTS["widely"]
    best = sorted((note for note in scores if scores[note] >= least), key=lambda n: -scores[n])
    return tuple(clip(f"{note.subject}: {note.text}", LONGEST_NOTE) for note in best[:MOST_NOTES])


def _scores(subject: Subject, memory: Memory, wanted: Wanted) -> dict[Note, float]:
    names = subject.members or (subject.name,)
    by_text = {note.text: note for note in memory.notes if note.text not in subject.evidence}
    written = {note.subject for note in memory.notes if note.source == "writing"}
    # The subject's own room shares many words with it, and only says again what the problem is.
    notes = [
        note
        for note in by_text.values()
        if note.subject not in subject.members and note.source != "refusal"
        if note.source != "room" or memory.notes[note] != subject.place
        if note.source != "look" or note.subject not in written
        if note.source != "outcome" or note.subject in memory.certain
    ]
    words = {note: topics_of(f"{note.subject} {note.text}") for note in notes}
    counts = Counter(word for some in words.values() for word in some)
    named = topics_of(" ".join(map(head, names)))
    asked = topics_of(" ".join([*names, subject.evidence]))

    def overlap(note: Note, topics: frozenset[str]) -> float:
        return sum(1 / math.sqrt(counts[word]) for word in words[note] & topics)

    def bearing(note: Note) -> float:
        score = overlap(note, asked)
        if words[note] & named:
            score += _WEIGHTS["names it"]
        if note.source in ("writing", "speech"):
            score += _WEIGHTS["told"]
        else:
            score *= _WEIGHTS["room" if note.source == "room" else "described"]
        if wanted and _SIGNS[wanted].search(note.text):
            score += _WEIGHTS[wanted]
        return score

    scores = {note: bearing(note) for note in notes}
    if notes:
        # A clue may come in two parts, which have a word in common.
        first = max(notes, key=scores.__getitem__)
        for note in notes:
            if note is not first and note.source != "room":
                shared = min(2, overlap(note, words[first] - asked))
                scores[note] += _WEIGHTS["second part"] * shared
    return scores
