"""Keeping track of what the player carries, from what the game answers."""

import re
from dataclasses import dataclass
from functools import lru_cache

from agent.perception.command import Command
from agent.perception.english import head, kinds, reply_to
from agent.perception.mentions import noun_phrase, things_in
from agent.perception.percept import Scene
from agent.perception.prose.listings import Held, Item, listed, name_of
from agent.perception.prose.names import of_a_kind, which
from agent.perception.prose.outcomes import fault_in
from agent.priors import PHRASES, VERBS
from engine.game import Correction

_ANSWER = re.compile(r"^([^:\n]{2,60}): +(.*)$", re.MULTILINE)
_REPLIES = PHRASES["replies"]
_TAKING = ("take", "take up", "take out", "get out", "pick", "grab", "catch", "carry", "steal")
_PARTING = {
    *VERBS["parting"],
    *"discard leave place hang plant toss post pour offer pay tie".split(),
}
_THING = r"(?P<name>(?:the|an?|some|your|my|his|her) [\w' -]+?)"
_ENDS = r"(?=[.,!;)\]]| (?:and|from|off|out|up|in|into|on|to|with|as|away|first|back|for)\b|$)"
_YOU = r"\b(?:you|i)(?: \w+ly| also| then)? "
_FIRST_TAKEN = re.compile(
    r"([(\[])(?:first )?(?:taking|picking up) (?!off|it )(.+?)(?: (?:first|out of|off)\b.*?)?[)\]]"
)
_STOWED = re.compile(r"\(putting (.+?) into (.+?) to make room\)")
_RECEIVED = (
    re.compile(rf"\b(?:gives|hands|tosses|passes|throws|awards) (?:you|me) {_THING}{_ENDS}"),
    re.compile(rf"\b(?:returns|(?:gives|hands) back) (?=your|my){_THING}{_ENDS}"),
    re.compile(rf"\b(?:gives|hands|passes) {_THING} (?:back |over )?to (?:you|me)\b"),
    re.compile(rf"\b\w+s {_THING} in(?:to)? (?:your|my) (?:hand|arm|palm|pocket)"),
    re.compile(
        rf"{_YOU}(?:now have|receive|pocket|acquire|(?:pick|scoop) up|are (?:given|handed))"
        rf" {_THING}{_ENDS}"
    ),
)
_KEPT_FIND = re.compile(
    r"\b(?:take|pick|pocket|grab|keep) (?:it|them)\b"
    r"|\bwhich (?:you|i) (?:\w+ly )?(?:take|pick|pocket)"
    r"|\b(?:gives|hands) (?:it|them) (?:over )?to (?:you|me)\b"
)
_GONE = (
    re.compile(
        rf"{_THING} (?:\w+ly )?(?:vanish|disappear|crumble|dissolve|disintegrate|shatter|evaporate"
        r"|melts away|is (?:gone|consumed|destroyed)"
        r"|(?:falls|slips|flies) (?:from|out of) (?:your|my)"
        r"|(?:[\w ]+ and )?(?:falls|drops|clatters) to the (?:ground|floor))"
    ),
    re.compile(rf"{_YOU}(?:drop|lose|let go of|discard|hand over) {_THING}{_ENDS}"),
    re.compile(rf"\b(?:takes|snatches|steals|grabs|confiscates|accepts) {_THING}{_ENDS}"),
)
_SPENT = re.compile(r"\b(?:vanish|disappear|crumble|disintegrate|dissolve)\w*")
_LIFTED = re.compile(
    rf"(?:{_YOU}|, and )(?:manage to )?(?:catch|pluck|retrieve|snatch|lift|sling|extract|gather"
    r"|collect|heft|hoist|acquire|remove|seize|swipe|tuck|rip|tear|pry|fish|are now carrying)\b"
)
_NAMED_TAKE = re.compile(r"(?:You|I) (?:take|pick up) (the .+?)(?:\.| out of| off| from| and)")
_PLACED = re.compile(
    rf"{_YOU}(?:put|placed?|g[ai]ve|hand) (?=the ){_THING} (?:in|into|over|under|to|on(?= the)) "
)
_FILLED = re.compile(r"(?:full of|fill\w* [\w ]*?with) (?:the |some )?(\w+)")
_UNHELD = re.compile(r"(?:n't|not) (?:holding|carrying|got|have) (?:th|it\b|any)")
_SPEECH = re.compile(r'"[^"]*"')


@dataclass(frozen=True, slots=True)
class AnsweredCommand:
    """A command and the game's answer, with what is needed to tell how the inventory changed."""

    command: Command
    text: str
    here: Scene
    """The place as it was before the command."""
    refusal: Correction | None
    scored: bool


def answers(command: Command, text: str) -> dict[str, str]:
    """What a take said about each thing, by name."""
    if command.verb not in _TAKING or not command.thing:
        return {}
    named = _itemised(text)
    if not command.thing.startswith(("all", "everything")):
        wanted = _several(command.thing)
        late = re.search(r"^Taken\.", text, re.MULTILINE)  # After whatever the taking set off.
        answer = late[0] if late else reply_to(text)
        return named if len(named) > 1 else dict.fromkeys(wanted, answer)
    alone = re.match(r"\(([^)\n]+)\)\n", text) or re.match(r"You (?:take|pick up) (.+?) from", text)
    if not named and alone and (only := noun_phrase(alone[1])):
        return {only: reply_to(text)}
    return named


def was_taken(answer: str) -> bool:
    return bool(_REPLIES["got"].search(_SPEECH.sub("", answer).lower())) and (
        fault_in(answer) is None or "Taken" in answer
    )


def after(turn: AnsweredCommand, before: Held) -> Held:
    """Work out what is carried after a turn, given what was carried `before` it."""
    if turn.command.verb == "inventory":
        return before if (shown := listed(turn.text)) is None else shown
    if turn.refusal and (turn.command.way or turn.refusal.kind == "unknown"):
        return before
    hands, command = _Hands(before, turn), turn.command
    prose = _SPEECH.sub("", turn.text.lower())
    for bracket, words in _FIRST_TAKEN.findall(prose):
        # Inform announces the attempt, and Infocom the success.
        if bracket == "[" or not (turn.refusal or _is_denied(reply_to(turn.text))):
            hands.take(name_of(words) or "")
    if "(Taken)" in turn.text:
        hands.take(command.thing)
    for thing, holder in _STOWED.findall(prose):
        hands.put(thing, holder)
    if command.verb in _TAKING:
        _take(turn, hands)
    elif _is_dressing(command):
        if not turn.refusal and not _is_denied(reply_to(turn.text)):
            hands.take(command.thing.removesuffix(" on"))
    elif command.stem in _PARTING:
        _part(turn, hands)
    elif not turn.refusal:
        _handle(turn, hands, prose)
    if command.stem not in ("read", "look", *VERBS["meta"]) and not turn.refusal:
        _overhear(prose, hands)
    return hands.items


class _Hands:
    """The inventory while one turn's gains and losses are applied to it."""

    def __init__(self, held: Held, turn: AnsweredCommand) -> None:
        self.items, self._turn = dict(held), turn

    def find(self, said: str, *, strict: bool = False) -> str | None:
        in_full = {name: item.words for name, item in self.items.items()}
        return which(said, self.items, strict=strict, in_full=in_full)

    def take(self, said: str, holder: str = "") -> None:
        """Add a thing, under the fullest name that the answer or the room has for it."""
        if not said:
            return
        here, text = self._turn.here, self._turn.text
        chosen = re.match(r"\((?!\w+ing |first |from |with )([^)\n]+)\)\n", text)
        told = [name_of(chosen[1]) or ""] if chosen else []
        told += [*_itemised(text), *(mention.name for mention in things_in(reply_to(text)))]
        name = which(said, told) or which(said, here.things)
        if not name and (held := self.find(said)):
            name = held if self.items[held].holder or head(held) == head(said) else None
        name = name or which(said, here.scenery, strict=True)
        # A word that the text never used is another name for what the answer says was taken.
        renamed = said == self._turn.command.thing and _NAMED_TAKE.match(reply_to(text))
        name = name or (renamed and name_of(renamed[1])) or said
        if name not in here.things:
            name = next((carried for carried in self.items if carried.endswith(f" {name}")), name)
        if name:
            words = self.items[name].words if name in self.items else name
            self.items[name] = Item(words if said in words else f"{said} {words}", holder)

    def put(self, said: str, where: str) -> None:
        """Move a thing into a carried holder, or out of the inventory if `where` isn't carried."""
        holder, name = self.find(where), self.find(said) or self._guess(said)
        if name and holder and holder != name:
            self.items[name] = self.items[name]._replace(holder=holder)
        elif name and head(name) != f"{head(said)}s" and head(where) != "pocket":
            self.lose(name)  # But one coin spent leaves the coins.

    def _guess(self, said: str) -> str | None:
        """What the parser took a word for, when nothing carried is known by it."""
        if which(said, [*self._turn.here.things, *self._turn.here.scenery], strict=True):
            return None
        named = [
            name_of(said) or "",
            *said.split()[:-1],
            *(mention.name for mention in things_in(reply_to(self._turn.text))[:1]),
        ]
        found = (self.find(name, strict=True) for name in named)
        return next(filter(None, found), None) or of_a_kind(said, self.items)

    def lose(self, name: str | None) -> None:
        """Remove a thing and all that is inside it."""
        if name in self.items:
            del self.items[name]
            for inside in [content for content, item in self.items.items() if item.holder == name]:
                self.lose(inside)


def _take(turn: AnsweredCommand, hands: _Hands) -> None:
    """Add the things that a taking command got."""
    answered = answers(turn.command, turn.text)
    for name, answer in answered.items():
        # Authors word a success freely, but it mostly tells of a deed done to the thing.
        lifted = _LIFTED.search(_SPEECH.sub("", answer.lower())[:90]) and not fault_in(answer)
        unrefused = not turn.refusal and not _is_denied(answer)
        done = unrefused and (lifted or (turn.scored and len(answered) == 1))
        overlooked = "already have that" in answer and len(answered) > 1 and not hands.find(name)
        if was_taken(answer) or done or overlooked:
            hands.take(name)


def _part(turn: AnsweredCommand, hands: _Hands) -> None:
    """Remove the things that a command such as drop, give or eat parted with."""
    command, reply = turn.command, reply_to(turn.text)
    answered = {name.lower(): answer for name, answer in _ANSWER.findall(turn.text)}
    if len(answered) < 2 and not command.thing.startswith("all"):
        answered = dict.fromkeys(_several(command.thing.removesuffix(" down")), reply)
    elif not answered:
        spared = _several(re.split(r" (?:but|except) ", command.thing + " but ")[1])
        outer = (name for name, item in hands.items.items() if not item.holder)
        answered = {name: reply for name in outer if name not in map(hands.find, spared)}
    for said, answer in answered.items():
        if _UNHELD.search(answer) and not command.second:
            hands.lose(hands.find(said, strict=True))
        elif turn.scored or not (fault_in(answer) or _is_denied(answer)):
            into = command.stem != "throw" and command.preposition in ("in", "into", "on", "to")
            hands.put(said, command.second if into else "")


def _handle(turn: AnsweredCommand, hands: _Hands, prose: str) -> None:
    """Apply the gains and losses of any other command that worked.

    What is found in a thing that is carried is carried too, and so is a find that is kept.
    """
    command, reply = turn.command, reply_to(turn.text)
    held = hands.find(command.thing) if command.thing and not command.way else None
    found = [
        mention
        for mention in things_in(turn.text.partition("\n\n")[0])
        if mention.new or mention.presented
    ]
    if held and command.stem in ("open", "search", "look", "unwrap"):
        for mention in found:
            if mention.presented:
                hands.take(mention.name, held)
    elif command.stem in ("ask", "buy") and (turn.scored or _KEPT_FIND.search(prose)):
        hands.take(command.thing.partition("for ")[2] if command.stem == "ask" else command.thing)
    elif held and command.stem == "fill" and (liquid := _FILLED.search(reply)):
        hands.take(liquid[1], held)
    elif turn.scored and command.stem in ("search", "look") and command.thing and found:
        hands.take(found[0].name)  # Points for a find are nearly always points for having it.
    elif not command.way and (kept := _KEPT_FIND.search(prose)):
        finds = [
            thing.name for thing in things_in(prose[: kept.start()]) if thing.new or thing.presented
        ]
        if finds and not re.search(r"n't|\bnot\b|\bto $|could|\bif\b", prose[: kept.start()][-25:]):
            hands.take(finds[-1])
    if placed := _PLACED.search(_SPEECH.sub("", reply.lower())):
        hands.lose(hands.find(placed["name"], strict=True))
    spent = command.stem not in VERBS["looking"] and _SPENT.search(reply.lower())
    if held and spent and not _is_denied(reply) and head(held) in reply.lower():
        hands.lose(held)


def _overhear(prose: str, hands: _Hands) -> None:
    """Apply the gifts and losses that the story tells of, whatever the command was."""
    for words in _told(prose, gifts=True):
        name = name_of(words) or ""
        tangible = name in (mention.name for mention in things_in(words)) and "person" not in kinds(
            name
        )
        if tangible and not hands.find(name, strict=True):
            hands.take(name)
    if not hands.items:
        return
    for words in _told(prose, gifts=False):
        hands.lose(hands.find(name_of(words) or "", strict=True))


@lru_cache(maxsize=1024)
def _told(prose: str, *, gifts: bool) -> tuple[str, ...]:
    patterns = _RECEIVED if gifts else _GONE
    return tuple(found["name"] for pattern in patterns for found in pattern.finditer(prose))


def _itemised(text: str) -> dict[str, str]:
    """Split lines such as "lamp: Taken." into each thing's name and its answer."""
    return {name: reply for words, reply in _ANSWER.findall(text) if (name := name_of(words))}


def _several(things: str) -> list[str]:
    names = re.split(r",? and |, ?", things)
    return [re.sub("^(?:the|an?|some|my) ", "", name) for name in names if name]


def _is_dressing(command: Command) -> bool:
    on = command.verb == "put" and command.preposition == "on" and not command.second
    return on or command.verb in ("wear", "put on", "don")


def _is_denied(answer: str) -> bool:
    return bool(_REPLIES["kept"].search(re.split(r"(?<=[.!?]) ", answer)[0][:80].lower()))
