"""What commands have done so far: which have helped, and which the author had an answer for."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from engine.story.search.commands import FilledForm, StoryNoun
from engine.story.search.forms import Form
from engine.story.search.nouns import NounsAtHand
from engine.story.search.positions import Accomplishment, Position
from engine.story.search.replies import Replies

ANYWHERE = 0
"""Stands for the room of a command that names only belongings."""
FADING = 12
"""A command that has failed to help so often running is put forward only once in as many times."""
BLANKET = 6
"""How many forms must have had the same reply about a thing for it to be a backdrop."""
DULL_TRIES = 40
"""A form costs more once it has had so many tries for each reply of the author's."""


class Experience:
    """It outlasts each climb, so that the next one soon regains what was found.

    Attributes:
        portable: The things that have been held.
        backdrops: The states of things that have one reply for most of what is done to them.
        prizes: The things that have scored by being taken.
        of_use: The objects that have scored, or have served as a tool.
    """

    def __init__(self, replies: Replies) -> None:
        self._replies = replies
        self.portable: set[StoryNoun] = set()
        self.backdrops: set[int] = set()
        self.prizes: set[StoryNoun] = set()
        self.of_use: set[int] = set()
        self._helpful: dict[int, dict[FilledForm, frozenset[Accomplishment]]] = defaultdict(dict)
        """By room, the commands that have helped. One that needn't be done twice has its facts."""
        self._refused: dict[int, dict[FilledForm, int]] = defaultdict(dict)
        """By room, the commands that had a reply out of the usual, with its gist."""
        self._scoring: dict[int, dict[tuple[Form, tuple[StoryNoun, ...]], None]] = defaultdict(dict)
        """By room, how a belonging has scored: the form, and its other nouns."""
        self._first_gists: dict[tuple[Form, int], int] = {}
        self._takers: set[tuple[Form, int]] = set()
        """Each form and target that has taken a belonging in, as a container does."""
        self._gists: dict[int, dict[int, set[Form]]] = defaultdict(lambda: defaultdict(set))
        """For each state of a thing, its replies and the forms that had each."""
        self._offers = Counter[FilledForm]()
        """How often each has been put forward since it last helped."""
        self._paid: set[Form] = set()
        self._answered: dict[Form, set[int]] = defaultdict(set)
        self._heeded: dict[StoryNoun, set[int]] = defaultdict(set)

    def note_guess(self, form: Form, target_state: int, gist: int, *, has_moved: bool) -> None:
        """Take note of the reply to a command on a thing, and whether that took anything in."""
        if len(form.slots) == 1:
            gists = self._gists[target_state]
            gists[gist].add(form)
            counts = list(map(len, gists.values()))
            if max(counts) >= max(BLANKET, sum(counts) / 2):
                self.backdrops.add(target_state)
            else:
                self.backdrops.discard(target_state)
            return
        self._first_gists.setdefault((form, target_state), gist)
        if has_moved:
            self._takers.add((form, target_state))

    def note_reply(self, command: FilledForm, room: int, gist: int) -> None:
        """Take note of the reply to a command that didn't help."""
        form, target, replies = command.form, command.target, self._replies
        if form.only_looks or replies.is_usual(form, gist) or self.has_helped(command, room):
            return
        self._refused[room][command] = gist
        if not replies.is_stock(gist):
            self._answered[form].add(gist)
        if target and not replies.is_stock(gist):
            self._heeded[target].add(gist)

    def note_help(self, command: FilledForm, before: Position, after: Position) -> None:
        room, nouns = before.place.room, command.nouns
        has_scored = after.score > before.score
        del self._offers[command]
        if has_scored or len(nouns) == 2 or command.form.pattern in ("turn on X", "light X"):
            self.of_use.update(command.numbers)
        if has_scored:
            self._paid.add(command.form)
            self.prizes.update(noun for noun in nouns if noun.number in after.held - before.held)
        self._answered[command.form].add(hash(command.numbers))
        is_own = bool(nouns) and before.held.issuperset(command.numbers)
        goes_on_paying = has_scored or after.place != before.place or after.held > before.held
        facts = frozenset() if goes_on_paying else after.facts - before.facts
        self._helpful[ANYWHERE if is_own and not goes_on_paying else room][command] = facts
        is_with_a_belonging = bool(nouns) and nouns[0].number in before.held
        if has_scored and is_with_a_belonging and "T" not in command.form.slots:
            self._scoring[room][command.form, nouns[1:]] = None

    def forget(self, command: FilledForm, room: int) -> None:
        """Drop a command that does the same as another."""
        self._helpful[room].pop(command, None)
        self._helpful[ANYWHERE].pop(command, None)
        self._refused[room].pop(command, None)

    def has_helped(self, command: FilledForm, room: int) -> bool:
        return command in self._helpful[room] or command in self._helpful[ANYWHERE]

    def command_for(self, text: str, room: int) -> FilledForm | None:
        """The command with this text, if it has helped in the room."""
        known = (*self._helpful[room], *self._helpful[ANYWHERE])
        return next((command for command in known if command.text == text), None)

    def cost_of(self, form: Form, *, is_stressed: bool) -> float:
        """A form's cost, given what it has done in this story and whether the story stressed it."""
        if not form.cost:
            return 0
        if form in self._paid or (is_stressed and form.is_own):
            return max(1 + (len(form.slots) > 1), form.cost - 1)
        tries, answers = self._replies.count(form), len(self._answered[form])
        return form.cost + min(2.5, 0.5 * (tries // (DULL_TRIES * (1 + answers))).bit_length())

    def is_heeded(self, noun: StoryNoun) -> bool:
        """Whether the author wrote a reply for some deed on this thing."""
        return not all(map(self._replies.is_stock, self._heeded.get(noun, ())))

    def suits(self, form: Form, target_state: int) -> bool | None:
        """Whether a form with two slots seems to apply to a thing as it is. None if untried."""
        if (form, target_state) in self._takers:
            return True
        gist = self._first_gists.get((form, target_state))
        return None if gist is None else not self._replies.is_usual(form, gist)

    def helpful(self, position: Position, scene: NounsAtHand) -> Iterator[FilledForm]:
        """The commands that have helped here, less what has been done on the way."""
        room = position.place.room
        for command, facts in (*self._helpful[room].items(), *self._helpful[ANYWHERE].items()):
            is_done = facts and facts <= position.facts
            is_taken = command.form.pattern == "take X" and command.target in scene.held
            if not is_done and not is_taken and _is_at_hand(command, scene):
                self._offers[command] += 1
                offers = self._offers[command]
                if command.form.is_way or offers < FADING or offers % FADING == 0:
                    yield command
        for form, others in self._scoring[room]:
            if all(noun in scene.at_hand for noun in others):
                yield from (FilledForm(form, (noun, *others)) for noun in scene.held)

    def done_here(self, position: Position, scene: NounsAtHand) -> Iterator[FilledForm]:
        """The deeds that were done here on the way, and may since have been undone."""
        for command, facts in self._helpful[position.place.room].items():
            if facts and facts <= position.facts and _is_at_hand(command, scene):
                yield command

    def ways(self, room: int) -> list[FilledForm]:
        """The directions that have led out of a room."""
        return [command for command in self._helpful[room] if command.form.is_way]

    def refusals(self, room: int, scene: NounsAtHand) -> list[FilledForm]:
        """What has been refused here in words that suggest that it could work."""
        refused, replies = self._refused[room], self._replies
        for command, gist in list(refused.items()):
            is_a_stock_guess = replies.is_stock(gist) and command.form.cost > 1
            if is_a_stock_guess or replies.is_usual(command.form, gist):
                del refused[command]
        # Commands that get the same refusal about a thing are mostly the same deed.
        cheapest: dict[tuple[int, object], FilledForm] = {}
        for command, gist in refused.items():
            if _is_at_hand(command, scene):
                key = gist, command.target or command.form
                if key not in cheapest or command.form.cost < cheapest[key].form.cost:
                    cheapest[key] = command
        return list(cheapest.values())


def _is_at_hand(command: FilledForm, scene: NounsAtHand) -> bool:
    slots = zip(command.form.slots, command.nouns, strict=False)
    return all(slot == "T" or noun in scene.at_hand for slot, noun in slots)
