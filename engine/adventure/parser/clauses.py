"""Divides a line into clauses, and tells those that ask for a deed from the talk round them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.adventure.language.grammar import MARKS
from engine.adventure.parser.padding import OPENING

_SUBJECT = r"(?:i|we|you|he|she|it|they|there|that|the|my|his|her)\b"
_JOINT = re.compile(
    r"((?<!\bmr)(?<!\bmrs)(?<!\bdr)[.!?…;:]+ (?:(?:so|and|but|then),? )*| [-–—]+ "
    r"|,? (?:because|since|until|till|before|after|while|whilst|unless|so that|in case|in order"
    rf"|rather than|instead of|in the hope|hoping|now that|(?:as|when|where|if) (?={_SUBJECT})) ?\b"
    r"|,? by (?=\w{2,}ing )|,? (?:and then|and|then|but|so) |, (?!using )"
    r"|(?<!can)(?<!may)(?<!ould)(?<!shall)(?<!\bif)(?<!n't)(?<!think)(?<!guess)"
    r"(?<!before)(?<!after)(?<!\bwhen)(?<!while)(?<!since)(?<!\bas)"
    r"(?<!because)(?<!unless)(?<!that)"
    r" (?=i\b|let's|lets ))"
)
"""What divides clauses: a stop, a conjunction, a comma, or an "I" that starts a new one."""
_SUBORDINATE = re.compile(
    r"\b(?:because|since|until|till|before|after|while|whilst|unless|that|case|order|hope|hoping"
    r"|as|when|where|if|than|instead)\b"
)
_UNFINISHED = re.compile(
    r"(?:\b(?:see|check|knows?|ask|find out)\b.*\|(?:if|where|when)|(?:all|everything),?\|,? ?but)$"
)
"""A clause, a bar and a joint that doesn't end it: "see|if", "take all|but"."""
_CIRCUMSTANCE = re.compile(r"(?:since|as|because|while|now that|before|after|when|seeing) ")
_OWN_DEED = re.compile(r"(?!i (?:can|could|don't|won't)\b)(?:\w+ly )?(?:i\b|let)")
_DECLINING = re.compile(
    r"(?:\S+ ){0,3}?(?:don'?t|do not|never|won'?t|will not|shouldn'?t|mustn'?t|not going|no way"
    r"|(?:rather|better|should|must|let'?s|best) not|refuse|avoid|no need|later|tomorrow)\b"
)
_RETRACTING = re.compile(
    r"\b(?:never mind|second thoughts?|changed my mind|bad idea|(?:maybe|perhaps|better|or|rather)"
    r" not|no,? wait|(?:i|we) (?:won'?t|shouldn'?t|mustn'?t|daren'?t|can'?t))\W*$"
    r"|^i(?:'d| would| could) (?!like|love|better)[^.!?]*\bbut\b"
)
_WITHDRAWING = re.compile(
    r"[.,;!…–—-] *(?:(?:no|nah|oh|actually|wait),? )*(?:(?:just|only) (?:kidding|joking)|jk"
    r"|never mind|scratch that|forget (?:it|that)|no,? wait"
    r"|(?:no|actually|wait),? (?:no|don'?t))\W*$"
    r"|\? *(?:no|nah|nope|never|i don'?t think so|what (?:would|will|happens))\b"
)
_WONDERING = re.compile(
    r"(?:\w+, )?(?:wh(?:y(?! not| don't)|at (?:would|will|happens|should)|o|en)|how (?!about)"
    r"|(?:i )?wonder|(?:is|was) it|do (?:i|you)|did|does|if |unless |suppose|imagine)\b"
)
_SEEKING_ADVICE = re.compile(
    r"(?:\w+,? )?(?:(?:do you think )?(?:should|must|ought) (?:i|we)|do you think (?:i|we) should"
    r"|do (?:i|we) (?:need|have) to|(?:is it|would it be) (?:\w+ ){1,3}to)\b"
)


class LineClause(NamedTuple):
    """A stretch of a folded line."""

    text: str
    start: int
    joint: str
    """The marks and words that lead into it, such as ", so "."""
    asks: bool
    """False for a reason, a time, a refusal or a musing."""

    @property
    def is_means(self) -> bool:
        """Whether it says how the clause before is done: "by pulling the lever"."""
        return self.joint.endswith("by ")

    @property
    def follows_on(self) -> bool:
        """Whether it comes next in a chain of commands."""
        return self.asks and bool(re.search(r"[.;!]|and|then", self.joint))


def clauses(line: str, starts_with_a_thing: Callable[[str], bool]) -> list[LineClause]:
    """The clauses of a folded line. There are none if it ends by taking itself back."""
    found: list[LineClause] = []
    asks = True
    for joint, text, start in () if takes_itself_back(line) else _pieces(line, starts_with_a_thing):
        is_new = bool(re.search(r"[.!?…;:–—-]|\bbut\b", joint))
        # "Now that it is dark, I light the lamp" and "since it is dark, light the lamp".
        is_new = is_new or (len(found) == 1 and bool(_CIRCUMSTANCE.match(found[0].text)))
        # "Don't ring the bell, wind the clock", but not "don't ring it, wind it or hit it".
        follows_a_refusal = bool(found and joint == ", " and declines(found[-1].text))
        is_new = is_new or (follows_a_refusal and not re.search(r"\bn?or\b", line[start:]))
        if "so" in joint.split() and "that" not in joint:
            asks = bool(_OWN_DEED.match(text)) or is_new or not _is_statement(text)
        elif _SUBORDINATE.search(joint):
            asks = False
        elif is_new:
            asks = True
        asks = asks and not any(
            kind.match(text) for kind in (_DECLINING, _WONDERING, _SEEKING_ADVICE, _CIRCUMSTANCE)
        )
        found.append(LineClause(text.strip(MARKS + " "), start, joint, asks))
    return found


def takes_itself_back(line: str) -> bool:
    """Whether a folded line thinks better of its deed: "I could jump, but it is a long way"."""
    return bool(_RETRACTING.search(line))


def declines(text: str) -> bool:
    """Whether a folded text says what the player won't do."""
    return bool(_DECLINING.match(text))


def has_condition(text: str) -> bool:
    """Whether a folded text hangs its deed on something: "drink it if it is safe"."""
    return bool(re.search(r"\b(?:if|unless|provided|as long as)\b", text))


def is_withdrawn(line: str) -> bool:
    """Whether a folded line ends by calling off all that it has said: "jump. Just kidding"."""
    return bool(_WITHDRAWING.search(line))


def leaves_alone(text: str) -> bool:
    """Whether a folded command only says what is not to be touched."""
    return bool(re.fullmatch(r"(?:i(?:'ll)? )?leave (?!me |us )(?:[\w'-]+ )+(?:alone|be)\W*", text))


def seeks_advice(text: str) -> bool:
    """Whether a folded text asks if a deed is wise, and doesn't ask for it: "should I jump?"."""
    return bool(_SEEKING_ADVICE.match(text))


def has_remark(line: str) -> bool:
    """Whether a folded line opens with a remark, as in "It is dark, so I light the lamp"."""
    found = clauses(line, lambda _: False)
    return len(found) > 1 and _is_statement(found[0].text)


def _is_statement(text: str) -> bool:
    return bool(re.match(_SUBJECT, text) and " " in text)


def _pieces(
    line: str, starts_with_a_thing: Callable[[str], bool]
) -> Iterator[tuple[str, str, int]]:
    """Each joint, the text after it and where that starts. An opening or a list stays whole."""
    joint, start = "", 0
    for gap in _JOINT.finditer(line):
        before = line[start : gap.start()]
        is_opening = OPENING.fullmatch(before + " ") or before.endswith((" try", " ahead"))
        is_list = gap[0] == " and " and starts_with_a_thing(line[gap.end() :])
        goes_on = _UNFINISHED.search(f"{before}|{gap[0].strip()}")
        if not (is_opening or is_list or goes_on):
            yield joint, before, start
            joint, start = gap[0], gap.end()
    yield joint, line[start:], start
