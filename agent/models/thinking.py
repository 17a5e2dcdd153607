"""Telling a model's answer from its thought, and from the tokens of its template."""

import re

_FLAGS = re.DOTALL | re.IGNORECASE
_OPENING = (
    r"<(?:think|thinking|thought|reasoning|seed:think)>|\[THINK\]|◁think▷"
    r"|<\|(?:begin_of_thought|START_THINKING)\|>"
    r"|<\|channel\|>(?:analysis|commentary)\s*(?:<\|message\|>)?|<\|channel>(?:thought)?"
)
_CLOSING = (
    r"</(?:think|thinking|thought|reasoning|seed:think)>|\[/THINK\]|◁/think▷"
    r"|<\|(?:end_of_thought|END_THINKING)\|>"
    r"|(?:<\|end\|>\s*)?(?:<\|start\|>assistant\s*)?<\|channel\|>final.{0,40}?<\|message\|>"
    r"|<channel\|>"
)
_THOUGHT = re.compile(rf"(?:{_OPENING})(.*?)(?:{_CLOSING}|\Z)", _FLAGS)
_UNOPENED_THOUGHT = re.compile(rf"(.*)(?:{_CLOSING})", _FLAGS)
_BARE_CHANNEL_END = re.compile(r"<channel\|>\s*\Z")
_TOKEN = (
    r"<[|｜][^<>\n]{1,40}>|<\w{1,20}\|>|</?s>|\[/?INST\]"
    r"|</?(?:eos|bos|pad|end_of_turn|start_of_turn)>"
)
_LEADING_TOKENS = re.compile(rf"\A(?:\s*(?:{_TOKEN})(?:assistant\b|model\b)?)+")
_FROM_A_TOKEN_ON = re.compile(rf"(?:{_TOKEN}).*", re.DOTALL)
_UNFINISHED_TAG = re.compile(
    r"(?:<\|channel\|>[^>]{0,40}|<[^\s<>]{0,40}|\[/?[A-Z]{0,5}|◁[/a-z]{0,6})\Z"
)


def split_thought(reply: str) -> tuple[str, str]:
    """The thought that is written into a reply, and the answer.

    A template that opens the thought itself leaves only its closing tag in the reply. A token of
    the template ends the answer, since what follows it is a turn that the model made up.

    >>> split_thought("It is new.</think>go east<end_of_turn>")
    ('It is new.', 'go east')
    """
    thoughts = _THOUGHT.findall(reply)
    answer = _BARE_CHANNEL_END.sub("", _THOUGHT.sub("", reply))
    if unopened := _UNOPENED_THOUGHT.match(answer):
        thoughts, answer = [unopened[1], *thoughts], answer[unopened.end() :]
    return "\n".join(thoughts).strip(), _FROM_A_TOKEN_ON.sub("", _LEADING_TOKENS.sub("", answer))


def without_thoughts(reply: str) -> str:
    return split_thought(reply)[1].strip()


def closes_unopened_thought(reply: str) -> bool:
    """Whether the reply began inside a thought, as a lone `</think>` shows."""
    return bool(_UNOPENED_THOUGHT.match(_BARE_CHANNEL_END.sub("", _THOUGHT.sub("", reply))))


def without_unfinished_tag(text: str) -> str:
    """For a reply that is still arriving or was cut off, whose end may be the start of a tag."""
    return _UNFINISHED_TAG.sub("", text)
