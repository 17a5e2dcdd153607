"""One headless run of an agent on a game."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from agent.models.asker import Exchange
from agent.models.download import fetch_if_named
from agent.models.settings import NO_MODEL, ModelSettings
from agent.policies import NEED_A_MODEL, make_policy, takes_model
from agent.policies.base import OwnPolicy, Policy
from agent.policies.policy_file import PolicyFile
from agent.runs.memory_file import recall, remembering
from agent.runs.player import Player
from engine.capabilities import capabilities
from engine.catalog import open_game
from engine.errors import BadInput
from engine.game import Game
from engine.session import Session


@dataclass(frozen=True, kw_only=True)
class Result:
    """Scores and steps are the engine's, never the agent's."""

    game: str
    agent: str
    model: str
    seed: int
    won: bool
    score: int | None
    best_score: int | None
    max_score: int | None
    steps: int
    rooms: int
    corrections: int
    model_calls: int
    prompt_tokens: int
    output_tokens: int
    seconds: float
    decided_by: dict[str, int]
    failed_calls: int = 0
    shortened_calls: int = 0
    """Calls from which old turns were dropped, to fit the model's context."""
    model_digest: str | None = None
    """Where the server gives one."""
    prompts: str | None = None
    """A digest of all the prompts."""
    temperature: float | None = None
    """That of the calls, unless they differ."""
    think: bool = False
    history: int | None = None


class ModelDown(BadInput):
    """The model gave no reply, however often it was asked."""


def run(
    game: str | Path = "house",
    agent: str | Policy = "planner",
    *,
    steps: int = 40,
    seed: int = 0,
    model: str = NO_MODEL,
    text_only: bool = False,
    memory: str | Path | None = None,
    specialists: bool = True,
) -> Result:
    """Play one game to its win or to the step limit, and give the result.

    Args:
        game: A game's name, or the path of a world or a story.
        agent: An agent's name, or a policy of your own.
        steps: The step limit. A game that is lost begins again within it.
        seed: Seeds the agent and its model.
        model: As for `--model`. The built-in one is downloaded first if it has to be.
        text_only: Show the agent nothing but text and score.
        memory: A file that carries what was learnt from one run of a game to the next.
        specialists: Whether skills that know one family of games may be used.

    >>> run("house", "planner").won
    True
    """
    file = Path(memory) if memory else None
    with open_player(game, seed, text_only, file, specialists=specialists) as player:
        settings = ModelSettings().named_by_host(model)
        if agent in NEED_A_MODEL and settings.wanted:
            if (download := fetch_if_named(settings)) and (fault := download.wait()):
                raise BadInput(fault)
            settings = settings.as_listed(settings.status())
        return play(player, agent, settings, steps)


@contextmanager
def open_player(
    game: str | Path, seed: int, text_only: bool, memory: Path | None, *, specialists: bool = True
) -> Iterator[Player]:
    """Open a game for one run. What is learnt is kept even if the run is interrupted."""
    with closing(open_game(game)) as opened:
        player = make_player(opened, seed, text_only, memory, specialists=specialists)
        with remembering(memory, player) if memory else nullcontext():
            yield player


def make_player(
    game: Game, seed: int, text_only: bool, memory: Path | None = None, *, specialists: bool = True
) -> Player:
    """A story always runs on its standard seed here, so that only the agent varies."""
    capabilities(game).use_benchmark_rules()
    session = Session(game, seed, game_seed=0)
    earlier = recall(memory, session) if memory else ()
    return Player(session, text_only=text_only, specialists=specialists, earlier=earlier)


def play(
    player: Player,
    agent: str | PolicyFile | Policy,
    settings: ModelSettings,
    steps: int,
    until: Callable[[], bool] = lambda: False,
    *,
    for_score: bool = False,
) -> Result:
    """Play to the win or the step limit. Any other ending restarts the game within the limit.

    With `for_score`, a win short of the full score restarts it too, and ModelDown is raised in
    place of playing on without the model.
    """
    session, asker = player.session, None
    if takes_model(agent) and settings.wanted:
        asker = settings.asker(session.seed, patient=True)
        asker.wait_until_loaded()
    elif agent in NEED_A_MODEL:
        agent = "planner"
    if isinstance(agent, str | PolicyFile):
        policy = make_policy(agent, session.seed, asker, player.inquiry)
        name = agent if isinstance(agent, str) else agent.name
    else:
        policy, name = OwnPolicy(agent), type(agent).__name__
    started, is_done = time.perf_counter(), won_in_full if for_score else _has_won
    while session.steps < steps and not is_done(session):
        if session.over:
            session.restart()
        try:
            player.step(policy, asker)
        finally:  # A policy that raised may have done so on the reply that it didn't get.
            if for_score and asker and asker.first_outage:
                raise ModelDown(settings.failing(asker.first_outage))
        if until():
            break
    played = result(player, name, NO_MODEL, time.perf_counter() - started)
    return with_model(played, list(player.calls()), settings) if asker else played


def _has_won(session: Session) -> bool:
    return session.turns[-1].observation.outcome == "won"


def won_in_full(session: Session) -> bool:
    """Whether the game has just been won, with no higher score left to play for."""
    if not _has_won(session):
        return False
    best = max(turn.observation.score or 0 for turn in session.turns)
    return best >= (session.turns[-1].observation.max_score or best)


def with_model(played: Result, calls: Sequence[Exchange], settings: ModelSettings) -> Result:
    options = settings.options
    used = {call.temperature for call in calls if call.sent}
    return replace(
        played,
        model=settings.name,
        failed_calls=sum(bool(call.fault) for call in calls),
        shortened_calls=sum(call.dropped_turns > 0 for call in calls),
        model_digest=settings.digest or None,
        prompts=options.prompts.digest,
        temperature=used.pop() if len(used) == 1 else options.temperature,
        think=options.think,
        history=options.history if played.agent == "chat" else None,
    )


def without_score(played: Result) -> Result:
    return replace(played, won=False, score=None, best_score=None)


def result(player: Player, agent: str, model: str, seconds: float) -> Result:
    session = player.session
    turns, last = session.turns, session.turns[-1].observation
    scores = [turn.observation.score for turn in turns if turn.observation.score is not None]
    return Result(
        game=session.game.name,
        agent=agent,
        model=model,
        seed=session.seed,
        won=any(turn.observation.outcome == "won" for turn in turns),
        score=last.score,
        best_score=max(scores, default=None),
        max_score=last.max_score,
        steps=session.steps,
        rooms=len(player.memory.places),
        corrections=sum(entry.correction is not None for entry in player.log),
        model_calls=sum(turn.cost.model_calls for turn in turns),
        prompt_tokens=sum(turn.cost.prompt_tokens for turn in turns),
        output_tokens=sum(turn.cost.output_tokens for turn in turns),
        seconds=round(seconds, 4),
        decided_by=dict(Counter(turn.decision.decided_by for turn in turns if turn.decision)),
    )
