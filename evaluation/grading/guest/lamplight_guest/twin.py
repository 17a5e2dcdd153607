"""A second interpreter that follows the scored game, and answers what students ask of Jericho."""

import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

MOST_TRIES = 10_000
"""The most candidate actions to try. Past it, those with two objects are left out."""


class Twin:
    """A private Jericho interpreter, kept in step with the scored game by replaying its lines."""

    def __init__(self, env: Any) -> None:
        from jericho import util

        self._env = env
        self._typed: tuple[str, ...] | None = None
        self._lock = threading.RLock()
        self._valid: dict[str, list[str]] = {}
        env.reset()
        nouns = {word for thing in env.get_world_objects() for word in _words(thing.name)[-1:]}
        # Jericho would download a spaCy model to find the nouns. The story's own objects name them.
        util.extract_objs = lambda text: {(word, "NOUN") for word in _words(text) if word in nouns}

    @contextmanager
    def at(self, typed: tuple[str, ...]) -> Iterator[Any]:
        """Bring the interpreter to the state after the lines `typed`, and hold it for the block."""
        with self._lock:
            if self._typed is None or typed[: len(self._typed)] != self._typed:
                self._env.reset()
                self._typed = ()
            for line in typed[len(self._typed) :]:
                self._env.frotz_lib.step(line.encode() + b"\n")
            self._typed = typed
            yield self._env

    def valid_actions(self, typed: tuple[str, ...]) -> list[str]:
        """Run Jericho's search for valid actions, in this process and within `MOST_TRIES`."""
        from jericho import util

        with self.at(typed) as env:
            # A search can take seconds, and most of an agent's commands change nothing.
            if (world := env.get_world_state_hash()) not in self._valid:
                self._typed = None  # A search that is interrupted leaves the interpreter anywhere.
                things = env._identify_interactive_objects(use_object_tree=True)
                names = env._score_object_names(things)
                tries = env.act_gen.generate_actions(names)
                if len(tries) > MOST_TRIES:
                    singly = (env.act_gen.generate_actions([name]) for name in names)
                    tries = list(dict.fromkeys(action for some in singly for action in some))
                alike = env._filter_candidate_actions(tries, use_ctypes=True).values()
                self._valid[world] = [max(same, key=util.verb_usage_count) for same in alike]
            return list(self._valid[world])


@cache
def twin_of(story_file: str | None) -> Twin | None:
    """Return the story's twin, or None if Jericho doesn't know the story."""
    if story_file is None:
        return None
    from jericho import FrotzEnv

    with warnings.catch_warnings(action="ignore"):
        env = FrotzEnv(story_file)
    return Twin(env) if env.is_fully_supported and env.bindings else None


def _words(text: str) -> list[str]:
    return re.findall("[a-z]{3,}", text.lower())
