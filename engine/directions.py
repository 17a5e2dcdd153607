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
    """Spell a direction in full: "n" as "north", "north-east" as "northeast".

    Any other folded name comes back as it is.
    """
    joined = direction.replace("-", "").replace(" ", "")
    return SHORT.get(direction) or (joined if joined in OPPOSITE else direction)
