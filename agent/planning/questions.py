"""One problem as a question for a model, with the few notes and belongings that may bear on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.memory import Memory
from agent.memory.notebook import Problem
from agent.perception.english import head
from agent.perception.notes import Note
from agent.skills.things import is_loose
from engine.words import clip

MOST_NOTES, MOST_THINGS, LONGEST = 3, 14, 360


@dataclass(frozen=True)
class Question:
    problem: Problem
    notes: tuple[Note, ...]
    things: tuple[str, ...]
    """What the answer may name."""
    wrong: tuple[str, ...]
    """The answers that have failed."""
    bare: bool = False
    """It asks for a deed that takes no tool."""

    def values(self) -> dict[str, str | None]:
        """For the prompt. Only one of the lines that ask gets a value."""
        problem, names = self.problem, ", ".join(clip(x, 30) for x in self.things)
        texts = dict.fromkeys(x.text for x in problem.notes)
        if len(texts) > 1 and problem.kind in ("choice", "order"):
            texts = dict.fromkeys(f"{x.subject}: {x.text}" for x in problem.notes)
        subject = head(problem.things[0]) if len(problem.things) > 1 else problem.title
        asking = "bare" if self.bare else "need" if problem.kind == "way" else problem.kind
        lines = {"need": names, "pair": names, "choice": names, "order": names, "bare": subject}
        lines["word"] = "number" if problem.wish.number else "word"
        notes = "".join(f"\n- {clip(x.subject, 30)}: {x.text}" for x in self.notes)
        return {name: value if name == asking else None for name, value in lines.items()} | {
            "subject": clip(subject, 40),
            "problem": clip(" ".join(texts), LONGEST),
            "notes": notes or None,
            "wrong": ", ".join(clip(x, 40) for x in self.wrong[-4:]) or None,
        }


def belongings(memory: Memory, spent: Sequence[str]) -> list[str]:
    """What is carried or could be fetched, the newest first. Writings and spent things go last."""
    lying = [x for x in memory.where if is_loose(memory, x)]
    written = {x.subject for x in memory.notebook.notes if x.source == "writing"}
    names = [*memory.inventory[::-1], *lying]
    return sorted(names, key=lambda x: x in spent or x in written)[:MOST_THINGS]
