"""Which commands to try in a position, by how much effort is due there.

Every command has a cost, which stands for how seldom such commands pay. An effort of 3 tries those
that cost up to 3. A command costs more each time that it is tried, and less where replies have
shown that its things are of interest.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.story.search.commands import FilledForm, StoryNoun, aimed
from engine.story.search.experience import Experience
from engine.story.search.forms import Form
from engine.story.search.nouns import NounFinder, NounsAtHand
from engine.story.search.positions import Position
from engine.story.search.tables.objects import ObjectTable
from engine.story.search.tries import REFUSED_AGAIN, Tries
from engine.story.search.uses import verbs_on, verbs_with

HEEDED, PLAIN, FROM_TEXT, EVERYWHERE, BACKDROP = -0.5, 0.5, 1, 2, 2
"""What a thing adds to a command's cost: if the author has answered for it, if its object has few
properties, if only the text has it, if the texts of many rooms do, and if it refuses all alike."""
SUITED, UNSUITED, DEAF = -1, 1.5, 4
"""The same for a form with two slots: if it seems to apply to its target or is yet to be tried on
it, if it doesn't, and if it doesn't and its other slot is for a word."""
ELSEWHERE, NOT_HELD, ANY_WORD = 3, 3, 1.5
"""For a deed with a belonging in each new room, for a tool that isn't held, and for a topic that
is neither at hand nor stressed."""
APT, APT_PAIR, HALF_APT = 1, 1.5, 2.5
"""The whole cost of a command whose verb goes with its thing, with both things or with its tool."""
FEW_TOOLS, FEW_WORDS = 3, 8
"""With more than these to choose from, each is less likely to be the right one, and costs more."""
PRICES_EVERY = 20
"""In visits."""
MOST_RETRIED = 8
"""Of the refusals that a deed may have lifted."""


class Proposer:
    """A command that it proposes counts as tried."""

    def __init__(
        self,
        forms: list[Form],
        objects: ObjectTable,
        nouns: NounFinder,
        experience: Experience,
        tries: Tries,
    ) -> None:
        self._objects, self._nouns = objects, nouns
        self._experience, self._tries = experience, tries
        self._ways = [FilledForm(form) for form in forms if form.is_way]
        self._forms: dict[str, list[Form]] = defaultdict(list)
        self._of_verb: dict[tuple[str, str], list[Form]] = defaultdict(list)
        for form in forms:
            slots = "".join(sorted(form.slots))
            self._forms[slots].append(form)
            self._of_verb[form.verb, slots].append(form)
        self._priced: dict[str, list[tuple[float, Form]]] = {}
        self._visits = 0
        self._taking = [form for form in forms if form.pattern == "take X"]
        self._rooms_of: dict[StoryNoun, set[int]] = defaultdict(set)
        sizes = Counter(thing.properties for thing in objects.objects.values() if thing.words)
        self._plain_size = min((size for size, count in sizes.items() if count > 3), default=0)

    def on_arrival(self, position: Position, scene: NounsAtHand) -> list[FilledForm]:
        """What is known to help here: the ways out, deeds that paid, and things to take."""
        experience = self._experience
        experience.portable.update(scene.held)
        loose = [noun for noun in scene.around if noun in experience.portable]
        takes = [FilledForm(form, (noun,)) for form in self._taking for noun in loose]
        return [*experience.helpful(position, scene), *takes]

    def after_deeds(
        self, position: Position, scene: NounsAtHand, deeds: Sequence[FilledForm]
    ) -> list[FilledForm]:
        """What may work now that these have been done, the same again included."""
        room, experience = position.place.room, self._experience
        touched = {noun for deed in deeds for noun in deed.nouns}
        refusals = experience.refusals(room, scene)
        related = [other for other in refusals if not other.nouns or touched & set(other.nouns)]
        commands = [*experience.ways(room), *related[-MOST_RETRIED:]]
        commands += [deed for deed in deeds if deed.form.verb != "take"]
        if not all(deed.nouns and position.held.issuperset(deed.numbers) for deed in deeds):
            commands += [other for other in refusals if other.form.cost <= 1][-MOST_RETRIED:]
            commands += [*self._ways, *experience.helpful(position, scene)]
            commands += experience.done_here(position, scene)
        # A thing's name may be a verb too, which the deed has made ready.
        words = {word for noun in touched for word in noun.words}
        for form in (*self._forms[""], *self._forms["X"]):
            if (
                form.is_own
                and form.verb in words
                and form.verb not in {deed.form.verb for deed in deeds}
            ):
                things = [(noun,) for noun in scene.at_hand] if form.slots else [()]
                commands += [FilledForm(form, nouns) for nouns in things]
        return commands

    def guesses(self, position: Position, scene: NounsAtHand, effort: float) -> list[FilledForm]:
        """The commands that this much effort pays for."""
        room, tries = position.place.room, self._tries
        if self._visits % PRICES_EVERY == 0:
            self._set_prices()
        self._visits += 1
        situation = hash((len(position.facts), position.score, position.held))
        tries.begin(situation, effort, is_hindered=scene.is_hindered)
        commands = [
            command
            for command in self._experience.refusals(room, scene)
            if tries.is_due(
                effort, (-1, room, command.form.number, *command.numbers), REFUSED_AGAIN
            )
        ]
        commands += self._plain(position, scene, effort)
        if effort >= 1:
            commands += self._apt(position, scene, effort)
            commands += self._pairs(position, scene, effort)
            commands += self._words(room, scene, effort)
            commands += self._topics(scene, effort)
        return commands

    def _plain(self, position: Position, scene: NounsAtHand, effort: float) -> Iterator[FilledForm]:
        """Commands with one thing or none."""
        (room, holder, shown), is_due = position.place, self._tries.is_due
        for cost, form in self._within("", effort):
            if is_due(effort - cost, (holder, shown, form.number)):
                yield FilledForm(form)
        for noun in scene.around:
            self._rooms_of[noun].add(room)
            spare = max(0, effort - self._cost(noun, scene))
            for cost, form in self._within("X", spare):
                if is_due(spare - cost, (holder, form.number, scene.states[noun])):
                    yield FilledForm(form, (noun,))
        for noun in scene.held:
            spare = effort - self._cost(noun, scene)
            for cost, form in self._within("X", spare):
                left, key = spare - cost, (form.number, scene.states[noun])
                if is_due(left, key) or is_due(left - ELSEWHERE, (-2, room, *key)):
                    yield FilledForm(form, (noun,))

    def _apt(self, position: Position, scene: NounsAtHand, effort: float) -> Iterator[FilledForm]:
        """Commands that do with a thing what such things are for."""
        is_due, holder = self._tries.is_due, position.place.holder
        for noun, state in scene.states.items():
            for verb in sorted(verbs_on(noun)):
                for form in self._of_verb[verb, "X"]:
                    if is_due(effort - APT, (holder, form.number, state)):
                        yield FilledForm(form, (noun,))
        costs = {noun: HALF_APT + self._cost(noun, scene) for noun in scene.states}
        for tool in scene.held if effort >= APT_PAIR else ():
            verbs = verbs_with(tool) | ({"put"} if tool in self._experience.prizes else set())
            for form in (form for verb in sorted(verbs) for form in self._of_verb[verb, "XY"]):
                for target, state in scene.states.items():
                    is_apt = form.verb in verbs_on(target) or self._experience.suits(form, state)
                    spare = effort - (APT_PAIR if is_apt else costs[target])
                    key = (form.number, tool.number, state)
                    if spare >= 0 and target is not tool and is_due(spare, key):
                        yield aimed(form, target, tool)

    def _pairs(self, position: Position, scene: NounsAtHand, effort: float) -> Iterator[FilledForm]:
        """Commands with a tool and a target. One tool shows whether a form suits the target."""
        is_due, crowding = self._tries.is_due, _crowding(len(scene.held), FEW_TOOLS)
        for target in scene.at_hand:
            spare = effort - self._cost(target, scene) - (target.number in position.held)
            state = scene.states[target]
            for cost, form in self._within("XY", spare - SUITED):
                suits = self._experience.suits(form, state)
                left = spare - cost - (UNSUITED if suits is False else SUITED)
                left -= 0 if suits is None else crowding
                tools = scene.at_hand if left >= NOT_HELD else scene.held if left >= 0 else ()
                for tool in tools:
                    extra = 0 if tool.number in position.held else NOT_HELD
                    key = (form.number, tool.number, state)
                    if tool is not target and is_due(left - extra, key):
                        yield aimed(form, target, tool)
                        if suits is None:
                            break

    def _words(self, room: int, scene: NounsAtHand, effort: float) -> Iterator[FilledForm]:
        """Commands with a word alone, such as a password."""
        for cost, form in self._within("T", effort):
            spare = effort - cost
            for extra, word in self._words_within(scene, spare / 2):
                left, key = spare - 2 * extra, (form.number, word.number)
                is_due_here = self._tries.is_due(
                    left - (ELSEWHERE if form.is_own else 1), (room, *key)
                )
                if is_due_here or self._tries.is_due(left, key):
                    yield FilledForm(form, (word,))

    def _topics(self, scene: NounsAtHand, effort: float) -> Iterator[FilledForm]:
        """Commands with a target and a word: a subject to ask about, or a number to set."""
        for target in scene.at_hand:
            spare = effort - self._cost(target, scene)
            for cost, form in self._within("TX", spare - SUITED):
                suits = self._experience.suits(form, scene.states[target])
                left = spare - cost - {None: SUITED, True: 0, False: DEAF}[suits]
                for extra, word in self._words_within(scene, left):
                    if self._tries.is_due(left - extra, (form.number, target.number, word.number)):
                        yield aimed(form, target, word)
                        if suits is None:
                            break

    def _words_within(self, scene: NounsAtHand, spare: float) -> list[tuple[float, StoryNoun]]:
        """The words that may fill a slot for so much, each with what it adds to the cost."""
        words: list[tuple[float, StoryNoun]] = []
        likely = [*scene.at_hand, *self._nouns.stressed]
        for cost, group in ((0, likely), (ANY_WORD, self._nouns.topics)):
            extra = cost + _crowding(len(group), FEW_WORDS)
            if extra <= spare:
                words += [(extra, word) for word in group]
        return words

    def _within(self, slots: str, effort: float) -> Iterator[tuple[float, Form]]:
        """The forms with these slots that cost no more than the effort, each with its cost."""
        return takewhile(lambda priced: priced[0] <= effort, self._priced[slots])

    def _set_prices(self) -> None:
        """Order the forms by what they cost now."""
        stressed = {word.phrase for word in self._nouns.stressed}
        self._priced = {}
        for slots in ("", "X", "T", "XY", "TX"):
            priced = [
                (self._experience.cost_of(form, is_stressed=form.verb in stressed), form)
                for form in self._forms[slots]
            ]
            self._priced[slots] = sorted(priced, key=lambda pair: pair[0])

    def _cost(self, noun: StoryNoun, scene: NounsAtHand) -> float:
        """What a thing adds to the cost of each command with it."""
        if scene.states[noun] in self._experience.backdrops:
            return BACKDROP
        if self._experience.is_heeded(noun):
            return HEEDED
        if noun.number < 0:
            return FROM_TEXT if len(self._rooms_of[noun]) < 3 else EVERYWHERE
        is_plain = self._objects.objects[noun.number].properties <= self._plain_size
        return PLAIN if is_plain and noun not in self._experience.portable else 0


def _crowding(count: int, few: int) -> float:
    """What it adds to a command's cost that its slot can be filled in so many ways."""
    return math.log(max(count, few) / few, 3)
