"""One visitor's worm: the helm, the guide, the chat, and the frames that the page draws."""

import json
import secrets
import time
from collections import deque
from typing import Any, Self

from agent.models.asker import Asker
from agent.models.base import as_text
from agent.models.settings import ModelSettings
from agent.worm.autopilot import PATHS, choose
from agent.worm.guide import Guide, GuideLine
from agent.worm.guide_file import built_in_guide, load_guide
from agent.worm.guide_model import model_for
from agent.worm.helm import Helm
from engine.worm.arena import Arena
from engine.worm.bodies import TICKS, Worm
from engine.worm.senses import sense
from ui.sessions.live import Live, Services
from ui.sessions.models import activity, thought
from ui.sessions.store.database import Unstored
from ui.sessions.store.games import Unplayed
from ui.sessions.workers import Job
from ui.sessions.worm_save import WormSave, read_worm

VIEW = 1100
RESTORED = "Your game was restored from where you left it. Press Play to go on."
NOT_RESTORED = "Your last game could not be restored, so here is a new one. Press Play."


class LiveWorm(Live):
    """Its viewer's connection runs the clock. It is stored at each order, and once a second."""

    PREFIX = "worm-"
    MISSING = "There is no such worm session. Its id is shown in the Worm tab."

    def __init__(self, id: str, services: Services) -> None:
        super().__init__(id, services)
        self.warning = ""
        """Why it isn't stored as it stands, if it isn't."""
        self.helm = Helm(secrets.randbelow(10**6), clock=time.monotonic)
        self.guide = Guide(self.helm, built_in_guide(), self.show)
        self.guide_text: str | None = None
        """The visitor's own guide, as they wrote it."""
        self.chat: deque[dict[str, str]] = deque(maxlen=50)
        """Lines that the page hasn't been sent yet."""
        self._asker: Asker | None = None
        self._refusal = ""
        """Why the guide's own model isn't used, as the visitor was last told."""
        self._notice = ""
        self._noticed_at = self.helm.seed, self.helm.arena.ticks
        """The notice stands until the game moves on, since a page may reload before it is read."""
        self._announced = self.state()
        self._revision, self._stored = 0, self._worth_storing()

    @classmethod
    def restore(cls, id: str, services: Services, unplayed: Unplayed | None) -> Self | None:
        if not (unplayed or services.worms.revision(id)):
            return None
        worm = cls(id, services)
        worm.catch_up()
        return worm

    @property
    def unplayed(self) -> Unplayed | None:
        return None if self._revision else Unplayed("worm", self.helm.seed, self.helm.seed)

    @property
    def busy(self) -> bool:
        return bool(self.viewer or self.warning or self.guide.timers.seconds_left())

    def catch_up(self) -> None:
        worms = self._services.worms
        with self.helm.lock:
            if not self.viewer:
                self.guide.keep_time()
            if worms.revision(self.id) == self._revision or not (stored := worms.read(self.id)):
                return
            self._revision, data = stored
            try:
                self._take(read_worm(data, self._services.workers, Job(self.key)))
            except ValueError:
                worms.set_aside(self.id)
                self._revision, self._notice = 0, NOT_RESTORED
            self._noticed_at = self.helm.seed, self.helm.arena.ticks
            self._stored = self._worth_storing()

    def _take(self, save: WormSave) -> None:
        helm = self.helm
        helm.intent, helm.autopilot, helm.best = save.intent, save.autopilot, save.best
        helm.running = False
        self.guide.use(save.guide)
        self.guide_text = save.guide_text
        if save.arena:
            helm.resume(save.seed, Arena.from_state(save.arena))
        self._notice = RESTORED if save.arena else NOT_RESTORED

    def tell(
        self, message: str, model: ModelSettings | None = None, *, spoken: bool = False
    ) -> None:
        asker = None
        if model and model.wanted:
            asker = self._asker_of(model)
        self._ask_with(asker)
        self.chat.append({"who": "Heard" if spoken else "You", "text": message})
        self.guide.hear(message, asker, spoken=spoken)
        self.announce()

    def show(self, line: GuideLine, who: str = "") -> None:
        calls = "\n".join(
            f"{ruling.call}{'' if ruling.applied else ' refused'}" for ruling in line.rulings
        )
        said = {"text": line.text, "call": calls, "by": line.by, "senses": line.senses}
        self.chat.append({"who": who or self.guide.file.name, **said})

    def preload(self, model: ModelSettings) -> None:
        """Have the server read the prompt's fixed part, so that the first order is quick."""
        if model.wanted:
            self._asker_of(model).warm_up(self.guide.prompt("pause", model.options.prompts))

    def preview(self, order: str) -> str:
        return as_text(self.guide.prompt(order, self._models.host.options.prompts))

    def _asker_of(self, model: ModelSettings) -> Asker:
        model, refusal = model_for(self.guide.file, model, self._models.listing)
        if refusal and refusal != self._refusal:
            self.chat.append({"who": "Model", "text": refusal})
        self._refusal = refusal
        return self._models.asker(model)

    def _ask_with(self, asker: Asker | None) -> None:
        """The order before is outranked, so it gives up its place in the line for the model."""
        before, self._asker = self._asker, asker
        if before:
            before.cancel.set()

    def use_guide(self, text: str) -> None:
        self.guide.use(load_guide(text.encode(errors="replace")))
        self.guide_text = text
        self.announce()

    def activity(self) -> str:
        return ": ".join(filter(None, [activity(self._asker), thought(self._asker, 120)]))

    def countdowns(self) -> list[tuple[str, int]]:
        """What each timed order is doing, and the seconds that it has left."""
        helm = self.helm
        with helm.lock:
            doing = {
                "intent": helm.intent.mode.capitalize(),
                "autopilot": f"Autopilot {'on' if helm.autopilot else 'off'}",
                "music": f"Music {'on' if helm.music else 'off'}",
                "running": "Play" if helm.running else "Pause",
            }
            left = self.guide.timers.seconds_left()
            if not helm.autopilot:
                left.pop("intent", None)
            elif left.get("autopilot") == left.get("intent"):
                left.pop("autopilot", None)  # It was switched on for that intent.
        return [(doing[name], seconds) for name, seconds in left.items()]

    def leave(self) -> None:
        with self.helm.lock:
            self.viewer = None
            if self.helm.running:  # A timed pause keeps its time, in case the page comes back.
                self.helm.running = False
            self.helm.press(0)
            self.guide.abandon("You left the game")
        self.stop()
        self.announce()

    def stop(self) -> None:
        self._ask_with(None)

    def state(self) -> object:
        """Differs whenever there is something new to draw."""
        helm = self.helm
        return helm.seed, helm.arena.ticks, helm.music, helm.autopilot, helm.intent, self.guide_text

    def announce(self) -> None:
        """To be called after anything that may have changed the game."""
        self._store()
        before, self._announced = self._announced, self.state()
        if before != self._announced:
            self.bus.emit("changed")

    def _worth_storing(self) -> object:
        """Differs once a second while the worm is moving, and at any other change."""
        helm = self.helm
        moving = helm.running and helm.arena.alive
        when = helm.arena.ticks // TICKS * TICKS if moving else helm.arena.ticks
        lasting = helm.settings["autopilot"].lasting, helm.settings["intent"].lasting
        return helm.seed, when, lasting, self.guide_text

    def _store(self) -> None:
        """A worm that can't be stored is paused, and stays in memory until it can be."""
        helm = self.helm
        with helm.lock:
            if self._worth_storing() == self._stored and not (self.warning and helm.running):
                return
            save = WormSave(
                seed=helm.seed,
                best=helm.best,
                arena=helm.arena.state(),
                # A timer dies with its server, so what it would put back is stored.
                intent=helm.settings["intent"].lasting,
                autopilot=helm.settings["autopilot"].lasting,
                guide=self.guide.file,
                guide_text=self.guide_text,
            )
            data = json.dumps(save.model_dump(mode="json")).encode()
            try:
                if self._services.worms.write(self.id, self._revision, data):
                    self._revision += 1
                else:
                    self.catch_up()  # Another server has gone on with it.
                self.warning = ""
            except Unstored as error:
                helm.running, self.warning = False, f"The worm is paused. {error}"
            self._stored = self._worth_storing()

    def frame(self, overlay: bool) -> dict[str, Any]:
        helm = self.helm
        with helm.lock:
            arena, me = helm.arena, helm.arena.player
            still = (helm.seed, arena.ticks) == self._noticed_at
            near = [worm for worm in (me, *arena.rivals) if me.distance(worm.x, worm.y) < VIEW]
            frame: dict[str, Any] = {
                "tick": arena.ticks,
                "state": "dead" if not arena.alive else "running" if helm.running else "paused",
                "score": me.score,
                "kills": arena.kills,
                "best": helm.best,
                "steerer": helm.steerer,
                "intent": helm.intent.mode if helm.autopilot else "off",
                "music": helm.music,
                "countdowns": self.countdowns(),
                "guide": self.guide.file.name,
                "activity": self.activity(),
                "notice": self.warning or (self._notice if still else ""),
                "worms": [_drawn(worm) for worm in near],
                "pellets": [[round(dot.x), round(dot.y), dot.id] for dot in arena.pellets.values()],
            }
            if overlay:
                # Until its first tick, the autopilot has not looked.
                senses = helm.senses if helm.choice else sense(arena)
                choice = helm.choice or choose(senses, helm.intent)
                frame["senses"] = {
                    "pose": [senses.x, senses.y, senses.heading],
                    "polar": [round(distance) for distance in senses.polar],
                    "pellets": [
                        [seen.bearing, seen.distance, seen.id] for seen in senses.pellets[:5]
                    ],
                    "rivals": [
                        [seen.bearing, seen.distance, seen.id] for seen in senses.rivals[:5]
                    ],
                    "scores": [round(score, 3) for score in choice.scores],
                    "paths": _PATHS,
                }
            return frame


_PATHS = [[[round(point.real), round(point.imag)] for point in path] for path in PATHS]


def _drawn(worm: Worm) -> dict[str, Any]:
    # A wide line through every third bead looks the same, and costs a third.
    beads = list(worm.beads)
    shown = [*beads[:1], *beads[(len(beads) - 1) % 3 :: 3]]
    # To half a pixel. `round` to decimal places would take longer than the whole tick.
    body = [value // 0.5 / 2 for bead in shown for value in bead[:2]]
    return {"id": worm.id, "head": [worm.x, worm.y, worm.heading, worm.speed], "body": body}
