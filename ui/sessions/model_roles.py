"""The model's roles in a live game: advising the agent, speaking for characters, restating lines.

A visitor's model can change, fail and come back in the middle of a game. Each role takes up
whichever one is at hand, and says so when that changes.
"""

from collections.abc import Callable

from agent.characters.voice import ModelVoice
from agent.models.asker import Asker
from agent.models.settings import ModelSettings
from agent.planning.inquiry import Inquiry
from agent.policies import NEED_A_MODEL, make_policy
from agent.policies.base import TurnPolicy
from engine.adventure.dialogue.talk import first_scene
from engine.adventure.play.world import World
from ui.sessions.models import Models


class Outage(str):
    """A notice that the model is away, which holds only for as long as that is so."""


class _Role:
    WITHOUT_A_MODEL: str
    """What happens while the model is away."""

    def __init__(
        self, models: Models, tell: Callable[[str], None], on_progress: Callable[[], None]
    ) -> None:
        """`tell` shows the visitor a notice. `on_progress` hears of each change in a call."""
        self.asker: Asker | None = None
        self._models, self._tell, self._on_progress = models, tell, on_progress
        self._model: ModelSettings | None = None

    def _take_up(
        self, model: ModelSettings | None, chosen: ModelSettings | None, seed: int | None = None
    ) -> None:
        """`model` is the one at hand for the visitor's choice, `chosen`."""
        before, self._model, self.asker = self._model, model, None
        if model and model.wanted:
            self.asker = self._models.asker(model, seed, on_progress=self._on_progress)
        if not (before and model) or before.wanted == model.wanted:
            return
        if model.wanted:
            self._tell(f"{model.name} is here, and takes over.")
        elif chosen is None or chosen.wanted:
            state = "failing" if self._models.listing(before).ready else "gone"
            news = f"{before.name} is {state}, so {self.WITHOUT_A_MODEL} until a model is back."
            self._tell(Outage(news))


class AgentRole(_Role):
    """Keeps one game's policy from step to step, for as long as its agent and model stay."""

    WITHOUT_A_MODEL = "planner plays"
    _agent = ""
    _policy: TurnPolicy | None = None

    def policy(
        self, agent: str, chosen: ModelSettings | None, seed: int, inquiry: Inquiry
    ) -> TurnPolicy:
        """The policy for the next step. `chosen` is the visitor's model, or None for the host's."""
        model = self._models.at_hand(chosen) if agent in NEED_A_MODEL else None
        if self._policy is None or (agent, model) != (self._agent, self._model):
            self._take_up(model, chosen, seed)
            if self.asker:
                self.asker.warm_up()
            self._agent, self._policy = agent, make_policy(agent, seed, self.asker, inquiry)
        return self._policy


class VoiceRole(_Role):
    """Keeps the voice of the characters from line to line."""

    WITHOUT_A_MODEL = "characters follow their script"
    voice: ModelVoice | None = None

    def take_up(
        self,
        model: ModelSettings,
        chosen: ModelSettings | None,
        world: World,
        on_words: Callable[[str, str], None],
    ) -> None:
        """Speak with this model from now on, and have it read the persona."""
        if model != self._model:
            self._take_up(model, chosen)
            self.voice = ModelVoice(self.asker, on_words) if self.asker else None
            if self.voice:
                self.voice.warm_up(first_scene(world))


class RestatingRole(_Role):
    """Keeps the model that restates a person's lines."""

    WITHOUT_A_MODEL = "only plain commands are understood"

    def find_asker(self, chosen: ModelSettings | None) -> Asker | None:
        """`chosen` is the visitor's model, or None for the host's."""
        if (model := self._models.at_hand(chosen)) != self._model:
            self._take_up(model, chosen)
        return self.asker
