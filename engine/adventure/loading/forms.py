"""The declarations of the world format, taken apart once for the loader to walk."""

from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from engine.adventure.loading.parts import Defines, Names, Part


@dataclass
class Form:
    base: Any
    mark: Defines | Names | None = None
    inner: tuple["Form", ...] = ()
    part: type[Part] = Part
    fields: dict[str, "Form"] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    spellings: dict[str, str] = field(default_factory=dict)
    plain: "Form | None" = None
    """The single value that may stand in its place."""


@cache
def form_of(hint: Any) -> Form:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return Form(arguments[0], mark=arguments[1])
    if origin in (Union, UnionType):
        forms = [form_of(x) for x in arguments if x is not NoneType]
        full, *plain = sorted(forms, key=lambda form: form.base in (str, bool))
        return replace(full, plain=plain[0]) if plain else full
    if origin in (tuple, dict):
        return Form(origin, inner=tuple(form_of(a) for a in arguments if a is not ...))
    if not issubclass(hint, Part):
        return Form(hint)
    hints, fields = get_type_hints(hint, include_extras=True), hint.model_fields
    return Form(
        Part,
        part=hint,
        fields={info.alias or name: form_of(hints[name]) for name, info in fields.items()},
        required=tuple(name for name, info in fields.items() if info.is_required()),
        spellings={x: key for key, words in hint.spellings.items() for x in words.split()},
    )
