"""The ids of sessions. An id is the only key to a game, so it can't be guessed."""

import re
import secrets


def is_id(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch("[0-9a-f]{16}", text) is not None


def new_id() -> str:
    return secrets.token_hex(8)
