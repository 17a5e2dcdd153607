"""Whether a command keeps to what the player said, so that the model solves nothing for them."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from agent.perception.english import look_up
from agent.priors import GRAMMAR, VERBS
from agent.restating.sight import Sight
from engine.adventure.language.lexicon import ALIKE, GIVING, SAYING, TYPING
from engine.adventure.language.names import stems
from engine.adventure.language.numbers import in_digits
from engine.adventure.parser.clauses import seeks_advice
from engine.words import fold, is_typo

LINKS = {*GRAMMAR["prepositions"], *GRAMMAR["particles"], "for", "and", "using", "inside", "across"}
EMPTY = set(stems(" ".join([*GRAMMAR["stops"], *GRAMMAR["articles"], *LINKS, "me", "please"])))
VAGUE = set(
    stems(
        "thing something anything whatever whichever everything stuff item object tool right "
        "correct proper needed necessary best answer solution password code puzzle riddle problem "
        "solve win game need use try want"
    )
)
"""Words that stand for no thing in particular."""
UNMISTAKABLE = set(
    "eat chew bite lick taste drink sip smell sniff listen kiss hug kick break smash destroy tear "
    "rip burn kill sit lie sleep examine inspect admire stare count steal".split()
)
"""Verbs that a player hardly ever uses for another deed."""
UTTERING = {*SAYING, *TYPING} - {"enter", "call"}

_REFUSING = re.compile(
    r"^(?:\S+ ){0,4}?(?:don'?t|do not|never|won'?t|shouldn'?t|not going|rather not|refuse|no way)\b"
)
_WONDERING = re.compile(
    r"^(?:\w+, )?(?:wh(?:at|y|o|ose|ere|ich|en)|how(?! about)|is|are|does|did|was|i wonder)\b"
    r"(?! (?:if|about) (?:i|we)\b| about\b)"
)
_OVERTURNING = re.compile(
    r"\b(?:topple|overturn|upend|upset)\b"
    r"|\b(?:tip|knock|push|shove) (?:over\b|(?:\w+ ){1,3}over\b(?! (?:the|to|an?|there|here)\b))"
)
"""A deed that a model is apt to soften into moving the thing."""
_TURNING_DOWN = re.compile(
    r"(?:\b(?:instead of|rather than|other than|apart from|except|not)|n't"
    r"|\b(?:any|every)\w* (?:\w+ )?but) (?:the|an?|that|my) .+?(?=[,.;!?]| with | using |$)"
)
"""A thing that the player names only to rule it out."""
_PLEADING = re.compile(
    r"\b(?:whatever|whichever|solve|win (?:it|this)|(?:win|finish|beat) th(?:e|is) game"
    r"|the (?:right|correct|proper|best) "
    r"(?:thing|one|way|item|object|tool|answer|word|code|order|password|number))\b"
)


def asking_part(line: str) -> str:
    """A line less its sentences that decline to act or only wonder. Empty if it is a plea."""
    text = fold(line)
    sentences = re.split(r"(?<=[.!?…])\s+|, (?:so|but) ", text)
    asking = [
        part
        for part in sentences
        if not (_REFUSING.search(part) or _WONDERING.search(part) or seeks_advice(part))
    ]
    return "" if _PLEADING.search(text) else " ".join(asking)


def words_in(text: str) -> list[str]:
    return in_digits(stems(text))


def is_faithful(command: str, line: str, sight: Sight, verbs: Collection[str]) -> bool:
    """Whether the command has only things and answers that the line names or plainly means.

    A thing is plainly meant if it is in sight and the line has a word to spare that may stand for
    it, as "blade" may for a knife. An answer or a topic has to be in the line itself.
    """
    said, (verb, *rest) = words_in(line), words_in(command) or [""]
    asking = words_in(asking_part(line))
    if verb in said and verb not in asking:
        return False
    own_verb = "".join(_telling(asking)[:1])
    if own_verb in UNMISTAKABLE and verb not in (own_verb, *ALIKE.get(own_verb, ())):
        return False
    if (own_verb == "show" and verb in GIVING) or not _ruled_out(line).isdisjoint(rest):
        return False
    if _OVERTURNING.search(fold(line)) and verb not in (*said, *ALIKE["overturn"], "look"):
        return False
    offered = {word for wording in verbs for word in words_in(wording)[:1]}
    if verb in VERBS["meta"] - UTTERING or not (verb in offered or _is_among(verb, said)):
        return False
    phrases = [list(run) for is_link, run in groupby(rest, LINKS.__contains__) if not is_link]
    phrases = [kept for phrase in phrases if (kept := _telling(phrase))]
    visible = words_in(f"{sight.around} {sight.people} {sight.held} {sight.ways}")
    unseen = [word for word in _telling(rest) if word not in visible]
    answer = phrases[0] if phrases and verb in UTTERING else []
    topic = rest[rest.index("about") + 1 :] if "about" in rest else []
    if not all(_is_among(word, said) for word in (*unseen, *answer, *_telling(topic))):
        return False
    if _drops_a_tool(said, rest, sight):
        return False
    people = words_in(sight.people)
    unnamed = [
        phrase
        for phrase in phrases
        if not any(_is_among(word, said) or word in people for word in phrase)
    ]
    return len(unnamed) <= _stand_ins(said, [verb, *rest], visible)


def _ruled_out(line: str) -> set[str]:
    """The words that a line has only in what it turns down: "red" in "any key but the red one"."""
    text = fold(line)
    turned_down = words_in(" ".join(_TURNING_DOWN.findall(text)))
    return set(_telling(turned_down)) - set(words_in(_TURNING_DOWN.sub("", text)))


def _telling(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in EMPTY]


def _is_among(word: str, words: Sequence[str]) -> bool:
    return any(word == other or is_typo(other, word) for other in words)


def _drops_a_tool(said: list[str], kept: list[str], sight: Sight) -> bool:
    """Whether the line does something with a belonging that the command leaves out."""
    belongings = [_telling(words_in(name)) for name in sight.held.split(", ")]
    in_command = {word for name in belongings if set(name) & set(kept) for word in name}
    around = words_in(f"{sight.around} {sight.people}")
    return any(
        name and name[-1] in said and name[-1] not in in_command and name[-1] not in around
        for name in belongings
    )


def _stand_ins(said: list[str], command: list[str], visible: list[str]) -> int:
    """How many of the line's words may be other names for things."""
    words = _telling(said)
    starts_with_its_verb = words[:1] == said[:1] or "v" in look_up("".join(words[:1])).parts
    spare = [
        word
        for word in words[starts_with_its_verb:]
        if not _is_among(word, command) and word not in visible and word not in VAGUE
    ]
    return sum("n" in (parts := look_up(word).parts) or not parts for word in spare)
