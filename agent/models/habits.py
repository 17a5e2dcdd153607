"""Getting a clean answer from any model, by learning its habits from its replies."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent.models.base import Completion, LanguageModel, Message, Request, RolesRefused, TooLong
from agent.models.context import size_of, without_old_turns
from agent.models.thinking import closes_unopened_thought, split_thought, without_unfinished_tag

THINKING_TOKENS = 8192
GREETING = (Message("user", "Say hello, in one word."),)
GREETING_TOKENS = 600
"""Enough for a model that thinks to finish thinking about a greeting."""


@dataclass
class Habits:
    """What has been learnt of one model. Games that use the same model can share it."""

    thinks_unasked: bool = False
    starts_in_thought: bool | None = None
    """Whether its replies begin inside a thought, with no opening tag. None until that is known."""
    needs_plain_roles: bool = False
    gives_no_odds: bool = False
    most_characters: int = sys.maxsize
    """Of a prompt that may fit in its context."""


def answer(model: LanguageModel, habits: Habits, request: Request) -> Completion:
    """Ask the model, and again in another way if a habit of its own spoilt the first try.

    The reply's text holds no thought and no token of the template, and nor does what `on_text`
    hears. Raises ModelError, or Cancelled.
    """
    has_room = request.think or habits.thinks_unasked
    reply = _answer_once(model, habits, request, room_to_think=has_room)
    if habits.starts_in_thought is None and (reply.cut_off or request.stop):
        # The reply may have ended before the one tag that would show it to be a thought.
        learn_how_it_starts(model, habits, request)
        if habits.starts_in_thought:
            reply = replace(reply, text="", thinking=reply.text)
    ran_out = reply.cut_off and bool(reply.thinking or not reply.text)
    stopped = bool(request.stop) and not reply.text
    if has_room or not (ran_out or stopped):
        return reply
    habits.thinks_unasked = ran_out
    again = _answer_once(model, habits, request, room_to_think=True)
    habits.thinks_unasked = ran_out or bool(again.thinking)
    return replace(again, output_tokens=reply.output_tokens + again.output_tokens)


def learn_how_it_starts(model: LanguageModel, habits: Habits, like: Request) -> None:
    """Find out, by one short exchange, whether the model's replies begin inside a thought."""
    greeting = Request(
        GREETING,
        GREETING_TOKENS,
        temperature=0,
        think=like.think,
        deadline=like.deadline,
        cancel=like.cancel,
    )
    habits.starts_in_thought = closes_unopened_thought(model.complete(greeting).text)


def _answer_once(
    model: LanguageModel, habits: Habits, request: Request, *, room_to_think: bool
) -> Completion:
    thought_apart = False

    def hear_thinking(thought: str) -> None:
        nonlocal thought_apart
        thought_apart = True
        if request.on_thinking:
            request.on_thinking(thought)

    def hear(text: str) -> None:
        thought, words = _parts(text, habits, unfinished=True)
        if thought and request.on_thinking:
            request.on_thinking(thought)
        surely_words = thought or thought_apart or habits.starts_in_thought is False
        if surely_words and request.on_text and (words := _until(request.stop, words)):
            request.on_text(words)

    sent = replace(request, on_text=hear, on_thinking=hear_thinking)
    if room_to_think:
        # A server would apply the stop sequences to the thought too.
        sent = replace(sent, thinking_tokens=THINKING_TOKENS, stop=())
    reply = complete(model, habits, sent)
    if closes_unopened_thought(reply.text):
        habits.starts_in_thought = True
    elif habits.starts_in_thought is None and _shows_how_it_starts(reply, sent):
        habits.starts_in_thought = False
    if reply.text.strip() or reply.cut_off or sent.stop:
        thought, words = _parts(reply.text, habits, unfinished=reply.cut_off or bool(sent.stop))
        thought = reply.thinking.strip() or thought
    else:
        # Some servers leave the whole answer in the field for reasoning.
        thought, words = split_thought(reply.thinking)
    return replace(reply, text=_until(request.stop, words).rstrip(), thinking=thought)


def _shows_how_it_starts(reply: Completion, request: Request) -> bool:
    """A thought that was marked shows it, and so does a free reply that came to its own end."""
    if reply.thinking or split_thought(reply.text)[0]:
        return True
    return bool(reply.text) and not (reply.cut_off or request.stop or request.schema)


def _parts(text: str, habits: Habits, *, unfinished: bool) -> tuple[str, str]:
    """The thought and the words in a reply."""
    if not unfinished:
        return split_thought(text)
    thought, words = split_thought(without_unfinished_tag(text))
    if habits.starts_in_thought and not thought and not closes_unopened_thought(text):
        return words.strip(), ""
    return thought, words


def complete(model: LanguageModel, habits: Habits, request: Request) -> Completion:
    """The model's raw reply, with the messages in a form that it takes and a length that fits."""
    while True:
        kept, dropped = without_old_turns(request, habits.most_characters)
        plain = habits.needs_plain_roles
        try:
            reply = model.complete(replace(request, messages=_plain(kept) if plain else kept))
        except RolesRefused:
            if plain:
                raise
            habits.needs_plain_roles = True
        except TooLong:
            shorter = int(0.85 * size_of(kept))
            if without_old_turns(request, shorter)[1] == dropped:
                raise
            habits.most_characters = shorter
        else:
            return replace(reply, dropped_turns=dropped)


def _plain(messages: Sequence[Message]) -> tuple[Message, ...]:
    """With no system role, and the user and the model speaking by turns, the user first."""
    turns = [Message("user", "")]
    for message in messages:
        spoken = replace(message, role="user") if message.role == "system" else message
        if spoken.role == turns[-1].role:
            spoken = replace(spoken, content=f"{turns.pop().content}\n\n{spoken.content}".lstrip())
        turns.append(spoken)
    return tuple(turns)


def _until(stops: tuple[str, ...], text: str) -> str:
    text = text.lstrip()
    for stop in stops:
        text = text.partition(stop)[0]
    return text
