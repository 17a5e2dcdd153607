"""Which problem to ask a model about next, and the offers that try what it has proposed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from agent.memory import Memory, Place
from agent.memory.notebook import Problem
from agent.memory.routes import routes
from agent.perception.command import Command
from agent.perception.english import head
from agent.planning.answers import read_proposal
from agent.planning.clues import bearing_notes
from agent.planning.proposals import Proposal
from agent.planning.questions import MOST_NOTES, Question, belongings
from agent.planning.scenes import SceneQuestion, promise, read_ideas, scene_question
from agent.planning.selector import Plan
from agent.priors import VERBS, weights
from agent.skills.base import Bidder, Offer
from agent.skills.errands import Errand, fetch_for
from engine.words import listing

_W, _SURE = weights("inquiry"), weights("selector")["sure"]
RETRIES = 3
"""A wrong answer is news that bears on its problem, but only this often."""
MOST_PLACES = 20
MOST_QUESTIONS = 8
"""About one problem, whatever turns up."""


@dataclass(frozen=True)
class Answer:
    """A model's reply about one problem, as it is stored with the turn that it came before."""

    place: str
    thing: str | None
    """That poses the problem. None for a question about the whole place."""
    reply: str


class Inquiry:
    """What a model has proposed in one game, and how each proposal has fared.

    Called as a skill, it offers the commands that try those proposals.
    """

    def __init__(self) -> None:
        self.proposals: list[Proposal] = []
        self.revision = 0
        """Rises whenever its offers may have become different."""
        self._open: list[Problem] = []
        self._followed_to = self._ideas_at = 0
        self._fresh: list[Answer] = []

    def __call__(self, memory: Memory) -> Bidder | None:
        errands = [_errand(x) for x in self.proposals if x.verdict == "trying"]
        errands += _preparations(memory) if any(x.certain for x in self._open) else ()
        return fetch_for(memory, errands)

    def follow(self, memory: Memory) -> None:
        """Take in what has been played, and judge the proposals by it."""
        before = self._open, [(x.verdict, len(x.attempts)) for x in self.proposals]
        fresh = [x for x in memory.lives.attempts[-100:] if x.step > self._followed_to]
        self._followed_to = memory.steps
        paying = any(x.paid for x in self.proposals)
        for proposal in self.proposals:
            proposal.follow(fresh, memory, paying=paying)
        settled = [x.problem for x in self.proposals if x.verdict == "right"]
        self._open = [x for x in memory.notebook.unsolved() if x not in settled]
        if before != (self._open, [(x.verdict, len(x.attempts)) for x in self.proposals]):
            self.revision += 1

    def collect(self) -> list[Answer]:
        """The answers that were added since the last time that this was called."""
        fresh, self._fresh = self._fresh, []
        return fresh

    def recall(self, answer: Answer, memory: Memory) -> None:
        """Add a stored answer, with memory as it was when the answer was given."""
        self.follow(memory)
        question: Question | None = None
        if answer.thing is None:
            if place := memory.places.get(answer.place):
                question = scene_question(memory, place, self._ideas_for(place))
        elif problem := memory.notebook.problems.get((answer.place, answer.thing)):
            question = self._question(problem, memory)
        if question:
            self._propose(question, answer.reply, memory)

    def add(self, question: Question, reply: str, memory: Memory) -> None:
        """Take up the model's reply to a question."""
        thing = None if isinstance(question, SceneQuestion) else question.problem.things[0]
        self._fresh.append(Answer(question.problem.place, thing, reply))
        self._propose(question, reply, memory)

    def _propose(self, question: Question, reply: str, memory: Memory) -> None:
        proposal: Proposal
        if isinstance(question, SceneQuestion):
            proposal, self._ideas_at = read_ideas(question, reply, memory), memory.steps
        else:
            proposal = read_proposal(question, reply)
            # A form of words that has worked in this game is the only one that needs trying.
            right = (x for x in self.proposals if x.verdict == "right")
            proven = {x.form(x.attempts[-1].command) for x in right}
            known = [x for x in proposal.wordings if proposal.form(x[0]) in proven]
            proposal.wordings = known or proposal.wordings
        proposal.follow([], memory, paying=False)
        self.proposals.append(proposal)
        self.revision += 1

    def holds_back(self, offer: Offer) -> bool:
        """No skill may risk a choice, which may be final, unless as the model made it."""
        command = offer.command
        risked = [x for x in self._open if command and x.kind == "choice" and _chooses(command, x)]
        return bool(risked) and not any((command,) in x.wordings for x in self.proposals)

    def next_question(self, memory: Memory, plan: Plan | None) -> Question | None:
        return self._next_puzzle(memory, plan) or self._next_scene(memory, plan)

    def _next_scene(self, memory: Memory, plan: Plan | None) -> Question | None:
        """About the most promising place nearby, once the skills have only long shots left."""
        lately = memory.steps - self._ideas_at < _W["steps between ideas"]
        if lately or memory.here.reported or (plan and plan.rate > _W["idle"]):
            return None
        earlier = self._ideas_for
        nearby = list(islice(routes(memory), MOST_PLACES))
        if any(x.verdict == "trying" for route in nearby for x in earlier(route.place)):
            return None
        worths = {
            x.place: promise(memory, x.place, earlier(x.place)) * _W["for each step"] ** x.length
            for x in nearby
        }
        best = max(worths, key=worths.__getitem__)
        question = scene_question(memory, best, earlier(best))
        news = all(x.question.values() != question.values() for x in earlier(best))
        return question if news and worths[best] > _W["promise"] else None

    def _ideas_for(self, place: Place) -> list[Proposal]:
        scenes = (proposal for proposal in self.proposals if proposal.problem.kind == "scene")
        return [proposal for proposal in scenes if proposal.problem.place == place.key]

    def _next_puzzle(self, memory: Memory, plan: Plan | None) -> Question | None:
        """About the nearest problem that is due, once `plan` is no sure thing.

        So all that can be found and read has been, before a call is spent. A problem read from
        prose is asked about on the spot or not at all.
        """
        worth = plan.offer.worth if plan else 0
        idle = not plan or plan.route.length or worth < _W["doubtful"]
        due = [x for x in self._open if x.certain or (idle and _is_posed_here(x, memory))]
        if worth > _SURE or not due:
            return None
        distance = {route.place.key: route.length for route in routes(memory)}
        unseen = any(command.way for _, command in memory.refused)

        questions = [y for x in due if x.place in distance and (y := self._question(x, memory))]
        clues = {y.notes[0] for y in (*questions, *(x.question for x in self.proposals)) if y.notes}

        def turn(question: Question) -> tuple[bool, bool, int]:
            problem = question.problem
            may_lack_a_clue = problem.is_final and (unseen or not question.notes)
            only_a_clue = problem.kind == "need" and not clues.isdisjoint(problem.notes)
            return may_lack_a_clue, only_a_clue or len(question.wrong) > 1, distance[problem.place]

        return min(questions, key=turn, default=None)

    def _question(self, problem: Problem, memory: Memory) -> Question | None:
        """None unless something bears on the problem that the model hasn't been shown."""
        earlier = [x for x in self.proposals if x.problem is problem]
        waiting = ("trying", "refused") if problem.is_final else ("trying",)
        if len(earlier) >= MOST_QUESTIONS or any(x.verdict in waiting for x in earlier):
            return None
        wrong = tuple(x.answer for x in earlier if x.attempts)
        notes = bearing_notes(problem, memory, widely=bool(wrong))[:MOST_NOTES]
        things = problem.things * (problem.kind != "word")
        if problem.kind in ("need", "way", "pair"):
            spent = [tool for x in self.proposals if x.verdict == "right" for tool in x.tools]
            things = [x for x in belongings(memory, spent) if x not in problem.things]
        things = [x for x in things if x not in wrong]
        question = Question(problem, tuple(notes), tuple(things), wrong)
        shown = {x for old in earlier for x in (*old.question.notes, *old.question.things)}
        news = not earlier or not shown.issuperset((*question.notes, *things))
        failed = earlier and earlier[-1].attempts and len(wrong) <= RETRIES * problem.certain
        bare = problem.kind == "need" and not any(x.question.bare for x in earlier)
        if bare and (not things or (not news and (len(wrong) == 2 or not failed))):
            return replace(question, things=(), bare=True) if problem.certain else None
        return question if (news or failed) and (things or problem.kind == "word") else None


def _is_posed_here(problem: Problem, memory: Memory) -> bool:
    """Prose tells too loosely of any want but a word, so the others are left to its scene."""
    return problem.place == memory.here.key and problem.kind == "word"


def _chooses(command: Command, problem: Problem) -> bool:
    aimed = command.thing in problem.things or command.noun == head(problem.things[0])
    return aimed and command.stem not in (*VERBS["looking"], "go")


def _errand(proposal: Proposal) -> Errand:
    problem, notes = proposal.problem, [x.subject for x in proposal.question.notes]
    reason = f"The model, on {problem.title}: {proposal.reason or proposal.answer}".rstrip(".")
    reason += f" (notes: {listing(notes)})" if notes else ""
    worth = _W["certain" if problem.certain else "idea" if problem.kind == "scene" else "doubtful"]
    place = None if problem.kind == "pair" else problem.place
    return Errand(place, proposal.wordings[0][0], proposal.tools, reason, worth, by_model=True)


def _preparations(memory: Memory) -> Iterator[Errand]:
    """All that is carried is read before anything is asked, since any of it may be the clue."""
    for name in (x for x in memory.inventory if x in memory.certain):
        looked = memory.handled.get(examine := Command("examine", name))
        readable = looked and looked.statements.mentions_writing
        command = Command("read", name) if readable else examine
        if command not in memory.handled:
            yield Errand(None, command, (), f"{name} may hold a clue", _W["prepare"])
