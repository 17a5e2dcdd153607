"""The settings stored in a results folder, and how a new command's settings differ from them."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from agent.models.settings import NO_MODEL
from agent.policies import NEED_A_MODEL
from engine.errors import BadInput
from evaluation.episodes import FORMAT

Settings = dict[str, Any]
Cell = tuple[str, str, str, int]
"""An episode's place in a folder: its agent, model, game and seed."""

FILE = "settings.json"
MODEL_SETTINGS = ("prompts", "temperature", "think", "history")
SUBMISSION_SETTINGS = ("time_limit", "own_server", "walkthrough")
_NAMED = ("games", "agents", "models")


class _Planned(BaseModel):
    players: list[tuple[str, str]]
    games: list[str]
    seed: int
    trials: int


class _Stored(BaseModel):
    games: dict[str, str]
    agents: dict[str, str]
    models: dict[str, dict[str, Any]]
    steps: int
    planned: _Planned


def read_settings(folder: Path) -> Settings:
    try:
        settings = dict(json.loads((folder / FILE).read_bytes()))
        if settings["format"] > FORMAT:
            raise BadInput(f"{folder} holds results of a newer release. Update Lamplight.")
        settings = _from_one_plan(settings) if settings["format"] < 3 else settings
        settings["format"] = FORMAT  # Format 4 only adds to what a folder may hold.
        _Stored.model_validate(settings)
    except OSError as error:
        raise BadInput(f"{folder} is not a results folder: {FILE}: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, IndexError):
        raise BadInput(f"{folder / FILE} is damaged.") from None
    return settings


def _from_one_plan(old: Settings) -> Settings:
    """Migrate the settings of formats 1 and 2, in which a folder held one command's episodes."""
    models = {
        name: {"server": server, "deadline": deadline, "digest": "".join(digest)}
        for name, server, deadline, *digest in old["models"]
    }
    players = [
        [agent, model]
        for agent in old["agents"]
        for model in (models if agent in NEED_A_MODEL else [NO_MODEL])
    ]
    planned = {"players": players, "games": list(old["games"])}
    planned |= {key: old.pop(key) for key in ("seed", "trials")}
    return {"specialists": True} | old | {"format": FORMAT, "models": models, "planned": planned}


def planned(settings: Settings) -> list[Cell]:
    """The episodes that the latest command asked for."""
    plan = _Planned.model_validate(settings["planned"])
    seeds = range(plan.seed, plan.seed + plan.trials)
    return [(*who, game, seed) for who in plan.players for game in plan.games for seed in seeds]


def in_force(settings: Settings, cells: Collection[Cell]) -> Settings:
    """Keep only the settings that affect the episodes `cells`.

    For example, the temperature is left out if none of them used a model.
    """
    if not cells:
        return {}
    agents, models, games, _ = map(set, zip(*cells, strict=True))
    used = {"games": games, "agents": agents, "models": models - {NO_MODEL}}
    named = {key: {k: v for k, v in settings[key].items() if k in used[key]} for key in _NAMED}
    unused = {"planned"}
    if not used["models"]:
        unused.update(MODEL_SETTINGS)
    if not any(named["agents"].values()):  # Only the user's own code has a digest.
        unused.update(SUBMISSION_SETTINGS)
    return {key: value for key, value in (settings | named).items() if key not in unused}


def differences(old: Settings, new: Settings) -> list[str]:
    """Name the settings, games, agents and models that both have, but with different values."""
    found = []
    for key in filter(old.__contains__, new):
        if key not in _NAMED:
            if old[key] != new[key]:
                found.append(key)
            continue
        for name in filter(old[key].__contains__, new[key]):
            before, now = old[key][name], new[key][name]
            if key == "models":
                found += [f"the {field} of the model {name}" for field in _changed(before, now)]
            elif before != now:
                found.append(f"the {'file of the game' if key == 'games' else 'code of'} {name}")
    return found


def _changed(before: Settings, now: Settings) -> list[str]:
    """Name the fields of a model that changed. The digest counts only if both have one.

    Some servers give no digest, and on a cluster none is asked for.
    """
    known = before["digest"] and now["digest"]
    return [key for key in now if before.get(key) != now[key] and (known or key != "digest")]


def merged(old: Settings, new: Settings) -> Settings:
    """Add `new` settings to `old`. Games, agents and models keep the order in which they came."""
    named = {key: old.get(key, {}) | new[key] for key in _NAMED}
    for name, before in old.get("models", {}).items():
        if not named["models"][name]["digest"]:  # It is down, and must come back as it was.
            named["models"][name] = before
    return old | new | named
