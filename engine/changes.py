"""What a turn changed in a game's captured state, so that a store needn't write all of it again."""

from collections.abc import Iterable
from typing import Any

StateChange = tuple[tuple[str | int, ...], Any]
"""A path into the captured state, and the JSON value that now stands there.

A path that ends in a number names a position in a list, and its value is the list from there on.
"""


def apply_changes(state: dict[str, Any], changes: Iterable[StateChange]) -> None:
    """Bring a captured state up to date.

    >>> state = {"commands": ["n", "e"]}
    >>> apply_changes(state, [(("commands", 1), ["w"]), (("facts", "room"), "Quay")])
    >>> state
    {'commands': ['n', 'w'], 'facts': {'room': 'Quay'}}
    """
    for (*parents, last), value in changes:
        part: Any = state
        for key in parents:
            part = part.setdefault(key, {})
        if isinstance(last, int):
            part[last:] = value
        else:
            part[last] = value
