"""Commas that may not do what their author meant: a list read as one name, a text cut in two."""

import re
from collections import Counter
from collections.abc import Iterator

from engine.adventure.loading.joined_names import as_list, listed_names
from engine.adventure.loading.parts import Defines
from engine.adventure.loading.problems import Doubt
from engine.adventure.loading.reader import YamlList
from engine.adventure.loading.shape import WrittenList
from engine.adventure.loading.spec import ConditionalLine, WorldSpec
from engine.words import clip, listing

_WORD_LISTS = ("aliases", "words")
_ENDED = re.compile(r"[.!?…][\"'”’)*]*\Z")


def doubtful_commas(lists: list[WrittenList], spec: WorldSpec) -> Iterator[Doubt]:
    """A doubt for each list that could be read in another way."""
    uses = Counter(name for found in lists if found.entry_form.mark for name in found.values)
    uses.update(spec.items.keys())
    for found in lists:
        form = found.entry_form
        is_of_words = form.base is str and found.path[-1] in _WORD_LISTS
        if isinstance(form.mark, Defines) or is_of_words:
            yield from _read_as_one(found, uses)
        elif form.part is ConditionalLine:
            yield from _cut_in_pieces(found)


def _read_as_one(found: WrittenList, uses: Counter[str]) -> Iterator[Doubt]:
    """Names with commas, unless they are quoted in a list or the file uses them again."""
    tree = found.tree
    for index, name in enumerate(found.values):
        line = tree.unquoted.get(index) if isinstance(tree, YamlList) else None
        names = listed_names(name)
        if len(names) > 1 and uses[name] < 2 and (line or isinstance(tree, str)):
            several = clip(as_list(names), 120)
            advice = f'For several, write `{several}`. For one, write `["{clip(name, 120)}"]`.'
            yield Doubt(found.path, f'"{clip(name, 60)}" is read as one name.', advice, line)


def _cut_in_pieces(found: WrittenList) -> Iterator[Doubt]:
    """Neighbours in brackets, with no quotes, that read as one sentence."""
    tree = found.tree
    if not isinstance(tree, YamlList) or not tree.in_brackets:
        return
    runs: dict[int, list[str]] = {}
    """Each run of texts of which only the last may end a sentence, by the index of its first."""
    start = 0
    for index, line in tree.unquoted.items():
        if tree.unquoted.get(index - 1) != line or _ENDED.search(runs[start][-1]):
            start = index
        runs.setdefault(start, []).append(str(tree[index]))
    for start, pieces in runs.items():
        if len(pieces) > 1 and _is_one_sentence(pieces):
            shown = listing([f'"{clip(piece, 30)}"' for piece in pieces[:5]])
            cause = f"Inside [ ] a comma ends the text, so {shown} are separate lines."
            advice = f'Put quotes around each line, as in `["{clip(", ".join(pieces), 120)}"]`.'
            yield Doubt(found.path, cause, advice, tree.unquoted[start])


def _is_one_sentence(pieces: list[str]) -> bool:
    """Whether only the last has a full stop, or only the first has the capital of a sentence."""
    first, *later = pieces
    goes_on = any(piece[0].islower() or re.match(r"I\b", piece) for piece in later)
    return bool(_ENDED.search(later[-1])) or (first[0].isupper() and goes_on)
