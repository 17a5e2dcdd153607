"""Rules `on` a command that tell the player it was done, and leave it undone."""

import re
from collections.abc import Iterator

from engine.adventure.language.command import ParsedCommand
from engine.adventure.loading.problems import Doubt
from engine.adventure.loading.rules import Effect
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.verbs import has_effect
from engine.words import fold

_DEEDS = {
    "take": ("taken", "take|pick|pocket|grab|get|lift|snatch|pluck|scoop|seize|now have"),
    "drop": ("dropped", "drop|put|set|lay|leave"),
    "put": ("put there", "put|place|set|lay|drop|slide|slip|hang"),
    "wear": ("put on", "wear|put|pull|slip|don"),
    "remove": ("taken off", "take|pull|slip|remove"),
    "open": ("opened", "open"),
    "close": ("closed", "close|shut"),
    "unlock": ("unlocked", "unlock"),
    "lock": ("locked", "lock"),
    "light": ("lit", "light|turn|switch"),
    "extinguish": ("put out", "extinguish|put|blow|turn|switch"),
}
"""For each of the game's own verbs, what it leaves a thing, and the verbs that tell of it."""
_SECOND_THOUGHTS = re.compile(r"\b(?:but|not|no|never|cannot|back|again|then|until|only)\b|n't\b")


def claimed_deeds(spec: WorldSpec) -> Iterator[Doubt]:
    """A doubt for each rule that seems to have `on` where `after` was meant."""
    if not spec.rules:
        return
    book = Rulebook(spec)
    for number, commands in book.wordings.items():
        rule = spec.rules[number]
        for command in commands if rule.acts else ():
            if command.verb not in _DEEDS or not has_effect(command, spec):
                continue
            if not _stands_in(rule.then, command) and _claims(rule.then, command):
                wording, done = book.spelling[command], _DEEDS[command.verb][0]
                cause = (
                    f'A rule `on` "{wording}" runs in place of that command, '
                    f'so "{command.noun}" isn\'t {done}.'
                )
                advice = f"To have it {done} first, write `after: {wording}`."
                yield Doubt(("rules", number, "on"), cause, advice)
                break


def _stands_in(effect: Effect, command: ParsedCommand) -> bool:
    """Whether the effect does the command's work, or so much else that it doesn't matter."""
    changed = (
        *(*effect.give, *effect.move, *effect.consume, *effect.hide),
        *(*effect.open, *effect.close, *effect.lock, *effect.unlock),
        *(*effect.light, *effect.extinguish),
    )
    hands_over_another = command.verb == "take" and effect.give
    return bool(command.noun in changed or hands_over_another or effect.ending or effect.go)


def _claims(effect: Effect, command: ParsedCommand) -> bool:
    """Whether the player will think it done: by the text, or by the "Done." of a rule with none."""
    if not effect.say:
        return True
    done, verbs = _DEEDS[command.verb]
    name = "|".join(map(re.escape, [*fold(command.noun).split(), "it", "them"]))
    claim = re.compile(
        rf"\byou (?:\w+ly )?(?:{verbs}) (?:[\w'-]+ ){{0,3}}(?:{name})(?!\w)"
        rf"|^{done}\b|(?<!\w)(?:{name}) (?:is|are) (?:now )?(?:{done}|yours)\b"
    )
    texts = [effect.say] if isinstance(effect.say, str) else [each.text for each in effect.say]
    return any(
        claim.search(text) and not _SECOND_THOUGHTS.search(text) for text in map(fold, texts)
    )
