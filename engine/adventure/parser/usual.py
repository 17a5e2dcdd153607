"""Other words for the game's own verbs, where a world has no rule for them."""

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.lexicon import (
    GIVING,
    IDLE_PARTICLES,
    LOOKING,
    PUTTING,
    TAKING,
)
from engine.adventure.language.names import stems
from engine.adventure.parser import routes
from engine.adventure.play.referee import TRY_WAY
from engine.adventure.play.state import State

_FLOOR = ("floor", "ground", "here")
_SELF = ("me", "myself", "self")


def usual(command: ParsedCommand, state: State) -> ParsedCommand | None:
    """A plainer command that means the same, if there is one."""
    verb, noun, preposition, second = command
    item = state.spec.things.get(noun)
    if command.particle in IDLE_PARTICLES and verb not in ("look in", "turn on"):
        return command._replace(verb="examine" if command.stem == "look" else command.stem)
    if verb in LOOKING and verb != "look":
        return command._replace(verb="examine" if noun else "look")
    if verb in ("examine", "search", "look in") and not state.at_hand(noun):
        if noun in _SELF or stems(noun) in (["inventory"], ["pocket"]):
            return ParsedCommand("inventory")
        whole = noun in ("room", "around", "here", "exits") or stems(noun) == stems(state.room)
        if whole or routes.direction(noun, state):
            return ParsedCommand("look")
    if verb in ("examine", "read") and second:
        return ParsedCommand(verb, noun)
    taking = verb in (*TAKING, "take") if second else verb in TAKING
    from_person = second in state.spec.characters
    if taking and not from_person and item and item.portable and preposition != "with":
        return ParsedCommand("take", noun)
    if verb in PUTTING and item and (second in _FLOOR or (verb == "leave" and not second)):
        return ParsedCommand("drop", noun)
    if verb in PUTTING and verb not in ("put", "drop") and item and item.portable:
        return command._replace(verb="put")
    if verb in GIVING and verb not in ("give", "feed") and item and item.portable:
        return command._replace(verb="give")
    if verb == "light" and second and item and item.lit is not None:
        return ParsedCommand(verb, noun)
    if verb == "use" and item and not second and (item.wears or item.lit is not None):
        return ParsedCommand("wear" if item.wears else "light", noun)
    return _unlocking(command, state)


def _unlocking(command: ParsedCommand, state: State) -> ParsedCommand | None:
    """The plain command for opening or locking something, or for using a key on it."""
    verb, lock, _, key = command
    if verb == "use" or (verb == "put" and key):
        verb, lock, key = "unlock", key, lock
    elif verb not in ("open", "unlock", "lock", "close") or not lock:
        return None
    if key and not state.has(key):
        return None
    if lock in state.spec.things:
        return ParsedCommand(verb, lock) if key in state.spec.item(lock).needs else None
    if lock:
        way = routes.doorway(lock, state)
    else:
        way = next(
            (name for name in state.exits() if key in (routes.keys_for(name, state) or ())), None
        )
    if way is None:
        shut = (name for name in state.lying() if state.get("locked", name) and not lock)
        return next(
            (ParsedCommand(verb, name) for name in shut if key in state.spec.item(name).needs), None
        )
    if (door := state.exits()[way].door) and state.at_hand(door):
        return ParsedCommand(verb, door, "with" if key else "", key)
    fits = not key or key in (routes.keys_for(way, state) or ())
    return ParsedCommand(TRY_WAY, way) if fits and verb in ("open", "unlock") else None
