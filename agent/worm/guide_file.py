"""The guide as a file: instructions, model settings and allowed tools, and never a secret."""

from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from agent.worm.tools import NAMES
from engine.adventure.loading.reader import plain, read
from engine.errors import BadInput
from engine.words import closest, fold

FORMAT = 1
MAX_BYTES = 20_000
DEFAULT = Path(__file__).parents[2] / "assets" / "guide.yaml"
_RULES = {
    "the top": "a guide is a set of keys, such as “instructions: Talk like a pirate.”",
    "format": f"this release reads format {FORMAT}.",
    "name": "give a name of up to 30 characters.",
    "instructions": "every guide needs some text here, which starts the model's prompt.",
    "model": "put name, temperature or max_tokens under it.",
    "model > name": "give the name of one installed model.",
    "model > temperature": "give a number from 0 to 2.",
    "model > max_tokens": "give a whole number from 16 to 300.",
    "tools": "give a list of names, such as [Turn, Pause].",
    "cues": "give each call a list of words, such as “Turn left: [port]”.",
    "examples": "give each order one meaning, such as “swing right: Turn right”.",
}
"""What each key must hold. It is said in place of the validator's message."""
_UNKNOWN = "not a known key. A guide holds no endpoint or API key: those stay in Settings."


class ModelPart(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    name: str | None = None
    """A local model, in place of the one that the page has chosen."""
    temperature: Annotated[float, Field(ge=0, le=2)] = 0.0
    max_tokens: Annotated[int, Field(ge=16, le=300)] = 48


class GuideFile(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    name: Annotated[str, Field(max_length=30)] = "Guide"
    instructions: str
    model: ModelPart = ModelPart()
    tools: tuple[str, ...] = NAMES
    cues: dict[str, tuple[str, ...]] = {}
    examples: dict[str, str] = {}


def load_guide(data: bytes, file: str = "guide.yaml") -> GuideFile:
    if len(data) > MAX_BYTES:
        raise BadInput(f"A guide can be at most {MAX_BYTES // 1000} kB.")
    fields = plain(read(data, file))
    if isinstance(fields, dict) and isinstance(fields.get("tools"), str):
        fields["tools"] = [fields["tools"]]
    try:
        guide = GuideFile.model_validate(fields)
    except ValidationError as error:
        faults = dict.fromkeys(f"{file}, at {_fault(fault)}" for fault in error.errors())
        raise BadInput("\n".join(faults)) from None
    names = {fold(name): name for name in NAMES}
    for tool in guide.tools:
        if fold(tool) not in names:
            advice = f"Did you mean {guess}?" if (guess := closest(tool, NAMES)) else ""
            raise BadInput(f'{file}, at tools: there is no tool "{tool}". {advice}')
    return guide.model_copy(update={"tools": tuple(names[fold(tool)] for tool in guide.tools)})


@cache
def built_in_guide() -> GuideFile:
    return load_guide(DEFAULT.read_bytes())


def _fault(error: ErrorDetails) -> str:
    keys = [key for key in error["loc"] if isinstance(key, str)]
    place = " > ".join(keys) or "the top"
    if error["type"] == "extra_forbidden":
        return f"{place}: {_UNKNOWN}"
    return f"{place}: {_RULES.get(place) or _RULES[keys[0]]}"
