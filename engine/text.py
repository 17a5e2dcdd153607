"""Bytes to text, for every file that a user may have saved."""

import io

import chardet

_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252".split()
)


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """Decode a file, with plain line ends and no stray marks. Raises UnicodeDecodeError."""
    text = io.TextIOWrapper(io.BytesIO(data), encoding_of(data)).read()
    return text.lstrip("\ufeff").rstrip("\x1a\0")
