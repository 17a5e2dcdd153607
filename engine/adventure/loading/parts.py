"""What the declarations of the world format are made from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, model_validator

Kind = Literal[
    "room", "item", "character", "scenery", "flag", "counter", "topic", "ending", "direction"
]


@dataclass(frozen=True)
class Defines:
    """Marks a name that the file introduces. The first spelling is the one that players see."""

    kind: Kind


@dataclass(frozen=True)
class RefersTo:
    """Marks a reference, which must match a defined name of its kind or of one of the `others`."""

    kind: Kind
    others: tuple[Kind, ...] = ()


RoomRef = Annotated[str, RefersTo("room")]
ItemRef = Annotated[str, RefersTo("item")]
ThingRef = Annotated[str, RefersTo("item", ("character",))]
PlaceRef = Annotated[str, RefersTo("room", ("item",))]
FlagRef = Annotated[str, RefersTo("flag")]
CounterRef = Annotated[str, RefersTo("counter")]
TopicRef = Annotated[str, RefersTo("topic")]
NewFlag = Annotated[str, Defines("flag")]
NewItem = Annotated[str, Defines("item")]
Direction = Annotated[str, Defines("direction")]


class Part(BaseModel):
    """The base class of every section of a world file."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    short: ClassVar[str] = ""
    """The key whose value may stand for the whole part."""
    spellings: ClassVar[Mapping[str, str]] = {}
    """A key to the other words that authors use for it, which can mean nothing else."""
    advice: ClassVar[Mapping[str, str]] = {}
    """Keys that authors guess, to what to write instead."""

    @model_validator(mode="before")
    @classmethod
    def _in_full(cls, value: Any) -> Any:
        return {cls.short: value} if cls.short and isinstance(value, str) else value


def parts_in(value: object) -> Iterator[Part]:
    """Every part within a value of a world, at any depth."""
    if isinstance(value, Part):
        yield value
        value = tuple(getattr(value, name) for name in value.model_fields_set)
    elif isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        for inner in value:
            yield from parts_in(inner)
