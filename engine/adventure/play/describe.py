"""What the player reads about the state."""

from collections.abc import Sequence

from engine.adventure.language.names import sentence_with
from engine.adventure.play.state import PLAYER, State
from engine.words import listing

DARK = "It is too dark to see."


def description(state: State) -> str:
    room = state.spec.rooms[state.room]
    if state.is_dark():
        return " ".join(filter(None, [state.wording(room.darkness), DARK]))
    return state.wording(room.description)


def listed(state: State) -> list[str]:
    """The things here that the room's text itemises."""
    return [x for x in (*state.lying(), *state.doors()) if not state.spec.item(x).scenery]


def room(state: State) -> str:
    spec, things = state.spec, listed(state)
    lines = [state.room, description(state)]
    for name in state.people():
        lines.append(f"{name} is here. {state.wording(spec.item(name).description)}".strip())
    loose = [_label(state, x) for x in things if spec.item(x).portable]
    fixed = [_label(state, x) for x in things if not spec.item(x).portable]
    lines.append(f"Also here: {', '.join(fixed)}." if fixed else "")
    lines.append(f"You see: {', '.join(loose)}." if loose else "")
    lines.append(f"Exits: {', '.join(state.exits()) or 'none'}.")
    return "\n".join(filter(None, lines))


def inventory(state: State) -> str:
    carried = [_label(state, name) for name in state.exposed(PLAYER)]
    return f"You are carrying: {', '.join(carried) or 'nothing'}."


def _label(state: State, name: str) -> str:
    notes = ["closed"] * state.is_closed(name) + ["worn"] * bool(state.get("worn", name))
    if state.spec.item(name).lit is not None:
        notes.append("lit" if state.get("lit", name) else "unlit")
    kind, holder = state.get("place", name)
    if kind == "thing" and ((outer := state.spec.item(holder)).supporter or outer.portable):
        notes.append(f"{outer.preposition} {holder}")
    return name + "".join(f" ({note})" for note in notes)


def contents(state: State, holder: str) -> str:
    inside = ", ".join(state.shown(("thing", holder)))
    if state.spec.item(holder).supporter:
        return f"On it you see: {inside}." if inside else ""
    if state.is_closed(holder):
        return "It is closed."
    if not state.spec.item(holder).holds:
        return "It is open." if state.spec.item(holder).opens else ""
    return f"Inside you see: {inside}." if inside else "It is empty."


def thing(state: State, name: str) -> str:
    if name not in state.spec.things:
        return state.wording(state.spec.rooms[state.room].scenery[name])
    item = state.spec.item(name)
    notes = [state.wording(item.description), contents(state, name)]
    if item.lit is not None:
        notes.append("It is lit." if state.get("lit", name) else "It is unlit.")
    if item.text:
        notes.append("There is writing to read.")
    plain = f"You see nothing special about {name}."
    return " ".join(filter(None, notes)) or (
        f"{name} looks back." if name in state.spec.characters else plain
    )


def mention(state: State, noun: str) -> str | None:
    """The sentence that names `noun`, in the description of the room or of something in it."""
    if found := sentence_with(noun, description(state)):
        return found
    things = (*state.people(), *state.lying(), *state.doors())
    texts = [state.spec.item(name).description for name in things]
    texts += [] if state.is_dark() else state.spec.rooms[state.room].scenery.values()
    return next(filter(None, (sentence_with(noun, state.wording(x)) for x in texts if x)), None)


def handed_over(items: Sequence[str], spilled: Sequence[str]) -> list[str]:
    received = [item for item in items if item not in spilled]
    full = f"Your hands are full, so {listing(spilled)} is set down for you."
    return [f"You now have: {', '.join(received)}."] * bool(received) + [full] * bool(spilled)
