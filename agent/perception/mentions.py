"""The things that a passage speaks of."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from agent.perception.english import head, look_up, singular, words_of
from agent.priors import GRAMMAR

_INDEFINITE, _PORTIONS, _STOPS = GRAMMAR["indefinite"], GRAMMAR["portions"], GRAMMAR["stops"]
_DETERMINERS = _INDEFINITE | GRAMMAR["definite"]
_PRESENTS = re.compile(
    r"\b(?:can (?:also )?see|(?:you|i) see|there (?:is|are)|there's|reveal(?:s|ing|ed)?|contains?"
    r"|(?:on|in|inside|under) the [\w -]+ (?:is|are)|finds?|come across|(?:dis|un)cover(?:s|ing)?"
    r"|^(?:\w+ ){0,2}(?:into|against|beside|at|near|by|from|above|before|to|on|in) [\w -]+"
    r" (?:is|are|lies|stands|sits|hangs|rests)|make out|notice|see)\b(?! no)"
)
_PERSON = re.compile(
    r"\b(?:Mrs?|Ms|Miss|Dr|Doctor|Captain|Sir|Professor|Aunt|Uncle)\.? ([A-Z][a-z]+)\b(?!')"
    r"|\b([A-Z][a-z]+) (?:is (?:\w+ing )?here|says|asks|stands|sits)\b"
    r"|(\w+) would care for that"
)
MOST_CHOICES = 5
"""The most things in a real "which do you mean". A longer list is of walls or directions."""
_TOKENS = re.compile(r"[a-z][\w'-]*|[^\s]")
_SENTENCES = re.compile(r"(?<=[.!?])\s+")
_SPEECH = re.compile(r'"(?:[^"\s]*\s){3}[^"]*"|\[[^\]]*\]')


@dataclass(frozen=True, slots=True)
class Mention:
    """A thing that a sentence names, and how it names it."""

    name: str
    presented: bool
    """The sentence says that it is there, as in "you can see a cup"."""
    new: bool
    """It comes with "a" or "some", as a thing does when it is introduced."""
    first: bool
    """It is the first thing in its sentence."""
    setting: tuple[str, str, str] = ("", "", "")
    """The word before it, its determiner, and the word after it."""


def _is_verb(word: str, run: list[str], determiner: str, following: str) -> bool:
    """Whether a word that follows a noun is what that noun does, as in "an awning shades"."""
    before, entry = look_up(run[-1]), look_up(word)
    if re.search("[^s]s$", word) and following in ("the", "a", "an"):
        return True
    if entry.parts == "n" or (before.parts[:1] in ("a", "r") and not before.kinds):
        return False
    if not before.parts and re.search(r"(?:ed|ing|y|'s)$|-", run[-1]):
        return False
    if word in GRAMMAR["participles"] or re.search(r"(?:\w[^e]ed|\w{3}ly|\w{3}ing)$", word):
        return not entry.kinds or following in _DETERMINERS or following in _STOPS - {"is"}
    if "v" not in entry.parts:
        return False
    if entry.inflected:
        return determiner in ("a", "an") or entry.parts[0] == "v" or following in _DETERMINERS
    return before.inflected


def _name(run: list[str], *, sure: bool) -> str | None:
    """Make a thing's name of a run of words, or return None if they name no thing.

    With `sure`, the text says that this is a thing, whatever the dictionary thinks.
    """
    entries = [look_up(word) for word in run]
    for end in range(len(run), 0, -1):
        word, entry = run[end - 1], entries[end - 1]
        trailing = entry.parts[:1] in ("a", "r") and any(
            earlier.kinds for earlier in entries[: end - 1]
        )
        trailing &= "container" not in entry.kinds
        if trailing or (entry.parts and "n" not in entry.parts and end > 1):
            continue
        if (
            {word, singular(word)} & GRAMMAR["scenery"]
            or len(word) < 3
            or not word.replace("-", "").isalnum()
        ):
            return None
        unknown = not entry.parts and not re.search(r"(?:ed|ing|ly|est)$", word)
        if entry.parts[:1] in ("a", "r") and not entry.kinds & {"container", "light", "valuable"}:
            return None
        if entry.parts.find("n") > 1:
            return None
        if entry.kinds or (sure and (unknown or "n" in entry.parts)):
            words = [part for part in run[:end] if part not in GRAMMAR["states"]]
            return " ".join(words[-3:]) or None
        return None
    return None


def _phrases(sentence: str) -> Iterator[tuple[str, list[str], int]]:
    """Yield the runs of words that may be a name, each with its determiner and position."""
    tokens = list(_TOKENS.finditer(sentence))
    determiner, run, start = "", list[str](), 0
    for index, token in enumerate(tokens):
        word = token[0]
        following = tokens[index + 1][0] if index + 1 < len(tokens) else ""
        if word == "," and run and look_up(run[-1]).parts[:1] == "a":
            continue
        if word == "of" and run and run[-1].removesuffix("s") in _PORTIONS:
            run = []
            continue
        heap = word == "of" and run and "hideout" in look_up(run[-1]).kinds
        if heap and following.isalpha() and following not in _DETERMINERS:
            run = [run[-1], word]
            continue
        ends = word in _STOPS or word in _DETERMINERS or not word[0].isalpha() or word == "of"
        if ends or (run and run[-1] != "of" and _is_verb(word, run, determiner, following)):
            if run:
                yield determiner, run, start
            simile = index > 0 and tokens[index - 1][0] in ("like", "as", "without")
            determiner = word if word in _DETERMINERS else ""
            if simile:
                determiner = "no"  # What a thing is likened to isn't there.
            run, start = [], token.start()
        else:
            run.append(word)
    if run:
        yield determiner, run, start


@lru_cache(maxsize=2048)
def things_in(text: str) -> tuple[Mention, ...]:
    """Find the things that a text names outside quoted speech, each once, in order."""
    found: dict[str, Mention] = {}
    for line in _SPEECH.sub("", text.lower()).split("\n"):
        for sentence in _SENTENCES.split(line.strip()):
            cue, first = _PRESENTS.search(sentence), True
            itemised = line.startswith("  ") and len(line) < 70
            for determiner, run, start in _phrases(sentence):
                new = determiner in _INDEFINITE
                shown = bool(cue and start >= cue.end() - 1) or sentence.endswith(" here.")
                presented = (shown and new) or (first and itemised)
                name = _name(run, sure=presented)
                if name is None or determiner == "no":
                    continue
                if not determiner and look_up(head(name)).parts[:1] not in ("n", ""):
                    continue
                before, _, after = sentence.partition(name)
                before = before.rpartition(f" {determiner} ")[0] if determiner else before
                setting = "".join(before.split()[-1:]), determiner, "".join(after.split()[:1])
                found.setdefault(name, Mention(name, presented, new, first, setting))
                first = False
    return tuple(found.values())


def noun_phrase(words: str) -> str | None:
    """The name of a thing in a list, such as "a piece of paper (torn)"."""
    plain = re.sub(r"\(.*?\)|[,.\"]", "", words.lower()).strip()
    plain = re.split(r" (?:with|in|on|which|that|labell?ed|marked|for|from|is|are) ", plain)[0]
    before, _, after = plain.partition(" of ")
    # "A bottle of water" is a bottle, but "a piece of paper" is paper.
    is_portion = head(before).removesuffix("s") in _PORTIONS
    named_first = not after or (not is_portion and look_up(head(before)).kinds)
    name = (before if named_first else after).split()
    name = [word for word in name if word not in _DETERMINERS]
    if not name or name[-1] in _STOPS or name[-1] in ("nothing", "anything") or ":" in name[-1]:
        return None
    # "Brass and leather satchel" can't be cut to three words.
    joining = ("and", "or", "&")
    kept = name[-4:] if len(name) > 3 and name[-3] in joining else name[-3:]
    return " ".join(kept[1:] if kept[0] in joining else kept) or None


def names_in_list(text: str) -> list[str]:
    parts = re.split(r",\s*(?:and )?| and ", re.sub(r"\(.*?\)", "", text))
    return [name for part in parts if (name := noun_phrase(part))]


@lru_cache(maxsize=256)
def people_in(text: str) -> tuple[str, ...]:
    """Find people's names, by a title, by what they do, or by a parser's reply about them."""
    names = (next(filter(None, groups)).lower() for groups in _PERSON.findall(text))
    return tuple(name for name in names if name not in _STOPS and name not in ("someone", "who"))


def choices_in(text: str) -> list[str]:
    """The things that a parser asks the player to choose between."""
    which = re.search(r"which (?:[\w ]+ )?do you mean,? (.+)\?", text, re.IGNORECASE)
    names = names_in_list(re.sub(",? or ", ", ", which[1])) if which else []
    return names if len(names) <= MOST_CHOICES else []


def best_match(words: Collection[str], things: Collection[str]) -> str | None:
    """The thing whose last word is among `words`, and that shares the most with them."""

    def overlap(thing: str) -> float:
        return sum(1 if word in words else -0.5 for word in words_of(thing))

    matches = [thing for thing in things if words_of(thing) and words_of(thing)[-1] in words]
    return max(matches, key=overlap, default=None)


def mentioned(text: str, things: Collection[str]) -> list[str]:
    """The things that `text` names, in full or by their last word."""
    words = words_of(text)
    near = (best_match(words[max(0, i - 2) : i + 1], things) for i in range(len(words)))
    return list(dict.fromkeys(thing for thing in near if thing))
