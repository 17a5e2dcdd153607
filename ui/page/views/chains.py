"""The linked lists, drawn by walking their `next` pointers from the head."""

from functools import lru_cache
from html import escape

from engine.adventure.play.lists import ItemNode, RoomNode
from engine.words import clip

MOST_NODES = 24
NEAR = 6


def room_chain(head: RoomNode | None, current: RoomNode | None) -> str:
    nodes: list[RoomNode] = []
    node = head
    while node is not None:
        nodes.append(node)
        node = node.next
    here = next((i for i, node in enumerate(nodes) if node is current), 0)
    shown = _window(len(nodes), here)
    return _chain({i: _room(nodes[i], nodes[i] is current) for i in shown}, "Rooms")


def item_chain(head: ItemNode | None) -> str:
    names: list[str] = []
    node = head
    while node is not None:
        names.append(node.name)
        node = node.next
    shown = _window(len(names), len(names) - 1)
    return _chain({i: _node(names[i], "item", "") for i in shown}, "Inventory")


def _window(length: int, here: int) -> list[int]:
    """Choose the indexes to draw: all of a short chain, or the ends and those around `here`."""
    if length <= MOST_NODES:
        return list(range(length))
    wanted = {0, 1, length - 1, *range(here - NEAR, here + NEAR + 1)}
    return sorted(i for i in wanted if 0 <= i < length)


def _chain(nodes: dict[int, str], label: str) -> str:
    parts, last = ['<li class="end" data-key="^">Head</li>'], -1
    for index, html in nodes.items():
        if index > last + 1:
            parts.append(f'<li class="gap" data-key="…{last}">{index - last - 1:,} more</li>')
        parts.append(html)
        last = index
    parts.append('<li class="end" data-key="$">None</li>')
    return f'<ol class="chain" aria-label="{label} chain">{"".join(parts)}</ol>'


def _room(room: RoomNode, current: bool) -> str:
    if current:
        return _node(room.name, "current", "●")
    if room.locked:
        note = f" (needs {', '.join(room.needs)})" if room.needs else ""
        return _node(room.name, "locked", "", note)
    return _node(room.name, "visited", "✓") if room.visited else _node(room.name, "unvisited", "")


@lru_cache(maxsize=1024)
def _node(name: str, state: str, mark: str, note: str = "") -> str:
    icon = f'<i aria-hidden="true">{mark}</i>' if mark or state == "locked" else ""
    return (
        f'<li data-key="node {escape(name)}"><span class="node {state}" '
        f'title="{escape(f"{name}: {state}{note}")}">{icon}<b>{escape(clip(name, 28))}</b>'
        f'<span class="unseen"> {state}</span></span></li>'
    )
