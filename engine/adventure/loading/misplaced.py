"""Keys that sound YAML has put in the wrong place, because their indentation is off."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from engine.adventure.loading.forms import ValueForm, form_of
from engine.adventure.loading.keys import standard
from engine.adventure.loading.parts import Part
from engine.adventure.loading.problems import WorldProblem
from engine.adventure.loading.reader import Mapping, Tree
from engine.adventure.loading.spec import WorldSpec
from engine.words import clip, is_typo

_MOST_HINTS = 50
_Around = tuple[tuple[str, int, ValueForm], ...]
"""The key, line and form of each mapping that a value stands in, from the outermost."""


def with_indentation_hints(problems: list[WorldProblem], tree: Tree) -> list[WorldProblem]:
    """Add advice to the first problem that comes of each key which would fit further in or out.

    The problems are in the order of their lines.
    """
    problems = list(problems)
    for key, line, hint in islice(_hints(tree, form_of(WorldSpec), ()), _MOST_HINTS):
        for index, problem in enumerate(problems):
            if problem.line == line or (problem.line == line + 1 and key in problem.path):
                problems[index] = replace(problem, suggestion=f"{problem.suggestion} {hint}")
                break
    return problems


def _hints(tree: Tree, form: ValueForm, around: _Around) -> Iterator[tuple[str, int, str]]:
    """The key, its line and the advice, for each that seems out of place."""
    if form.base is tuple:
        for item in tree if isinstance(tree, list) else [tree]:
            yield from _hints(item, form.inner[0], around)
    if not isinstance(tree, Mapping) or form.base not in (Part, dict):
        return
    above: tuple[str, ValueForm] | None = None
    for key, value, line in tree.entries:
        inner = _form_under(form, key)
        is_misspelt = any(is_typo(standard(key), field) for field in form.fields)
        is_stray = key.islower() if form.base is dict else inner is None and not is_misspelt
        # Keys that share a line stand in braces, where indentation means nothing.
        is_stray = is_stray and not (around and around[-1][1] == line)
        if is_stray and (hint := _hint(key, value, above, around, is_name=inner is not None)):
            yield key, line, hint
        elif inner:
            in_braces = isinstance(value, Mapping) and any(own[2] == line for own in value.entries)
            above = None if in_braces or isinstance(value, str) else (key, inner)
            yield from _hints(value, inner, (*around, (key, line, form)))


def _form_under(form: ValueForm, key: str) -> ValueForm | None:
    """What a key holds in a table or a part. None if it doesn't belong there."""
    if form.base is dict:
        return form.inner[1]
    key = standard(key)
    return form.fields.get(form.spellings.get(key, key))


def _fits(key: str, value: Tree, form: ValueForm, *, is_name: bool) -> bool:
    """Whether a key is one of this part's own, or could be a name in this table."""
    if form.base is not dict:
        return standard(key) in form.fields
    inner = form.inner[1]
    if isinstance(value, Mapping):
        return not is_name and any(_form_under(inner, own) for own, _, _ in value.entries)
    return not is_name and (value is None or inner.base is not Part or bool(inner.part.short))


def _hint(
    key: str, value: Tree, above: tuple[str, ValueForm] | None, around: _Around, *, is_name: bool
) -> str | None:
    if above and _fits(key, value, above[1], is_name=is_name):
        return f'If "{clip(key, 40)}" belongs under "{clip(above[0], 40)}", indent it further.'
    for outer, _, form in reversed(around):
        if _fits(key, value, form, is_name=is_name or isinstance(value, str | list)):
            return f'If "{clip(key, 40)}" belongs beside "{clip(outer, 40)}", indent it less.'
    return None
