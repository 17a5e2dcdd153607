"""Telling a story's stock replies from those that its author wrote for one thing."""

import re
import zlib
from collections import Counter, defaultdict

from engine.story.search.commands import FilledForm
from engine.story.search.forms import Form

STOCK_SUBJECTS = 3
"""A reply is stock once so many different things, or places, have had it."""
_FIRST_LINE = re.compile(r"^(?!\s*[(\[>])[^\n]*[a-z][^\n]*", re.MULTILINE)
_WORD = re.compile(r"[a-z]+")
_AGREEING = frozenset(
    "a an the some your that those this these it its they them he she him her is are isn aren s re "
    "does do doesn don has have seems seem looks look".split()
)
"""Words that change with the thing that a stock reply names."""


def gist_of(text: str, command: FilledForm) -> int:
    """A number for a reply's first line, less the names of the command's own things."""
    line = _FIRST_LINE.search(text.lower())
    named = _AGREEING.union(*[noun.words for noun in command.nouns])
    words = [word for word in _WORD.findall(line[0] if line else "") if word not in named]
    return zlib.crc32(" ".join(words).encode())


class Replies:
    """Which commands have had which replies."""

    def __init__(self) -> None:
        self._subjects: dict[int, set[tuple[int, ...]]] = defaultdict(set)
        self._counts: dict[Form, Counter[int]] = defaultdict(Counter)
        self._usual: dict[Form, int] = {}

    def note(self, command: FilledForm, room: int, text: str) -> int:
        """Take note of a reply, and return its gist."""
        gist, form = gist_of(text, command), command.form
        subjects = self._subjects[gist]
        if len(subjects) < STOCK_SUBJECTS:
            subjects.add(command.numbers or (room, form.number if form.is_way else 0))
        counts = self._counts[form]
        counts[gist] += 1
        if counts[gist] > counts[self._usual.get(form, -1)]:
            self._usual[form] = gist
        return gist

    def count(self, form: Form) -> int:
        """How often a form has been tried."""
        return self._counts[form].total()

    def is_stock(self, gist: int) -> bool:
        return len(self._subjects[gist]) >= STOCK_SUBJECTS

    def is_authored(self, form: Form, gist: int) -> bool:
        """Whether a reply was written for its command. A usual form's first few can't be told."""
        can_be_told = (
            form.is_own
            or form.is_way
            or not form.slots
            or self._counts[form].total() > STOCK_SUBJECTS
        )
        return can_be_told and not self.is_stock(gist)

    def is_usual(self, form: Form, gist: int) -> bool:
        """Whether this is what the form says of things that it doesn't apply to."""
        counts = self._counts[form]
        return self.is_stock(gist) and 3 * counts[gist] >= counts[self._usual.get(form, -1)]
