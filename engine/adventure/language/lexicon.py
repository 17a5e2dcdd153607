"""The words that every world knows."""

from collections import defaultdict


def _words(text: str) -> tuple[str, ...]:
    """Split a list of words at its spaces. A + joins the words of a phrase."""
    return tuple(word.replace("+", " ") for word in text.split())


def _table(groups: dict[str, str]) -> dict[str, str]:
    """Map each key, and each of the words listed for it, to that key."""
    return {word: key for key, text in groups.items() for word in (key, *_words(text))}


SAME = _table(
    {
        "go": "walk head run",
        "take": "get grab pick+up pickup",
        "drop": "put+down discard set+down",
        "examine": "x inspect look+at l+at check check+out take+a+look+at have+a+look+at",
        "look in": "look+inside look+into look+within examine+inside",
        "look under": "look+beneath look+underneath look+below check+under search+under",
        "look behind": "check+behind search+behind",
        "open": "open+up",
        "close": "shut",
        "turn on": "switch+on",
        "turn off": "switch+off",
        "wear": "put+on don",
        "remove": "take+off doff",
        "extinguish": "put+out blow+out snuff+out",
        "give": "offer hand hand+over",
        "talk to": "talk+with speak+to speak+with chat+to chat+with",
        "look": "l look+around look+about",
        "inventory": "i inv take+inventory",
        "wait": "z",
        "help": "? h",
        "again": "g repeat do+it+again do+that+again once+more",
        "undo": "",
        "score": "",
    }
)
"""Words that mean one verb in every world, for authors and players alike."""

ON_THINGS = frozenset(
    _words("take drop examine look+in look+under look+behind search open close lock unlock")
    + _words("read use give put wear remove light extinguish")
)
ALONE = frozenset(_words("look inventory wait"))
ABOUT_THE_GAME = frozenset(_words("help again undo score"))
LISTING = frozenset(_words("take drop examine put give wear remove"))
"""The verbs for which "A and B" is always a list."""
BUILT_IN = ON_THINGS | ALONE | ABOUT_THE_GAME | {"go", "talk"}

SAYING = _words("say answer reply respond whisper shout yell call cry speak guess chant recite")
TYPING = _words("type enter dial input key spell write punch+in")
PUTTING = _words("put place set lay insert hang stow stash store leave drop slot stick rest slip")
LIGHTING = _words("light ignite kindle relight turn+on strike")
DOUSING = _words("extinguish turn+off douse quench snuff")
GIVING = _words("give return deliver present pass bring feed")
JOINING = _words("combine join attach connect tie fasten mix assemble")
TAKING = _words("lift retrieve carry collect fetch borrow steal pick snatch gather remove pocket")
GOING = _words(
    "move enter climb descend ascend leave exit follow cross step travel proceed return crawl "
    "continue hurry visit scale approach"
)
LOOKING = _words("look view study observe watch describe see peer")
WORKING = _words("push pull turn ring light turn+on play wind flip activate")
"""What `use` on one thing is likely to be short for."""
VIOLENT = frozenset(
    _words("hit strike attack kill fight punch kick break smash destroy throw toss hurl burn stab")
    + _words("cut slice chop eat drink")
)
UNDOING = frozenset(_words("close lock turn+off untie empty"))
INERT = frozenset(_words("take drop examine read wear remove look+in look+under look+behind"))
"""Verbs that put nothing to use."""

_ALIKE = (
    SAYING,
    TYPING,
    LIGHTING,
    DOUSING,
    GIVING,
    JOINING,
    *map(
        _words,
        (
            "put place set lay insert hang slot stick",
            "fit install insert attach replace mount change thread",
            "push press shove depress",
            "pull tug yank haul",
            "turn rotate twist spin",
            "turn+on activate start",
            "turn+off deactivate stop",
            "flip flick toggle switch",
            "open unlock unbolt unlatch",
            "pry prise prize force lever",
            "search look+in rummage explore",
            "lift raise move shift slide",
            "fill refill top+up refuel",
            "pour tip empty add",
            "fix repair mend",
            "clean wipe wash polish scrub rub",
            "sweep brush",
            "oil grease lubricate",
            "dig excavate",
            "cut slice chop snip trim clip sever",
            "break smash shatter destroy",
            "hit strike bang whack beat punch",
            "attack kill fight slay stab hit",
            "throw toss hurl fling",
            "knock rap tap",
            "touch feel stroke pat pet",
            "eat consume devour",
            "drink sip swallow",
            "smell sniff",
            "listen hear",
            "ring sound chime toll",
            "wave swing brandish",
            "wake awaken rouse",
            "jump leap hop",
            "climb scale",
            "enter board mount take+in take+into go+in",
            "choose select pick",
            "untie unfasten loosen",
            "burn light ignite",
            "read peruse consult",
            "show display",
        ),
    ),
)
_BROADER = {
    "search": "look+under look+behind",
    "look under": "search lift",
    "look behind": "search",
    "look in": "examine",
    "lift": "look+under open unlock",
    "move": "look+under look+behind push pull",
    "open": "read",
    "read": "examine",
    "switch": "turn+on turn+off",
    "flip": "turn+on turn+off",
    "flick": "turn+on turn+off",
    "show": "give",
    "oil": "fill",
    "add": "put",
    "drop": "put",
    "put": "pour",
}


def _alike() -> dict[str, frozenset[str]]:
    """Build `ALIKE` from the groups of synonyms and the one-way table `_BROADER`."""
    found: dict[str, set[str]] = defaultdict(set)
    for group in _ALIKE:
        for verb in group:
            found[verb].update(group)
    for verb, others in _BROADER.items():
        found[verb].update(_words(others))
    return {verb: frozenset(others) for verb, others in found.items()}


ALIKE = _alike()
"""A typed verb to the verbs that it can stand for, where a world has no rule for its own."""
_OTHERS = _words("apply shake squeeze blow sit stand taste")
_GROUPS = (SAME, BUILT_IN, ALIKE, PUTTING, TAKING, GOING, LOOKING, WORKING, VIOLENT, _OTHERS)
KNOWN = frozenset(verb.partition(" ")[0] for group in _GROUPS for verb in group)

PREPOSITIONS = _table(
    {
        "in": "into inside in+to",
        "on": "onto upon on+to on+top+of",
        "with": "using",
        "under": "beneath underneath below",
        "from": "out+of off off+of",
    }
    | dict.fromkeys(_words("to at behind through over across against around about for and"), "")
)
POINTED = frozenset(_words("under behind from about for"))
"""Prepositions that no other can stand for."""
PARTICLES = _table(
    {"in": "into inside", "on": "onto upon", "under": "beneath underneath below"}
    | dict.fromkeys(_words("up down off out over behind through away back apart open shut"), "")
    | dict.fromkeys(_words("left right clockwise anticlockwise north south east west"), "")
)
IDLE_PARTICLES = frozenset(_words("up down on in out over through away back"))
"""Those that may add nothing, as in "wind up" and "knock on"."""
DETERMINERS = frozenset(_words("the teh a an some my your his her its their this that those these"))
MILD = frozenset(_words("spare old new little small big great large whole own other"))
"""Adjectives that a player may add to a name without meaning another thing."""
GRAMMAR = DETERMINERS | {*PREPOSITIONS, *PARTICLES}
GRAMMAR |= set(_words("of is are was were has have had be been but or not no you it they there"))
GRAMMAR |= set(_words("here he she him them as so than then all any each every very which who"))
