"""The ways in which a typed command can be like a rule's, judged by their words alone."""

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.grammar import WORDED
from engine.adventure.language.lexicon import (
    ALIKE,
    BUILT_IN,
    BUTTONS,
    GIVING,
    IDLE_PARTICLES,
    INERT,
    JOINING,
    PARTICLES,
    PHRASAL,
    PLACING,
    POINTED,
    UNDOING,
    VIOLENT,
    WORKING,
)
from engine.adventure.language.names import stems

_SWITCHED = ("turn", "switch", "get", "take", "climb", "jump", "step", "set", "look")
"""Verbs that "off" makes into another deed."""


def joined(command: ParsedCommand) -> ParsedCommand:
    """The command with a lone particle as part of its verb: "sit down" has no noun."""
    if command.noun in PARTICLES and not command.second and command.verb not in WORDED:
        return ParsedCommand(f"{command.verb} {PARTICLES[command.noun]}")
    return command


def _plain_verb(command: ParsedCommand) -> str:
    """The verb without a particle that adds nothing, such as "up" in "wind up"."""
    idle = command.particle in IDLE_PARTICLES and command.stem != "look"
    idle = idle or (command.particle == "off" and command.stem not in _SWITCHED)
    return command.stem if idle and command.verb not in PHRASAL else command.verb


def _one_verb(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the two verbs are the same, apart from a particle that may be left out."""
    if typed.particle and rule.particle:
        return typed.verb == rule.verb
    # "turn switch" may be short for "turn off switch", but not the other way round.
    is_short = typed.verb == rule.stem and rule.stem not in BUILT_IN
    return is_short or _plain_verb(typed) == rule.verb


def related(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the typed verb is the rule's verb or a synonym of it."""
    if _one_verb(typed, rule) or rule.verb in ALIKE.get(typed.verb, ()):
        return True
    if typed.verb in ("hit", "tap", "punch") and rule.stem in ("push", "press"):
        return not BUTTONS.isdisjoint(stems(rule.noun)[-1:])
    if typed.verb in PHRASAL:
        return False
    if rule.verb in ALIKE.get(_plain_verb(typed), ()) and typed.stem not in (*BUILT_IN, "turn"):
        return True
    if rule.stem not in ALIKE.get(typed.stem, ()):
        return False
    with_rules_stem = typed._replace(verb=typed.verb.replace(typed.stem, rule.stem, 1))
    return _one_verb(with_rules_stem, rule)


def _same_things(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the two commands name the same things in the same roles."""
    prepositions = {typed.preposition, rule.preposition}
    if len(prepositions) > 1 and prepositions & POINTED:
        return False
    # "fill lamp with oil" turns "fill oil into lamp" round.
    turned = ("with" in prepositions and len(prepositions) > 1) or rule.verb in (*JOINING, "use")
    nouns = typed.noun, typed.second
    return nouns == (rule.noun, rule.second) or (turned and nouns == (rule.second, rule.noun))


def same_verb(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the commands have the same things and the same verb."""
    return _same_things(typed, rule) and _one_verb(typed, rule)


def like_verb(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the commands have the same things, and verbs that are the same or synonyms."""
    return _same_things(typed, rule) and related(typed, rule)


def brought_together(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether both bring the same thing to the same other, as "drop in" and "pour into" do."""
    if not typed.second or not _same_things(typed, rule):
        return False
    links = {typed.preposition, rule.preposition}
    is_handed = (
        typed.preposition == "to" and rule.verb in GIVING and typed.verb in VIOLENT & PLACING
    )
    is_placed = {_plain_verb(typed), _plain_verb(rule)} <= PLACING and rule.verb not in GIVING
    return is_handed or (is_placed and not links & {"at", "against", "from"})


def _puts_to_use(command: ParsedCommand) -> bool:
    """Whether a command works with its things, unlike "take" or "look under"."""
    return command.verb not in INERT and command.preposition not in POINTED


def through_use(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether the commands match through "use", which stands for any verb that uses the things."""
    if set(typed.nouns) != set(rule.nouns) or typed.verb in UNDOING:
        return False
    if not typed.second:
        return rule.verb == "use" and (
            typed.verb in WORKING or "light" in ALIKE.get(typed.verb, ())
        )
    return "use" in (typed.verb, rule.verb) and _puts_to_use(typed) and _puts_to_use(rule)


def is_close(typed: ParsedCommand, rule: ParsedCommand) -> bool:
    """Whether `typed` has the rule's idea, and so earns a hint at its wording.

    It has if it names just the rule's things, and says no more than to use them or put them
    together. A verb for some other deed is another idea.
    """
    if set(typed.nouns) != set(rule.nouns):
        return False
    if typed.verb == "use":
        return rule.verb in WORKING or through_use(typed, rule)
    is_placed = _plain_verb(typed) in PLACING - VIOLENT and _puts_to_use(typed)
    is_other_deed = rule.verb in (*VIOLENT, typed.verb) or not _puts_to_use(rule)
    return bool(typed.second) and is_placed and not is_other_deed
