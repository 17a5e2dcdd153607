"""What a page's buttons start in a live game. Each is a Task, which the page can follow."""

import threading
from typing import TYPE_CHECKING

from agent.models.settings import ModelSettings
from ui.sessions.auto_play import AutoPlay, Playback
from ui.sessions.live import Services
from ui.sessions.solving import Solving
from ui.sessions.tasks import Task
from ui.sessions.workers import Job

if TYPE_CHECKING:
    from ui.sessions.live_game import LiveGame

MOST_STEPS = 20_000
"""In one Auto-play."""
LONGEST_NOTICE = 500
WATCH_SECONDS = 0.25


class PageTasks:
    """Starts one live game's tasks, and keeps those that Stop has to end."""

    def __init__(self, live: "LiveGame", services: Services) -> None:
        self.run: AutoPlay | None = None
        """The latest Auto-play, which may have ended."""
        self._hint: Solving | None = None
        self._walkthrough: Solving | None = None
        self._live, self._services = live, services
        self._moves = list[Task]()
        self._watches = list[Task]()
        self._par_job: Job | None = None

    def start_step(self, agent: str, chosen: ModelSettings | None) -> Task:
        """What the Step button does."""
        live = self._live
        return self._start_move(Task(live, lambda cancel: live.step(agent, chosen, cancel)))

    def start_command(self, text: str, chosen: ModelSettings | None) -> Task:
        """What typing a line does. A character finishes their answer even if the page closes."""

        def play(cancel: threading.Event) -> None:
            self._live.command(text, chosen, cancel=cancel)

        return self._start_move(Task(self._live, play, on_page_closed=lambda: None))

    def _start_move(self, task: Task) -> Task:
        self._live.notice = ""
        self._moves = [*_unfinished(self._moves), task]
        return task.start()

    def start_listening(self, chosen: ModelSettings | None) -> Task:
        """What opening a terminal does: draw the game, and get the model ready to speak.

        That waits for a character who is still answering an earlier page, so this one hears the
        rest.
        """

        def get_ready(_: threading.Event) -> None:
            self._live.announce()
            self._live.find_voice(chosen)

        return Task(self._live, get_ready).start()

    def start_run(
        self, agent: str, chosen: ModelSettings | None, speed: float | None, limit: int | None
    ) -> Task:
        """What the Auto-play button does. It takes the place of any run in hand."""
        live = self._live
        if limit is None or not 1 <= limit <= MOST_STEPS:
            return self.start_notice(f"The step limit must be from 1 to {MOST_STEPS:,}.")
        live.stop()
        live.notice, self.run = "", AutoPlay(live, agent, chosen, speed, limit)
        return self.run.task.start()

    @property
    def solving(self) -> Solving | None:
        """The search or the result to show. A hint covers a walkthrough until it is closed."""
        searches = filter(None, (self._hint, self._walkthrough))
        return next(
            (search for search in searches if search.solution or not search.has_ended), None
        )

    def start_solving(self, *, is_hint: bool) -> Task:
        """What Hint and Solve do. It ends any search in hand."""
        live = self._live
        self._stop_solving()
        live.notice = ""
        solving = Solving(live.session, self._services.searches, is_hint=is_hint)
        if is_hint:
            self._hint = solving
        else:
            self._hint, self._walkthrough = None, solving
        return Task(live, lambda _: solving.run(live.announce), solving.stop.set).start()

    def close_solving(self) -> None:
        """Put away the card that is shown."""
        self._stop_solving()
        if self.solving is self._walkthrough:
            self._walkthrough = None
        self._hint = None

    def forget_solving(self) -> None:
        """Drop the hint and the walkthrough, as for another game."""
        self._hint = self._walkthrough = None

    def _stop_solving(self) -> None:
        for search in filter(None, (self._hint, self._walkthrough)):
            search.stop.set()

    def start_playback(self, speed: float | None) -> Task:
        """Play the solver's walkthrough in a new game. The one before stays among the stored."""
        live, solving = self._live, self.solving
        if not solving or not solving.solution or solving.is_hint:
            return self.start_notice("There is no walkthrough to play. Press Solve first.")
        commands, session = solving.solution.commands, live.session

        def play(_: threading.Event) -> None:
            live.begin_again(session.seed, session.game_seed)
            solving.was_played = True
            self._walkthrough = self._walkthrough or solving  # The new game has forgotten it.
            self.run = Playback(live, commands, speed)
            task.on_page_closed = self.run.task.on_page_closed
            self.run.task.run()

        task = Task(live, play)
        return task.start()

    def start_notice(self, text: str) -> Task:
        """A task that only shows a notice, such as the page's own word that a save was made."""
        return Task(self._live, lambda _: self._live.tell(text[:LONGEST_NOTICE])).start()

    def start_watching(self, *, for_good: bool = True) -> Task:
        """A task that does nothing, so that a page can follow moves that it didn't start.

        It lasts until it is cancelled or, without `for_good`, until the work in hand has ended.
        """

        def watch(cancel: threading.Event) -> None:
            while not cancel.wait(WATCH_SECONDS) and (for_good or self.are_at_work):
                pass

        task = Task(self._live, watch)
        self._watches = [*_unfinished(self._watches), task]
        self._live.announce()
        return task.start()

    def start_finding_par(self) -> Task:
        """Have a worker solve the world. Taking up another world cancels that, and Stop doesn't."""
        par, job = self._live.par, Job(f"par of {self._live.id}")
        self._par_job = job

        def find(_: threading.Event) -> None:
            if par:
                par.find(self._services.workers, job)

        return Task(self._live, find, on_page_closed=job.cancel.set).start()

    def stop_finding_par(self) -> None:
        if self._par_job:
            self._par_job.cancel.set()

    def stop(self) -> None:
        """End Auto-play, any search, and the moves that a page has started."""
        self._stop_solving()
        if self.run:
            self.run.stop()
        for move in self._moves:
            move.cancel.set()

    @property
    def is_running(self) -> bool:
        """Whether Auto-play is on."""
        return self.run is not None and self.run.running

    @property
    def are_at_work(self) -> bool:
        is_searching = self.solving is not None and not self.solving.has_ended
        is_moving = self._live.is_moving or bool(_unfinished(self._moves))
        return self.is_running or is_searching or is_moving

    @property
    def are_watched(self) -> bool:
        return bool(_unfinished(self._watches))


def _unfinished(tasks: list[Task]) -> list[Task]:
    return [task for task in tasks if not task.ended]
