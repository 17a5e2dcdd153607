"""The ordinary replies to verbs that no rule answers, such as listen, jump and eat."""

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.lexicon import table
from engine.adventure.play.messages import refusal
from engine.adventure.play.state import State
from engine.game import Correction

_MESSAGE = table(
    {
        "listen": "hear",
        "smell": "sniff",
        "taste": "lick",
        "touch": "feel stroke pat pet",
        "jump": "leap hop",
        "sit": "lie kneel rest crouch relax",
        "stand": "rise",
        "sleep": "nap doze",
        "eat": "consume devour bite chew nibble",
        "drink": "sip swallow",
        "climb": "scale",
        "sing": "hum whistle scream",
        "think": "ponder",
        "gesture": "pray smile laugh nod bow wink clap shrug sigh yawn wave",
        "nothing_happens": "swim hide",
    }
)
_ALONE = (
    "listen",
    "smell",
    "jump",
    "sit",
    "stand",
    "sleep",
    "sing",
    "think",
    "gesture",
    "nothing_happens",
)


def needs_no_noun(command: ParsedCommand) -> bool:
    """Whether its verb is a whole command, as "jump" is and "eat" is not."""
    return _MESSAGE.get(command.stem) in _ALONE


def is_harmless(command: str) -> bool:
    """Whether a command is done once it has its ordinary reply, as "jump" is and "eat" is not."""
    verb, _, noun = command.partition(" ")
    key = _MESSAGE.get(verb)
    return key in ("listen", "smell", "touch", "taste") or (key in _ALONE and not noun)


def reply(state: State, command: ParsedCommand) -> Correction | None:
    """The ordinary reply to a command; None if its verb has none of its own."""
    key = _MESSAGE.get(command.stem)
    return refusal(state, key, command.noun) if key else None
