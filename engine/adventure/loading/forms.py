"""The declarations of the world format, taken apart once for the loader to walk."""

from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from engine.adventure.loading.parts import Defines, Part, RefersTo


@dataclass
class ValueForm:
    """The shape that the world format expects of one value: a scalar, list, table or `Part`."""

    base: Any
    mark: Defines | RefersTo | None = None
    inner: tuple["ValueForm", ...] = ()
    part: type[Part] = Part
    fields: dict[str, "ValueForm"] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    spellings: dict[str, str] = field(default_factory=dict)
    plain: "ValueForm | None" = None
    """The single value that may stand in its place."""


@cache
def form_of(hint: Any) -> ValueForm:
    """Build the `ValueForm` that a type hint describes."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return ValueForm(arguments[0], mark=arguments[1])
    if origin in (Union, UnionType):
        forms = [form_of(argument) for argument in arguments if argument is not NoneType]
        full, *plain = sorted(forms, key=lambda form: form.base in (str, bool))
        return replace(full, plain=plain[0]) if plain else full
    if origin in (tuple, dict):
        inner = tuple(form_of(argument) for argument in arguments if argument is not ...)
        return ValueForm(origin, inner=inner)
    if not issubclass(hint, Part):
        return ValueForm(hint)
    hints, fields = get_type_hints(hint, include_extras=True), hint.model_fields
    return ValueForm(
        Part,
        part=hint,
        fields={info.alias or name: form_of(hints[name]) for name, info in fields.items()},
        required=tuple(name for name, info in fields.items() if info.is_required()),
        spellings={word: key for key, words in hint.spellings.items() for word in words.split()},
    )
