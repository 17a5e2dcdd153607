"""A user's file of prompts. What it leaves out stays as it is built in."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from agent.models.prompts import FORMAT, Prompt, Prompts, built_in
from engine.adventure.loading.reader import plain, read
from engine.errors import BadInput
from engine.words import clip, closest, listing

MAX_BYTES = 200_000
_MORE_PLACEHOLDERS = {"direct": ["objects", "visited"], "puzzle": ["order", "bare"]}
"""Placeholders that a prompt may use, though its built-in version doesn't.

Those of `puzzle` are from format 1. They never have a value, so their lines are left out.
"""


def read_prompts(path: Path) -> Prompts:
    """Return the built-in prompts with the file's changes applied. Raises BadInput."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Can't read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path}: a file of prompts can be at most {MAX_BYTES // 1000} kB.")
    changes = plain(read(data, str(path)))
    if not isinstance(changes, dict):
        raise BadInput(f"{path} names no prompt. `lamplight prompts` prints a file to start from.")
    version = str(changes.pop("format", 1))
    if version not in ("1", str(FORMAT)):
        raise BadInput(f"{path} is format {version}, and this release reads up to {FORMAT}.")
    prompts = dict(built_in().entries)
    for name, change in changes.items():
        _require(name, prompts, f"{path}: there is no prompt")
        parts = {"user": change} if isinstance(change, str) else change
        if version == "1" and name == "direct" and isinstance(parts, dict) and "user" in parts:
            # Format 1's `direct` had neither, and ours wouldn't suit another question.
            parts = {"system": None, "examples": None} | parts
        known = prompts[name].placeholders + _MORE_PLACEHOLDERS.get(name, [])
        prompts[name] = _changed(prompts[name], parts, known, f"{path}, in {name}")
    return Prompts(tuple(prompts.items()))


def _changed(prompt: Prompt, parts: Any, placeholders: list[str], where: str) -> Prompt:
    """Return `prompt` with `parts` replaced. Raises BadInput, whose message starts with `where`."""
    if not isinstance(parts, dict):
        raise BadInput(f"{where}: write its parts, such as system and user, beneath the name.")
    for part in parts:
        _require(part, Prompt.model_fields, f"{where}: there is no part")
    if isinstance(parts.get("stop"), str):
        parts["stop"] = [parts["stop"]]
    # A part that is left empty is one to do without.
    merged = {
        key: value for key, value in (prompt.model_dump() | parts).items() if value is not None
    }
    try:
        changed = Prompt.model_validate(merged)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(
            f"{where}, at {' > '.join(map(str, fault['loc']))}: {fault['msg']}."
        ) from None
    for name in changed.placeholders:
        _require(name, placeholders, f"{where}: there is no placeholder", "{%s}")
    return changed


def _require(name: str, known: Iterable[str], complaint: str, style: str = '"%s"') -> None:
    """Raise BadInput, with a suggestion, unless `name` is among `known`."""
    names = list(known)
    if name not in names:
        guess = closest(name, names)
        choices = (
            f"Choose {listing([style % choice for choice in names], 'or')}."
            if names
            else "It has none."
        )
        advice = f"Did you mean {style % guess}?" if guess else choices
        raise BadInput(f"{complaint} {style % clip(name, 40)}. {advice}")
