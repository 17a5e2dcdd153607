"""A job's search of a story, and its share of the time."""

import base64
import time
from contextlib import closing

from engine.solving.messages import BestSoFar, Channel, Order
from engine.solving.solution import FoundCommand, Progress
from engine.story.search.positions import Move
from engine.story.search.runner import Runner
from engine.story.search.search import Search

REPORTS_EVERY = 0.3
"""In seconds."""
SHORTENING_SHARE, LONGEST_SHORTENING = 0.1, 8.0
"""Of the time, what is kept for the last shortening, and the most seconds."""
AFTER_A_STOP = 2.0
"""The seconds of shortening that may follow a stop."""


def search_story(order: Order, channel: Channel) -> None:
    saved = order.captured
    code = base64.b64decode(saved["story"])
    kept = min(LONGEST_SHORTENING, SHORTENING_SHARE * (order.ends - time.time()))

    def may_search() -> bool:
        return channel.stopped_at is None and time.time() < order.ends - kept

    def may_shorten() -> bool:
        stopped_at = channel.stopped_at
        return time.time() < (order.ends if stopped_at is None else stopped_at + AFTER_A_STOP)

    with closing(Runner(code, saved["seed"], saved["commands"])) as runner:
        search, reported = Search(code, runner, order.seed, order.job, order.jobs), 0.0
        while may_search() and not _is_enough(search, order):
            for lines in channel.received():
                search.go_on_from([Move(*line) for line in lines])
            search.step(may_search)
            if time.time() - reported > REPORTS_EVERY:
                channel.send(_report(search, runner))
                reported = time.time()
        channel.send(_report(search, runner))
        search.finish(may_shorten)
        channel.send(_report(search, runner, is_enough=_is_enough(search, order)))


def _is_enough(search: Search, order: Order) -> bool:
    best = search.best
    has_scored = best.score > search.start.score and best.outcome == "playing"
    return search.is_complete or (order.next_only and (has_scored or best.outcome == "won"))


def _report(search: Search, runner: Runner, *, is_enough: bool = False) -> BestSoFar:
    passages = {(str(room), way): str(to) for (room, way), to in search.passages.items()}
    rooms = dict.fromkeys([search.start.place.room, *search.passages.values()])
    progress = Progress(
        score=search.best.score if search.has_score else None,
        max_score=search.max_score,
        tried=runner.tried,
        rooms={str(room): search.name_of(room) for room in rooms},
        passages=passages,
    )
    lines = tuple(FoundCommand(*move) for move in search.best.walkthrough())
    return BestSoFar(lines, search.rank, progress, is_enough)
