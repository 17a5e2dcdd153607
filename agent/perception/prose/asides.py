"""The parts of a story's text that tell of no place: error messages, epigraphs and title pages."""

import re
from functools import lru_cache

_ERROR = re.compile(
    r"^[^\w\n]*(?:(?:programming|library|fatal|internal|run-?time|syntax|parser?) (?:error|problem)"
    r"|(?:error|warning|bug)(?: *[:#!\d(\]]| in\b|$)"
    r"|(?:unknown|invalid|bad) (?:command|word|verb|input|direction)"
    r"|@\w+ .*\bobject\b).*\n?",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE = re.compile(r"^ *(?:--|[-–—](?= ?[A-Z][\w.]* [A-Z])|[–—]) ?[A-Z\d].*[^-=>\s] *\Z", re.M)
_QUOTATION = re.compile(r'\s*["“][^"“”]{20,}["”](?P<author>\n *[A-Z].{2,50})?\s*')
_NAME = re.compile(r" *(?:[A-Z][\w.']* ){1,3}[A-Z][\w']+(?:, .{1,40})?")
_LONE_TITLE = re.compile(r"\s*[^\n.]{1,60}")
_PAUSE = re.compile(r"\W*(?:please )?(?:press|hit) (?:any|a key|space|enter|return)", re.IGNORECASE)


@lru_cache(maxsize=64)
def without_asides(text: str, *, opening: bool = False) -> str:
    """The text without error messages, epigraphs, or a title over an epigraph or a pause.

    In the `opening`, a bare name under a quotation is its author. Later it is a room after speech.
    """
    paragraphs = _ERROR.sub("", text).split("\n\n")
    asides: set[int] = set()
    for index, paragraph in enumerate(paragraphs):
        before = paragraphs[index - 1] if index else ""
        if _is_author(paragraph, before, needs_dash=not opening or index != 1):
            asides |= {index} if _opens_with_title(before) else {index - 1, index}
        elif _is_epigraph(paragraph):
            asides |= {0, index} if index == 1 and _LONE_TITLE.fullmatch(before) else {index}
        elif _PAUSE.match(paragraph) and _LONE_TITLE.fullmatch(before):
            asides.add(index - 1)
    kept = (paragraph for index, paragraph in enumerate(paragraphs) if index not in asides)
    return "\n\n".join(_SIGNATURE.sub("", paragraph) for paragraph in kept)


def _is_author(paragraph: str, before: str, *, needs_dash: bool) -> bool:
    """Whether a paragraph only names who wrote the one before it."""
    if _SIGNATURE.fullmatch(paragraph):
        return True
    return bool(not needs_dash and _QUOTATION.fullmatch(before) and _NAME.fullmatch(paragraph))


def _is_epigraph(paragraph: str) -> bool:
    """Whether a paragraph is a verse or a quotation, with its author's name on the last line."""
    if _SIGNATURE.search(paragraph):
        return not _opens_with_title(paragraph)
    quotation = _QUOTATION.fullmatch(paragraph)
    return bool(quotation and quotation["author"])


def _opens_with_title(paragraph: str) -> bool:
    """Whether the first line is in title case, as a room's is and a line of verse seldom is."""
    line = paragraph.partition("\n")[0]
    return line[:1].isupper() and all(word[0].isupper() for word in line.split() if len(word) > 3)
