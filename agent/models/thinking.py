"""Telling a model's thought from its answer."""

import re

_THOUGHT = re.compile(r"<think(?:ing)?>(.*?)(?:</think(?:ing)?>|\Z)", re.DOTALL | re.IGNORECASE)


def split_thought(reply: str) -> tuple[str, str]:
    """The thought that is written into a reply, and the rest.

    A template that opens the thought itself leaves only its closing tag in the reply.
    """
    unopened, _, answer = _THOUGHT.sub("", reply).rpartition("</think>")
    return "\n".join([unopened, *_THOUGHT.findall(reply)]).strip(), answer


def without_thoughts(reply: str) -> str:
    return split_thought(reply)[1].strip()
