"""A classical agent: it scores each candidate turn for aim, free space and danger, from senses."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent.worm.aims import Intent, aim
from engine.worm.bodies import RADIUS, SPEED, TURN_RATE
from engine.worm.senses import FEEL, SECTORS, Senses

_SIDE = np.radians([6, 15, 28, 45, 65, 90, 120, 160])
TURNS = np.concatenate([-_SIDE[::-1], [0.0], _SIDE])
_SEQUELS = np.radians([0, -45, 45, -100, 100, -180, 180])
"""The second turns tried after each first one. Without them the worm would enter dead ends."""
_STEP = 0.14
_TIMES = np.arange(1, 21) * _STEP
_SOON = 9
"""How many of those times a rival's moves are guessed for."""
_URGENCY = np.exp(-1.6 * _TIMES)
_SWERVES = (0.0, -1.0, -0.4, 0.4, 1.0)
"""The turns that a rival is imagined to hold."""
HURRIED, RELAXED = 3, 6
"""Ticks between decisions, with danger near and without."""


def _paths() -> NDArray[Any]:
    """Compute where the head will be, by turn, sequel and time, as complex numbers.

    Each turn is made as hard as possible, and the worm then goes straight.
    """
    fine = (np.arange(len(_TIMES) * 10) + 0.5) * _STEP / 10
    first, second = TURNS[:, None, None], _SEQUELS[:, None]
    then = np.maximum(np.abs(first) / TURN_RATE, 0.7)
    headings = np.sign(first) * np.minimum(np.abs(first), TURN_RATE * fine)
    headings = headings + np.sign(second) * np.clip(TURN_RATE * (fine - then), 0, np.abs(second))
    return np.asarray(np.cumsum(np.exp(1j * headings), axis=2) * SPEED * _STEP / 10)[..., 9::10]


_ALL = _paths()
PATHS = _ALL[:, 0, :_SOON]
_POINTS = np.stack([_ALL.real, _ALL.imag, np.ones(_ALL.shape)], -1).astype(np.float32)
_POINTS = _POINTS.reshape(-1, len(_TIMES), 3).transpose(1, 0, 2).copy()
_COILED = np.abs(TURNS[:, None] + _SEQUELS) > 4.2
"""Marks the pairs of turn and sequel that would run into the body which they lay."""


@dataclass(frozen=True)
class SteeringChoice:
    """One decision of the autopilot."""

    turn: float
    """Radians to turn by."""
    scores: tuple[float, ...]
    """The score of each of `TURNS`."""
    ticks: int
    """Ticks until the next decision."""


def choose(senses: Senses, intent: Intent) -> SteeringChoice:
    """Score each of `TURNS` for aim, free space and danger, and choose the best."""
    bearing, pull = aim(senses, intent)
    hunting = intent.mode == "hunt"
    bodies, heads = _gaps_to_bodies(senses), _gaps_to_heads(senses, 0.8 if hunting else 1.0)
    margin = intent.clearance
    if not hunting:
        margin += 14 if intent.mode == "eat" else 30
    wariness = 1.0 * _risk(heads, margin) if hunting else 0.8 * _risk(heads, margin + 45)
    crash_penalty = np.where(bodies.min(axis=2) < 2, 2.5, 0.0)
    coil_penalty = np.where(_COILED, 50, 0)
    ways_on = _risk(bodies, margin) + crash_penalty + coil_penalty
    danger = ways_on.min(axis=1) + 0.15 * np.minimum(ways_on, 4).mean(axis=1) + wariness
    polar = np.array(senses.polar)
    wide = (polar + np.roll(polar, 1) + np.roll(polar, -1)) / 3
    space = wide[np.rint(TURNS / math.tau * SECTORS).astype(int) % SECTORS] / FEEL
    off = np.abs((TURNS - bearing + math.pi) % math.tau - math.pi) / math.pi
    scores = pull * (1 - off) + 0.45 * space - danger - 0.12 * (np.abs(TURNS) / math.pi) ** 2
    scores += _uncoil(senses) * (0.3 if hunting else 1)
    if hunting:
        scores += _cut_offs(senses)
    near = min(senses.polar[:6] + senses.polar[-5:]) < 110 or danger[len(_SIDE)] > 0.6
    return SteeringChoice(
        float(TURNS[scores.argmax()]), tuple(scores.tolist()), HURRIED if near else RELAXED
    )


def _risk(gaps: NDArray[Any], margin: float) -> NDArray[Any]:
    """Score each path's danger from its gaps over time. What comes sooner counts for more."""
    crashed = np.maximum.accumulate(gaps < 1.5, axis=-1)
    close = np.clip(1 - gaps / margin, 0, 1.5) ** 2
    danger = 0.8 * close + np.where(crashed, 5.0, 0.0)
    return np.asarray(danger @ _URGENCY[: gaps.shape[-1]])


def _gaps_to_bodies(senses: Senses) -> NDArray[Any]:
    """Measure the gap from each point of each path to the nearest body that will still be there."""
    if not senses.dangers:
        return np.full(_ALL.shape, FEEL)
    # |p - b|² = |p|² + (p, 1) · (-2b, |b|²), which makes all the distances one matrix product.
    ahead, right, lasts = np.array(senses.dangers, np.float32).T
    terms = np.empty((len(_TIMES), 3, len(lasts)), np.float32)
    terms[:, 0], terms[:, 1] = -2 * ahead, -2 * right
    gone_by_then = _TIMES[:, None] > lasts + 0.3
    terms[:, 2] = ahead**2 + right**2 + np.where(gone_by_then, 1e6, 0.0)
    squares = (_POINTS @ terms).min(axis=2).T.reshape(_ALL.shape) + np.abs(_ALL) ** 2
    return np.asarray(np.sqrt(np.maximum(squares, 0)) - 2 * RADIUS)


def _gaps_to_heads(senses: Senses, swerve: float) -> NDArray[Any]:
    """Measure the gap from each point of each path to the body that a near rival may lay."""
    times = _TIMES[:_SOON]
    trails = [
        rival.distance * np.exp(1j * rival.bearing)
        + np.cumsum(
            np.exp(1j * (rival.heading + swerve * turn * TURN_RATE * np.minimum(times, 0.6)))
        )
        * (rival.speed * _STEP)
        for rival in senses.rivals[:4]
        if rival.distance < 380
        for turn in _SWERVES
    ]
    if not trails:
        return np.full(PATHS.shape, FEEL)
    not_yet = np.where(times[:, None, None] + 0.15 < times, FEEL, 0)
    apart = np.abs(PATHS[:, :, None, None] - np.array(trails)) + not_yet
    gaps: NDArray[Any] = apart.min(axis=(2, 3))
    return np.asarray(gaps - 2 * RADIUS)


def _cut_offs(senses: Senses) -> NDArray[Any]:
    """Reward each turn that lays body across a rival's path, too late for the rival to turn."""
    times, reward = _TIMES[:_SOON], np.zeros(len(TURNS))
    for rival in senses.rivals[:3]:
        head, along = rival.distance * np.exp(1j * rival.bearing), np.exp(1j * rival.heading)
        seen_by_it = (PATHS - head) / along - rival.speed * times
        across = np.abs(np.sin(TURNS - rival.heading))
        hits = np.exp(-(((seen_by_it.real - 45) / 22) ** 2) - (seen_by_it.imag / 25) ** 2)
        reward = np.maximum(reward, hits.max(axis=1) * (0.4 + across))
    return 2.0 * reward


def _uncoil(senses: Senses) -> NDArray[Any]:
    """Lean away from body that will be there for long, since only that can close into a trap."""
    lasting = np.array([complex(x, y) for x, y, lasts in senses.dangers if lasts > 4] or [0])
    if len(lasting) <= 1:
        return np.zeros(len(TURNS))
    weight = min(1.5, len(lasting) / 45)
    return np.asarray(weight * np.cos(TURNS - np.angle(-lasting.sum())))
