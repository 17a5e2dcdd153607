"""A world file behind the Game protocol."""

import json
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel

from engine.adventure.dialogue.talk import Talk, whole_sentence
from engine.adventure.loading.loader import load
from engine.adventure.loading.spec import Effect, Rule, WorldSpec
from engine.adventure.play import goal, snapshot
from engine.adventure.play.parser import ALL, VERBS, Command, Unclear, Vocabulary, parse
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.updater import Updater
from engine.adventure.play.verbs import HELP, Result, Verbs, describe, handed_over
from engine.adventure.play.world import World
from engine.capabilities import Capabilities, Change
from engine.events import EventBus
from engine.game import Correction, Observation
from engine.words import clip, listing


class _Saved(BaseModel):
    kind: str = "world"
    world: dict[str, Any]
    state: snapshot.Snapshot


class Adventure(Capabilities):
    suffixes: ClassVar[tuple[str, ...]] = (".json", ".yaml", ".yml")
    reports = "rooms, exits, objects, goal"
    world: World

    def __init__(self, spec: WorldSpec, name: str) -> None:
        self.spec = spec
        self.name = name
        self.bus = EventBus()
        self.characters = spec.characters
        self._book = Rulebook(spec)
        for event in ("room_entered", "item_added", "flag_changed"):
            self.bus.on(event, self._check_goal)
        self.reset()

    @staticmethod
    def recognises(data: bytes, suffix: str) -> bool:
        """Any file may be a world: the loader is the one to say what is wrong with it."""
        return True

    @classmethod
    def open(cls, data: bytes, file: str) -> "Adventure":
        return cls(load(data, file), Path(file).stem)

    @classmethod
    def restore(cls, captured: dict[str, Any], name: str) -> "Adventure":
        saved = _Saved.model_validate(captured)
        game = cls(load(json.dumps(saved.world).encode(), "its world"), name)
        snapshot.restore(game.world, saved.state)
        game.text = saved.state.text
        return game

    def capture(self) -> dict[str, Any]:
        spec = self.spec.model_dump(mode="json", exclude_unset=True) | {"format": self.spec.format}
        state = snapshot.capture(self.world, self.text)
        return _Saved(world=spec, state=state).model_dump(mode="json")

    def meddle(self, change: Change) -> str:
        """The player sees what is in front of them, and no word of what was done."""
        done, self.text = change(self.world, self.updater), ""
        return done

    def reset(self, seed: int = 0) -> Observation:
        """A file world has no chance in it, so every seed gives the same game."""
        self.world = World(self.spec)
        self.updater = Updater(self.world, self.bus)
        self._verbs = Verbs(self.world, self.updater)
        self._check_goal()
        opening = [self.spec.intro, f"Goal: {goal.wording(self.spec.goal)}", describe(self.world)]
        self.text = "\n\n".join(filter(None, opening))
        return self.observe()

    def step(self, command: str) -> Observation:
        if self.world.outcome != "playing":
            over = f"The game is over: you have {self.world.outcome}. Start again to play on."
            return self._answer(Correction(kind="refused", message=over), None)
        parsed = parse(command, self._vocabulary())
        if not isinstance(parsed, Command):
            return self._answer(Correction(kind="unknown", message=_hint(command, parsed)), None)
        if parsed.verb == "help":
            return self._answer(HELP, "help")
        talking = parsed.verb == "talk"
        result = self._talk(whole_sentence(command, parsed.noun)) if talking else self._run(parsed)
        free = isinstance(result, Correction) and result.kind == "unknown"
        after = [] if free else self._pass_turn()
        return self._answer(result, self._book.spell(parsed), after)

    def observe(self) -> Observation:
        return self._observation(None, None)

    def fresh(self) -> "Adventure":
        return Adventure(self.spec, self.name)

    def close(self) -> None:
        """It holds nothing to release."""

    def _check_goal(self, _: object = None) -> None:
        """The win is declared at the event that completes the goal."""
        if self.world.outcome == "playing" and all(goal.progress(self.world).values()):
            self.updater.win()

    def _vocabulary(self) -> Vocabulary:
        world, book = self.world, self._book
        things = {name: book.things[name] for name in (*world.objects(), *world.inventory)}
        people = {x: self.spec.characters[x].aliases for x in filter(None, [world.company()])}
        return Vocabulary(things | people, world.here.exits, book.verbs, book.is_word, people)

    def _run(self, command: Command) -> Result:
        world = self.world
        if command.noun == ALL and ALL not in self._book.things:
            if command.verb == "take":
                loose = [name for name in world.objects() if self.spec.item(name).portable]
                return self._each(command, loose)
            if command.verb == "drop":
                return self._each(command, list(world.inventory))
        lying = world.objects()
        answer = self._book.answer(command, world.here.name, lying, world.inventory, world.flags)
        if isinstance(answer, Rule):
            return self._apply(answer.then)
        if answer is None and not command.noun and command.verb not in VERBS:
            answer = "Nothing happens." if command in self._book.rules else None
        if answer is None:
            return self._verbs.run(command)
        return Correction(kind="refused", message=answer, subject=command.noun)

    def _talk(self, message: str) -> Result:
        if not message:
            return Correction(kind="unknown", message="Say what? Try talk and then your words.")
        if company := self.world.company():
            return Talk(self.world, self.updater, company, message).run(self.voice)
        return Correction(kind="refused", message="There is nobody here to hear you.")

    def _each(self, command: Command, names: list[str]) -> Result:
        results: list[Result] = []
        for name in names:
            if self.world.outcome == "playing":
                results.append(self._run(Command(command.verb, name)))
        if not any(isinstance(result, str) for result in results):
            return results[0] if results else self._verbs.run(command)
        return "\n".join(dict.fromkeys(r if isinstance(r, str) else r.message for r in results))

    def _apply(self, effect: Effect) -> str:
        before = self.world.objects()
        spilled = self.updater.apply(effect)
        lines = [effect.say or "Done.", *handed_over(effect.give, spilled)]
        if effect.go:
            lines += ["", describe(self.world)]
        elif found := [name for name in self.world.objects() if name not in before]:
            lines.append(f"You see: {', '.join(found)}.")
        return "\n".join(lines)

    def _pass_turn(self) -> list[str]:
        world, spec = self.world, self.spec
        self.updater.pass_turn()
        if world.outcome == "won":
            return [spec.endings.won, "*** You have won ***"]
        if world.outcome == "lost":
            return ["*** You have lost ***"]
        if spec.turn_limit is not None and world.turn >= spec.turn_limit:
            self.updater.lose()
            return [spec.endings.lost or "Your time has run out.", "*** You have lost ***"]
        return [spec.clock.get(world.turn, "")]

    def _answer(
        self, result: Result, command: str | None, after: list[str] | None = None
    ) -> Observation:
        correction = result if isinstance(result, Correction) else None
        text = result.message if isinstance(result, Correction) else result
        self.text = "\n\n".join(filter(None, [text, *(after or [])]))
        if correction:
            self.bus.emit("correction_issued", kind=correction.kind, message=correction.message)
        return self._observation(command, correction)

    def _observation(self, command: str | None, correction: Correction | None) -> Observation:
        world, spec = self.world, self.spec
        met = goal.progress(world)
        return Observation(
            text=self.text,
            score=len(met) if world.outcome == "won" else sum(met.values()),
            max_score=len(met),
            outcome=world.outcome,
            turn=world.turn,
            command=command,
            correction=correction,
            room=world.here.name,
            description=world.here.description,
            exits=tuple(world.here.exits),
            objects=tuple(objects := world.objects()),
            fixtures=tuple(name for name in objects if not spec.item(name).portable),
            closed=tuple(name for name in objects if world.is_closed(name)),
            people=tuple(filter(None, [world.company()])),
            inventory=tuple(world.inventory),
            goal=goal.wording(spec.goal),
            goal_items=spec.goal.has,
            goal_room=spec.goal.at,
            turns_left=None if spec.turn_limit is None else spec.turn_limit - world.turn,
        )


def _hint(line: str, parsed: Unclear | None) -> str:
    if parsed:
        return f"Which do you mean: {listing(parsed.choices, 'or')}?"
    start = f'I don\'t understand "{clip(line, 40)}".' if line.strip() else "Type a command."
    return f"{start} Try go north, take and a thing's name, look, inventory or help."
