"""A job's search of a world, which is the checker's."""

import time
from itertools import pairwise

from engine.adventure.play.game import Adventure
from engine.adventure.solver.best import best_route, no_longer_than_par
from engine.adventure.solver.route import Playthrough
from engine.solving.messages import BestSoFar, Channel, Order
from engine.solving.solution import FoundCommand, Progress


def search_world(order: Order, channel: Channel) -> None:
    def should_stop() -> bool:
        return channel.stopped_at is not None or time.time() > order.ends

    def report(route: Playthrough) -> None:
        lines = tuple(FoundCommand(step.command, step.thing) for step in route.steps)
        passages = {
            (step.room, step.command.removeprefix("go ")): then.room
            for step, then in pairwise(route.steps)
            if then.room != step.room
        }
        rooms = {step.room: step.room for step in route.steps}
        progress = Progress(0, route.score, route.max_score, 0, rooms, passages)
        channel.send(BestSoFar(lines, (route.score, route.won, -len(lines)), progress))

    game = Adventure.restore(order.captured, order.name)
    route = best_route(game, should_stop=should_stop, on_progress=report, next_only=order.next_only)
    if not order.next_only:
        route = no_longer_than_par(route, game, should_stop=should_stop)
    report(route)
