"""A worm's settings, which an order can change for good or for a time."""

from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, Self, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Hold(Generic[T]):
    """A value that a timed order has asked for."""

    value: T
    until: int
    """When it ends, in ticks of the helm's clock."""


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A lasting value, and the timed ones that lie over it. The newest of those counts."""

    lasting: T
    holds: tuple[Hold[T], ...] = ()

    @property
    def value(self) -> T:
        return self.holds[-1].value if self.holds else self.lasting

    def held(self, value: T, until: int) -> Self:
        return replace(self, holds=(*self.holds, Hold(value, until)))

    def at(self, now: float) -> Self:
        """Return the setting without the holds that have ended by `now`."""
        return replace(self, holds=tuple(hold for hold in self.holds if hold.until > now))


class _HasSettings(Protocol):
    settings: dict[str, Setting[Any]]


class SettingValue(Generic[T]):
    """An attribute for the value of one of its owner's `settings`.

    To assign to it is to set it for good, so no earlier timed order can undo the change.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, owner: _HasSettings, kind: type) -> T:
        setting: Setting[T] = owner.settings[self._name]
        return setting.value

    def __set__(self, owner: _HasSettings, value: T) -> None:
        owner.settings[self._name] = Setting(value)
