"""The guide: words in, validated tool calls out. It runs beside the game, which never waits."""

import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from agent.models.asker import Asker, Exchange
from agent.models.base import Cancelled, Message
from agent.models.prompts import Prompts
from agent.worm import sentences
from agent.worm.agenda import OrderAgenda, OrderProgress
from agent.worm.guide_file import GuideFile
from agent.worm.helm import Helm
from agent.worm.interpreter import OrderInterpreter, falls_short, without_inventions
from agent.worm.orders import MOST_STEPS, TOO_MANY, Unclear, clauses, is_bare_restart, read_order
from agent.worm.proposals import ANSWER, ASK, read_answer, read_proposal, says
from agent.worm.steps import Step, in_words
from agent.worm.timers import Timers
from agent.worm.tools import WormTools
from engine.tools import Call, Ruling
from engine.words import clip, listing

OFFER_SECONDS = 60
HELP = "Try left, right, eat, hunt, avoid, survive, pause, or autopilot off. Which do you mean?"
_YES = re.compile(r"y|yes|yeah|yep|yup|sure|ok|okay|confirm|do it|go ahead|i am sure|i'm sure")
_NO = re.compile(r"n|no|nope|nah|don't|cancel|cancel that|never ?mind|forget it")
_QUESTION = re.compile(
    r"\s*(?!(?:what|how) about|what if|why (?:not|don.?t))"  # These are suggestions.
    r"(?:what|why|how|where|who|which|is|are|does|am)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class GuideLine:
    """One thing that the guide says, with the calls that it made and what the worm sensed."""

    text: str
    by: str = "rules"
    """Who understood the order: `rules` or `model`."""
    rulings: tuple[Ruling, ...] = ()
    senses: str = ""


@dataclass(frozen=True)
class _Plan:
    """The steps that an order was understood to mean."""

    steps: list[Step]
    by: str = "rules"
    may_restart: bool = False
    """The player gave a bare restart, or has confirmed one."""
    caveat: str = ""
    question: str = ""
    """For a guess: what to ask before it is carried out."""


class Guide:
    """Reads orders, by the grammar or else with a model, and carries out their steps."""

    def __init__(self, helm: Helm, file: GuideFile, on_line: Callable[[GuideLine], None]) -> None:
        self._helm = helm
        self._on_line = on_line
        self.tools = WormTools(helm)
        self.timers = Timers(helm, self.tools)
        self._agenda = OrderAgenda(helm, self.tools, self.timers)
        self._by = "rules"
        """Who understood the order on the agenda."""
        self._heard = 0
        self._offer: _Plan | None = None
        self._offered_at = 0, 0.0
        self.use(file)

    def use(self, file: GuideFile) -> None:
        self.file, self._interpreter = file, OrderInterpreter(file)
        self.tools.allowed = file.tools

    @property
    def busy(self) -> bool:
        """Whether steps of an order are still to come, or a timed setting is still to end."""
        return bool(self._agenda) or self.timers.pending

    @property
    def offering(self) -> list[Step]:
        """The steps that a "yes" would carry out.

        An offer lapses with time, or if the person acts.
        """
        overrides, when = self._offered_at
        fresh = overrides == self._helm.overrides and time.monotonic() - when < OFFER_SECONDS
        return self._offer.steps if self._offer and fresh else []

    def prompt(self, order: str, prompts: Prompts) -> tuple[Message, ...]:
        return self._interpreter.messages(order, sentences.state(self._helm), prompts)

    def tick(self) -> None:
        """Advance the game one tick, and carry out any step that falls due."""
        with self._helm.lock:
            self._helm.tick()
            self._tell(self._agenda.tick())

    def keep_time(self) -> None:
        """End the timed settings that have fallen due while nobody was running the game."""
        with self._helm.lock:
            self._tell(OrderProgress(self.timers.end(self._helm.now, watched=False)))

    def abandon(self, cause: str) -> None:
        with self._helm.lock:
            self._tell(self._agenda.drop(cause))

    def reads(self, message: str) -> bool:
        """Say whether the grammar can read `message`, so that no model is needed."""
        return self._read(message, spoken=False) is not None

    def hear(self, message: str, asker: Asker | None, *, spoken: bool = False) -> None:
        """Read a message and act on it. Returns once the order has begun, and not when it ends.

        A newer message or a move by the person cancels an order that the model is still reading.
        """
        with self._helm.lock:
            self._heard += 1
            heard, overrides = self._heard, self._helm.overrides
            offer = self._offer if self.offering else None
            self._offer = None
            if meaning := self._read_reply(message, offer) or self._read(message, spoken):
                self._act(meaning)
                return
        try:
            meaning = self._interpret(message, asker)
        except Cancelled:
            meaning = None
        with self._helm.lock:
            stale = heard != self._heard or overrides != self._helm.overrides
            if meaning is None or (stale and isinstance(meaning, _Plan)):
                meaning = GuideLine(
                    f"You have taken over since, so I dropped “{clip(message, 60)}”."
                )
            self._act(meaning)

    def _read_reply(self, message: str, offer: _Plan | None) -> _Plan | GuideLine | None:
        """Read a yes or a no to the open `offer`. Returns None for any other message."""
        words = re.split(r"\s*[,.!]\s*", re.sub(r"\bplease\b|\bthanks\b", "", message.lower()))
        words = [word.strip() for word in words if word.strip()]
        if words and all(map(_YES.fullmatch, words)):
            return offer or GuideLine("I have no question open. What shall I do?")
        if words and all(map(_NO.fullmatch, words)):
            if not offer:
                self.abandon("You said no")
                self._helm.end_turn()
                self._tell(OrderProgress(self.timers.end(math.inf)))
            return GuideLine("All right, I'll leave it.")
        return None

    def _read(self, message: str, spoken: bool) -> _Plan | GuideLine | None:
        """Read `message` with the grammar alone. Returns None if that can't read all of it."""
        # "Start" begins a game that isn't under way, and is too little to end one that is.
        helm = self._helm
        start = [Step(Call("Resume" if helm.live and not helm.running else "Start"))]
        own = {"start": start, "start game": start, **self._interpreter.cues.own}
        try:
            steps = read_order(message, {}) or read_order(message, own)
        except Unclear as unclear:
            return GuideLine(str(unclear))
        if steps is None:
            return None
        # Any speech may have been misheard, so it never ends a run by itself.
        return _Plan(steps, may_restart=is_bare_restart(message) and not (spoken and helm.live))

    def _interpret(self, message: str, asker: Asker | None) -> _Plan | GuideLine:
        """Ask the model what `message` means. Returns steps to carry out, or a line to say."""
        if asker is None:
            return self._ask_back(message, "I have no model")
        exchange = self._interpreter.ask(message, sentences.state(self._helm), asker)
        steps = read_proposal(exchange.reply)
        # A model answers "how does it grow?" with "eat", which is no order of the player's.
        only_asks = _QUESTION.match(message) and len(clauses(message)) == 1
        if steps and (not only_asks or all(step.tool == "Status" for step in steps)):
            short = exchange.cut_off or falls_short(steps, message)
            caveat = " That may not be all you asked: tell me the rest again." if short else ""
            return _Plan(
                without_inventions(steps, message, self.file.tools), "model", caveat=caveat
            )
        if says(exchange.reply, ASK):
            return GuideLine(f"I don't know what to do with that. {HELP}", "model")
        if exchange.reply and (says(exchange.reply, ANSWER) or _QUESTION.match(message)):
            exchange = self._interpreter.answer(message, self.tools.Status(), asker)
            if answer := read_answer(exchange.reply):
                return GuideLine(clip(answer, 400), "model")
        return self._ask_back(message, f"The model didn't help ({_why_no_help(exchange)})")

    def _ask_back(self, message: str, cause: str) -> _Plan | GuideLine:
        """Answer without a model's help: guess from the cues, or ask for a plain order."""
        if _QUESTION.match(message):
            rules = "Pellets make the worm grow, and touching a body kills it."
            return GuideLine(
                f"{cause}, so I know only this. {sentences.report(self._helm)} {rules}"
            )
        guesses = self._interpreter.cues.guesses(message)
        if not guesses:
            return GuideLine(f"{cause}, so I need a plain order. {HELP}")
        meanings = [f"“{in_words(guess)}”" for guess in guesses]
        question = f"Do you mean {listing(meanings, 'or')}?"
        if len(guesses) > 1:
            return GuideLine(f"{cause}, so I'm not sure. {question}")
        return _Plan(guesses[0], question=f"{cause}, so I'm not sure. {question}")

    def _act(self, meaning: _Plan | GuideLine) -> None:
        if isinstance(meaning, GuideLine):
            self._say(meaning)
        elif objection := self._objection(meaning) or self._confirmation(meaning):
            self._say(objection)
        else:
            self._carry_out(meaning)

    def _objection(self, plan: _Plan) -> GuideLine | None:
        """Return the reason to refuse `plan`, if it has too many steps or a forbidden tool."""
        if len(plan.steps) > MOST_STEPS:
            return GuideLine(TOO_MANY, plan.by)
        for step in plan.steps:
            if step.call and step.tool not in self.file.tools:
                ruling = self.tools.call(step.call)
                return GuideLine(ruling.note, plan.by, (ruling,))
        return None

    def _confirmation(self, plan: _Plan) -> GuideLine | None:
        """Return any question to ask before carrying out `plan`, and put the plan on offer."""
        begun = self._helm.live or not self._helm.arena.alive
        # By the time of a later step, a game that hasn't begun now will have.
        at_stake = plan.steps if begun else plan.steps[1:]
        question = plan.question
        if not plan.may_restart and any(step.tool == "Start" for step in at_stake):
            question = question or f"Shall I {in_words(plan.steps)}?"
            if self._helm.arena.alive:
                question += " A restart would end this run."
            question += " Say yes or no."
        if not question:
            return None
        self._offer = replace(plan, may_restart=True, question="")
        self._offered_at = self._helm.overrides, time.monotonic()
        return GuideLine(question, plan.by)

    def _carry_out(self, plan: _Plan) -> None:
        if all(step.tool == "Status" for step in plan.steps):  # A question ends no order.
            ruling = self.tools.call(Call("Status"))
            self._say(GuideLine(sentences.report(self._helm) + plan.caveat, plan.by, (ruling,)))
            return
        self.abandon("You gave a new order")
        self._by, steps = plan.by, plan.steps
        if not any(step.call for step in steps):  # With nothing to wait for, the game waits.
            steps = [Step(Call("Pause"), sum(step.seconds for step in steps))]
        progress = self._agenda.begin(steps)
        self._tell(progress, sentences.promise(self._helm, steps) + plan.caveat)

    def _tell(self, progress: OrderProgress, promise: str = "") -> None:
        if text := sentences.progress(self._helm, progress, promise):
            self._say(GuideLine(text, self._by, tuple(progress.rulings)))

    def _say(self, line: GuideLine) -> None:
        self._on_line(replace(line, senses=self.tools.Status()))


def _why_no_help(exchange: Exchange) -> str:
    """Say what went wrong, but never in a server's words, which are often a validator's."""
    if not exchange.fault:
        return "its reply was no order"
    in_our_words = not exchange.sent or exchange.cut_off
    return exchange.fault if in_our_words else "it failed to reply"
