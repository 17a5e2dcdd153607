"""Other words for the game's own verbs, where a world has no rule for them."""

from engine.adventure.language.command import Command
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


def usual(command: Command, state: State) -> Command | None:
    """A plainer command that means the same, if there is one."""
    verb, noun, preposition, second = command
    item = state.spec.things.get(noun)
    if command.particle in IDLE_PARTICLES and verb not in ("look in", "turn on"):
        return command._replace(verb="examine" if command.stem == "look" else command.stem)
    if verb in LOOKING and verb != "look":
        return command._replace(verb="examine" if noun else "look")
    if verb in ("examine", "search", "look in") and not state.at_hand(noun):
        if noun in _SELF or stems(noun) in (["inventory"], ["pocket"]):
            return Command("inventory")
        whole = noun in ("room", "around", "here", "exits") or stems(noun) == stems(state.room)
        if whole or routes.direction(noun, state):
            return Command("look")
    if verb in ("examine", "read") and second:
        return Command(verb, noun)
    taking = verb in (*TAKING, "take") if second else verb in TAKING
    taking &= second not in state.spec.characters
    if taking and item and item.portable and preposition != "with":
        return Command("take", noun)
    if verb in PUTTING and item and (second in _FLOOR or (verb == "leave" and not second)):
        return Command("drop", noun)
    if verb in PUTTING and verb not in ("put", "drop") and item and item.portable:
        return command._replace(verb="put")
    if verb in GIVING and verb not in ("give", "feed") and item and item.portable:
        return command._replace(verb="give")
    if verb == "light" and second and item and item.lit is not None:
        return Command(verb, noun)
    if verb == "use" and item and not second and (item.wears or item.lit is not None):
        return Command("wear" if item.wears else "light", noun)
    return _unlocking(command, state)


def _unlocking(command: Command, state: State) -> Command | None:
    verb, lock, _, key = command
    if verb == "use" or (verb == "put" and key):
        verb, lock, key = "unlock", key, lock
    elif verb not in ("open", "unlock", "lock", "close") or not lock:
        return None
    if key and not state.has(key):
        return None
    if lock in state.spec.things:
        return Command(verb, lock) if key in state.spec.item(lock).needs else None
    if lock:
        way = routes.doorway(lock, state)
    else:
        way = next((x for x in state.exits() if key in (routes.keys_for(x, state) or ())), None)
    if way is None:
        shut = (x for x in state.lying() if state.get("locked", x) and not lock)
        return next((Command(verb, x) for x in shut if key in state.spec.item(x).needs), None)
    if (door := state.exits()[way].door) and state.at_hand(door):
        return Command(verb, door, "with" * bool(key), key)
    fits = not key or key in (routes.keys_for(way, state) or ())
    return Command(TRY_WAY, way) if fits and verb in ("open", "unlock") else None
