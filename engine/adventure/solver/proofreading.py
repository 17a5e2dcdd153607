"""Warnings on what a world's file says that will never be shown, or not as it was meant."""

import re
from collections.abc import Iterator
from itertools import islice

from engine.adventure.loading.commas import doubtful_commas
from engine.adventure.loading.conditions import SCORE, Variant
from engine.adventure.loading.loader import load_as_written
from engine.adventure.loading.problems import Doubt, Path, WorldProblem
from engine.adventure.loading.shape import WrittenList
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.solver.causes import MOST
from engine.adventure.solver.claimed_deeds import claimed_deeds
from engine.adventure.solver.hiding import holds_whenever
from engine.words import clip, closest

_IN_BRACES = re.compile(r"\{( *+\w[\w' -]{0,99})\}")
_NOT_SHOWN = ("on", "after", "except", "aliases", "words", "persona")
_MOST_VARIANTS = 100
"""Of one text, that are compared with each other."""


def proofread(data: bytes, file: str) -> tuple[WorldSpec, tuple[str, ...]]:
    """Load a world file, and give its warnings in the order of their lines. Raises WorldError."""
    spec, written = load_as_written(data, file)
    kinds = (
        doubtful_commas(written.lists, spec),
        _unfilled_braces(written.texts, spec),
        _hidden_variants(written.lists),
        _clock_out_of_hours(spec),
        _silent_losses(spec),
        claimed_deeds(spec),
    )
    found = [
        WorldProblem(file, cause, suggestion, path, line or written.line(path))
        for doubts in kinds
        for path, cause, suggestion, line in islice(doubts, MOST)
    ]
    return spec, tuple(map(str, sorted(found, key=lambda warning: warning.line or 0)))


def _unfilled_braces(texts: list[tuple[Path, str]], spec: WorldSpec) -> Iterator[Doubt]:
    """Names in braces that the player will read as they stand."""
    counters = {*spec.counters, SCORE}
    for path, text in texts:
        # The loader has checked the messages, which may use other names too.
        if "{" not in text or path[0] == "messages" or _last_key(path) in _NOT_SHOWN:
            continue
        for name in dict.fromkeys(_IN_BRACES.findall(text)):
            cause = f'"{{{name}}}" is shown as it stands, braces and all,'
            if path[0] in ("title", "goal"):
                yield Doubt(path, f"{cause} since the {path[0]} shows no counter.", "Reword it.")
            elif name not in counters:
                guess = closest(name, sorted(counters))
                advice = f'Did you mean "{{{guess}}}"?' if guess else "Add it under counters."
                yield Doubt(path, f"{cause} since no counter has that name.", advice)


def _last_key(path: Path) -> str | int:
    return path[-2] if isinstance(path[-1], int) else path[-1]


def _hidden_variants(lists: list[WrittenList]) -> Iterator[Doubt]:
    """Entries of a changing text that come after one which holds whenever they do."""
    for path, _, form, values in lists:
        if form.part is not Variant:
            continue
        variants = [Variant.model_validate(value) for value in values[:_MOST_VARIANTS]]
        for index, variant in enumerate(variants):
            earlier = (each for each in variants[:index] if holds_whenever(each.when, variant.when))
            if hider := next(earlier, None):
                cause = (
                    f'"{clip(variant.text, 40)}" is never shown. The first entry that holds is, '
                    f'and "{clip(hider.text, 40)}" holds whenever this one does.'
                )
                yield Doubt((*path, index), cause, _on_order(hider, variant))


def _on_order(hider: Variant, hidden: Variant) -> str:
    if hider.when.tests:
        return "Put the narrower `when` first."
    if hidden.when.tests:
        return "Put the entry with no `when` last."
    return "Give one a `when`. If they are one text with a comma, put quotes around it."


def _clock_out_of_hours(spec: WorldSpec) -> Iterator[Doubt]:
    """Lines of the clock for a turn after which no game goes on."""
    for turn in spec.clock:
        path, never = ("clock", str(turn)), f"The line for turn {turn} is never shown"
        if turn < 1:
            yield Doubt(path, f"{never}, since the first turn is 1.", "Put it in `intro`.")
        elif spec.turn_limit and turn >= spec.turn_limit:
            cause = f"{never}, since `turn_limit` ends the game on turn {spec.turn_limit}."
            advice = "Give it an earlier turn, raise the limit, or make it the ending `lost`."
            yield Doubt(path, cause, advice)


def _silent_losses(spec: WorldSpec) -> Iterator[Doubt]:
    """Rules that lose with no text of their own, in a world that has a text for `lost`."""
    for number, rule in enumerate(spec.rules):
        if rule.then.lose and not rule.then.say and "lost" in spec.endings:
            cause = "This loses the game with no text: `lose: true` doesn't show the ending `lost`."
            advice = "Write `end: lost` in its place, or give the rule a `say`."
            yield Doubt(("rules", number, "then"), cause, advice)
