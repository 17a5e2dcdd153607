"""What a command changed in a story's memory, less what the parser and the clock change."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.story.search.commands import FilledForm
from engine.story.search.snapshots import Memory, Patch
from engine.story.search.tables.objects import ObjectTable

IDLE_CHANGES = 2
"""A byte or an attribute that so many idle commands have changed is only bookkeeping."""
MANY_THINGS = 4
"""So is one that commands about so many different things have changed."""
WANDERINGS = 4
"""An object that has moved so often while the player waited goes its own way."""
HEADER = 64


@dataclass(slots=True)
class Changes:
    moved: list[int]
    """The objects that have another parent."""
    flipped: list[tuple[int, int]]
    """Each object and attribute that has been set or cleared."""
    written: list[int]
    """The addresses of other bytes: variables, properties and arrays."""

    def __bool__(self) -> bool:
        return bool(self.moved or self.flipped or self.written)


class ChangeReader:
    """Learns which parts of memory change without anything happening, and leaves them out."""

    def __init__(self, objects: ObjectTable, size: int) -> None:
        self._objects = objects
        addresses = np.arange(size)
        in_tree = (objects.start <= addresses) & (addresses < objects.end)
        offsets = (addresses - objects.start) % objects.entry_size
        after_parent = offsets >= objects.attribute_bytes + objects.link_size
        self._watched = ~(in_tree & after_parent) & (addresses >= HEADER)
        self._idle_bytes, self._idle_attributes = Counter[int](), Counter[int]()
        self._writers: dict[int, set[int]] = defaultdict(set)
        self._looked_at: dict[int, set[int]] = defaultdict(set)
        """For each attribute, the objects on which a look has changed it."""
        self._wanderings = Counter[int]()

    def read(self, before: Memory, patch: Patch, anyway: Mapping[int, int]) -> Changes:
        """What a patch changes. `anyway` has the bits, by address, that change whatever is done."""
        changes, objects = Changes([], [], []), self._objects
        addresses = patch.changed
        indices = self._watched[addresses].nonzero()[0]
        for index, address in zip(indices.tolist(), addresses[indices].tolist(), strict=True):
            if not objects.start <= address < objects.end:
                if address not in anyway:
                    changes.written.append(address)
                continue
            earlier, offset = divmod(address - objects.start, objects.entry_size)
            if offset < objects.attribute_bytes:
                bits = (int(before[address]) ^ patch.values[index]) & ~anyway.get(address, 0)
                attributes = (8 * offset + bit for bit in range(8) if bits & 0x80 >> bit)
                changes.flipped += [(earlier + 1, attribute) for attribute in attributes]
            elif address not in anyway and earlier + 1 not in changes.moved:
                changes.moved.append(earlier + 1)
        return changes

    def note(self, command: FilledForm, changes: Changes) -> None:
        """Take note of what any command changed.

        That shows where a parser remembers "it", and how a story marks things as looked at.
        """
        target = command.target
        for address in changes.written:
            writers = self._writers[address]
            writers.add(target.number if target else 0)
            if len(writers) >= MANY_THINGS:
                self._watched[address] = False
        if command.form.only_looks and target:
            for number, attribute in changes.flipped:
                self._looked_at[attribute].add(number)
        elif command.form.only_looks:
            self._wanderings.update(changes.moved)

    def note_idle(self, changes: Changes) -> None:
        """Take note of what a command changed that did nothing in the story."""
        self._idle_attributes.update({attribute for _, attribute in changes.flipped})
        self._idle_bytes.update(changes.written)
        for address in changes.written:
            if self._idle_bytes[address] >= IDLE_CHANGES:
                self._watched[address] = False

    def sifted(self, command: FilledForm, changes: Changes, player: int) -> Changes:
        """The changes that are more than bookkeeping, by all that has been noted so far."""

        def counts(attribute: int) -> bool:
            is_a_mark = command.form.only_looks and len(self._looked_at[attribute]) >= MANY_THINGS
            return self._idle_attributes[attribute] < IDLE_CHANGES and not is_a_mark

        return Changes(
            [
                number
                for number in changes.moved
                if self._wanderings[number] < WANDERINGS
                or number == player
                or command.names(number)
            ],
            [(number, attribute) for number, attribute in changes.flipped if counts(attribute)],
            [address for address in changes.written if self._watched[address]],
        )
