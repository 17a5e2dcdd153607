"""What takes several commands in a row before anything shows: waiting, fighting, making room."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from engine.story.search.commands import FilledForm
from engine.story.search.judging import Trial
from engine.story.search.knowledge import Knowledge
from engine.story.search.nouns import NounsAtHand
from engine.story.search.positions import KEY, Accomplishment, Move
from engine.story.search.snapshots import Patch, StoryReply
from engine.story.search.visits import Visit

LONGEST_WAIT, SOME_WAITS = 40, 8
BLOWS = ("attack", "dig")
"""Verbs that often work only at a later try."""
LONGEST_FIGHT, MOST_FIGHTS = 6, 8
PREPARATIONS = {
    "remove X": re.compile(r"take (?:it|them|that) off|(?:are|'re) wearing", re.IGNORECASE),
    "take X": re.compile(r"(?:n't|not) (?:have|holding)|out of .{3,30} first", re.IGNORECASE),
}
"""What to do with a belonging first, by what a refusal says."""
MOST_PREPARED = 6
MOST_DROPS = 3
DOUBTS = 3
"""After so many failures to make room, a refusal is taken to be about something else."""


class Macros:
    """Each adds what it brings about to the visit's results."""

    def __init__(self, known: Knowledge, visit: Visit) -> None:
        self._known, self._visit = known, visit
        self._position, self._judge = visit.position, visit.judge

    def wait_for_an_event(self) -> None:
        """Wait until something happens."""
        events, position = self._known.events, self._position
        wait = FilledForm(self._known.form("wait"))
        for earlier, reply in self._in_a_row([wait] * LONGEST_WAIT, SOME_WAITS):
            is_the_end = reply.score not in (None, position.score) or self._is_asked(reply)
            if is_the_end or events.in_reply(reply.text, position):
                result = self._visit.take_in(self._trial(wait, earlier, reply), is_odd=True)
                events.eventful[position.place] = not is_the_end or bool(result and result.gained)
                return
        events.eventful.setdefault(position.place, False)

    def fight(self) -> None:
        """Repeat each blow that got a reply out of the usual, until something comes of it."""
        blows = [
            trial.command
            for trial in self._visit.unusual
            if trial.command.form.verb in BLOWS and not trial.earlier
        ]
        for blow in blows[:MOST_FIGHTS]:
            for earlier, reply in self._in_a_row([blow] * LONGEST_FIGHT):
                trial = self._trial(blow, earlier, reply)
                is_the_end = self._is_asked(reply)
                if earlier and (trial.changes.moved or is_the_end):
                    result = self._visit.take_in(trial)
                    is_the_end = is_the_end or bool(result and result.gained)
                if is_the_end:
                    break

    def prepare(self) -> None:
        """Where a deed was refused because its tool is worn or packed, get that ready first."""
        plans = [
            [FilledForm(self._known.form(pattern), (tool,)), trial.command]
            for trial in self._visit.failed_pairs
            for tool in trial.command.nouns
            if tool is not trial.command.target and tool.number in self._position.held
            for pattern, refusal in PREPARATIONS.items()
            if refusal.search(trial.reply.text[:100])
        ]
        for plan in sorted(plans, key=lambda plan: plan[1].form.cost)[:MOST_PREPARED]:
            for earlier, reply in list(self._in_a_row(plan))[1:]:
                trial = self._trial(plan[1], earlier, reply)
                has_scored = reply.score not in (None, self._position.score)
                if has_scored or not self._known.replies.is_stock(trial.gist):
                    self._visit.take_in(trial)

    def lay_down(self, scene: NounsAtHand) -> None:
        """See whether dropping things scores here, with one command. If so, drop each."""
        known, position = self._known, self._position
        [reply] = known.runner.try_each(position.snapshot, ["drop all"])
        if reply and known.standing(self._judge.memory, reply, position.score)[0] > position.score:
            self._visit.attempt(FilledForm(known.form("drop X"), (noun,)) for noun in scene.held)

    def make_room(self, scene: NounsAtHand, worth: Callable[[int], float]) -> None:
        """Where full hands may be why a thing wasn't taken, drop others for it.

        Args:
            worth: What it is worth to hold an object. The least go first.
        """
        known, memory = self._known, self._judge.memory.tobytes()
        player = known.whereabouts.player
        spare = [noun for noun in scene.held if known.objects.parent(memory, noun.number) == player]
        spare.sort(key=lambda noun: worth(noun.number))
        drops = [FilledForm(known.form("drop X"), (noun,)) for noun in spare[:MOST_DROPS]]
        for take in self._visit.refused_takes if len(spare) > 1 else ():
            [wanted] = take.command.numbers
            was_held = Accomplishment("held", wanted) in self._position.facts
            if was_held and worth(wanted) <= worth(spare[0].number):
                continue
            if take.gist in known.full_hands or known.not_for_room[take.gist] < DOUBTS:
                if any(self._swap(drops[: count + 1], take.command) for count in range(len(drops))):
                    known.full_hands.add(take.gist)
                else:
                    known.not_for_room[take.gist] += 1

    def _swap(self, drops: list[FilledForm], take: FilledForm) -> bool:
        """Drop and then take. Says whether the thing is then held."""
        for earlier, reply in list(self._in_a_row([*drops, take]))[len(drops) :]:
            result = self._judge.result(self._trial(take, earlier, reply))
            if result and result.position.held.issuperset(take.numbers):
                self._visit.results.append(result)
                return True
        return False

    def _in_a_row(
        self, commands: Sequence[FilledForm], at_once: int = LONGEST_WAIT
    ) -> Iterator[tuple[tuple[Move, ...], StoryReply]]:
        """Play commands one after another. Yields the moves before each, and its reply.

        Each reply's patch is against the visit's position.

        Args:
            at_once: How many are played before the caller can break off.
        """
        snapshot, memory, earlier = self._position.snapshot, self._judge.memory, tuple[Move, ...]()
        for first in range(0, len(commands), at_once):
            some = commands[first : first + at_once]
            replies = self._known.runner.play(snapshot, [command.text for command in some])
            for command, reply in zip(some, replies, strict=False):
                memory = reply.patch.applied_to(memory)
                yield earlier, reply._replace(patch=Patch.between(self._judge.memory, memory))
                earlier += (command.move, *[Move(KEY)] * reply.keys)
            if len(replies) < len(some) or replies[-1].stopped:
                return
            snapshot = self._known.snapshot_of(memory, replies[-1])

    def _trial(self, command: FilledForm, earlier: tuple[Move, ...], reply: StoryReply) -> Trial:
        return replace(self._judge.trial(command, reply), earlier=earlier)

    def _is_asked(self, reply: StoryReply) -> bool:
        return not self._known.takes_commands(self._judge.memory, reply)
