"""Try every direction and noun in the rooms of a story, and record which are real.

This is for fitting the priors, so unlike an agent it uses snapshots and the walkthrough.
"""

import re
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jericho import FrotzEnv, jericho

from agent.perception.command import Command, parse, spell
from agent.perception.english import BACK, head, reply_to
from agent.perception.mentions import things_in
from agent.perception.prose.outcomes import fault_in
from agent.perception.prose.titles import Heading, find_heading, is_dark
from agent.perception.prose.ways import USUAL
from agent.priors import PHRASES
from engine.story.text import readable

MOST_ROOMS = 60


@dataclass
class Room:
    title: str
    body: str
    back: str
    """The opposite of the way that led here, if one did."""
    ways: dict[str, bool] = field(default_factory=dict)
    known: dict[str, bool] = field(default_factory=dict)
    """Whether the game knows each thing that the text speaks of."""
    taken: dict[str, bool] = field(default_factory=dict)


class _Surveyor:
    def __init__(self, story: Path) -> None:
        warnings.simplefilter("ignore")
        jericho.TemplateActionGenerator = lambda bindings: None
        self._env = FrotzEnv(str(story))

    def rooms(self) -> list[Room]:
        found: dict[tuple[str, str], Room] = {}
        queue = deque(self._walkthrough())
        while queue and len(found) < MOST_ROOMS:
            heading, way, state = queue.popleft()
            key = heading.title, heading.body[:40]
            titles = [title for title, _ in found]
            if key in found or titles.count(heading.title) > 1 or is_dark(heading.body[:60]):
                continue
            found[key] = room = Room(heading.title, heading.body, BACK.get(way, ""))
            for onward in USUAL:
                text = self._type(spell(Command("go", onward)), state)
                beyond = self._arrival(text, room)
                room.ways[onward] = bool(beyond) or is_dark(text) or _is_shut(text)
                if beyond and beyond.title not in titles:
                    queue.append((beyond, onward, self._env.get_state()))
            self._try_things(room, state)
        return list(found.values())

    def _walkthrough(self) -> Iterator[tuple[Heading, str, Any]]:
        """Each room as the walkthrough first enters it."""
        self._env.reset()
        seen: set[str] = set()
        for line in ("", "no", "look", *self._env.bindings.get("walkthrough", "").split("/")):
            if line == "look" and not seen and self._env.is_fully_supported:
                self._env.reset()
                start = self._env.get_state()
                heading, way = find_heading(self._type(line), (), expected=True), ""
                self._env.set_state(start)
            else:
                way, text = parse(line).way, self._type(line)
                heading = find_heading(text, (), expected=True) if way or line == "look" else None
            if heading and heading.title not in seen:
                seen.add(heading.title)
                yield heading, way, self._env.get_state()

    def _try_things(self, room: Room, state: Any) -> None:
        for name in (mention.name for mention in things_in(room.body)):
            room.known[name] = _is_known(self._type(f"examine {head(name)}", state))
            if room.known[name]:
                reply = reply_to(self._type(f"take {head(name)}", state))
                got = PHRASES["replies"]["got"].search(reply.lower())
                room.taken[name] = bool(got) and not fault_in(reply)

    def _arrival(self, text: str, room: Room) -> Heading | None:
        heading = None if "***" in text else find_heading(text, (), expected=True)
        same = heading and heading.title == room.title and heading.body[:40] in room.body
        return None if same else heading

    def _type(self, line: str, state: Any = None) -> str:
        if state is not None:
            self._env.set_state(state)
        output = self._env.frotz_lib.step(line.encode("ascii", "ignore") + b"\n")
        return readable(output.decode("cp1252", "replace"))


def _is_known(text: str) -> bool:
    reply = reply_to(text)
    return "mean" in reply or fault_in(reply[:130]) not in ("no_item", "unknown")


def _is_shut(text: str) -> bool:
    reply = reply_to(text).lower()
    return bool(re.search(r"closed|locked|in the way|to open|is shut", reply))


def survey(story: Path) -> list[Room]:
    return _Surveyor(story).rooms()
