"""Derive the parser's thesaurus from WordNet 3.0: python scripts/build_thesaurus.py WORDNET_FOLDER

Debian's `wordnet-base` holds the folder. Each line has a part of speech, some words, and the words
that mean the same as those or a little more.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from build_words import BROAD, WordNet

TARGET = Path(__file__).parents[1] / "engine" / "adventure" / "language" / "thesaurus.txt"
THINGS = {*BROAD, 10, 21}
"""The lexicographer files of physical things, with those of writings and of money."""
SENSES = 2
"""How many of a word's senses count, commonest first. A verb that another leads to has one more."""

Synset = list[str]


def words_of(synset: Synset) -> list[str]:
    return synset[4 : 4 + 2 * int(synset[3], 16) : 2]


def parents_of(synset: Synset) -> list[str]:
    return [synset[at + 1] for at, field in enumerate(synset) if field == "@"]


def is_plain(word: str) -> bool:
    return word.isalpha() and word.islower() and 1 < len(word) <= 12


def nouns(net: WordNet) -> Iterator[tuple[str, set[str]]]:
    """Each noun, with its synonyms and the words up to two steps broader."""
    for word, senses in net.senses["n"].items():
        own = [net.synsets[sense] for sense in senses if word in words_of(net.synsets[sense])]
        level = [synset for synset in own if int(synset[1]) in THINGS][:SENSES]
        found = set()
        for _ in range(3):
            found |= {name.rpartition("_")[2] for synset in level for name in words_of(synset)}
            above = (net.synsets[parent] for synset in level for parent in parents_of(synset))
            level = [synset for synset in above if int(synset[1]) in THINGS]
        yield word, found


def verbs(net: WordNet, lines: list[str]) -> Iterator[tuple[str, set[str]]]:
    """Each verb, with its synonyms and the verbs one step broader, in their common senses."""
    rows = (line.partition(" | ")[0].split() for line in lines if line[0] != " ")
    synsets = {row[0]: row for row in rows}
    common = {word: senses[: SENSES + 1] for word, senses in net.senses["v"].items()}
    for word in common:
        senses = common[word][:SENSES]
        near = [*senses, *(parent for sense in senses for parent in parents_of(synsets[sense]))]
        pairs = ((other, sense) for sense in near for other in words_of(synsets[sense]))
        yield word, {other for other, sense in pairs if sense in common.get(other, ())}


def main() -> None:
    folder = Path(sys.argv[1])
    net, lines = WordNet(folder), (folder / "data.verb").read_text("utf-8").splitlines()
    groups = defaultdict(list)
    for part, entries in (("n", nouns(net)), ("v", verbs(net, lines))):
        for word, found in entries:
            others = sorted(filter(is_plain, found - {word}))
            if is_plain(word) and (others or part == "v"):
                groups[part, " ".join(others)].append(word)
    head = ["# Made by scripts/build_thesaurus.py from WordNet 3.0, under this licence:", "#"]
    licence = [f"# {line[4:].strip()}".rstrip() for line in lines if line[0] == " "]
    body = [
        f"{part} {' '.join(words)}: {others}".strip() for (part, others), words in groups.items()
    ]
    TARGET.write_text("\n".join([*head, *licence, *body]) + "\n", "utf-8")


if __name__ == "__main__":
    main()
