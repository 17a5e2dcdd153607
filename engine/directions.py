"""The usual directions. A world may name an exit anything else as well."""

SHORT = {
    "n": "north",
    "s": "south",
    "e": "east",
    "w": "west",
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
    "u": "up",
    "d": "down",
}
_PAIRS = {
    "north": "south",
    "east": "west",
    "northeast": "southwest",
    "northwest": "southeast",
    "up": "down",
    "in": "out",
}
OPPOSITE = _PAIRS | {back: way for way, back in _PAIRS.items()}


def in_full(direction: str) -> str:
    """ "n" as "north" and "north-east" as "northeast"; any other folded name as it is."""
    joined = direction.replace("-", "").replace(" ", "")
    return SHORT.get(direction) or (joined if joined in OPPOSITE else direction)
