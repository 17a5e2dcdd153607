"""Telling a sound Z-machine story from anything else, before an interpreter sees it."""

from engine.errors import BadInput

SUFFIXES = (".z3", ".z4", ".z5", ".z7", ".z8", ".z1", ".z2", ".z6", ".zblorb", ".zlb")
MAX_BYTES = 25_000_000


def z_code(data: bytes, name: str) -> bytes:
    """The story's code, out of its Blorb wrapper if it has one."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name} is over {MAX_BYTES // 10**6} MB, the limit for a story.")
    if data[:4] == b"FORM" and data[8:12] == b"IFRS":
        data = _unwrap(data, name)
    if data[:4] == b"Glul":
        raise BadInput(f"{name} is a Glulx story. Lamplight plays Z-machine stories only.")
    if len(data) < 64 or not 1 <= data[0] <= 8:
        raise BadInput(f"{name} is {'not a Z-machine story' if data else 'empty'}.")
    if data[0] == 6:
        raise BadInput(f"{name} is a version 6 story, which needs graphics.")
    # The header gives the length in a unit that depends on the version.
    if data[0] <= 3:
        unit = 2
    elif data[0] <= 5:
        unit = 4
    else:
        unit = 8
    length = int.from_bytes(data[26:28]) * unit
    if len(data) < length:
        raise BadInput(f"{name} is cut short: it has {len(data):,} of its {length:,} bytes.")
    return data


def _unwrap(blorb: bytes, name: str) -> bytes:
    """The story's chunk of a Blorb file."""
    at = 12
    while at + 8 <= len(blorb):
        size = int.from_bytes(blorb[at + 4 : at + 8])
        if blorb[at : at + 4] in (b"ZCOD", b"GLUL"):
            return blorb[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    raise BadInput(f"{name} is a Blorb file with no story in it.")
