"""Derive agent/priors/dictionary.txt from WordNet 3.0: python scripts/build_words.py WORDNET_FOLDER

Debian's `wordnet-base` holds the folder. Each word gets its parts of speech, commonest first, and
the kinds of physical thing that it usually names.
"""

import sys
import textwrap
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

TARGET = Path(__file__).parents[1] / "agent" / "priors" / "dictionary.txt"
PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# By the number of WordNet's lexicographer file.
BROAD = {
    5: "animal",
    6: "made",
    8: "body",
    13: "food",
    17: "natural",
    18: "person",
    20: "plant",
    27: "stuff",
}
# A sense is of a kind if it descends from one of these, each a word and a sense number.
ROOTS = {
    "building": "building.1 housing.1 shelter.1 tower.1",
    "clothing": "clothing.1 jewelry.1 footwear.2 spectacles.1 body_armor.1 mask.1",
    "container": "container.1 wardrobe.1 cabinet.1 chest_of_drawers.1 white_goods.2 oven.1",
    "device": "device.1 equipment.1 appliance.2",
    "door": "movable_barrier.1",
    "drink": "beverage.1",
    "furniture": "furniture.1",
    "instrument": "musical_instrument.1",
    "picture": "representation.2 graphic_art.1 plastic_art.1",
    "place": "area.5 way.6 facility.1 geological_formation.1 body_of_water.1 land.2 land.4",
    "tool": "implement.1",
    "valuable": "coin.1 jewelry.1 gem.2 precious_metal.1",
    "vehicle": "vehicle.1",
    "weapon": "weapon.1",
    "writing": "publication.1 book.2 document.1 sign.2 letter.1 print_media.1 personal_letter.1",
}
LONGEST = 12


class WordNet:
    def __init__(self, folder: Path) -> None:
        def rows(name: str) -> list[list[str]]:
            lines = (folder / name).read_text("utf-8").splitlines()
            return [line.partition(" | ")[0].split() for line in lines if line[0] != " "]

        self.senses = {
            part: {row[0]: row[-int(row[2]) :] for row in rows(f"index.{name}")}
            for name, part in PARTS.items()
        }
        self.synsets = {row[0]: row for row in rows("data.noun")}
        self.counts: Counter[tuple[str, str, int]] = Counter()
        for key, number, count in rows("cntlist.rev"):
            word, _, rest = key.partition("%")
            self.counts[word, "nvara"[int(rest[0]) - 1], int(number)] += int(count)
        self.roots: defaultdict[str, set[str]] = defaultdict(set)
        for kind, names in ROOTS.items():
            for word, number in (name.split(".") for name in names.split()):
                self.roots[self.senses["n"][word][int(number) - 1]].add(kind)
        self.kinds_of = cache(self._kinds_of)

    def _kinds_of(self, synset: str) -> frozenset[str]:
        row = self.synsets[synset]
        parents = [row[i + 1] for i, field in enumerate(row) if field == "@"]
        return frozenset(self.roots[synset]).union(*map(self.kinds_of, parents))

    def weights(self, word: str, part: str) -> dict[str, float]:
        """Each sense's count in WordNet's tagged texts, smoothed by rank. Names are left out."""
        return {
            synset: self.counts[word, part, rank] + 1 / rank
            for rank, synset in enumerate(self.senses[part].get(word, ()), 1)
            if part != "n" or word in self.synsets[synset]
        }

    def describe(self, word: str) -> str:
        totals = {part: sum(self.weights(word, part).values()) for part in self.senses}
        parts = sorted((part for part in totals if totals[part]), key=lambda part: -totals[part])
        shares: defaultdict[str, float] = defaultdict(float)
        physical = 0.0
        for synset, weight in self.weights(word, "n").items():
            broad = BROAD.get(int(self.synsets[synset][1]))
            if kinds := self.kinds_of(synset) | ({broad} if broad else set()):
                physical += weight
                for kind in kinds:
                    shares[kind] += weight
        kinds_found = sorted(kind for kind, share in shares.items() if share >= 0.3 * physical)
        return " ".join(["".join(parts), *(kinds_found if physical >= 0.2 * totals["n"] else ())])


def main() -> None:
    folder = Path(sys.argv[1])
    net, groups = WordNet(folder), defaultdict(list)
    for word in sorted({word for senses in net.senses.values() for word in senses}):
        if word.isalpha() and 2 < len(word) <= LONGEST and (label := net.describe(word)):
            groups[label].append(word)
    lines = (folder / "data.noun").read_text("utf-8").splitlines()
    licence = [f"# {line[4:].strip()}".rstrip() for line in lines if line[0] == " "]
    body = [
        f"{label}: {line}"
        for label, words in sorted(groups.items())
        for line in textwrap.wrap(" ".join(words), 2000)
    ]
    head = ["# Made by scripts/build_words.py from WordNet 3.0, under this licence:", "#"]
    TARGET.write_text("\n".join([*head, *licence, *body]) + "\n", "utf-8")


if __name__ == "__main__":
    main()
