"""A model's answer, read as lines of "Label: value"."""

import re

from agent.authoring.checks import Unusable
from engine.words import fold

_LINE = re.compile(r"^[^\w\n]*(\w+)[ *]*:[ *]*(.*)", re.MULTILINE)
_BAR = re.compile(r"\||: | [-–] |—")
_ASIDE = re.compile(r"^\s*(?:\d+[.)]|[-*•]|\w+ \d+:) |\([^)]*\)?")


class LabelledAnswer:
    def __init__(self, reply: str, cut_off: bool = False) -> None:
        if cut_off:  # What follows the last sentence or line is unfinished.
            reply = reply[: max(map(reply.rfind, ".!?\n")) + 1]
        self._reply = reply
        self._values: dict[str, str] = {
            fold(label): value for label, value in reversed(_LINE.findall(reply))
        }

    def value(self, label: str) -> str:
        if not (value := self._values.get(fold(label), "").strip()):
            raise Unusable(f'the line "{label}:" is missing')
        return value

    def name(self, label: str) -> str:
        """Without any sentence that the model added unasked."""
        return _BAR.split(self.value(label), maxsplit=1)[0]

    def pair(self, label: str) -> tuple[str, str]:
        """A name and its sentence."""
        name, *rest = _BAR.split(self.value(label), maxsplit=1)
        if not rest:
            raise Unusable(f'"{label}:" needs a name, then | and a sentence')
        return name, rest[0]

    def names(self) -> list[str]:
        """A list, on one line or with a line for each, less any heading and remarks."""
        lines = (_ASIDE.sub("", line).strip(" *") for line in self._reply.splitlines())
        entries = [line for line in lines if line and not line.endswith(":")]
        if len(entries) == 1:
            return [x for x in re.split("[,;|]", entries[0].rpartition(":")[2]) if x.strip()]
        return [_BAR.split(entry)[0] for entry in entries]

    def pieces(self) -> list[str]:
        """Every name and sentence in it."""
        return [*self.names(), *(x for value in self._values.values() for x in _BAR.split(value))]
