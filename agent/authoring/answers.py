"""A model's answer, read as lines of "Label: value"."""

import re

from agent.authoring.checks import Unusable
from engine.words import fold

_LINE = re.compile(r"^[^\w\n]*(\w+)[ *]*:[ *]*(.*)", re.MULTILINE)
_BAR = re.compile(r"\||: | [-–] |—")
_ASIDE = re.compile(r"^\s*(?:\d+[.)]|[-*•]|\w+ \d+:) |\([^)]*\)?")


class LabelledAnswer:
    """A model's reply, from which values are taken by their labels.

    For the reply "Key: brass key | It is warm.", `pair("key")` gives the name and the sentence. A
    method raises Unusable if the reply lacks what it asks for.
    """

    def __init__(self, reply: str, cut_off: bool = False) -> None:
        if cut_off:  # What follows the last sentence or line is unfinished.
            last_end = max(reply.rfind(mark) for mark in ".!?\n")
            reply = reply[: last_end + 1]
        self._reply = reply
        self._values: dict[str, str] = {
            fold(label): value for label, value in reversed(_LINE.findall(reply))
        }

    def value(self, label: str) -> str:
        if not (value := self._values.get(fold(label), "").strip()):
            raise Unusable(f'the line "{label}:" is missing')
        return value

    def name(self, label: str) -> str:
        """Return the name under `label`, without any sentence that the model added to it."""
        return _BAR.split(self.value(label), maxsplit=1)[0]

    def pair(self, label: str) -> tuple[str, str]:
        """Return the name and the sentence under `label`."""
        name, *rest = _BAR.split(self.value(label), maxsplit=1)
        if not rest:
            raise Unusable(f'"{label}:" needs a name, then | and a sentence')
        return name, rest[0]

    def names(self) -> list[str]:
        """Read the reply as a list of names, on one line or one to a line.

        Headings and remarks are left out.
        """
        lines = (_ASIDE.sub("", line).strip(" *") for line in self._reply.splitlines())
        entries = [line for line in lines if line and not line.endswith(":")]
        if len(entries) == 1:
            return [
                name for name in re.split("[,;|]", entries[0].rpartition(":")[2]) if name.strip()
            ]
        return [_BAR.split(entry)[0] for entry in entries]

    def pieces(self) -> list[str]:
        """Return every name and sentence in the reply."""
        return [
            *self.names(),
            *(part for value in self._values.values() for part in _BAR.split(value)),
        ]
