"""What lies about and what is scenery, in a room's text or in an answer."""

from collections.abc import Iterator

from agent.perception.english import is_portable, kinds, signs_of
from agent.perception.mentions import Mention, things_in
from agent.priors import VERBS, WORDS, odds, weights

Things = tuple[list[str], dict[str, float]]
"""What lies about, and the scenery with the odds that the game knows it."""
_ODDS = weights("prose")


def in_room(body: str, *, described: bool, first: bool) -> Things:
    """Sort the things in a room's text into those that lie about and the scenery.

    A visit after the `first` adds less, since most of what it mentions is only passing by.
    """
    loose: list[str] = []
    scenery: dict[str, float] = {}
    for mention, later, signs in signs_of_things(body if described else f"\n{body}"):
        if is_lying(mention, later=later) and (first or mention.presented):
            loose.append(mention.name)
        elif first or not later:
            scenery.setdefault(mention.name, odds("known", signs))
        elif is_lying(mention, later=later):
            scenery.setdefault(mention.name, _ODDS["passing"])
    return loose, scenery


def is_lying(mention: Mention, *, later: bool) -> bool:
    """Whether a thing seems to lie loose in the room.

    A room's first paragraph is its scenery. What comes `later` tends to be what lies about.
    """
    if not later:
        return mention.presented and is_portable(mention.name)
    return mention.presented or (mention.new and (mention.first or is_portable(mention.name)))


def signs_of_things(body: str) -> Iterator[tuple[Mention, bool, list[str]]]:
    """Yield each thing in a room, whether it is past the first paragraph, and its model inputs."""
    opening, _, rest = body.partition("\n")
    for later, text in ((False, opening), (True, rest)):
        mentions = things_in(text)
        for mention in mentions:
            flags = {"later": later, "presented": mention.presented, "first": mention.first}
            flags["lying"] = is_lying(mention, later=later)
            signs = [*signs_of(mention.name), *(name for name in flags if flags[name])]
            previous, determiner, following = mention.setting
            signs += [f"after {previous}", f"with {determiner}", f"before {following}"]
            signs.append(f"words {mention.name.count(' ') + 1}")
            signs.append(f"among {min(len(mentions) // 3, 4)}")
            yield mention, later, signs


def in_reply(text: str, verb: str) -> Things:
    """Sort the things in an answer into those that lie about and the scenery.

    A description names the parts of a thing and what it is like, and a search names finds.
    """
    reply, _, rest = text.partition("\n\n")
    found = [mention for mention in things_in(reply) if mention.new or mention.presented]
    finding = verb in VERBS["finding"]
    loose = [
        thing.name for thing in found if thing.presented or (finding and is_a_find(thing.name))
    ]
    loose += [
        thing.name for thing in things_in(rest) if thing.presented and is_portable(thing.name)
    ]
    scenery = {}
    for thing in found:
        if thing.name not in loose:
            is_part = kinds(thing.name) & WORDS["groups"]["parts"]
            scenery[thing.name] = _ODDS["found" if finding or is_part else "detail"]
    return loose, scenery


def is_a_find(name: str) -> bool:
    return is_portable(name) or "door" in kinds(name)
