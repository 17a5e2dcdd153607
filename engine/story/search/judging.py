"""What came of a command: the position that it leads to, and what it brought about."""

import zlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.story.search.changes import Changes
from engine.story.search.commands import FilledForm
from engine.story.search.knowledge import Knowledge
from engine.story.search.positions import KEY, Accomplishment, Move, Position
from engine.story.search.snapshots import StoryReply

OPENING = ("open", "unlock", "turn on", "light", "wear", "burn")
"""Deeds that count as progress even when the story's reply is a stock one."""
CLOSING = ("close", "lock", "turn off", "remove", "drop", "extinguish", "exit", "get off")
"""Deeds that don't, whatever the reply."""
MOST_GISTS = 2
"""A command that changes only variables, and has more replies than this, picks them by chance."""


@dataclass(slots=True)
class Trial:
    """A command that has been tried."""

    command: FilledForm
    reply: StoryReply
    """Its patch is against the position's memory, however many lines were typed."""
    gist: int
    changes: Changes
    earlier: tuple[Move, ...] = ()
    """The lines that were typed before it, such as the drops that made room for a take."""
    answers: tuple[Move, ...] = ()
    """Those that were typed after it, when the story asked something."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.earlier, self.command.move, *self.answers, *[Move(KEY)] * self.reply.keys)


@dataclass(frozen=True)
class EffectiveCommand:
    """A command that did something."""

    command: FilledForm
    position: Position
    gained: frozenset[Accomplishment]
    """What it brought about for the first time on the way to its position."""
    is_authored: bool
    """Whether its reply was written for it."""
    used_up: int
    """How many belongings it took out of the story."""
    effect: int
    """A hash of what it changed. Commands with the same effect are one deed in different words."""


class Judge:
    """Judges the replies to commands that were tried in one position."""

    def __init__(self, known: Knowledge, position: Position) -> None:
        self._known, self._position = known, position
        self.memory = known.memory_at(position.snapshot)
        self._anyway: dict[int, int] = {}
        """The bits, by address, that change whatever the player does."""

    def expect(self, idle: StoryReply) -> None:
        """Take what an idle command changed to be no command's doing."""
        changed = idle.patch.changed
        flips = self.memory[changed] ^ np.frombuffer(idle.patch.values, np.uint8)
        for address, bits in zip(changed.tolist(), flips.tolist(), strict=True):
            self._anyway[address] = self._anyway.get(address, 0) | bits

    def trial(self, command: FilledForm, reply: StoryReply) -> Trial:
        """Take note of a reply. It is best judged once those to its fellows are noted too."""
        known = self._known
        gist = known.replies.note(command, self._position.place.room, reply.text)
        if changes := known.changes.read(self.memory, reply.patch, self._anyway):
            known.changes.note(command, changes)
        if changes.moved:
            after = reply.patch.applied_to(self.memory).tobytes()
            known.whereabouts.note(command, changes.moved, after)
        return Trial(command, reply, gist, changes)

    def result(self, trial: Trial, *, is_odd: bool = False) -> EffectiveCommand | None:
        """What a command did, or None if nothing. With `is_odd` there is a result in any case."""
        known, before = self._known, self._position
        command, reply, changes = trial.command, trial.reply, trial.changes
        is_odd = is_odd or reply.score not in (None, before.score)
        if not changes and not is_odd:
            return None
        is_authored = not known.replies.is_stock(trial.gist)
        after = reply.patch.applied_to(self.memory)
        memory = after.tobytes()
        changes = known.changes.sifted(command, changes, known.whereabouts.player)
        if command.form.only_looks or not is_authored:
            changes = self._near(command, changes, memory)
        # With a stock reply, only a change to the tree or to the thing named is a deed.
        is_deed = changes.moved or any(command.names(number) for number, _ in changes.flipped)
        if not (
            is_odd or is_deed or (changes and known.replies.is_authored(command.form, trial.gist))
        ):
            if not is_authored:
                known.changes.note_idle(changes)
            return None
        score, outcome = known.standing(self.memory, reply, before.score)
        place, held = known.whereabouts.place(memory), known.whereabouts.held(memory)
        facts = {Accomplishment("held", number) for number in held - before.held}
        if place != before.place:
            facts.add(place.fact)
            facts.update(
                Accomplishment("attribute", *flip)
                for flip in changes.flipped
                if flip[0] == place.room
            )
        elif not command.form.pattern.startswith(CLOSING):
            facts |= self._deeds(trial, changes, memory, held)
        if command.form.pattern == "wait":
            facts |= known.events.in_reply(reply.text, before)
        if score > before.score:
            award = Accomplishment(
                "award", place.room, zlib.crc32(f"{command.text} {score - before.score}".encode())
            )
            if self._is_farming(award):
                return None
            facts.add(award)
            facts.add(
                Accomplishment("points", place.room, command.numbers[0] if command.nouns else 0)
            )
        gained, moves = frozenset(facts - before.facts), trial.moves
        position = Position(
            snapshot=known.snapshot_of(after, reply),
            parent=before,
            moves=moves,
            length=before.length + len(moves),
            score=score,
            place=place,
            held=held,
            facts=before.facts | gained if gained else before.facts,
            outcome=outcome,
        )
        tree = [(number, known.objects.parent(memory, number)) for number in changes.moved]
        effect = hash((tuple(tree + changes.flipped) or trial.gist, score - before.score))
        used_up = sum(not parent for number, parent in tree if number in before.held)
        return EffectiveCommand(command, position, gained, is_authored, used_up, effect)

    def _is_farming(self, award: Accomplishment) -> bool:
        """Whether points come from a story's flaw: twice for one deed, or past its maximum."""
        position, most = self._position, self._known.scorekeeper.most
        if most and position.score > most:
            return True
        if award not in position.facts:
            return False
        # Points that were lost, as by taking a treasure back, may be earned again.
        return all(one.score <= other.score for one, other in pairwise(position.line()))

    def _near(self, command: FilledForm, changes: Changes, after: bytes) -> Changes:
        """The changes less those to objects that are elsewhere, both before and after."""
        objects, room = self._known.objects, self._position.place.room
        if self._known.whereabouts.player in changes.moved:
            return changes
        both = self.memory.tobytes(), after

        def is_near(number: int) -> bool:
            is_inside = any(room in objects.ancestors(memory, number) for memory in both)
            return is_inside or number == room or command.names(number)

        flipped = [flip for flip in changes.flipped if is_near(flip[0])]
        return Changes(list(filter(is_near, changes.moved)), flipped, changes.written)

    def _deeds(
        self, trial: Trial, changes: Changes, after: bytes, held: frozenset[int]
    ) -> set[Accomplishment]:
        """What a command that left the player in place has brought about."""
        objects, first, form = self._known.objects, self._known.first, trial.command.form
        is_authored = not self._known.replies.is_stock(trial.gist)
        moves = (
            Accomplishment("moved", number, objects.parent(after, number))
            for number in changes.moved
        )
        facts = set()
        for move in moves:
            is_put_down = move.detail == self._position.place.holder or not is_authored
            if move.subject not in held and not (
                move.subject in self._position.held and is_put_down
            ):
                facts.add(move)
        if is_authored or form.pattern.startswith(OPENING):
            for number, attribute in changes.flipped:
                at = objects.address(number) + attribute // 8
                is_as_at_first = not (int(first[at]) ^ after[at]) & 0x80 >> attribute % 8
                if not is_as_at_first:
                    facts.add(Accomplishment("attribute", number, attribute))
        has_written = any(first[at] != after[at] for at in changes.written)
        if has_written and is_authored and not facts and form.pattern != "wait":
            gists = self._known.gists_of_deeds[trial.command]
            gists.add(trial.gist)
            if len(gists) <= MOST_GISTS:
                facts.add(Accomplishment("deed", trial.gist))
        return facts
