"""What a voice for a character is told, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.tools import Call


@dataclass(frozen=True)
class VoiceReply:
    """What a voice gives back. None of it is shown before the engine has checked it."""

    raw: str = ""
    say: str = ""
    calls: Sequence[Call] = ()
    finished: bool = True
    """False while more may come, and if it was cut off."""
    fault: str = ""
    """Why the voice has nothing to offer; the script then takes the turn."""


@dataclass(frozen=True)
class DialogueScene:
    """What a voice is told about an exchange whose outcome is already decided.

    It holds no clue that the player hasn't been told.
    """

    name: str
    persona: str
    message: str
    topics: Sequence[str] = ()
    """All that the author wrote lines on."""
    facts: Sequence[str] = ()
    """The author's lines that hold now and bear on the message."""
    history: Sequence[tuple[str, str]] = ()
    given: Sequence[str] = ()
    unlocked: Sequence[str] = ()
    refused: Sequence[str] = ()
    """The items and doors that were asked for too early."""
    shown: Callable[[VoiceReply], str] = lambda reply: ""
    """All that the player may already be shown, given the reply so far."""
    remembered: Callable[[VoiceReply], str] = lambda reply: ""
    """What the voice should take itself to have said, given its whole reply."""


Voice = Callable[[DialogueScene], VoiceReply]
