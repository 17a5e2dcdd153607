"""The keys of the world format by what they hold, for reading a text that isn't sound YAML."""

import re
from collections.abc import Iterator

from engine.adventure.loading.forms import ValueForm, form_of
from engine.adventure.loading.parts import Part
from engine.adventure.loading.spec import WorldSpec
from engine.directions import OPPOSITE


def standard(key: str) -> str:
    """A key as the format spells it."""
    return re.sub("[ -]", "_", key.strip(" \"'“”‘’").lower())


def _parts(form: ValueForm) -> Iterator[ValueForm]:
    """Every part that may stand in a form, at any depth."""
    forms, seen = [form], set[type[Part]]()
    for found in forms:
        if found.base is not Part:
            forms += found.inner
        elif found.part not in seen:
            seen.add(found.part)
            forms += found.fields.values()
            yield found


def _takes_text(form: ValueForm) -> bool:
    """Whether the value may be prose for the player, as against a name or a number."""
    if form.plain and _takes_text(form.plain):
        return True
    if form.part.short:
        return _takes_text(form.fields[form.part.short])
    if form.base is tuple:
        # A list of plain words, such as `aliases`, is no prose.
        return form.inner[0].base is not str and _takes_text(form.inner[0])
    return form.base is str and form.mark is None


def _keys(part: ValueForm) -> dict[str, ValueForm]:
    return part.fields | {word: part.fields[key] for word, key in part.spellings.items()}


_WORLD = form_of(WorldSpec)
_FIELDS = [field for part in _parts(_WORLD) for field in _keys(part).items()]

TOP_KEYS = frozenset(_keys(_WORLD))
TEXT_KEYS = frozenset(key for key, form in _FIELDS if _takes_text(form))
KEYS = frozenset({*(key for key, _ in _FIELDS), *OPPOSITE})
NAME_KEYS = KEYS - TEXT_KEYS
"""The keys that never hold prose."""
