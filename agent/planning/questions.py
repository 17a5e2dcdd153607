"""What a model is asked about a game and what it answers, as both are stored with the turns."""

from dataclasses import dataclass
from typing import Literal

from engine.words import clip

Kind = Literal[
    "matters", "deed", "partner", "riddle", "word", "choice", "pair", "need", "topic", "scene"
]
FOR_ODDS = ("matters", "deed", "partner")
"""The kinds that are answered by the odds of one token. The rest get a reason and an answer."""
LONGEST_NAME = 40
MOST_WRONG = 4


@dataclass(frozen=True)
class Question:
    """One question, with all that the model is shown for it.

    | Kind | Asks |
    |---|---|
    | matters | which things in a place's description are more than decoration |
    | deed | what to do with a thing, a person or a place |
    | partner | which of the `options` goes with it |
    | riddle, word | what to say or type to it |
    | choice | which of several like things to work, and in what order |
    | pair | which two belongings to put together |
    | need, topic | what a character wants, and what to ask them about |
    | scene | for the next steps in a place |
    """

    kind: Kind
    place: str | None
    """The key of the subject's place, or None for a belonging."""
    subject: str
    evidence: str
    """What the game has said of the subject."""
    options: tuple[str, ...] = ()
    """The things that the answer may name."""
    notes: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    """Earlier answers that failed."""
    goal: str = ""
    held: tuple[str, ...] = ()

    @property
    def prompt(self) -> str:
        """The name of the prompt that puts it."""
        if self.kind in ("partner", "scene"):
            return self.kind
        return "odds" if self.kind in FOR_ODDS else "puzzle"

    def values(self) -> dict[str, str | None]:
        """Fill the prompt's placeholders. Of its lines that ask, only this kind's gets a value."""
        subject, options = clip(self.subject, LONGEST_NAME), _listed(self.options)
        if self.kind in FOR_ODDS:
            asking = dict.fromkeys(("things", "matters", "deed", "tool", "target"))
            if self.kind == "partner":
                asking |= {"things": options, "target" if self.place else "tool": subject}
            else:
                asking[self.kind] = ""
            return asking | {"subject": subject, "evidence": self.evidence}
        shared = {
            "goal": self.goal or None,
            "notes": "".join(f"\n- {note}" for note in self.notes) or None,
            "wrong": _listed(self.wrong[-MOST_WRONG:]) or None,
        }
        if self.kind == "scene":
            return shared | {
                "place": f"{subject}. {self.evidence}",
                "things": options or None,
                "held": _listed(self.held) or "nothing",
            }
        lines = {"riddle": "", "word": "word or number", "topic": subject}
        asking = dict.fromkeys(
            ("riddle", "word", "choice", "order", "pair", "need", "topic", "bare")
        )
        asking[self.kind] = lines.get(self.kind, options)
        # Whoever asks for a word is left out, since a small model would answer with that name.
        unnamed = self.kind in ("riddle", "word")
        problem = self.evidence if unnamed else f"{subject}. {self.evidence}"
        return shared | asking | {"problem": problem}


@dataclass(frozen=True)
class Guess:
    """One thing that a model's answer proposes: a verb, a name, a word or a command."""

    words: str
    odds: float = 1
    """From the model's token, or from its place in a ranked list. 1 for a reasoned answer."""


@dataclass(frozen=True)
class Answer:
    """What a model's reply to a question was taken to mean."""

    question: Question
    step: int
    """How many turns memory had taken in when it was given."""
    guesses: tuple[Guess, ...]
    """The likeliest first. There are none if the model said "none", or nothing of use."""
    reason: str = ""
    asked: str = ""
    """The question as its call put it, by which that call is found."""

    def odds_of(self, *words: str) -> float:
        """The odds of all these words together."""
        return sum(guess.odds for guess in self.guesses if guess.words in words)


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(clip(name, LONGEST_NAME) for name in names)
