"""One visitor's worm: the helm, the guide, the chat, and the frames that the page draws."""

import base64
import secrets
import threading
from array import array
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any, Literal, Self

from pydantic import BaseModel

from agent.models.asker import Asker
from agent.models.base import as_text
from agent.models.settings import ModelSettings
from agent.worm.aims import Intent
from agent.worm.autopilot import PATHS, choose
from agent.worm.guide import Guide, Line
from agent.worm.guide_file import GuideFile, built_in_guide, load_guide
from agent.worm.helm import Helm
from engine.worm.arena import Arena
from engine.worm.bodies import TICKS, Worm
from engine.worm.senses import sense
from ui.sessions.live import Live
from ui.sessions.models import Models, activity, thought
from ui.sessions.workers import Job, Workers

VIEW = 1100
SHORT_LIFE = 10 * TICKS
"""A longer one is lived again by a worker."""
MOST_REPLAYED = 20 * 60 * TICKS
"""A longer life would take too long to live again, and isn't kept."""


class _Autosave(BaseModel):
    format: Literal[1] = 1
    seed: int
    turns: str | None
    """Doubles in Base64."""
    check: float
    """Where the head was. A replay that ends elsewhere was made by other rules."""
    intent: Intent
    autopilot: bool
    guide: GuideFile
    guide_text: str | None


class LiveWorm(Live):
    """Its viewer's connection runs the clock."""

    PREFIX = "worm-"
    MISSING = "There is no such worm session. Its id is shown in the Worm tab."

    def __init__(self, id: str, models: Models) -> None:
        super().__init__(id, models)
        self.helm = Helm(secrets.randbelow(10**6))
        self.guide = Guide(self.helm, built_in_guide(), self.show)
        self.guide_text: str | None = None
        """The visitor's own guide, as they wrote it."""
        self.chat: deque[dict[str, str]] = deque(maxlen=50)
        """Lines that the page hasn't been sent yet."""
        self._asker: Asker | None = None
        self._notice = ""
        self._noticed_at = self.helm.seed, self.helm.arena.ticks
        """The notice stands until the game moves on, since a page may reload before it is read."""
        self._announced = self.state()

    @classmethod
    def restore(cls, id: str, models: Models, workers: Workers, saved: bytes) -> Self:
        worm = cls(id, models)
        worm._notice = worm._replay(workers, saved)
        worm._noticed_at, worm._announced = (worm.helm.seed, worm.helm.arena.ticks), worm.state()
        return worm

    def tell(
        self, message: str, model: ModelSettings | None = None, *, spoken: bool = False
    ) -> None:
        asker = None
        if model and model.wanted:
            asker = self._asker_of(model)
            asker.cancel = threading.Event()
        self._ask_with(asker)
        self.chat.append({"who": "Heard" if spoken else "You", "text": message})
        self.guide.hear(message, asker, spoken=spoken)
        self.announce()

    def show(self, line: Line, who: str = "") -> None:
        calls = "\n".join(f"{x.call}{'' if x.applied else ' refused'}" for x in line.rulings)
        said = {"text": line.text, "call": calls, "by": line.by, "senses": line.senses}
        self.chat.append({"who": who or self.guide.file.name, **said})

    def preload(self, model: ModelSettings) -> None:
        """Have the server read the prompt's fixed part, so that the first order is quick."""
        if model.wanted:
            self._asker_of(model).warm_up(self.guide.prompt("pause", model.options.prompts))

    def preview(self, order: str) -> str:
        return as_text(self.guide.prompt(order, self._models.host.options.prompts))

    def _asker_of(self, model: ModelSettings) -> Asker:
        own = self.guide.file.model.name
        return self._models.asker(model.called(own) if own else model)

    def _ask_with(self, asker: Asker | None) -> None:
        """The order before is outranked, so it gives up its place in the line for the model."""
        before, self._asker = self._asker, asker
        if before and before.cancel:
            before.cancel.set()

    def use_guide(self, text: str) -> None:
        self.guide.use(load_guide(text.encode(errors="replace")))
        self.guide_text = text
        self.announce()

    def activity(self) -> str:
        return ": ".join(filter(None, [activity(self._asker), thought(self._asker, 120)]))

    def leave(self) -> None:
        self.viewer, self.helm.running = None, False
        self.helm.press(0)
        self.guide.abandon("You left the game")
        self.stop()
        self.announce()

    def stop(self) -> None:
        self._ask_with(None)

    def state(self) -> object:
        """Differs whenever there is something new to draw or to keep."""
        helm = self.helm
        return helm.seed, helm.arena.ticks, helm.music, helm.autopilot, helm.intent, self.guide_text

    def announce(self) -> None:
        """To be called after anything that may have changed the game."""
        before, self._announced = self._announced, self.state()
        if before != self._announced:
            self.bus.emit("changed")

    def dump(self, patience: float) -> str:
        helm = self.helm
        with helm.lock:
            kept = len(helm.turns) <= MOST_REPLAYED
            return _Autosave(
                seed=helm.seed,
                turns=base64.b64encode(helm.turns).decode() if kept else None,
                check=helm.arena.player.x,
                intent=helm.intent,
                autopilot=helm.autopilot,
                guide=self.guide.file,
                guide_text=self.guide_text,
            ).model_dump_json()

    def _replay(self, workers: Workers, saved: bytes) -> str:
        helm = self.helm
        with suppress(ValueError):
            save = _Autosave.model_validate_json(saved)
            helm.intent, helm.autopilot = save.intent, save.autopilot
            self.guide.use(save.guide)
            self.guide_text = save.guide_text
            if save.turns is not None:
                turns = array("d", base64.b64decode(save.turns))
                live = partial(Arena.after, save.seed, turns)
                arena = live() if len(turns) <= SHORT_LIFE else workers.insist(Job(self.key), live)
                if arena.player.x == save.check:
                    helm.resume(save.seed, turns, arena)
                    return "Your game was restored from where you left it. Press Play to go on."
        return "Your last game could not be restored, so here is a new one. Press Play."

    def frame(self, overlay: bool) -> dict[str, Any]:
        helm = self.helm
        with helm.lock:
            arena, me = helm.arena, helm.arena.player
            frame: dict[str, Any] = {
                "tick": arena.ticks,
                "state": "dead" if not arena.alive else "running" if helm.running else "paused",
                "score": me.score,
                "kills": arena.kills,
                "best": helm.best,
                "steerer": helm.steerer,
                "intent": helm.intent.mode if helm.autopilot else "off",
                "music": helm.music,
                "activity": self.activity(),
                "notice": self.warning
                or self._notice * ((helm.seed, arena.ticks) == self._noticed_at),
                "worms": [_drawn(x) for x in (me, *arena.rivals) if me.distance(x.x, x.y) < VIEW],
                "pellets": [[round(x.x), round(x.y), x.id] for x in arena.pellets.values()],
            }
            if overlay:
                # Until its first tick, the autopilot has not looked.
                senses = helm.senses if helm.choice else sense(arena)
                choice = helm.choice or choose(senses, helm.intent)
                frame["senses"] = {
                    "pose": [senses.x, senses.y, senses.heading],
                    "polar": [round(x) for x in senses.polar],
                    "pellets": [[x.bearing, x.distance, x.id] for x in senses.pellets[:5]],
                    "rivals": [[x.bearing, x.distance, x.id] for x in senses.rivals[:5]],
                    "scores": [round(x, 2) for x in choice.scores],
                    "paths": _PATHS,
                }
            return frame


_PATHS = [[[round(point.real), round(point.imag)] for point in path[::2]] for path in PATHS]


def _drawn(worm: Worm) -> dict[str, Any]:
    # A wide line through every third bead looks the same, and costs a third.
    beads = list(worm.beads)
    shown = [*beads[:1], *beads[(len(beads) - 1) % 3 :: 3]]
    # To half a pixel. `round` to decimal places would take longer than the whole tick.
    body = [value // 0.5 / 2 for bead in shown for value in bead[:2]]
    return {"id": worm.id, "head": [worm.x, worm.y, worm.heading, worm.speed], "body": body}
