"""Settles whether each point and ending of a winnable world can be had, and the full score."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.adventure.loading.spec import WorldSpec
from engine.adventure.play import goal
from engine.adventure.play.game import Adventure
from engine.adventure.play.state import State
from engine.adventure.solver.conflicts import Conflicts
from engine.adventure.solver.meter import Meter
from engine.adventure.solver.objectives import HAD, HighScore, NamedEnding, Objective, RulePoints
from engine.adventure.solver.prizes import Prize, plain_cause, prizes
from engine.adventure.solver.pursuit import Pursuit
from engine.adventure.solver.reach import Reach
from engine.words import listing

BUDGET = 100_000
"""Moves for the full score, and as many for single points and endings. A large world gets more."""
_MOST_WAITS = 1_000


@dataclass(frozen=True)
class Survey:
    """What can be had in a world. All that is said to be possible was typed into a new game."""

    max_score: int
    best_score: int
    best_solution: tuple[str, ...]
    best_wins: bool
    is_proven_best: bool
    full_score: bool | None
    """Whether one game can have `max_score`. None if the search couldn't settle it."""
    impossible: tuple[str, ...] = ()
    """A sentence, with the cause, for each point or ending that is proven out of reach."""
    unsettled: tuple[str, ...] = ()
    """A sentence for each that the search neither reached nor ruled out."""
    choices: tuple[str, ...] = ()
    """A sentence for each group of points of which one game can have only one."""

    def summary(self) -> str:
        if self.impossible or self.unsettled:
            return self._on_full_score()
        return f"Every point and ending can be had. {self._on_full_score()}"

    def _on_full_score(self) -> str:
        full = f"full score of {self.max_score}"
        best = "The most is" if self.is_proven_best else "The best found is"
        best += f" {self.best_score}{'' if self.best_wins else ', without a win'}."
        if self.full_score is None:
            return f"The search couldn't settle whether one game can have the {full}. {best}"
        if not self.full_score:
            return f"The {full} can't be had in one game. {best}"
        if self.best_wins:
            return f"The {full} can be had in one game."
        win = "not with a win" if self.is_proven_best else "no win with it was found"
        return f"The {full} can be had in one game, but {win}."


def survey(spec: WorldSpec, solution: tuple[str, ...], budget: int = BUDGET) -> Survey:
    """Search for the full score, and then for each point and ending that no route has had yet.

    `solution` is a winning walkthrough. Where it has everything, there is no search.
    """
    return _Surveyor(spec, budget).survey(solution)


class _Surveyor:
    """One survey of one world."""

    def __init__(self, spec: WorldSpec, budget: int) -> None:
        self._spec, self._game = spec, Adventure(spec, "")
        size = len(spec.rooms) + len(spec.things) + len(spec.rules)
        self._budget = budget + budget * size // 4000
        self._open = list(prizes(spec))
        """The prizes that are neither had nor ruled out."""
        self._impossible: dict[Prize, str] = {}

    def survey(self, solution: tuple[str, ...]) -> Survey:
        most = goal.most_score(self._spec)
        game = self._game.copy()
        for line in solution:
            game.step(line)
        self._cross_off(game.world)
        self._rule_out_plainly()
        score, won = game.observe().score or 0, True
        is_proven = score >= most and not self._has_uncounted_points()
        may_be_full = True
        if score < most:
            objective = HighScore(self._game.book)
            pursuit = self._pursue(objective, Meter(most=self._budget))
            if pursuit.merit > objective.merit(game.world):
                route = pursuit.route
                solution = tuple(step.command for step in route.steps)
                score, won = route.score, route.won
            is_proven, may_be_full = pursuit.is_proven, pursuit.ceiling[0] >= most
        self._pursue_each()
        if any(prize.is_point for prize in self._impossible) and not self._has_uncounted_points():
            may_be_full = False
        full_score: bool | None = score >= most
        if may_be_full and not full_score:
            full_score = None
        impossible = tuple(
            f"{prize.name[0].upper()}{prize.name[1:]} can't be had. {cause}"
            for prize, cause in self._impossible.items()
        )
        unsettled = tuple(
            f"The search couldn't settle whether {prize.name} can be had." for prize in self._open
        )
        choices = () if full_score else tuple(self._choices())
        return Survey(
            most, score, solution, won, is_proven, full_score, impossible, unsettled, choices
        )

    def _choices(self) -> Iterator[str]:
        """A sentence for each group of points that plainly exclude one another."""
        names = {
            prize.objective.number: prize.name
            for prize in prizes(self._spec)
            if isinstance(prize.objective, RulePoints) and prize not in self._impossible
        }
        for group in Conflicts(self._game.book).rivals(names):
            if len(group) > 1:
                yield f"One game can have only one of {listing([names[rule] for rule in group])}."

    def _has_uncounted_points(self) -> bool:
        """Whether a rule changes the score as a counter, which the full score leaves out."""
        return any(goal.counts_score(rule) for rule in self._spec.rules)

    def _cross_off(self, end: State) -> None:
        """Note all that a game which ended in this state has had."""
        self._open = [prize for prize in self._open if prize.objective.merit(end) != HAD]

    def _rule_out(self, prize: Prize, cause: str) -> None:
        self._open.remove(prize)
        self._impossible[prize] = cause

    def _rule_out_plainly(self) -> None:
        if not self._open:
            return
        book = self._game.book
        reach, conflicts = Reach(self._game.world, book), Conflicts(book)
        for prize in list(self._open):
            if cause := plain_cause(prize.objective, reach, conflicts):
                self._rule_out(prize, cause)

    def _pursue(self, objective: Objective, meter: Meter) -> Pursuit:
        pursuit = Pursuit(self._game, objective, meter)
        pursuit.run()
        self._cross_off(pursuit.end)
        return pursuit

    def _pursue_each(self) -> None:
        """Give each prize that is still open a search of its own, and a share of the budget."""
        limit, left = self._spec.turn_limit, self._budget
        waiting = list(self._open)
        for index, prize in enumerate(waiting):
            is_timeout = limit is not None and prize.objective == NamedEnding("lost")
            if is_timeout and self._time_can_run_out():
                self._open.remove(prize)
            if prize not in self._open or left <= 0:
                continue
            meter = Meter(most=left / min(4, len(waiting) - index))
            pursuit = self._pursue(prize.objective, meter)
            left -= meter.work
            # A search takes the shortest way to each state, so it can't rule out a long game.
            if prize in self._open and pursuit.is_proven and not is_timeout:
                within = f" within the turn limit of {limit}" if limit else ""
                self._rule_out(prize, f"No order of moves brings it about{within}.")

    def _time_can_run_out(self) -> bool:
        """Whether a player who only waits comes to the turn limit."""
        game = self._game.copy()
        world = game.world
        for _ in range(_MOST_WAITS):
            mark = len(world.journal)
            game.step("wait")
            if world.outcome != "playing":
                return NamedEnding("lost").merit(world) == HAD
            if [fact for fact, _ in world.journal[mark:]] == [("turn", "")]:
                return True
        return False
