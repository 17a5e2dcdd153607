"""A small synchronous event bus, one to a session."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

ANY = "*"


@dataclass(frozen=True)
class Event:
    """Something that happened in a game: its name and its details."""

    name: str
    data: Mapping[str, Any]


Listener = Callable[[Event], object]


class EventBus:
    """Calls the listeners to each event at once, in the order in which they subscribed."""

    def __init__(self) -> None:
        self._listeners: dict[str, tuple[Listener, ...]] = {}

    def on(self, name: str, listener: Listener) -> Callable[[], None]:
        """Call `listener` at each event of that name, or of `ANY`. Returns the way to stop."""
        self._listeners[name] = (*self._listeners.get(name, ()), listener)

        def off() -> None:
            self._listeners[name] = tuple(
                other for other in self._listeners[name] if other is not listener
            )

        return off

    def emit(self, name: str, /, **data: Any) -> None:
        event = Event(name, data)
        # Recorders go first, so that they hold a cause before the events that it sets off.
        for listener in self._listeners.get(ANY, ()) + self._listeners.get(name, ()):
            listener(event)
