"""One climb: from a position, always onward from the best that each place has been reached in.

A place is visited again and again, with more effort each time. A deed that gains nothing, such as
putting a thing down, is an aside: it gets one short visit, to see what it has made possible.
"""

import heapq
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

from engine.story.search.commands import FilledForm
from engine.story.search.judging import EffectiveCommand
from engine.story.search.knowledge import Knowledge
from engine.story.search.macros import Macros
from engine.story.search.positions import ObjectPlace, Position
from engine.story.search.tastes import DEED, Tastes
from engine.story.search.visits import Visit

EFFORT_STEP, MOST_EFFORT = 0.5, 10
WALKING = 0.25
"""How much of a guess a command counts for in a visit that makes none."""
NOTABLE_GAIN = 1.5
"""A known place is visited again the sooner, the more has been gained since, in units of this."""
REOPENING, AUTHORED, LOADING, SHUNNED, STOCK = 0.2, 1, 2, 3, 3.5
"""The effort at which each kind of aside is followed up."""
IN_VAIN = 0.75
"""What is added to that each time that the count of its fruitless visits doubles."""
LONG_WAIT = 2
"""The effort at which a place is first waited in."""
DEEPEST_ASIDE = 6
MOST_WAITING = 10_000


@dataclass(frozen=True)
class PlannedVisit:
    """A visit that is to be made."""

    position: Position
    worth: float
    effort: float = 0
    deeds: tuple[FilledForm, ...] = ()
    """What was just done here, which may have opened something up."""
    asides: int = 0
    """How many deeds in a row have gained nothing."""
    key: int = 0
    """Stands for an aside, in this climb and in others."""


class Climb:
    def __init__(
        self,
        known: Knowledge,
        start: Position,
        tastes: Tastes,
        in_vain: Counter[int],
        on_result: Callable[[EffectiveCommand], None],
    ) -> None:
        """`in_vain` counts, over all climbs, the visits to each aside since one led anywhere."""
        self._known, self._tastes = known, tastes
        self._in_vain, self._on_result = in_vain, on_result
        self._advances = 0
        self.guessed = 0.0
        """How many commands have gone on guesses, and not on walking or on known deeds."""
        self._best: dict[ObjectPlace, PlannedVisit] = {start.place: PlannedVisit(start, 0)}
        self._visited: dict[ObjectPlace, tuple[float, float]] = {}
        """The worth with which each place was last visited, and the effort that is next due."""
        self._order = count()
        self._waiting = [(0.0, next(self._order), self._best[start.place])]
        self._facts = set(start.facts)
        self._asides: dict[int, float] = {}
        """The worth of the position in which each aside was last taken up."""

    def step(self) -> bool:
        """Make the most promising visit. Returns False if there is none."""
        while self._waiting:
            _, _, task = heapq.heappop(self._waiting)
            if task.asides or self._best[task.position.place].position is task.position:
                advances, tried = self._advances, self._known.runner.tried
                self._take_up(task, self._visit(task))
                self.guessed += (self._known.runner.tried - tried) * (1 if task.effort else WALKING)
                if task.asides and self._advances == advances:
                    self._in_vain[task.key] += 1
                elif task.asides:
                    del self._in_vain[task.key]
                return True
        return False

    def _visit(self, task: PlannedVisit) -> list[EffectiveCommand]:
        known, position = self._known, task.position
        visit, proposer = Visit(known, position), known.proposer
        if task.effort or task.deeds or position.place not in self._visited:
            visit.idle()
        scene = visit.look_around()
        commands = proposer.on_arrival(position, scene) if not (task.effort or task.asides) else []
        commands += proposer.guesses(position, scene, task.effort)
        if task.deeds:
            commands += proposer.after_deeds(position, scene, task.deeds)
        visit.attempt(commands)
        walked = {result.command for result in visit.results}
        if not task.effort and not walked.issuperset(known.experience.ways(position.place.room)):
            visit.attempt(known.experience.done_here(position, scene))  # A door may have shut.
        macros = Macros(known, visit)
        macros.fight()
        macros.prepare()
        macros.make_room(scene, self._tastes.holding)
        if task.effort == 1 and scene.held:
            macros.lay_down(scene)
        if self._is_worth_waiting(task):
            macros.wait_for_an_event()
        if not task.asides:
            self._come_back(task)
        return visit.results

    def _is_worth_waiting(self, task: PlannedVisit) -> bool:
        """A place is waited in once, and more if something happens there."""
        is_eventful = self._known.events.eventful.get(task.position.place)
        if task.deeds and task.deeds[-1].form.pattern == "wait":
            return self._tastes.likes_events or bool(task.asides)
        if is_eventful:
            return task.effort == (1 if self._tastes.likes_events else LONG_WAIT + 1)
        return task.effort == (LONG_WAIT if is_eventful is None else LONG_WAIT + 2)

    def _come_back(self, task: PlannedVisit) -> None:
        """Plan the next visit. With more gained since the last, cheaper commands are due again."""
        effort = task.effort + EFFORT_STEP
        if not task.effort:
            worth, due = self._visited.get(task.position.place, (task.worth, 1))
            steps_back = int(task.worth - worth) + bool(task.deeds)
            effort = max(1, due - EFFORT_STEP * steps_back)
        self._visited[task.position.place] = task.worth, effort
        if effort <= MOST_EFFORT:
            self._push(PlannedVisit(task.position, task.worth, effort), effort, task.worth)

    def _take_up(self, task: PlannedVisit, results: list[EffectiveCommand]) -> None:
        """Offer each result. Those that gain something in this place are then done in a row."""
        position, tastes = task.position, self._tastes
        gains = [(tastes.gain(position, result), result) for result in results]
        for gain, result in gains:
            self._offer(result, task.worth + gain, task, ())
        gains.sort(key=lambda pair: -pair[0])
        here = [result for gain, result in gains if gain > 0 and _stays(result, position.place)]
        if len(here) < 2:
            return
        latest, deeds = here[0].position, [here[0].command]
        worth = task.worth + tastes.gain(position, here[0])
        for other in here[1:]:
            if other.gained and other.gained <= latest.facts:
                continue
            visit = Visit(self._known, latest, idles=False)
            visit.attempt([other.command])
            for result in visit.results[:1]:
                gain = tastes.gain(latest, result)
                if gain > 0 and _stays(result, position.place):
                    worth, latest = worth + gain, result.position
                    self._offer(result, worth, task, tuple(deeds))
                    deeds.append(result.command)

    def _offer(
        self,
        result: EffectiveCommand,
        worth: float,
        task: PlannedVisit,
        earlier: tuple[FilledForm, ...],
    ) -> None:
        """Keep a result as the best in its place, or as an aside, or not at all."""
        self._on_result(result)
        position, place = result.position, result.position.place
        if position.outcome != "playing":
            return
        has_moved, is_fresh = place != task.position.place, not result.gained <= self._facts
        self._facts |= result.gained
        deeds = () if has_moved else (*earlier, result.command)
        if place not in self._best or worth > self._best[place].worth:
            self._best[place] = PlannedVisit(position, worth, deeds=deeds)
            self._advances += 1
            last, due = self._visited.get(place, (worth, 0))
            delay = 0 if deeds or is_fresh else due * math.exp((last - worth) / NOTABLE_GAIN)
            self._push(self._best[place], delay - 0.01, worth)
        elif (is_fresh or not has_moved) and task.asides < DEEPEST_ASIDE:
            aside = PlannedVisit(position, worth, deeds=deeds, asides=task.asides + 1)
            self._offer_aside(result, aside, task, is_fresh=is_fresh)

    def _offer_aside(
        self, result: EffectiveCommand, aside: PlannedVisit, task: PlannedVisit, *, is_fresh: bool
    ) -> None:
        before, after = task.position, result.position
        has_helped = self._known.experience.has_helped(result.command, after.place.room)
        is_reopening = has_helped and not result.gained and after.held == before.held
        if task.asides and not (is_fresh or result.is_authored or is_reopening):
            return
        # A deed that is done over and over is another aside each time.
        key = hash((result.effect, task.asides if result.command in task.deeds else 0))
        if key in self._asides and (not is_reopening or self._asides[key] >= task.worth):
            return
        self._asides[key] = task.worth
        if is_reopening:
            effort = REOPENING
        elif result.gained and after.held >= before.held and aside.worth < task.worth - DEED:
            effort = SHUNNED
        else:
            effort = AUTHORED if result.is_authored or is_fresh else STOCK
            if (
                result.command.form.pattern == "put X in Y"
                and result.command.numbers[1] not in after.held
            ):
                effort = min(effort, LOADING)
        effort += IN_VAIN * self._in_vain[key].bit_length()
        self._push(replace(aside, key=key), effort, max(aside.worth, task.worth))

    def _push(self, task: PlannedVisit, effort: float, worth: float) -> None:
        # A rich position may be a dead end, so the highest efforts wait for the other places.
        delay = effort + self._tastes.steepness * max(0, effort - 3) ** 2
        heapq.heappush(self._waiting, (delay - self._tastes.slope * worth, next(self._order), task))
        if len(self._waiting) > MOST_WAITING:
            self._waiting = heapq.nsmallest(MOST_WAITING // 2, self._waiting)


def _stays(result: EffectiveCommand, place: ObjectPlace) -> bool:
    return result.position.place == place and result.position.outcome == "playing"
