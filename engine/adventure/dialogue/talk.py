"""One exchange with a character. A voice proposes words and calls; this decides what happens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.adventure.dialogue import fact_check
from engine.adventure.dialogue.gifts import ARGUMENT, Giver, make_call, topics_in
from engine.adventure.loading.spec import asked
from engine.adventure.play.updater import Updater
from engine.adventure.play.verbs import handed_over
from engine.adventure.play.world import World
from engine.tools import Call, Ruling
from engine.words import fold

PATIENCE = 3
"""Asked this many times for what is due, a character gives it whatever the voice says."""
MOST_CALLS = 6


@dataclass(frozen=True)
class Scene:
    """All that a voice is told. It holds no secret that may not be told yet."""

    name: str
    persona: str
    room: str
    holding: Sequence[str]
    player_carries: Sequence[str]
    history: Sequence[tuple[str, str]]
    message: str
    tools: Sequence[str]
    allowed: Sequence[str]
    """The calls that the player is asking for and has earned."""
    knowledge: Sequence[str]
    """What the character knows about this message's topics, and reasons to refuse."""
    call_schemas: Sequence[dict[str, Any]]
    """Empty when there is nothing to decide, so that no time goes on a call."""
    vet: Callable[[Sequence[Call], str], str]
    """The part of an unfinished reply that may already be shown."""


@dataclass(frozen=True)
class Reply:
    raw: str = ""
    say: str = ""
    calls: Sequence[Call] = ()
    fault: str = ""
    """Why the voice has nothing to offer; the script then takes the turn."""


Voice = Callable[[Scene], Reply]


class Talk:
    def __init__(self, world: World, updater: Updater, name: str, message: str) -> None:
        self._world, self._updater = world, updater
        self._name, self._message = name, message
        self._character = world.spec.characters[name]
        self._topics = topics_in(message, self._character)

    def run(self, voice: Voice | None) -> str:
        for topic in self._topics:
            self._updater.flag(asked(topic))
        reply = voice(self._scene()) if voice else Reply(fault="There is no model.")
        giver, rulings = self._rule(() if reply.fault else reply.calls)
        words = "" if reply.fault else self._vet(giver, rulings, reply.say, finished=True)
        by_model, proposed = bool(words), giver.granted()
        for tool, name, _ in giver.requested(self._topics):
            if giver.obstacle(tool, name) is None:
                pleas = self._updater.plead(f"{self._name}/{tool}/{name}")
                if not by_model or pleas >= PATIENCE:
                    rulings.append(giver.tools.call(make_call(tool, name)))
        # A clue is always told in the author's words, so that a voice can't get it wrong.
        authored = [
            giver.menu()[tool][name].say
            for tool, name in giver.granted()
            if not by_model or tool == "reveal_clue" or (tool, name) not in proposed
        ]
        said = " ".join(filter(None, [words, *authored, "" if by_model else self._script(giver)]))
        spilled = self._updater.apply(giver.effect())
        self._updater.converse(
            self._name,
            self._message,
            said,
            by="model" if by_model else "script",
            raw=reply.raw,
            fault=reply.fault or ("" if by_model else "None of its words could be shown."),
            rulings=[{"call": str(x.call), "applied": x.applied, "note": x.note} for x in rulings],
        )
        lines = [f"{self._name}: “{said or 'Hm.'}”"]
        lines += [f"{self._name} unlocks the way to {door}." for door in giver.doors]
        return "\n".join(lines + handed_over(giver.items, spilled))

    def _giver(self) -> Giver:
        world = self._world
        return Giver(
            world.spec,
            self._name,
            holding=world.holdings[self._name],
            held=world.inventory,
            flags=world.flags,
            unlocked=[x for x in self._character.unlocks if not world.rooms[x].locked],
        )

    def _rule(self, calls: Sequence[Call]) -> tuple[Giver, list[Ruling]]:
        giver = self._giver()
        rulings = [giver.tools.call(call) for call in calls[:MOST_CALLS]]
        rulings += [Ruling(x, False, "Too many calls in one turn.") for x in calls[MOST_CALLS:][:1]]
        return giver, rulings

    def _vet(self, giver: Giver, rulings: list[Ruling], say: str, *, finished: bool) -> str:
        """Words written around a rejected call assume that it worked, so none of them are shown."""
        if not all(ruling.applied for ruling in rulings):
            return ""
        spec = self._world.spec
        kept = [x for x in self._world.holdings[self._name] if x not in giver.items]
        names = [
            fold(x)
            for item in (*kept, *self._world.hidden)
            for x in (item, *spec.item(item).aliases)
        ]
        withheld = {*names, *(name.split()[-1] for name in names)}
        gave, opened = bool(giver.items), bool(giver.doors)
        spoken = fact_check.sentences(say, finished=finished)
        return " ".join(
            x for x in spoken if fact_check.is_true(x, withheld, gave=gave, opened=opened)
        )

    def _refusals(self, giver: Giver) -> list[str]:
        early = (x for _, _, x in giver.requested(self._topics) if giver.too_early(x))
        return list(dict.fromkeys(gift.refusal for gift in early if gift.refusal))

    def _script(self, giver: Giver) -> str:
        if refusals := self._refusals(giver):
            return refusals[0]
        if giver.granted():
            return ""
        topics = [self._character.topics[topic].lines for topic in self._topics]
        lines = next(filter(None, topics), self._character.lines or ("Hm.",))
        return lines[self._world.turn % len(lines)]

    def _scene(self) -> Scene:
        world, giver = self._world, self._giver()
        due = [x for x in giver.requested(self._topics) if giver.obstacle(*x[:2]) is None]
        schemas = [
            giver.tools.call_schema(tool, **{argument: names})
            for tool, argument in ARGUMENT.items()
            if (names := [name for kind, name, _ in due if kind == tool])
        ]
        lore = [line for topic in self._topics for line in self._character.topics[topic].lines[:1]]
        return Scene(
            name=self._name,
            persona=self._character.persona,
            room=world.here.name,
            holding=tuple(world.holdings[self._name]),
            player_carries=tuple(world.inventory),
            history=tuple(world.talks[self._name]),
            message=self._message,
            tools=giver.tools.describe(),
            allowed=[f"{tool}({name})" for tool, name, _ in due],
            knowledge=self._refusals(giver)[:1] or ([] if due else lore[:1]),
            call_schemas=[*schemas, giver.tools.call_schema("refuse")] if due else [],
            vet=lambda calls, say: self._vet(*self._rule(calls), say, finished=False),
        )
