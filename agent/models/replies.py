"""Finding what a model meant in what it wrote.

No list of verbs decides what a command is: a line counts as one unless it reads as talk.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from agent.models.thinking import without_thoughts
from engine.directions import OPPOSITE, SHORT, in_full

MAX_LINE = 2000
_KEYS = ("action", "command", "move", "answer", "choice")
_CALL_KEYS = ("arguments", "args", "parameters", "input", "function", "tool_call", "tool_calls")
_CALL_AS_CODE = re.compile(
    rf"""\w\(\s*(?:\w+\s*=\s*)?(["'])(.+?)\1\s*\)"""
    rf"""|<(?:parameter\W+(?:name\W+)?)?(?:{"|".join(_KEYS)})"?>\s*([^<]+?)\s*</""",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"^[\s*_#>-]*(?:(?:my|next|best|final|the) )*(?:action|command|answer|move)[*_ ]*:[*_]*\s*",
    re.IGNORECASE,
)
_ASIDE_LINE = re.compile(
    r"[\s*_#]*(?:(?:thought|thinking|reason|reasoning|note|observation|plan)[*_]*:|<[^>]*>$)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:\d{1,2}[.)]\s+|[-*•#]+\s+|>\s*)")
_ENCLOSED = re.compile(r"""(?:"([^"]+)"|'([^']+)'|“([^”]+)”|_+([^_]+)_+|\[([^\[\]]+)\])[.!]?""")
_MARKED = re.compile(r'`+([^`]+)`|\*\*([^*]+)\*\*|"([^"]+)"|“([^”]+)”')
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")

_SPEECH = re.compile(
    r"(?:say|ask|tell|answer|reply|type|write|shout|yell|whisper|sing|wh(?:at|o|ere))\b", re.I
)
_ASSENT = re.compile(
    r"^(?:sure|ok|okay|well|yes|alright|certainly|great|sorry|hmm+|now|so|first|next|please)"
    r"(?:[,!:]\s*|(?<=please) )",
    re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    r"^(?:(?:Sure|OK|Okay|Alright|All right|Certainly|Absolutely|Of course|Got it|Understood|Hello"
    r"|Thanks|Thank you|Sorry|Hmm+|Interesting|Great|Good|Nice|Excellent)(?: \w+)?[.!]+ +)+"
)
_LEAD_IN = re.compile(
    r"^(?:(?:based on|given|since|because|considering)\b[^,]*, |here\b[^:]*: )", re.IGNORECASE
)
_TALK = re.compile(
    r"(?:i(?:'\w+)?|we(?:'\w+)?|you(?:'\w+)?|let's|let me|maybe|perhaps|since|because|as an?"
    r"|based on|given|considering|unfortunately|here(?:'s)?"
    r"|there(?:'s| is| are)|it(?:'s| is| seems)"
    r"|(?:the|this|that|my) [\w ]{0,40}?\b(?:is|are|was|has|seems?|looks?|will|would|might|leads?))"
    r"(?: \S|:)",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"\b(?:I|is|are|seems?|would|should|could|might)\b")
_INTENT = re.compile(
    r"(?:\b(?:i|we)(?:'d|'ll| would| will| shall)|\b(?:i|we|you) (?:should|must)|\blet's|\blet me"
    r"|\bi(?:'m| am) going to|\bi (?:want|choose|chose|decide|need)(?: to)?"
    r"|\bi (?:suggest|recommend)|\b(?:command|action|move|step|option|thing to do)"
    r"(?: \w+){0,2} (?:is|would be)(?: to)?|^i)\b:? "
    r"(?:(?:now|first|just|probably|like to|choose to|choose|try to|try|go with|say:) )*",
    re.IGNORECASE,
)
# After "I" or "I would", these begin a remark and not a deed.
_REMARK = re.compile(
    r"(?:not|never|cannot|can|could|am|was|be|do|did|have|had|need|want|like|think|thought|see"
    r"|know|notice|believe|guess|hope|understand|apologi[sz]e|more|an?|the|to|that|this|you"
    r"|\w+n't)\b",
    re.IGNORECASE,
)
_REASON = re.compile(r",? (?:because|since) |, (?:as|so|which) | [-–—] | \((?=.*\)\W*$)")
_PURPOSE = re.compile(r",? (?:in order to|to see|to find|to explore|to check|and see|so that) ")
_AFTERTHOUGHT = re.compile(r"[,;]| (?:and|then|so|first|next|now)\b")
_GERUND = re.compile(r"^(\w*[aeiouy]\w*)ing\b")
_ALTERNATIVE = re.compile(r"(?:\bor\b|/)\s*(\w+)", re.IGNORECASE)


def find_json(reply: str) -> Any:
    """Return the first JSON object or list in a reply, or None if it has none that is whole."""
    text = without_thoughts(reply)
    if start := re.search(r"[{\[]", text):
        try:
            return json.JSONDecoder(strict=False).raw_decode(text, start.start())[0]
        except (ValueError, RecursionError):
            return None
    return None


def read_command(reply: str) -> str | None:
    """Return the command in a reply as the model typed it, or None if it has no single action.

    For example, "Action: take the lamp" gives "take the lamp", and "north or south" gives None.
    """
    text = without_thoughts(reply).replace("\u2019", "'")
    if start := re.search(r'\{\s*"', text):
        text = _argument(find_json(text[start.start() :])) or ""
    elif isinstance(data := find_json(text), list) and text.startswith("["):
        text = next((item for item in data if isinstance(item, str)), "")
    elif call := _CALL_AS_CODE.search(text):
        text = call[2] or call[3]
    for line in _lines(text):
        if _offers_a_choice(line):
            return None
        if command := _from_line(line):
            return command
    return None


def find_command(reply: str) -> str | None:
    """Return a reply's command in standard spelling, to compare with those that code offers.

    For example, "Pick up the lamp." gives "take lamp", and "n" gives "go north".
    """
    said = (read_command(reply) or "").lower().rstrip(".!")
    words = [word for word in said.split() if word not in ("the", "a", "an")]
    if words[:2] == ["pick", "up"]:
        words[:2] = ["take"]
    if not words:
        return None
    moving = words[0] in ("go", "walk", "head", "move")
    rest = [word for word in words[1:] if word not in ("to", "towards")] if moving else words
    possible_ways = [in_full(" ".join(rest))]
    if moving and rest:
        possible_ways.append(rest[0])  # As in "go north quickly".
    for way in possible_ways:
        if way in OPPOSITE:
            return f"go {way}"
    taking = words[0] in ("get", "grab") and len(words) == 2 and words[1] not in (*OPPOSITE, "off")
    return " ".join(["take" if taking else words[0], *words[1:]])


def _argument(data: Any, depth: int = 0) -> str | None:
    """Find the action in a JSON answer or a tool call, whose arguments may be JSON in a string."""
    if isinstance(data, list):
        data = data[0] if data else None
    if not isinstance(data, dict) or depth > 4:
        return None
    fields = {key.lower(): value for key, value in data.items()}
    for inner in (fields[key] for key in _CALL_KEYS if key in fields):
        if isinstance(inner, str) and "{" not in inner:
            return inner
        if found := _argument(find_json(inner) if isinstance(inner, str) else inner, depth + 1):
            return found
    values = (fields[key] for key in _KEYS if key in fields)
    return next(
        (value if isinstance(value, str) else _argument(value, depth + 1) for value in values), None
    )


def _lines(text: str) -> Iterator[str]:
    """Yield the lines that may hold the command, without their bullets and labels.

    It starts at the first labelled line or code fence, and yields the lines before that last.
    """
    lines = [line.strip()[:MAX_LINE] for line in text.splitlines() if line.strip()]
    starts = (n for n, line in enumerate(lines) if _LABEL.match(line) or line.startswith("```"))
    start = next(starts, 0)
    for line in (*lines[start:], *lines[:start]):
        line = _LABEL.sub("", _BULLET.sub("", line))
        if not (re.fullmatch(r"```\w*", line) or _ASIDE_LINE.match(line) or line.endswith(":")):
            yield line


def _offers_a_choice(line: str) -> bool:
    """Say whether a line lists alternatives, such as "north or south", and picks none."""
    plain = _QUOTED.sub("", line).lower()
    if _SPEECH.match(plain):
        return False
    starts = {*OPPOSITE, *SHORT, "go", *plain.split()[:1]}
    return "|" in plain or any(word in starts for word in _ALTERNATIVE.findall(plain))


def _from_line(line: str) -> str | None:
    """Return the command in one line, without any talk around it, or None."""
    line = _PLEASANTRY.sub("", line)
    bare = _unmarked(line)
    if bare.startswith("{") or not any(c.isalnum() for c in bare):
        return None
    if _SPEECH.match(bare) and not _is_question_to_us(bare):
        return bare
    # "n. e" is one command of two moves. "Go north. It is new." is a command and a remark.
    sentences = _SENTENCE_END.split(bare)
    said = next((n for n, sentence in enumerate(sentences) if _is_talk(sentence)), None)
    if said != 0:
        return _without_reason(" ".join(sentences[:said]))
    return next(filter(None, map(_from_sentence, _SENTENCE_END.split(line))), None)


def _is_question_to_us(line: str) -> bool:
    return line.lower().startswith("wh") and bool(re.search(r"\b(?:you|should)\b", line))


def _unmarked(line: str) -> str:
    """Strip Markdown's emphasis, and any quotes or brackets around the whole line."""
    line = re.sub(r"`|\*\*|^\*|\*(?=[.!]?$)", "", line).strip()
    whole = _ENCLOSED.fullmatch(line)
    return next(filter(None, whole.groups())).strip() if whole else line


def _is_talk(sentence: str) -> bool:
    """Say whether a sentence is a remark to the reader, and not a command for the game."""
    plain = _QUOTED.sub('""', sentence)
    assent = _ASSENT.match(plain)
    if _TALK.match(plain) or (assent and plain[assent.end() :]):
        return True
    # Written as a sentence, and with a clause in it that no command has.
    lead = _REASON.split(_PURPOSE.split(plain)[0])[0]
    return plain[:1].isupper() and plain.endswith((".", "!", "?")) and bool(_CLAUSE.search(lead))


def _without_reason(command: str) -> str:
    """Cut off a reason that follows a command, such as "because it is dark"."""
    as_sentence = command[:1].isupper() and command.endswith((".", "!"))
    return _before(command, _REASON, _PURPOSE) if as_sentence else _before(command, _REASON)


def _from_sentence(sentence: str) -> str | None:
    """Return the command in a sentence such as "I think I should go north.", or None."""
    sentence = _LEAD_IN.sub("", _ASSENT.sub("", _LABEL.sub("", sentence)))
    if sentence.endswith("?"):
        return None
    if not _is_talk(sentence):
        return _without_reason(_unmarked(sentence)).rstrip(".!") or None
    # In "I think I should wait" the last counts, but not one in the reason that follows.
    intents = list(_INTENT.finditer(_REASON.split(sentence)[0]))
    deeds = (_deed(sentence[intent.end() :]) for intent in reversed(intents))
    return next(filter(None, deeds), None)


def _deed(rest: str) -> str | None:
    """Return the command at the start of `rest`, the text after "I would" or the like."""
    marked = _MARKED.match(re.sub(r"^(?:type|use the command:?|enter the command:?) ", "", rest))
    if marked:
        return next(filter(None, marked.groups())).strip().rstrip(".!,")
    if _REMARK.match(rest):
        return None
    command = _without_reason(_unmarked(_GERUND.sub(_infinitive, rest))).rstrip(".!")
    return _before(command, _PURPOSE, _AFTERTHOUGHT) or None


def _infinitive(gerund: re.Match[str]) -> str:
    """Turn a gerund into a command's verb: "taking" into "take", "dropping" into "drop"."""
    stem = re.sub(r"([bgmnpt])\1$", r"\1", gerund[1])
    lost_its_e = re.search(r"(?:[vcz]|[^s]s|[^aeo][aio][kd]|[^a]in|or)$", stem)
    return f"{stem}e" if lost_its_e else stem


def _before(command: str, *ends: re.Pattern[str]) -> str:
    """Cut `command` at the first match of any of `ends` that is outside quotes."""
    masked = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), command)
    found = (end.search(masked) for end in ends)
    return command[: min((match.start() for match in found if match), default=len(command))]
