"""Which notes may bear on a problem. A small model is misled by every note that doesn't."""

import math
import re
from collections import Counter
from functools import lru_cache

from agent.memory import Memory
from agent.memory.notebook import Problem
from agent.perception.english import head, topics_of
from agent.perception.notes import Note
from agent.priors import PHRASES, weights

_W = weights("clues")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_SEQUENCE = PHRASES["replies"]["sequence"]
MOST_RIVALS = 30


def bearing_notes(problem: Problem, memory: Memory, *, widely: bool) -> list[Note]:
    """Best first: those that share rare words with it, or hold the kind of word that it wants."""
    own = _scores(problem, memory, memory.steps)
    others = [x for x in dict.fromkeys(memory.notebook.problems.values()) if x is not problem]
    rivals = [_scores(x, memory, memory.steps) for x in others[-MOST_RIVALS:] if _needs_a_clue(x)]
    # A note is rarely the clue to two problems.
    taken = {x: max((scores.get(x, 0) for scores in rivals), default=0) for x in own}
    scores = {x: own[x] * (_W["taken"] if taken[x] > own[x] else 1) for x in own}
    best = max(scores.values(), default=0)
    least = _W["least" if _needs_a_clue(problem) and not problem.is_riddle else "least for a need"]
    least = max(
        min(least, best) if len(problem.things) > 1 else least, _W["beside the best"] * best
    )
    least *= _W["widely"] if widely and problem.kind in ("word", "order") else 1
    return sorted((x for x in scores if scores[x] >= least > 0), key=lambda x: -scores[x])


def _needs_a_clue(problem: Problem) -> bool:
    return problem.kind in ("word", "choice", "order")


@lru_cache(maxsize=2 * MOST_RIVALS)
def _scores(problem: Problem, memory: Memory, _step: int) -> dict[Note, float]:
    notebook, wish, clued = memory.notebook, problem.wish, _needs_a_clue(problem)
    posing = {
        x for other in notebook.problems.values() if other.kind != "need" for x in other.notes
    }
    notes = [x for x in notebook.notes if not (x.readable or x in posing or x in problem.notes)]
    notes = [x for x in notes if clued or x.source in ("writing", "speech")]
    words = {x: topics_of(f"{x.subject} {x.text}") for x in notes}
    counts = Counter(word for some in words.values() for word in some)
    named = topics_of(" ".join(map(head, problem.things)))
    asked = topics_of(" ".join([*problem.things, *(x.text for x in problem.notes)]))

    def overlap(note: Note, wanted: frozenset[str]) -> float:
        return sum(1 / math.sqrt(counts[word]) for word in words[note] & wanted)

    def bearing(note: Note) -> float:
        told = note.source in ("writing", "speech")
        score = overlap(note, asked) + _W["names it"] * (
            problem.kind != "word" and bool(words[note] & named)
        )
        score = (
            score + _W["told"] * clued
            if told
            else score * _W["room" if note.source == "room" else "described"]
        )
        score += _W["sequence"] * (
            problem.kind == "order" and bool(_SEQUENCE.search(note.text.lower()))
        )
        if problem.kind == "word":
            digits = bool(re.search(r"\d", note.text))
            score += _W["number"] * (digits if wish.number else -digits / 2)
            score += _W["name"] * (wish.name and bool(_NAME.search(note.text)))
        # What can be picked up is seldom described for the sake of a clue.
        return score * (_W["carried"] if note.subject in memory.ever_held and not told else 1)

    scores = {note: bearing(note) for note in notes}
    if notes and problem.kind == "word":
        # A clue may come in two parts, which have a word in common.
        first = max(notes, key=scores.__getitem__)
        for note in (x for x in notes if x is not first and x.source != "room"):
            scores[note] += _W["second part"] * min(2, overlap(note, words[first] - asked))
    return scores
