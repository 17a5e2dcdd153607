"""Which verbs go with a thing, to judge by its name."""

import tomllib
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from engine.story.search.commands import StoryNoun

_USES = tomllib.loads(Path(__file__).with_name("uses.toml").read_text("utf-8"))


def _verbs_by_noun(table: dict[str, str]) -> dict[str, set[str]]:
    found = defaultdict(set)
    for verbs, nouns in table.items():
        for noun in nouns.split():
            found[noun].update(verbs.split())
    return dict(found)


_ON, _WITH = _verbs_by_noun(_USES["targets"]), _verbs_by_noun(_USES["tools"])


@lru_cache(4096)
def verbs_on(noun: StoryNoun) -> frozenset[str]:
    """The verbs that are usually done to such a thing."""
    return frozenset(verb for word in noun.words for verb in _ON.get(word, ()))


@lru_cache(4096)
def verbs_with(noun: StoryNoun) -> frozenset[str]:
    """The verbs that are usually done with such a thing."""
    return frozenset(verb for word in noun.words for verb in _WITH.get(word, ()))
