"""Telling rooms apart when several share a title."""

from collections.abc import Mapping

from rapidfuzz import fuzz

from agent.perception.english import BACK
from agent.perception.percept import Scene
from agent.perception.prose.titles import DARKNESS, Heading
from agent.perception.prose.ways import ways_in

# A maze would otherwise grow a new room at every step.
MOST_ALIKE = 6


def _same_words(one: str, other: str) -> bool:
    other = other.partition("\n")[0]
    if len(other) > 60 and other in one:  # A first visit may begin with a line of its own.
        return True
    one = one.partition("\n")[0]
    return fuzz.ratio(one, other) >= 92 or (len(one) > 150 and one[:120] == other[:120])


class Rooms:
    """Gives each room a key, such as "Maze (2)", and knows it again on a later visit."""

    def __init__(self) -> None:
        self.by_title: dict[str, list[str]] = {}
        self._by_id: dict[tuple[str, int], str] = {}
        self._attached = False
        """Whether this game puts a description right under its heading."""
        self._terse = 0
        """Above zero if this game describes a room only on the first visit."""

    def identify(
        self,
        heading: Heading,
        here: Scene,
        way: str,
        place_id: int | None,
        places: Mapping[str, Scene],
    ) -> str:
        """Return the key of the room under this heading, making a new key if it is a new room."""
        title = heading.title
        stayed = not place_id or self._by_id.get((title, place_id)) == here.key
        if title == here.name and not way and (stayed or title == DARKNESS):
            return here.key
        keys = self.by_title.setdefault(title, [])
        if place_id and title != DARKNESS:
            found = self._by_id.get((title, place_id))
        else:
            namesakes = [places[key] for key in keys if key in places]
            found = self._by_evidence(heading, here, way, namesakes)
        if found is None:
            found = f"{title} ({len(keys) + 1})" if keys else title
            keys.append(found)
            self._attached |= heading.attached
        if place_id:
            self._by_id[title, place_id] = found
        return found

    def seen_lit(self, place_id: int | None) -> str:
        """The key of the one room with this number that has been seen in the light, or ""."""
        keys = [
            key
            for (title, number), key in self._by_id.items()
            if number == place_id and title != DARKNESS
        ]
        return keys[0] if len(keys) == 1 else ""

    def _by_evidence(
        self, heading: Heading, here: Scene, way: str, namesakes: list[Scene]
    ) -> str | None:
        """Pick the namesake that fits the description and the way here. None means a new room."""
        known, body = here.exits.get(way), heading.body
        expected = next((place for place in namesakes if known and place.key == known.to), None)
        if heading.title == DARKNESS:
            return expected.key if expected else None
        same = [place for place in namesakes if _same_words(place.description, body)]
        brief = not same and self._is_brief(heading, len(namesakes))
        alike = namesakes if brief else same
        if expected and known and known.walked and expected.visits > 0:
            self._terse += -1 if expected in same else 1
        trusted = len(namesakes) == 1 and known and (known.walked or self._terse > 0)
        if expected and (expected in alike or trusted):
            return expected.key
        if not way:
            return next((place.key for place in alike or namesakes), None)
        others = [place for place in alike if place is not here]
        back = BACK.get(way, "")
        if len(namesakes) == 1 and others:
            return others[0].key
        if brief:
            # A room with a known way to where the player just was comes first.
            others.sort(key=lambda place: all(exit.to != here.key for exit in place.exits.values()))
            return next((place.key for place in others), here.key if alike else None)
        for place in others:
            if back in place.exits and place.exits[back].to in (None, here.key):
                return place.key
        return others[0].key if len(alike) >= MOST_ALIKE else None

    def _is_brief(self, heading: Heading, namesakes: int) -> bool:
        """Whether the text is only what lies in a room, as on a second visit."""
        body = heading.body
        if len(body) < 30 or body.startswith(("You can see", "There is a")):
            return True
        if self._attached and not heading.attached:
            return True
        pathless = max(ways_in(body).values(), default=0) < 0.5
        return namesakes == 1 and pathless and (len(body) < 160 or self._terse > 0)
