"""What a voice for a character is told, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.tools import Call


@dataclass(frozen=True)
class DialogueScene:
    """What a voice is told about an exchange whose outcome is already decided.

    It holds no secret that may not be told yet.
    """

    name: str
    persona: str
    message: str
    history: Sequence[tuple[str, str]] = ()
    given: Sequence[str] = ()
    unlocked: Sequence[str] = ()
    refused: Sequence[str] = ()
    """The items and doors that were asked for too early."""
    facts: Sequence[str] = ()
    """What the character knows that bears on the message, in the author's words."""
    is_stale: Callable[[str], bool] = lambda text: False
    """Whether a text repeats something of the author's that has stopped being true."""
    vet: Callable[[Sequence[Call], str], str] = lambda calls, say: ""
    """The part of an unfinished reply that may already be shown."""


@dataclass(frozen=True)
class VoiceReply:
    """What a voice gives back: its raw output, the words to say, and any tool calls."""

    raw: str = ""
    say: str = ""
    calls: Sequence[Call] = ()
    fault: str = ""
    """Why the voice has nothing to offer; the script then takes the turn."""


Voice = Callable[[DialogueScene], VoiceReply]
