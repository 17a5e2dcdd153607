"""Finds the rule in a command that says more than the rule does.

"Pull the lever with the gloves" and "search the heap for an apron" each have a phrase that their
rule can do without. A phrase is left aside only if it can't make the deed another one: a wrong
tool stays wrong, and so does a wrong place to put something.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.grammar import MARKS, divide, standard
from engine.adventure.language.lexicon import (
    BODY,
    BY_HAND,
    COGNATES,
    EVERYWHERE,
    ON_THINGS,
    PLACING,
    PREPOSITIONS,
    VIOLENT,
)
from engine.adventure.language.names import bare, stems
from engine.adventure.parser.nouns import Nouns
from engine.adventure.parser.paraphrase import Paraphrase
from engine.adventure.play import describe
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import State

_LINKS = {word: link for word, link in PREPOSITIONS.items() if link != "and"}
_LINKS |= {"toward": "to", "towards": "to", "round": "around", "as": "for", "wearing": "with"}
_LINKS |= dict.fromkeys(("by", "near", "beside", "next to", "in front of"), "near")
_ANY_LINK = "|".join(sorted(_LINKS, key=len, reverse=True))
_LINK = re.compile(rf" ({_ANY_LINK}) (?!(?:{_ANY_LINK}) )")
_MOST_PHRASES = 3
_AIM = "aim"
"""The link of what a tool is used for, which only the rule's own things can be."""


class _Phrase(NamedTuple):
    """A preposition, in its standard form, and the words after it."""

    link: str
    words: str


class _Props(NamedTuple):
    """What a rule has to do with, over all its wordings and its condition."""

    things: set[str]
    tools: set[str]
    has_target: bool
    """Whether some wording says where the deed goes, or what it is done to."""


class Asides:
    """Tries a command without the phrases that a rule has no need of."""

    def __init__(self, state: State, book: Rulebook, nouns: Nouns, paraphrase: Paraphrase) -> None:
        self._state, self._book, self._nouns, self._paraphrase = state, book, nouns, paraphrase

    def rule_for(self, text: str) -> ParsedCommand | None:
        """The command of the rule that the text means, once needless phrases are left aside."""
        for shorter, dropped in self._shortenings(text.rstrip(MARKS)):
            command = self._resolved(shorter)
            rule = command and self._paraphrase.rule_for(command)
            if not (command and rule):
                continue
            # "Add the milk" is short for the rule's own pot, which "to the sink" would deny.
            is_target_implied = rule.second and not command.second
            if is_target_implied and any(self._aims_elsewhere(each, rule) for each in dropped):
                continue
            if all(self._is_needless(phrase, rule) for phrase in dropped):
                return rule
        return None

    def _shortenings(self, text: str) -> Iterator[tuple[str, list[_Phrase]]]:
        """Each way to say the command with at most two nouns, and the phrases left out of it."""
        start, phrases = self._split(text)
        if not start.strip() or len(phrases) > _MOST_PHRASES:
            return
        verb, noun, *_ = divide(start, self._book.names)
        choices = [(start, phrases)]
        if phrases and phrases[0].link == "from" and verb in PLACING and not self._nouns.find(noun):
            choices.append((f"{verb} {phrases[0].words}", phrases[1:]))  # "pour water from jug"
        for opening, rest in choices:
            for kept in rest:
                others = [phrase for phrase in rest if phrase != kept]
                yield f"{opening} {kept.link} {kept.words}", others
            if rest:
                yield opening, rest
        if not noun or verb == "examine":
            return
        if verb not in ON_THINGS - {"search"}:
            yield verb, [_Phrase("", noun), *phrases]
        for link, words in phrases if len(phrases) == 1 else ():
            if bare(noun) in COGNATES:
                yield f"{verb} {words}", []  # "play a tune on the harp"
            elif link == "with" and verb not in VIOLENT:
                yield f"use {words}", [_Phrase(_AIM, noun)]  # "get the oats with the stool"

    def _split(self, text: str) -> tuple[str, list[_Phrase]]:
        """Divide a command into its verb with its first noun, and the phrases after those."""
        start, *pieces = _LINK.split(text)
        phrases: list[_Phrase] = []
        for link, words in zip(pieces[::2], pieces[1::2], strict=True):
            if " " not in start and not phrases and _LINKS[link] not in ("with", "for"):
                start += f" {link} {words}"  # The verb's own particle, as in "knock on door".
            else:
                phrases.append(_Phrase(_LINKS[link], words.strip(MARKS)))
        return start, phrases

    def _resolved(self, text: str) -> ParsedCommand | None:
        """The command with its things named in full; None if a phrase could mean several."""
        typed = divide(text, self._book.names)
        if any(len(self._nouns.find(noun)) > 1 for noun in typed.nouns):
            return None
        noun, second = self._nouns.one(typed.noun), self._nouns.one(typed.second)
        if typed.preposition in ("in", "on", "to") and not self._book.names.matching(typed.second):
            owners = [name for name in self._nouns.described_with(second) if name != noun]
            if len(owners) == 1 and not self._state.at_hand(second):
                second = owners[0]  # "the socket", which only the net is said to have
        return standard(typed._replace(noun=noun, second=second), self._state.spec)

    def _aims_elsewhere(self, phrase: _Phrase, rule: ParsedCommand) -> bool:
        """Whether a phrase names a receiver or a place other than the rule's."""
        found = self._nouns.find(phrase.words)
        return phrase.link in ("to", "in", "on", "at") and bool(found) and rule.second not in found

    def _is_needless(self, phrase: _Phrase, rule: ParsedCommand) -> bool:
        """Whether the deed with this phrase is still the rule's deed."""
        state, props = self._state, self._props(rule)
        found = self._nouns.find(phrase.words) or self._paraphrase.taken_up_by(phrase.words)
        last = "".join(stems(phrase.words)[-1:])
        if phrase.link == "for" or rule.verb == "wait" or props.things.intersection(found):
            return True
        if bare(phrase.words) in props.things and not self._book.names.exactly(phrase.words):
            return True
        if phrase.link == _AIM:
            return False
        if last in BODY and not found:
            return not props.tools or rule.stem in BY_HAND
        if phrase.link == "with":
            return (
                bool(found) and all(map(state.has, found)) and not (props.tools or props.has_target)
            )
        if any(state.spec.item(name).portable for name in found if name in state.spec.things):
            return phrase.link == "from"
        is_here = bool(found or describe.mention(state, phrase.words))
        is_here = is_here or last in (*EVERYWHERE, *COGNATES, *stems(state.room))
        if phrase.link in ("from", "near") or (rule.second and phrase.link):
            return is_here
        is_aimed = props.has_target or rule.stem in PLACING or phrase.link in ("under", "behind")
        return is_here and (not is_aimed or (not phrase.link and last in COGNATES))

    def _props(self, rule: ParsedCommand) -> _Props:
        things: set[str] = set()
        tools: set[str] = set()
        has_target = False
        for number, details in self._book.local(rule, self._state.room):
            when = details.when
            tools.update(when.has, when.wearing, when.lit)
            things.update(when.inside, when.inside.values(), details.then.consume)
            for wording in self._book.wordings[number]:
                things.update(wording.nouns)
                if wording.preposition == "with":
                    tools.add(wording.second)
                elif wording.second or (wording.noun and not rule.noun):
                    has_target = True
        return _Props(things | tools, tools - set(rule.nouns), has_target)
