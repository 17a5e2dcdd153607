"""Fitting a prompt into a model's context, so that no server cuts it unknown to us."""

import re
from collections.abc import Callable, Sequence

from agent.models.base import Completion, Message, Request, TooLong

SMALLEST_CONTEXT = 2048
"""Tokens. No server is taken to read fewer."""
USUAL_CONTEXT = 4096
LARGEST_CONTEXT = 32_768
"""The most that is ever asked for. For a model of three billion weights it takes 2.4 GB."""
_TOKENS_A_MESSAGE = 10
_WORD_OR_MARK = re.compile(r"[\w']+|[^\w\s']+")


def most_tokens(request: Request) -> int:
    """An estimate, high for prose, of the tokens in the prompt and the longest reply."""
    prompt = len(request.text.encode()) // 3 + _TOKENS_A_MESSAGE * len(request.messages)
    return prompt + request.max_tokens + request.thinking_tokens


def might_be_cut(request: Request) -> bool:
    """Whether a server might find the prompt too long. Digits can take a token for each byte."""
    prompt = len(request.text.encode()) + _TOKENS_A_MESSAGE * len(request.messages)
    return prompt + request.max_tokens + request.thinking_tokens > SMALLEST_CONTEXT


def with_enough_context(
    request: Request, context: int, complete: Callable[[int], Completion]
) -> Completion:
    """Call `complete` with the size of context that the request needs, which is `context` or more.

    Sizes double, since each change makes the server load the model again.
    """
    while context < min(most_tokens(request), LARGEST_CONTEXT):
        context *= 2
    while True:
        try:
            return complete(context)
        except TooLong:
            if context >= LARGEST_CONTEXT:
                raise
            context *= 2


def require_read_whole(request: Request, reply: Completion) -> Completion:
    """Raise TooLong if the server's own count shows that it left out part of the prompt.

    Every word and every run of punctuation takes a token, near enough. A very low count is no
    sign of a cut: some servers give none, and some leave out what they had cached.
    """
    fewest = int(0.9 * len(_WORD_OR_MARK.findall(request.text)))
    if fewest > SMALLEST_CONTEXT and SMALLEST_CONTEXT // 2 <= reply.prompt_tokens < fewest:
        raise TooLong(
            f"the server read only {reply.prompt_tokens:,} tokens of a prompt that has over "
            f"{fewest:,}. Give the model a larger context"
        )
    return reply


def without_old_turns(request: Request, most_characters: int) -> tuple[tuple[Message, ...], int]:
    """The messages with as many old turns dropped as it takes to fit, and how many those are.

    The fixed messages and the last turn always stay. Turns go in blocks, so that the start of the
    prompt stands still for some steps and the server can reuse what it has read.
    """
    messages, fixed = request.messages, request.fixed_messages
    starts = [index for index in range(fixed, len(messages)) if messages[index].role == "user"]
    if size_of(messages) <= most_characters or len(starts) < 2:
        return messages, 0
    block = 2 ** max(0, len(starts).bit_length() - 3)
    for dropped in (*range(block, len(starts) - 1, block), len(starts) - 1):
        kept = messages[:fixed] + messages[starts[dropped] :]
        if size_of(kept) <= most_characters:
            break
    return kept, dropped


def size_of(messages: Sequence[Message]) -> int:
    """Their length in characters."""
    return sum(len(message.content) for message in messages)
