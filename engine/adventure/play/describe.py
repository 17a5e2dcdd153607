"""What the player reads about the state."""

from collections.abc import Sequence

from engine.adventure.language.names import sentence_with
from engine.adventure.play.state import PLAYER, State
from engine.words import listing

DARK = "It is too dark to see."


def description(state: State) -> str:
    """The room's own description as it reads now, or what the player is told in the dark."""
    room = state.spec.rooms[state.room]
    if state.is_dark():
        return " ".join(filter(None, [state.wording(room.darkness), DARK]))
    return state.wording(room.description)


def listed(state: State) -> list[str]:
    """The things here that the room's text itemises."""
    return [name for name in (*state.lying(), *state.doors()) if not state.spec.item(name).scenery]


def room(state: State) -> str:
    """The full text for the room: its name, description, people, things and exits."""
    spec, things = state.spec, listed(state)
    lines = [state.room, description(state)]
    for person in state.people():
        lines.append(f"{person} is here. {state.wording(spec.item(person).description)}".strip())
    loose = [_label(state, name) for name in things if spec.item(name).portable]
    fixed = [_label(state, name) for name in things if not spec.item(name).portable]
    lines.append(f"Also here: {', '.join(fixed)}." if fixed else "")
    lines.append(f"You see: {', '.join(loose)}." if loose else "")
    lines.append(f"Exits: {', '.join(state.exits()) or 'none'}.")
    return "\n".join(filter(None, lines))


def inventory(state: State) -> str:
    """The answer to "inventory"."""
    carried = [_label(state, name) for name in state.exposed(PLAYER)]
    return f"You are carrying: {', '.join(carried) or 'nothing'}."


def _label(state: State, name: str) -> str:
    """A thing's name with notes on its state, such as "lamp (lit) (on desk)"."""
    notes = []
    if state.is_closed(name):
        notes.append("closed")
    if state.get("worn", name):
        notes.append("worn")
    if state.spec.item(name).lit is not None:
        notes.append("lit" if state.get("lit", name) else "unlit")
    kind, holder = state.get("place", name)
    if kind == "thing" and ((outer := state.spec.item(holder)).supporter or outer.portable):
        notes.append(f"{outer.preposition} {holder}")
    return name + "".join(f" ({note})" for note in notes)


def contents(state: State, holder: str) -> str:
    """A sentence on what is in or on a thing, or on whether it is open."""
    inside = ", ".join(state.shown(("thing", holder)))
    if state.spec.item(holder).supporter:
        return f"On it you see: {inside}." if inside else ""
    if state.is_closed(holder):
        return "It is closed."
    if not state.spec.item(holder).holds:
        return "It is open." if state.spec.item(holder).opens else ""
    return f"Inside you see: {inside}." if inside else "It is empty."


def thing(state: State, name: str) -> str:
    """The answer to examining an item, a character or a piece of scenery."""
    if name not in state.spec.things:
        return state.wording(state.spec.rooms[state.room].scenery[name])
    item = state.spec.item(name)
    notes = [state.wording(item.description), contents(state, name)]
    if item.lit is not None:
        notes.append("It is lit." if state.get("lit", name) else "It is unlit.")
    if item.text:
        notes.append("There is writing to read.")
    if text := " ".join(filter(None, notes)):
        return text
    if name in state.spec.characters:
        return f"{name} looks back."
    return f"You see nothing special about {name}."


def mention(state: State, noun: str) -> str | None:
    """The sentence that names `noun`, in the description of the room or of something in it."""
    if found := sentence_with(noun, description(state)):
        return found
    things = (*state.people(), *state.lying(), *state.doors())
    texts = [state.spec.item(name).description for name in things]
    if not state.is_dark():
        texts += state.spec.rooms[state.room].scenery.values()
    for text in texts:
        if text and (found := sentence_with(noun, state.wording(text))):
            return found
    return None


def handed_over(items: Sequence[str], spilled: Sequence[str]) -> list[str]:
    """The lines that tell the player of gifts. The `spilled` ones went to the floor."""
    received = [item for item in items if item not in spilled]
    lines = []
    if received:
        lines.append(f"You now have: {', '.join(received)}.")
    if spilled:
        lines.append(f"Your hands are full, so {listing(spilled)} is set down for you.")
    return lines
