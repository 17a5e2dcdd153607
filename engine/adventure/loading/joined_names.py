"""Several names that were written as one: `key, apple`, `key or apple`, `not key`."""

import re
from collections.abc import Iterable, Mapping

from engine.adventure.loading.conditions import Clause
from engine.adventure.loading.problems import Path
from engine.words import fold, tidy

_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d)|[;，、|]| / ")
_OR = re.compile(r",? or |\|+|/")
_AND = re.compile(r",? and |&+|[,;+]")
_NOT = re.compile(r"not |no |!")
_OPPOSITES = {
    "at": "not_at",
    "has": "lacks",
    "wearing": "not_wearing",
    "done": "not_done",
    "open": "closed",
    "locked": "unlocked",
    "lit": "unlit",
}
_CONDITIONS = ("when", "goal", "dark", "any_of")


def listed_names(text: str) -> list[str]:
    """The parts of a text between its commas or like marks. The comma of "1,000" is none."""
    return [tidy(part) for part in _SEPARATOR.split(text) if part.strip()]


def as_list(names: Iterable[str]) -> str:
    return f"[{', '.join(names)}]"


def on_part_of_a_name(text: str, known: Mapping[str, str]) -> str | None:
    """Advice for an unknown name that stands in a list which was read as one name."""
    text = fold(text)
    for name in (name for folded, name in known.items() if text in folded):
        names = listed_names(name)
        if len(names) > 1 and text in map(fold, names):
            return f'"{name}" is read as one name. For several, write `{as_list(names)}` there.'
    return None


def on_joined_names(text: str, known: Mapping[str, str], path: Path) -> str | None:
    """Advice for an unknown name that is made of known ones, which are given by folded form."""
    *outer, key = ["", *(step for step in path if isinstance(step, str))]
    is_tested = outer[-1] in _CONDITIONS and key in Clause.model_fields
    text = fold(text)
    if is_tested and key in _OPPOSITES and (negation := _NOT.match(text)):
        name = known.get(text[negation.end() :].strip())
        return f"Write `{_OPPOSITES[key]}: {name}`." if name else None
    choices = [each for part in _OR.split(text.removeprefix("either ")) for each in part.split(",")]
    is_choice = bool(_OR.search(text))
    parts = [part.strip() for part in (choices if is_choice else _AND.split(text))]
    if len(parts) < 2 or not all(part in known for part in parts):
        return None
    names = [known[part] for part in parts]
    # The player is in one room at a time, so several rooms can only be a choice.
    if is_tested and (is_choice or key == "at"):
        options = as_list(f"{{{key}: {name}}}" for name in names)
        return f'For "or", write `any_of: {options}`.'
    if is_choice and key == "needs":
        return "`needs` takes no choice. Write a rule with `unlock`, and `any_of` in its `when`."
    if isinstance(path[-1], int):
        return f"For several, write a list: `{as_list(names)}`."
    return "Name only one."
