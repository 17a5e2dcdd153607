"""Stand-ins for a model that `hybrid` asks, with or without log-probabilities."""

import random
import re

from agent.models.base import Completion, Token

ASKING = {
    "matters": "hides a puzzle",
    "deed": "do with it",
    "partner": "What do you use|What does the",
    "riddle": "riddle about",
    "word": "word or number",
    "choice": "Which one is meant",
    "pair": "Which two",
    "need": "Which of these helps",
    "topic": "should you ask",
    "scene": "You carry",
}
VERBS = "push pull open eat wear light answer type search ring climb give drop restart make".split()


def kind_of(question):
    last = question.rpartition("\n")[2]
    return next((kind for kind, sign in ASKING.items() if re.search(sign, last)), None)


def subject_line(question):
    skipped = ("Things:", "Goal:")
    return next(line for line in question.splitlines() if not line.startswith(skipped))


def reply_to(question, knowledge):
    """Look up a reply by the question's kind, and by a cue in the line about its subject."""
    known = knowledge.get(kind_of(question), {})
    reply = next((known[cue] for cue in known if cue in subject_line(question)), "none")
    if isinstance(reply, list):
        return reply.pop(0) if reply else "none"
    return reply


class Guesser:
    """Replies by a function of the question. For odds, the reply's words are the alternatives."""

    name = "guesser"

    def __init__(self, reply, logprobs=True):
        self.reply, self.logprobs, self.requests = reply, logprobs, []

    def complete(self, request):
        self.requests.append(request)
        text = self.reply(request.messages[-1].content)
        if not request.alternatives:
            return Completion(text)
        words = text.replace(",", "").split() or [""]
        odds = tuple((f" {word}", 0.6 / 2**rank) for rank, word in enumerate(words))
        tokens = (Token("I", (("I", 1.0),)), Token(f" {words[0]}", odds))
        return Completion(f"I {words[0]}", cut_off=True, tokens=tokens if self.logprobs else ())

    def asked(self, kind=None, cue=""):
        questions = (request.messages[-1].content for request in self.requests if request.name)
        return [
            question
            for question in questions
            if kind in (None, kind_of(question)) and cue in subject_line(question)
        ]


def knowing(knowledge, **options):
    return Guesser(lambda question: reply_to(question, knowledge), **options)


def at_random(seed):
    """Answers with verbs, and with words picked from the question."""
    chance = random.Random(seed)

    def reply(question):
        words = re.findall(r"\w+", question)
        if kind_of(question) == "scene":
            return "; ".join(f"{chance.choice(VERBS)} {chance.choice(words)}" for _ in range(3))
        picks = chance.choices(VERBS if kind_of(question) == "deed" else words, k=4)
        odds = kind_of(question) in ("matters", "deed", "partner")
        return " ".join(picks) if odds else f"Answer: {picks[0]}"

    return Guesser(reply)


BAKERY = {
    "deed": {
        "bakehouse door": "say",
        "heap of flour": "sweep",
        "woolly": "answer",
        "chain": "pull",
    },
    "word": {"grandmother": "It is <plain>. Answer: Mabel"},
    "riddle": {"woolly": "Answer: sheep"},
    "partner": {"heap of flour": "broom", "Dragon": "honey", "honey": "Dragon"},
    "choice": {"chain": "It is <plain>. Answer: white chain"},
}
