"""Whether a turn shows a room, and which: by its title, its words, or the story's own answers."""

import re
from collections.abc import Mapping
from dataclasses import replace

from agent.perception.command import LOOK, Command
from agent.perception.english import reply_to
from agent.perception.mentions import things_in
from agent.perception.percept import Scene
from agent.perception.prose.asides import without_asides
from agent.perception.prose.outcomes import fault_in, is_no_way
from agent.perception.prose.titles import (
    DARKNESS,
    NOWHERE,
    Heading,
    bare_title,
    find_heading,
    first_heading,
    has_banner,
    is_dark,
    is_title,
)
from agent.priors import VERBS
from engine.game import Observation

_NAME = r"\s(?:(?:the|an?|your|my)\s)?(?P<name>[\w' -]{3,}(?:\n[a-z][\w' -]*)?)"
_ARRIVES = re.compile(
    r"\b(?:you|i|we)(?:(?:'re|'m| are| am) (?:now|back)(?: \w+ing)? (?:in|at|on|inside)"
    r"| find \w+sel\w+ (?:in|at|on)|(?: have|'ve)? (?:enter(?:ed)?|reach(?:ed)?|arrived? (?:at|in)"
    rf"|(?:walk|step|go|climb|come|emerge)(?: \w+)? (?:in|on)to|(?:come|return) to)){_NAME}",
    re.IGNORECASE,
)
_STANDS = re.compile(
    r"(?:^|[.!] )\W*(?:(?:you|i|we)(?:(?:'re|'m| are| am)(?: \w+ing)?| stand) "
    rf"(?:in|at|on|inside|outside|by|beside|before|near|under)|this is(?= (?:the|an?) )){_NAME}",
    re.IGNORECASE | re.MULTILINE,
)
_NAME_ENDS = re.compile(
    r" (?:in|with|which|that|where|whose|and|but|full|filled|lit|surrounded"
    r"|to|as|is|are|here|now)\b.*"
)
_HINDERED = re.compile(
    r"n't\b|\b(?:not|cannot|no (?:way|exit)|too \w+|blocks?|bars|blocked|first|in (?:the|your) way"
    r"|that (?:way|direction))\b"
)
_PUZZLED = re.compile(r"\s*[^.!?\n]{1,24}\?")
_PROMPT = re.compile(r"\s*\n[^.!?\n]{1,24}\?\s*\Z")
_JOURNEY = re.compile(
    r"(?:you|i|we) (?:\w+ly )?(?:walk|go|climb|head|follow|run|crawl)\b.*\.\n+(?=.)", re.I
)


class Whereabouts:
    """Finds the heading of the room that each turn shows."""

    def __init__(self, known: Mapping[str, object]) -> None:
        self._known = known
        self._titles: set[str] = set()
        """The titles that the story itself has printed."""
        self._last = Observation(text="")

    def note(self, seen: Observation) -> None:
        """Keep this observation to compare with the next, unless it would lose the last `look`."""
        if seen.look_text or not self._last.look_text:
            self._last = seen

    def heading(
        self, command: Command | None, seen: Observation, here: Scene, *, dark: bool
    ) -> Heading | None:
        """Return the room that this turn shows, or None if the player stayed and it shows none.

        `dark` means that the player could see nothing before it.
        """
        if seen.outcome in ("lost", "ended"):
            return None
        look = seen.look_text and without_asides(seen.look_text)
        text = without_asides(seen.text, opening=not self._titles)
        seen = replace(seen, text=text, look_text=look)
        shown, last = self._titled(command, seen.text, here), self._last
        self.note(seen)
        if true := self._asked(seen):
            if shown and shown.title == true.title:
                return shown
            moved = seen.place_id and last.place_id and seen.place_id != last.place_id
            title_before = DARKNESS if dark else here.name
            return true if true.title != title_before or moved or not command else None
        if shown or len(self._titles) > 1:
            return shown
        same_look = bool(look) and look == without_asides(last.look_text or "")
        stands = None if same_look or self._titles else _STANDS.match(seen.look_text or "")
        if stands and _name(stands["name"]) != here.name:
            return Heading(_name(stands["name"]), stands.string)
        return self._untitled(command, seen, here, same_look=same_look)

    def _asked(self, seen: Observation) -> Heading | None:
        """The room by the story's answer to `look`, or else by its status line."""
        if not (look := seen.look_text):
            return None
        status = bare_title((seen.status_line or "").partition("  ")[0])
        if heading := first_heading(look, {status, *self._titles}):
            self._titles.add(heading.title)
            return heading
        if is_dark(reply_to(look)):
            return Heading(DARKNESS, look)
        return Heading(status, look) if seen.place_id and is_title(status.capitalize()) else None

    def _titled(self, command: Command | None, text: str, here: Scene) -> Heading | None:
        """Find a printed title in the text, or a heading for the dark."""
        known, verb = self._known, (command or LOOK).stem
        if verb in VERBS["listing"]:
            return None
        heading = find_heading(text, known, expected=verb in VERBS["showing"])
        # A title in a description is a label, unless an event has carried the player off.
        carried_off = heading and "\n\n" in text.partition(heading.title)[0]
        carried_off = heading and carried_off and heading.body.startswith(("You", "This is"))
        if heading and verb in VERBS["telling"] and heading.title not in known and not carried_off:
            return None
        if heading and verb == "go" and heading.title == here.name:
            before = text.partition(heading.title)[0]
            if is_no_way(text) or _HINDERED.search(before.lower()) or _PUZZLED.match(before):
                return None
        if heading:
            self._titles.add(heading.title)
            return heading
        entering = verb in VERBS["showing"] and not is_no_way(text) and "can't" not in text[:30]
        return Heading(DARKNESS, text) if command and entering and is_dark(text) else None

    def _untitled(
        self, command: Command | None, seen: Observation, here: Scene, *, same_look: bool
    ) -> Heading | None:
        """Make up a heading for a story that names a room in a sentence, or only describes it."""
        text = seen.text
        if not command:
            text = seen.look_text or ("" if has_banner(text) else text.rpartition("\n\n")[2])
        elif command.stem not in VERBS["showing"] or command.verb.startswith("look "):
            return None
        # A short question after a description is the story's prompt, or its only refusal.
        text, prompts = _PROMPT.subn("", text)
        if command and (_PUZZLED.match(text) or (prompts and _repeats(text, here))):
            return None
        opening = re.split(r"(?<=[.!?])\s", text.strip(), maxsplit=1)[0]
        asks = command and text.rstrip(" )]").endswith(("?", ":"))
        if not text or asks or fault_in(opening) or _HINDERED.search(opening.lower()):
            return None
        described = seen.look_text if seen.look_text and not same_look else text
        cue = _STANDS.search(described[:300]) if not self._titles else None
        if cue := cue or _ARRIVES.search(text[:300]):
            return Heading(_name(cue["name"]), _from_line_of(cue, described))
        if journey := _JOURNEY.match(described):
            described = described[journey.end() :]
        looking = not command or command == LOOK
        lost = here.name in (NOWHERE, DARKNESS)
        new = lost if looking else not lost and bool(command and command.way)
        stayed = same_look and not looking and not (seen.look_text or "").startswith(text[:40])
        plain = not self._titles and not stayed and len(described) > 25
        if plain and (new or not command) and (command or seen.look_text):
            clause = re.split(r"[.,;:!?\n]", described.lstrip("(.\n "))[0] or described
            return Heading(
                _name(next((mention.name for mention in things_in(clause)), clause)), described
            )
        return None


def _repeats(text: str, here: Scene) -> bool:
    """Whether the text only describes the place that the player was in."""
    return text.partition("\n")[0] == here.description.partition("\n")[0]


def _from_line_of(cue: re.Match[str], described: str) -> str:
    """A description without the lines before the one that names the room."""
    if not described.startswith(cue.string):
        return described
    return described[described.rfind("\n", 0, cue.start("name")) + 1 :]


def _name(words: str) -> str:
    name = " ".join((_NAME_ENDS.sub("", words.replace("\n", " ")) or words).split()[:7])
    return name[:1].upper() + name[1:]
