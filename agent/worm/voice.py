"""Spoken orders, recognised on this machine against a grammar."""

import threading
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from engine.errors import BadInput

RATE = 16_000
MAX_SECONDS = 6
INSTALL = 'Voice is not installed, so type your orders. The host can run: pip install ".[voice]"'
ORDERS = (
    *("turn left", "turn right", "left", "right", "turn around", "pause", "resume", "start"),
    *("start again", "eat", "eat and grow", "hunt", "don't hunt", "hunt the nearest one", "avoid"),
    *("run away", "survive", "stay alive", "status", "autopilot on", "autopilot off"),
    *("music on", "music off", "stop", "restart"),
)
REPLIES = ("yes", "no")
"""Answers to a question. They count only while one is open, since noise can sound like them."""
_GRAMMARS = {"orders": ORDERS, "replies": (*ORDERS, *REPLIES)}
# A grammar alone hears an order in any sound. This rival path of bare phones explains unrelated
# speech better than an order can, while the cost of each phone lets a real order win.
_PHONES = """AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH
    UW V W Y Z ZH""".split()
PHONE_COST = 1e-13
_HUSH = 8
_PAD = RATE // 20
_lock = threading.Lock()


def available() -> bool:
    return find_spec("pocketsphinx") is not None


@cache
def _decoder() -> Any:
    from pocketsphinx import Decoder

    decoder = Decoder(
        lm=None,
        samprate=RATE,
        loglevel="FATAL",
        bestpath=False,
        beam=1e-80,
        wbeam=1e-60,
        pbeam=1e-80,
    )
    for phone in _PHONES:
        decoder.add_word(f"_{phone}", phone, update=False)
    decoder.add_word("pause(2)", "P AA Z", update=False)
    for name, phrases in _GRAMMARS.items():
        decoder.add_fsg(name, decoder.create_fsg(name, 0, 1, _transitions(phrases)))
    return decoder


def _transitions(phrases: tuple[str, ...]) -> list[tuple[Any, ...]]:
    """Build the grammar's edges: state 0 starts, 1 ends, and 2 absorbs unrelated speech."""
    transitions: list[tuple[Any, ...]] = [(2, 1, 1.0)]
    transitions += [(state, 2, PHONE_COST, f"_{phone}") for phone in _PHONES for state in (0, 2)]
    free = 3
    for words in map(str.split, phrases):
        between = range(free, free + len(words) - 1)
        free = between.stop
        states = [0, *between, 1]
        for word, before, after in zip(words, states, states[1:], strict=False):
            transitions.append((before, after, 1.0, word))
    return transitions


def recognise(audio: bytes, *, asked: bool = False) -> str | None:
    """Return the order spoken in `audio`, or None for silence and unrelated speech.

    `audio` is 16-bit mono at `RATE`. With `asked`, "yes" and "no" are recognised too.
    """
    if not available():
        raise BadInput(INSTALL)
    samples = np.frombuffer(audio[: len(audio) // 2 * 2], np.int16)
    if not RATE // 10 < len(samples) <= RATE * MAX_SECONDS or samples.std() < 60:
        return None
    hush = np.random.default_rng(0).normal(0, _HUSH, len(samples) + 2 * _PAD)
    padded = (hush + np.pad(samples, _PAD)).clip(-32768, 32767).astype(np.int16)
    grammar = "replies" if asked else "orders"
    with _lock:
        decoder = _decoder()
        decoder.activate_search(grammar)
        decoder.start_utt()
        decoder.process_raw(padded.tobytes(), full_utt=True)
        decoder.end_utt()
        heard = decoder.hyp().hypstr if decoder.hyp() else ""
    return heard if heard in _GRAMMARS[grammar] else None
