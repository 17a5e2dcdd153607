"""What the player reads about the state."""

import re
from collections.abc import Sequence

from engine.adventure.language.names import sentence_with
from engine.adventure.loading.conditions import Text
from engine.adventure.play.messages import nouns, say, sentences, the
from engine.adventure.play.state import PLAYER, State
from engine.words import fold


def description(state: State) -> str:
    """The room's own description as it reads now, or what the player is told in the dark."""
    room = state.spec.rooms[state.room]
    if state.is_dark():
        return sentences(state.wording(room.darkness), say(state, "dark"))
    return state.wording(room.description)


def listed(state: State) -> list[str]:
    """The things here that the room's text itemises."""
    return [name for name in (*state.lying(), *state.doors()) if not state.spec.item(name).scenery]


def room(state: State) -> str:
    """The full text for the room: its name, description, people, things and exits.

    Someone whose description names them isn't announced as well, but listed after it.
    """
    spec, things = state.spec, listed(state)
    lines = [state.room, description(state)]
    introduced = []
    for person in state.people():
        looks = state.wording(spec.item(person).description)
        if re.search(rf"(?<!\w){re.escape(fold(person))}(?!\w)", fold(looks)):
            introduced.append(person)
            lines.append(looks)
        else:
            lines.append(sentences(say(state, "person_here", person), looks))
    lines.append(say(state, "people_here", list=", ".join(introduced)) if introduced else "")
    loose = [_label(state, name) for name in things if spec.item(name).portable]
    fixed = [_label(state, name) for name in things if not spec.item(name).portable]
    lines.append(say(state, "fixtures_here", list=", ".join(fixed)) if fixed else "")
    lines.append(say(state, "things_here", list=", ".join(loose)) if loose else "")
    lines.append(exits(state))
    return "\n".join(filter(None, lines))


def exits(state: State) -> str:
    ways = state.exits()
    return say(state, "exits", list=", ".join(ways)) if ways else say(state, "no_exits")


def in_view(state: State) -> str:
    """A sentence on the things and people that the room lists. Empty if it lists none."""
    names = [*listed(state), *state.people()]
    return say(state, "in_view", list=the(state, *names)) if names else ""


def inventory(state: State) -> str:
    """The answer to "inventory"."""
    carried = ", ".join(_label(state, name) for name in state.exposed(PLAYER))
    return say(state, "inventory", list=carried) if carried else say(state, "inventory_empty")


def _label(state: State, name: str) -> str:
    """A thing's name with notes on its state, such as "lamp (lit) (on desk)"."""
    notes = []
    if state.is_closed(name):
        notes.append(say(state, "note_closed"))
    if state.get("worn", name):
        notes.append(say(state, "note_worn"))
    if state.spec.item(name).lit is not None:
        notes.append(say(state, "note_lit" if state.get("lit", name) else "note_unlit"))
    kind, holder = state.get("place", name)
    if kind == "thing" and ((outer := state.spec.item(holder)).supporter or outer.portable):
        notes.append(f"{outer.preposition} {holder}")
    return name + "".join(f" ({note})" for note in notes if note)


def contents(state: State, holder: str) -> str:
    """A sentence on what is in or on a thing, or on whether it is open."""
    inside = ", ".join(state.shown(("thing", holder)))
    if state.spec.item(holder).supporter:
        return say(state, "on_it", holder, list=inside) if inside else ""
    if state.is_closed(holder):
        return say(state, "is_closed", holder)
    if not state.spec.item(holder).holds:
        return say(state, "is_open", holder) if state.spec.item(holder).opens else ""
    return say(state, "inside", holder, list=inside) if inside else say(state, "is_empty", holder)


def details(state: State, name: str) -> str:
    """All that examining a thing or a piece of scenery tells of it, which may be nothing."""
    if name not in state.spec.things:
        return state.wording(state.spec.rooms[state.room].scenery[name])
    item = state.spec.item(name)
    notes = [state.wording(item.description), contents(state, name)]
    if item.lit is not None:
        notes.append(say(state, "is_lit" if state.get("lit", name) else "is_unlit", name))
    if item.text:
        notes.append(say(state, "has_writing"))
    return sentences(*notes)


def thing(state: State, name: str) -> str:
    """The answer to examining an item, a character or a piece of scenery."""
    stock = "person_looks" if name in state.spec.characters else "nothing_special"
    return details(state, name) or say(state, stock, name)


def mention(state: State, noun: str) -> str | None:
    """The sentence that names `noun`, in the description of the room or of something at hand."""
    if found := sentence_with(noun, description(state)):
        return found
    things = (*state.people(), *state.lying(), *state.doors())
    texts: list[Text] = [state.spec.item(name).description for name in things]
    if not state.is_dark():
        texts += state.spec.rooms[state.room].scenery.values()
        texts += [state.spec.item(name).description for name in state.exposed(PLAYER)]
    for text in texts:
        if text and (found := sentence_with(noun, state.wording(text))):
            return found
    return None


def handed_over(state: State, items: Sequence[str], spilled: Sequence[str]) -> list[str]:
    """The lines that tell the player of gifts. The `spilled` ones went to the floor."""
    received = [item for item in items if item not in spilled]
    lines = []
    if received:
        lines.append(say(state, "received", list=", ".join(received)))
    if spilled:
        lines.append(say(state, "set_down", nouns(state, spilled)))
    return lines
