"""Reading a game that shows nothing but prose. All that is read from it may be wrong."""

import re

from agent.perception.command import LOOK, TAKE_ALL, Command
from agent.perception.english import BACK, head, reply_to, words_of
from agent.perception.mentions import choices_in, people_in
from agent.perception.percept import Expectations, Percept, Scene, View, perceive
from agent.perception.prose import belongings, outcomes
from agent.perception.prose.listings import Held, listed
from agent.perception.prose.names import which
from agent.perception.prose.outcomes import fault_in
from agent.perception.prose.rooms import Rooms
from agent.perception.prose.sights import Things, in_reply, in_room, is_a_find
from agent.perception.prose.timeline import Timeline
from agent.perception.prose.titles import DARKNESS, NOWHERE, Heading, first_heading, is_dark
from agent.perception.prose.ways import LIKELY, signposts_in, ways_in, ways_of_room
from agent.perception.prose.whereabouts import Whereabouts
from agent.priors import VERBS, weights
from engine.game import Correction, Observation
from engine.story.endings import announced

_ODDS = weights("prose")


class ProseReader:
    """Reads the room, exits, things, inventory and outcome of each turn out of its text."""

    def __init__(self) -> None:
        self._rooms = Rooms()
        self._whereabouts = Whereabouts(self._rooms.by_title)
        self._timeline = Timeline()

    def suits(self, opening: Observation) -> bool:
        return True

    def read(
        self, command: Command | None, seen: Observation, expected: Expectations, opening: bool
    ) -> Percept:
        timeline = self._timeline
        if command and timeline.is_restart(command, seen):
            command, opening = None, True
        if command and (then := timeline.turn_back(command, seen)):
            self._whereabouts.note(seen)
            inventory = dict.fromkeys(then.held, _ODDS["thing"])
            read = {"view": then.view, "inventory": inventory, "rewound": then.things()}
            return perceive(seen, None, correction=None, **read)
        percept, held = self._read(command, seen, expected, opening)
        timeline.add(percept, held, seen.turn)
        return percept

    def _read(
        self, command: Command | None, seen: Observation, expected: Expectations, opening: bool
    ) -> tuple[Percept, Held]:
        """Read a turn that moved the game on. Returns its percept, and what is now carried."""
        text = seen.text
        did = command or LOOK  # A turn with no command is read as if it answered `look`.
        playing = seen.outcome == "playing"
        died = seen.outcome in ("lost", "ended") or announced(text) == "lost"
        held = {} if opening or (died and playing) else self._timeline.held
        was_dark = self._timeline.dark and not opening
        heading = self._whereabouts.heading(command, seen, expected.here, dark=was_dark)
        refusal = seen.correction
        if command and not heading and playing and not died:
            refusal = refusal or outcomes.judge(command, text)
        place, shown = self._place(command, heading, seen, expected)
        dark = heading.title == DARKNESS if heading else was_dark or place.name == DARKNESS
        about = self._timeline.without_pronoun(did)
        inventory = listed(seen.inventory_text or "")
        if inventory is None:
            scored = self._timeline.scored(seen)
            turn = belongings.AnsweredCommand(about, text, expected.here, refusal, scored)
            inventory = belongings.after(turn, held)
        if shown is not None:
            ways, things, scenery = _read_room(shown, did, place)
        else:
            ways = _ways_told(text, did.way, refusal)
            quiet = did.stem in VERBS["wordy"] or refusal is not None or not playing
            loose, scenery = ([], {}) if quiet else in_reply(text, did.stem)
            known = {head(name) for name in (*place.scenery, *inventory)}
            finds = [name for name in loose if head(name) not in known or is_a_find(name)]
            things = [*place.things, *finds]
        scenery |= {
            name: 1.0 for name in choices_in(text) if name not in (*inventory, *place.things)
        }
        if dark:
            things, scenery = list(place.things), {}
        things, scenery = _after_taking(about, text, refusal, (things, scenery))
        things = _after_handling(about, things, held, inventory)
        look = first_heading(seen.look_text, (place.name,)) if seen.look_text else None
        if look and not dark:
            things = _as_looked_at(things, look.body)
        exits = [*place.exits, *(way for way, odds in ways.items() if odds >= LIKELY)]
        if heading and did.way in BACK and not refusal:
            exits.append(BACK[did.way])
        # A refusal that points to a known exit is a list of the exits.
        pointed = ways_in(refusal.message) if did.way and refusal else {}
        exhaustive = did.way not in pointed and not pointed.keys().isdisjoint(exits)
        view = View(
            key=place.key,
            name=place.name,
            description=(shown or "").partition("\n\n")[0],
            known=place.name not in (DARKNESS, NOWHERE),
            dark=dark,
            exits=tuple(dict.fromkeys(exits)),
            ways=ways,
            things={name: _ODDS["thing"] for name in things if name not in inventory},
            scenery=scenery,
            more_ways=_ODDS["more ways"] if exhaustive else 1,
            signposts=signposts_in(text),
        )
        doing = did.stem not in (*VERBS["looking"], "go", "take", "drop") and not refusal
        relit = was_dark and not dark and place is expected.here
        changed = relit or (not heading and outcomes.tells_of_change(text))
        percept = perceive(
            seen,
            command,
            view=view,
            opening=opening,
            meant=command,
            correction=refusal,
            unknown_words=outcomes.unknown_words(did, refusal),
            unheard=bool(did.way and refusal and _is_puzzled(refusal.message)),
            changed=doing and playing and changed,
            fatal=_ODDS["fatal"] if died else 0.0,
            inventory=dict.fromkeys(inventory, _ODDS["thing"]),
        )
        return percept, inventory

    def _place(
        self,
        command: Command | None,
        heading: Heading | None,
        seen: Observation,
        expected: Expectations,
    ) -> tuple[Scene, str | None]:
        """Where the player is, as remembered, and the text that shows it, if any does."""
        unlit = heading and heading.title == DARKNESS
        if command and unlit and (known := self._known_in_the_dark(command, seen, expected)):
            return known, None
        if heading:
            origin, way = (expected.here, command.way) if command else (Scene("", ""), "")
            key = self._rooms.identify(heading, origin, way, seen.place_id, expected.places)
            name, shown = heading.title, heading.body
        elif command:
            return expected.here, None
        else:
            key = name = DARKNESS if is_dark(seen.text) else NOWHERE
            shown = seen.text.rpartition("\n\n")[2]
        return expected.places.get(key) or Scene(key, name), shown

    def _known_in_the_dark(
        self, command: Command, seen: Observation, expected: Expectations
    ) -> Scene | None:
        """The room that the darkness is in, if the light only went out or its number tells."""
        if numbered := expected.places.get(self._rooms.seen_lit(seen.place_id)):
            return None if command.way and numbered is expected.here else numbered
        stayed = command.stem in VERBS["darkening"] and expected.here.name != NOWHERE
        return expected.here if stayed else None


def _read_room(
    shown: str, command: Command, place: Scene
) -> tuple[dict[str, float], list[str], dict[str, float]]:
    """Read the ways, loose things and scenery from the text that shows a room."""
    first = not place.description
    ways = ways_of_room(shown, BACK.get(command.way, "")) if first else _ways_added(shown, place)
    described = first or shown.startswith(place.description[:40]) or command.stem == "look"
    loose, scenery = in_room(shown, described=described, first=first)
    scenery = dict.fromkeys(people_in(shown), _ODDS["person"]) | scenery
    # A new name with the same last word as an old one replaces it.
    renamed = {head(name) for name in loose if name not in place.things}
    kept = [name for name in place.things if name in loose or head(name) not in renamed]
    return ways, [*kept, *loose], scenery


def _after_handling(command: Command, things: list[str], before: Held, after: Held) -> list[str]:
    """Update the room's things: remove what was taken, by any name, and add what was dropped."""
    for gained in after:
        if gained not in before:
            same = which(gained, things, strict=True)
            things = [name for name in things if name != same and head(name) != head(gained)]
    if command.verb == "drop":
        return things + [name for name in before if name not in after]
    return things


def _as_looked_at(things: list[str], look: str) -> list[str]:
    """Keep the things that the story's answer to `look` bears out, and add the new ones."""
    words = set(words_of(look))
    loose, _ = in_room(look, described=True, first=False)
    fresh = {head(name) for name in loose}
    return [*(name for name in things if name in loose or head(name) in words - fresh), *loose]


def _after_taking(command: Command, text: str, refusal: Correction | None, had: Things) -> Things:
    """What the answer to a take, or any word that a thing isn't there, leaves lying about."""
    things, scenery = had
    taken, fault = belongings.answers(command, text), refusal and refusal.kind
    for thing, answer in taken.items():
        # Taking the "key" removes every key, but taking the "red key" leaves the "blue key".
        things = [
            name for name in things if head(name) != head(thing) or thing not in (name, head(name))
        ]
        if fault_in(answer) == "hands_full":
            things.append(thing)
        elif not belongings.was_taken(answer) and fault_in(answer) != "no_item":
            scenery[thing] = 0 if "already have" in answer else 1.0
    if command == TAKE_ALL and fault != "unknown":
        # What a sweep passes over is scenery, or another name for something that it listed.
        heavy = [name for name, answer in taken.items() if fault_in(answer) == "hands_full"]
        odds = _ODDS["passed over" if taken else "unswept"]
        return heavy, {name: odds for name in things if name not in heavy} | scenery
    missing = command.thing if fault == "no_item" and not command.second else ""
    return [name for name in things if missing not in (name, head(name))], scenery


def _is_puzzled(reply: str) -> bool:
    return fault_in(reply) == "unknown" or (reply.endswith("?") and len(reply) < 30)


def _ways_added(shown: str, place: Scene) -> dict[str, float]:
    """What a room's text names now, and didn't at first."""
    named = ways_in(place.description)
    return {way: odds for way, odds in ways_in(shown).items() if odds > named.get(way, 0)}


def _ways_told(text: str, tried: str, correction: Correction | None) -> dict[str, float]:
    """The exits that an answer points to: a refusal may list them, and a deed may open one."""
    if correction and not tried:
        return {}
    pointing = re.search(r"only|exits?\b|can (?:go|move)|should|better|lead|reveal|open", text)
    ways = ways_in(text if not tried else reply_to(text) + text.partition("\n\n")[2])
    return {way: odds * (1 if pointing else 0.5) for way, odds in ways.items() if way != tried}
