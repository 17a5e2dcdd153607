"""The search of one story by one job: climb after climb, from the best places to start."""

import random
from collections import Counter
from collections.abc import Callable, Sequence

from engine.story.search.climbs import Climb
from engine.story.search.commands import FilledForm
from engine.story.search.judging import EffectiveCommand
from engine.story.search.knowledge import Knowledge
from engine.story.search.milestones import Milestones
from engine.story.search.positions import KEY, Accomplishment, Move, Position
from engine.story.search.runner import Runner
from engine.story.search.shortcuts import Straightener
from engine.story.search.shortening import Shortener
from engine.story.search.snapshots import Snapshot
from engine.story.search.stops import Replayer
from engine.story.search.tastes import Tastes
from engine.story.search.tries import Tries
from engine.story.search.visits import Visit

PATIENCE, PATIENCE_SHARE = 2000, 0.02
"""A climb ends after so many guesses that achieve nothing new, plus this share of all commands."""
SHORTENING_SHARE = 0.1
"""Of all commands, the most that go on shortening between climbs."""
USUAL_MAXIMUM = 100
SAMPLED_WORDS = 30


class Search:
    """Is made to go on by `step`, and always has a `best` position.

    Attributes:
        passages: Each step that was found between two rooms, as their numbers and the direction.
    """

    def __init__(self, code: bytes, runner: Runner, seed: int, job: int = 0, jobs: int = 1) -> None:
        self._runner, self._chance = runner, random.Random(f"{seed} {job}")
        self._known = known = Knowledge(code, runner, Tries(job, jobs))
        opening = runner.opening
        place, held = (
            known.whereabouts.place(opening.memory),
            known.whereabouts.held(opening.memory),
        )
        facts = [place.fact, *(Accomplishment("held", number) for number in held)]
        facts += [Accomplishment("place", room, room) for room in opening.shown]
        pauses = (Move(KEY),) * opening.reply.keys
        self.start = Position(
            snapshot=Snapshot(opening.reply.patch, opening.reply.registers),
            parent=None,
            moves=pauses,
            length=len(pauses),
            score=known.scorekeeper.first or 0,
            place=place,
            held=held,
            facts=frozenset(facts),
        )
        self.passages: dict[tuple[int, str], int] = {}
        self._milestones = Milestones(self.start)
        self._in_vain = Counter[int]()
        self._shortened, self._settled = self.start, list[Move]()
        self._spent_shortening = 0
        self._news, self._last_news = 0, 0.0
        """How much news there has been, and how much the climb had guessed by the last."""
        known.nouns.read(place.room, opening.reply.text)
        self._learn_the_bookkeeping()
        self._begin_a_climb(self.start, is_first=job == 0)

    @property
    def best(self) -> Position:
        return self._milestones.best

    @property
    def rank(self) -> tuple[int, ...]:
        """How good the best position is, to be compared with another job's."""
        return self._milestones.rank(self.best)

    @property
    def is_complete(self) -> bool:
        """Whether the story has been won, with all the points that it has."""
        most = self._known.scorekeeper.most
        return self.best.outcome == "won" and self.best.score >= (most or 0)

    @property
    def has_score(self) -> bool:
        return self._known.scorekeeper.first is not None

    @property
    def max_score(self) -> int | None:
        return self._known.scorekeeper.most

    def name_of(self, room: int) -> str:
        """What a room's object is called or, if that is no name for a reader, its title."""
        thing = self._known.objects.objects.get(room)
        is_named = thing and thing.name and not thing.name.startswith("(")
        return thing.name if thing and is_named else self._known.titles.get(room, "?")

    def step(self, may_go_on: Callable[[], bool]) -> None:
        """Make one visit, which seldom takes a second. Then perhaps start another climb."""
        is_climbing, tried = self._climb.step(), self._runner.tried
        guessed = self._climb.guessed
        if self._milestones.news != self._news:
            self._news, self._last_news = self._milestones.news, guessed
        patience = max(PATIENCE + PATIENCE_SHARE * tried, self._last_news / 2)
        if is_climbing and guessed - self._last_news < patience:
            return
        if self._spent_shortening < SHORTENING_SHARE * tried and self.best.score > self.start.score:
            self.shorten(may_go_on)
        self._begin_a_climb(self._milestones.next_start(self._chance))

    def shorten(self, may_go_on: Callable[[], bool]) -> None:
        """Take the needless moves out of the best walkthrough."""
        if self.best is self._shortened:
            return
        tried, shortener = self._runner.tried, Shortener(self._replayer())
        moves = shortener.shorten(self.best.walkthrough(), self._settled, may_go_on)
        self.follow(moves)
        if may_go_on():
            self._shortened, self._settled = self.best, moves
        self._spent_shortening += self._runner.tried - tried

    def finish(self, may_go_on: Callable[[], bool]) -> None:
        """Shorten the best walkthrough for the last time, with shortcuts as well as cuts."""
        self.shorten(may_go_on)
        if may_go_on():
            directions = self._known.directions
            straightener = Straightener(self._replayer(), directions, self.passages, may_go_on)
            self.follow(straightener.straighten(self.best.walkthrough()))

    def follow(self, walkthrough: Sequence[Move]) -> Position:
        """Play a walkthrough from the start, learn from it, and return where it leads."""
        position = self.start
        for move in walkthrough:
            if move.command == KEY:  # The interpreter gets past pauses by itself.
                continue
            command = self._known.experience.command_for(move.command, position.place.room)
            command = command or FilledForm(self._known.form(move.command))
            result = Visit(self._known, position, idles=False).insist(command, move)
            if result:
                self._note(result)
                position = result.position
            if not result or position.outcome != "playing":
                break
        return position

    def go_on_from(self, walkthrough: Sequence[Move]) -> None:
        """Take up a walkthrough from elsewhere, and climb from its end if it is the best."""
        score = self.best.score
        end = self.follow(walkthrough)
        if end is self.best and end.score > score:
            self._begin_a_climb(end if end.outcome == "playing" else end.parent or self.start)

    def _replayer(self) -> Replayer:
        return Replayer(self._known, self.start, for_places=self.best.score == self.start.score)

    def _begin_a_climb(self, start: Position, *, is_first: bool = False) -> None:
        most = self._known.scorekeeper.most or USUAL_MAXIMUM
        tastes = Tastes(self._chance, most, self._known.experience.of_use, is_first=is_first)
        self._climb = Climb(self._known, start, tastes, self._in_vain, self._note)
        self._news, self._last_news = self._milestones.news, 0

    def _note(self, result: EffectiveCommand) -> None:
        self._milestones.note(result)
        after, before = result.position, result.position.parent or self.start
        if after.place.room != before.place.room and after.outcome == "playing":
            self.passages.setdefault((before.place.room, result.command.text), after.place.room)

    def _learn_the_bookkeeping(self) -> None:
        """Try idle commands, for what they change and for the reply about what isn't here."""
        known, snapshot = self._known, self.start.snapshot
        words = sorted({word for thing in known.objects.objects.values() for word in thing.words})
        sample = self._chance.sample(words, min(SAMPLED_WORDS, len(words)))
        commands = [FilledForm(known.naming, (known.nouns.word(word),)) for word in sample]
        replies = self._runner.try_each(snapshot, [command.text for command in commands])
        pairs = zip(commands, replies, strict=True)
        gists = Counter(known.replies.note(c, 0, reply.text) for c, reply in pairs if reply)
        known.not_here = {gist for gist, count in gists.most_common(1) if count > len(sample) / 3}
        replies += 2 * self._runner.try_each(snapshot, ["look", "inventory"])
        for reply in filter(None, replies):
            known.changes.note_idle(known.changes.read(known.first, reply.patch, {}))
