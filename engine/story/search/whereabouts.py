"""Finding the player in the object tree. No story says which object that is."""

from collections import Counter

from engine.story.search.commands import FilledForm
from engine.story.search.positions import ObjectPlace
from engine.story.search.tables.objects import ObjectTable
from engine.story.search.tables.strings import word_at

USUAL_NAMES = ("(self object)", "(selfobj)", "yourself", "you", "me", "self", "player")
GLOBALS = 240
CROWDED = 12
"""An object with more children than this holds the rooms, as in Infocom's stories."""


class PlayerFinder:
    """The player is the object that walks move, and that taken things move to."""

    def __init__(self, objects: ObjectTable, memory: bytes) -> None:
        self._objects = objects
        self._globals = word_at(memory, 0x0C)
        variables = Counter(word_at(memory, self._globals + 2 * index) for index in range(GLOBALS))
        self._votes = Counter[int]()
        for number, thing in objects.objects.items():
            if around := objects.ancestors(memory, number):
                if thing.name.lower() in USUAL_NAMES:
                    self._votes[number] += 3
                if self._shown(memory) in around[:2]:
                    self._votes[number] += 2
                self._votes[number] += min(2, variables[number])
        self.player = max(self._votes, key=self._votes.__getitem__, default=0)
        children = Counter(objects.parent(memory, number) for number in objects.objects)
        self._crowded = {number for number, count in children.items() if count > CROWDED}

    def note(self, command: FilledForm, moved: list[int], memory: bytes) -> None:
        """Take note of the objects that a command moved, each a vote for or against."""
        form, shown, votes = command.form, self._shown(memory), self._votes
        for number in moved:
            parent = self._objects.parent(memory, number)
            if form.is_way and parent and shown in (parent, 0):
                votes[number] += 1
                self._elect(number)
            elif form.pattern == "take X" and parent and command.names(number):
                votes[parent] += 3
                self._elect(parent)
            elif form.pattern == "wait":
                votes[number] -= 1

    def _elect(self, number: int) -> None:
        if self._votes[number] > self._votes[self.player]:
            self.player = number

    def place(self, memory: bytes) -> ObjectPlace:
        around, shown = self._objects.ancestors(memory, self.player), self._shown(memory)
        if shown in around or not around:
            return ObjectPlace(shown, around[0] if around else shown, shown)
        is_in_a_holder_of_rooms = len(around) > 1 and around[-1] in self._crowded
        return ObjectPlace(around[-2 if is_in_a_holder_of_rooms else -1], around[0], shown)

    def held(self, memory: bytes) -> frozenset[int]:
        return frozenset(self._objects.contents(memory, self.player))

    def _shown(self, memory: bytes) -> int:
        """The first global variable, which nearly every story keeps its room in."""
        number = word_at(memory, self._globals)
        return number if number <= self._objects.count else 0
