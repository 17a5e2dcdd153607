"""The words that every world knows."""

from collections import defaultdict
from itertools import product


def word_list(text: str) -> tuple[str, ...]:
    """Split a list of words at its spaces. A + joins the words of a phrase."""
    return tuple(word.replace("+", " ") for word in text.split())


def table(groups: dict[str, str]) -> dict[str, str]:
    """Map each key, and each of the words listed for it, to that key."""
    return {word: key for key, text in groups.items() for word in (key, *word_list(text))}


SAME = table(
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
        "get on": "get+onto get+upon",
        "get in": "get+into get+inside",
        "look": "l look+around look+about",
        "inventory": "i inv take+inventory",
        "wait": "z",
        "help": "? h",
        "again": "g repeat do+it+again do+that+again once+more",
        "undo": "",
        "score": "",
        "restart": "start+again start+over play+again begin+again new+game restart+game",
    }
)
"""Words that mean one verb in every world, for authors and players alike."""

ON_THINGS = frozenset(
    word_list("take drop examine look+in look+under look+behind search open close lock unlock")
    + word_list("read use give put wear remove light extinguish")
)
ALONE = frozenset(word_list("look inventory wait"))
ABOUT_THE_GAME = frozenset(word_list("help again undo score restart"))
LISTING = frozenset(word_list("take drop examine put give wear remove"))
"""The verbs for which "A and B" is always a list."""
BUILT_IN = ON_THINGS | ALONE | ABOUT_THE_GAME | {"go", "talk"}

SAYING = word_list("say answer reply respond whisper shout yell call cry speak guess chant recite")
TYPING = word_list("type enter dial input key spell write punch+in")
PUTTING = word_list(
    "put place set lay insert hang stow stash store leave drop slot stick rest slip"
)
LIGHTING = word_list("light ignite kindle relight turn+on strike")
DOUSING = word_list("extinguish turn+off douse quench snuff")
GIVING = word_list(
    "give return deliver present pass bring feed serve donate lend submit trade swap"
)
JOINING = word_list(
    "combine join attach connect tie fasten mix assemble fix affix secure lash bind knot hitch "
    "splice merge blend screw glue paste tape pin"
)
PLACING = frozenset(PUTTING + JOINING) | frozenset(
    word_list("add pour tip empty dump decant sprinkle drizzle spread spoon scatter splash squirt")
    + word_list("smear apply dip dunk plunge immerse submerge soak pop push press slide shove jam")
    + word_list(
        "fit install mount load thread feed loop wrap drape hook throw toss chuck stir plug"
    )
    + word_list("fill refill refuel fuel top cover coat garnish sweeten season water lower")
)
"""Verbs that bring one thing to another. With the same two things, one may stand for another."""
MAKING = word_list("make cook bake brew build create craft forge prepare mix assemble")
TAKING = word_list(
    "lift retrieve carry collect fetch borrow steal pick snatch gather remove pocket pluck seize "
    "obtain acquire claim recover rescue nab swipe scoop"
)
SEARCHING = word_list("search rummage explore sift root ferret hunt rifle comb scour delve burrow")
PEEKING = word_list("peek peer peep glance feel reach poke grope probe see") + SEARCHING
"""With "under", "behind" or "in", these are ways to look there."""
POSTURES = word_list("reach bend kneel lean crouch stoop stretch stand sit")
GOING = word_list(
    "move enter climb descend ascend leave exit follow cross step travel proceed return crawl "
    "continue hurry visit scale approach clamber scramble stroll wander march dash venture wade "
    "abseil rappel shin shimmy"
)
LOOKING = word_list("look view study observe watch describe see peer peek glance stare gaze admire")
WORKING = word_list("push pull turn ring light turn+on play wind flip activate")
"""What `use` on one thing is likely to be short for."""
VIOLENT = frozenset(
    word_list(
        "hit strike attack kill fight punch kick break smash destroy throw toss hurl burn stab"
    )
    + word_list("cut slice chop eat drink")
)
UNDOING = frozenset(word_list("close lock turn+off untie empty"))
INERT = frozenset(word_list("take drop examine read wear remove look+in look+under look+behind"))
"""Verbs that put nothing to use."""
BUTTONS = frozenset(word_list("button switch buzzer key"))
"""What is pushed when it is hit or tapped."""
BY_HAND = frozenset(word_list("knock tap rap touch push press pull turn lift shake"))
"""Deeds that a bare hand does, whatever else their rule wants the player to have."""

_ALIKE = (
    SAYING,
    TYPING,
    LIGHTING,
    DOUSING,
    GIVING,
    JOINING,
    *map(
        word_list,
        (
            "put place set lay insert hang slot stick",
            "fit install insert attach replace mount change thread",
            "push press shove depress nudge",
            "pull tug yank haul heave jerk drag wrench",
            "turn rotate twist spin",
            "wind crank rewind",
            "turn+on activate start restart fire+up power+up power+on boot",
            "turn+off deactivate stop shut+down power+down power+off disable",
            "flip flick toggle switch",
            "open unlock unbolt unlatch",
            "unwrap unroll unfold unseal",
            "pry prise prize force lever jimmy",
            "search look+in rummage explore",
            "lift raise move shift slide",
            "lift hoist tilt tip+up tip+over tip+back turn+over flip+over overturn upend",
            "move shift roll wheel budge reposition",
            "straighten adjust align",
            "smooth flatten straighten uncrumple",
            "shake wobble jiggle rattle rock joggle wiggle jostle",
            "fill refill top+up refuel fuel replenish",
            "pour tip empty add dump decant",
            "water irrigate sprinkle",
            "stir mix whisk blend swirl",
            "make cook prepare",
            "make build create craft construct assemble",
            "heat warm boil cook",
            "fix repair mend patch",
            "clean wipe wash polish scrub rub rinse cleanse scour",
            "dip dunk soak immerse submerge steep",
            "sweep brush dust",
            "oil grease lubricate",
            "dig excavate shovel",
            "cut slice chop snip trim clip sever saw hack slash",
            "tear rip",
            "break smash shatter destroy crack",
            "hit strike bang whack beat punch thump bash smack pound",
            "attack kill fight slay stab hit",
            "throw toss hurl fling chuck lob pitch",
            "catch scoop fish net hook snag capture trap",
            "scare frighten shoo startle",
            "scratch claw scrape",
            "knock rap tap",
            "touch feel stroke pat pet",
            "hug embrace cuddle",
            "eat consume devour",
            "drink sip swallow",
            "smell sniff",
            "listen hear",
            "ring sound chime toll jingle jangle clang",
            "wave swing brandish",
            "wake awaken rouse waken",
            "jump leap hop",
            "climb scale clamber scramble",
            "climb stand+on step+on get+on climb+on mount",
            "enter board mount get+in get+on go+in climb+in step+in embark",
            "sit sit+on sit+in sit+down",
            "sleep nap doze",
            "choose select pick",
            "untie unfasten loosen undo unknot",
            "free release liberate",
            "buy purchase",
            "sign autograph",
            "burn light ignite",
            "read peruse consult",
            "show display present",
        ),
    ),
)
_BROADER = {
    "search": "look+under look+behind",
    "look under": "search lift move",
    "look behind": "search move",
    "look in": "examine",
    "lift": "look+under open unlock",
    "move": "look+under look+behind push pull",
    "open": "read",
    "read": "examine",
    "switch": "turn+on turn+off",
    "flip": "turn+on turn+off look+under",
    "flick": "turn+on turn+off",
    "show": "give",
    "oil": "fill",
    "add": "put",
    "drop": "put",
    "put": "pour",
    "give": "show",
    "take": "lift pick pluck collect retrieve catch remove",
    "take down": "take remove move look+behind",
    "push": "move roll",
    "pull": "move roll",
    "crank": "turn start",
    "turn": "wind",
    "tilt": "look+under look+behind move",
    "raise": "look+under",
    "shift": "look+under look+behind push pull",
    "slide": "look+under look+behind push pull",
    "roll": "push",
    "wheel": "push",
    "drag": "move",
    "turn over": "look+under look+behind",
    "flip over": "look+under look+behind",
    "jump on": "stand+on get+on climb board",
    "hop on": "stand+on get+on climb board",
    "look through": "search look+in",
    "dig in": "search",
    "dig through": "search dig+in",
    "sort through": "search",
    "pick through": "search",
    "fill out": "fill+in",
    "fish out": "take",
    "pull out": "take remove",
    "reach": "take",
    "stay": "wait",
    "linger": "wait",
    "pause": "wait",
}
_BROADER |= dict.fromkeys(word_list("bribe tempt lure distract pay reward"), "give feed throw")
_BROADER |= dict.fromkeys(word_list("exchange barter redeem hand+in"), "give trade")


def _alike() -> dict[str, frozenset[str]]:
    """Build `ALIKE` from the groups of synonyms and the one-way table `_BROADER`."""
    found: dict[str, set[str]] = defaultdict(set)
    for group in _ALIKE:
        for verb in group:
            found[verb].update(group)
    for verb, others in _BROADER.items():
        found[verb].update(word_list(others))
    for verb in TAKING:
        found[verb].add("take")
    for verb in SEARCHING:
        found[verb].update(found["search"])
    for verb, particle in product(PEEKING, ("under", "behind", "in")):
        found[f"{verb} {particle}"].update([f"look {particle}"], found[f"look {particle}"])
    return {verb: frozenset(others) for verb, others in found.items()}


ALIKE = _alike()
"""A typed verb to the verbs that it can stand for, where a world has no rule for its own."""
_OTHERS = word_list(
    "apply shake squeeze blow sit stand taste lick lie rise relax bite chew nibble sing hum "
    "scream think ponder pray smile laugh nod bow wink clap shrug sigh yawn kiss tickle swim hide "
    "count hold shine point whistle click"
)
_KINDS = (PLACING, TAKING, GOING, LOOKING, WORKING, VIOLENT, POSTURES)
_GROUPS = (SAME, BUILT_IN, ALIKE, *_KINDS, _OTHERS)
KNOWN = frozenset(verb.partition(" ")[0] for group in _GROUPS for verb in group)

PREPOSITIONS = table(
    {
        "in": "into inside in+to between",
        "on": "onto upon on+to on+top+of",
        "with": "using",
        "under": "beneath underneath below",
        "from": "out+of off off+of",
    }
    | dict.fromkeys(word_list("to at behind through over across against around about for and"), "")
)
POINTED = frozenset(word_list("under behind from about for"))
"""Prepositions that no other can stand for."""
PARTICLES = table(
    {"in": "into inside", "on": "onto upon", "under": "beneath underneath below"}
    | dict.fromkeys(word_list("up down off out over behind through away back apart open shut"), "")
    | dict.fromkeys(word_list("left right clockwise anticlockwise north south east west"), "")
)
IDLE_PARTICLES = frozenset(word_list("up down on in out over through away back"))
"""Those that may add nothing, as in "wind up" and "knock on"."""
PHRASAL = frozenset(
    word_list("knock+over knock+down knock+out throw+away throw+out throw+up toss+away give+up")
    + word_list("give+away pour+away pour+out blow+up put+away put+back turn+over wind+down")
)
"""Verbs whose particle looks idle, and makes them another deed."""
DETERMINERS = frozenset(
    word_list("the teh a an some my your his her its their this that those these")
)
MILD = frozenset(
    word_list("spare old new little small big great large whole own other tiny huge heavy long")
    + word_list("nice lovely shiny dirty clean fresh trusty nearby same entire full empty")
)
"""Adjectives that a player may add to a name without meaning another thing."""
CONTRASTING = frozenset(
    word_list("red orange yellow green blue purple pink brown black white grey gray gold golden")
    + word_list("silver brass bronze copper iron steel left right upper lower middle north south")
    + word_list("east west first second third fourth fifth last wrong fake")
)
"""Adjectives that tell one thing from another, so that a wrong one means something else."""
OPPOSED = tuple(
    (frozenset(word_list(one)), frozenset(word_list(other)))
    for one, other in (
        ("big large huge great giant", "small little tiny"),
        ("long tall", "short"),
        ("heavy", "light"),
        ("old", "new fresh"),
        ("full", "empty"),
        ("clean", "dirty"),
    )
)
"""Adjectives that mean much the same, each beside those that mean the opposite."""
MANNER = frozenset(
    word_list("hard harder firmly gently softly loudly quietly quickly slowly carefully closely")
    + word_list("patiently politely thoroughly really very")
)
HANDLES = frozenset(word_list("handle crank knob switch lid"))
PAGES = frozenset(word_list("page entry writing text inscription"))
PARTS = HANDLES | PAGES
PARTS |= set(word_list("end top side edge corner trunk branch frame pile heap stack bunch piece"))
PARTS |= set(word_list("bottle can tin jar bag box packet pot nose mouth face"))
"""After a thing's name, these still mean the thing: "tree trunk", "oil tin"."""
BODY = frozenset(
    word_list("hand finger fist knuckle arm foot leg head face shoulder paw might strength force")
    + word_list("claw neck wrist waist ear eye hair lapel buttonhole")
)
SELF = ("me", "myself", "self", "yourself")
EVERYWHERE = frozenset(word_list("floor ground air wall ceiling sky"))
"""What a player may take to be there, though no description says so."""
COGNATES = frozenset(word_list("hole song tune prayer name"))
"""Nouns that only repeat a verb, as in "dig a hole"."""
IRREGULAR_PLURALS = {"leaves": "leaf", "knives": "knife", "loaves": "loaf", "teeth": "tooth"}
IRREGULAR_PLURALS |= {"feet": "foot", "men": "man", "women": "woman", "children": "child"}
IRREGULAR_PLURALS |= {"mice": "mouse", "geese": "goose"}
GRAMMAR = DETERMINERS | {*PREPOSITIONS, *PARTICLES}
GRAMMAR |= set(word_list("of is are was were has have had be been but or not no you it they there"))
GRAMMAR |= set(word_list("here he she him them as so than then all any each every very which who"))
