"""Other words for the game's own verbs, where a world has no rule for them."""

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.lexicon import (
    BODY,
    GIVING,
    GOING,
    IDLE_PARTICLES,
    LOOKING,
    PARTICLES,
    PEEKING,
    PHRASAL,
    PLACING,
    PUTTING,
    SEARCHING,
    TAKING,
)
from engine.adventure.language.names import stems
from engine.adventure.parser import routes
from engine.adventure.play.referee import TRY_WAY
from engine.adventure.play.state import State

_FLOOR = ("floor", "ground", "here")
_DRESSING = (
    "get on",
    "get in",
    "pull on",
    "slip on",
    "slip in",
    "tie on",
    "throw on",
    "pop on",
    "step in",
    "climb in",
    "change in",
    "stick on",
    "strap on",
)
_SWITCHING = ("activate", "start", "shine", "switch", "flick", "flick on", "click on", "power on")


def usual(command: ParsedCommand, state: State) -> ParsedCommand | None:
    """A plainer command that means the same, if there is one."""
    verb, noun, preposition, second = command
    item = state.spec.things.get(noun)
    if plainer := _handling(command, state):
        return plainer
    if command.stem in PEEKING and command.particle in ("under", "behind", "in"):
        return command._replace(verb=f"look {command.particle}")
    if verb in SEARCHING and verb != "search":
        return command._replace(verb="search")
    if (verb, noun) == ("take", "up") and "up" not in state.exits():
        return ParsedCommand("stand")
    if verb in ("stay", "linger", "pause"):
        return ParsedCommand("wait")
    if (
        noun in PARTICLES
        and not state.at_hand(noun)
        and not second
        and verb not in (*GOING, "take")
    ):
        return ParsedCommand("look" if verb == "examine" else verb)
    if command.particle in IDLE_PARTICLES and verb not in ("look in", "turn on", *PHRASAL):
        stem = {"look": "examine", "get": "enter"}.get(command.stem, command.stem)
        return command._replace(verb=stem)
    if verb in LOOKING and verb != "look":
        return command._replace(verb="examine" if noun else "look")
    if verb in ("examine", "search", "look in") and not state.at_hand(noun):
        if stems(noun) in (["inventory"], ["pocket"]):
            return ParsedCommand("inventory")
        whole = noun in ("room", "around", "here", "exits", "area", "surroundings") or stems(
            noun
        ) == stems(state.room)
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


def _handling(command: ParsedCommand, state: State) -> ParsedCommand | None:
    """The plain command for another way to wear, light, leave or put away an item."""
    verb, noun, preposition, second = command
    item = state.spec.things.get(noun)
    if not item:
        return None
    on_the_body = verb in (*PLACING, "wear") and not BODY.isdisjoint(stems(second))
    if item.wears and (verb in _DRESSING or on_the_body):
        return ParsedCommand("wear", noun)
    if item.lit is not None and verb in _SWITCHING and not state.get("lit", noun):
        return ParsedCommand("light", noun)
    if verb in ("leave behind", "throw away") and not second and state.has(noun):
        return ParsedCommand("drop", noun)
    if verb == "hang" and not second and len(hooks := holders(state, "on")) == 1:
        return ParsedCommand("put", noun, "on", hooks[0])
    is_stowed = verb in ("pop", "add", "load", "return") and preposition in ("in", "on", "to")
    if is_stowed and (holder := state.spec.item(second)).holds:
        return ParsedCommand("put", noun, holder.preposition, second)
    return None


def holders(state: State, preposition: str) -> list[str]:
    """What stands here that things go "in", or "on"."""
    items = ((name, state.spec.item(name)) for name in state.lying())
    return [name for name, item in items if item.holds and item.preposition == preposition]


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
