"""A world file behind the Game protocol."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel

from engine.adventure.dialogue.gifts import topics_in
from engine.adventure.dialogue.talk import Talk
from engine.adventure.dialogue.voice import Voice
from engine.adventure.language.command import ParsedCommand
from engine.adventure.language.lexicon import ALIKE, BUILT_IN, DETERMINERS, PREPOSITIONS, SAME
from engine.adventure.language.names import stems
from engine.adventure.loading.loader import load, load_stored
from engine.adventure.loading.spec import WorldSpec
from engine.adventure.parser import routes
from engine.adventure.parser.context import Context
from engine.adventure.parser.parser import Parser, Reading
from engine.adventure.play import describe, goal, ordinary, snapshot
from engine.adventure.play.messages import paragraphs, refusal, say, sentences
from engine.adventure.play.referee import Referee
from engine.adventure.play.results import TurnResult
from engine.adventure.play.rules import Rulebook
from engine.adventure.play.state import PLAYER
from engine.adventure.play.updater import Updater
from engine.adventure.play.world import World
from engine.capabilities import USUAL_VERBS, Aside, Capabilities, Change
from engine.changes import StateChange
from engine.events import EventBus
from engine.game import Correction, Observation, Reception
from engine.words import fold

PLAINEST = 2
"""The most words of names in a command that is taken literally."""


class _Saved(BaseModel):
    kind: str = "world"
    world: Any
    facts: snapshot.Changes
    text: str
    parser: Context = Context()


class Adventure(Capabilities):
    suffixes: ClassVar[tuple[str, ...]] = (".json", ".yaml", ".yml")
    reports = "rooms, exits, objects, goal"
    world: World
    reception: Reception = "answered"
    """How the latest command was taken. Of a chain, that is the one at which it ended."""
    _facts_told: bool
    """Whether `changes` has given this world's facts in full."""
    _double: "Adventure | None" = None
    """The game in which lines are tried aside."""

    def __init__(self, spec: WorldSpec, name: str, book: Rulebook | None = None) -> None:
        self.spec = spec
        self.name = name
        self.bus = EventBus()
        self.characters = spec.characters
        self.refusals: list[Correction] = []
        """Each command of the last line that was refused, even in a list that partly worked."""
        self._book = book or Rulebook(spec)
        self._goal, self._scoreboard = goal.wording(spec.goal), goal.Scoreboard(spec)
        self.reset()

    @property
    def book(self) -> Rulebook:
        return self._book

    @staticmethod
    def recognises(data: bytes, suffix: str) -> bool:
        """Any file may be a world: the loader is the one to say what is wrong with it."""
        return True

    @classmethod
    def open(cls, data: bytes, file: str) -> "Adventure":
        return cls(load(data, file), Path(file).stem)

    @classmethod
    def restore(cls, captured: dict[str, Any], name: str) -> "Adventure":
        game = cls(load_stored(captured["world"]), name)
        if "facts" not in captured:
            old = snapshot.FirstFormat.model_validate(captured["state"])
            captured = captured | {"facts": old.changes(game.world), "text": old.text}
        saved = _Saved.model_validate(captured)
        snapshot.restore(game.world, saved.facts)
        game.text, game._parser = saved.text, Parser(game.world, game._book, saved.parser)
        return game

    def capture(self) -> dict[str, Any]:
        spec = self.spec.model_dump(mode="json", exclude_unset=True) | {"format": self.spec.format}
        facts, context = snapshot.capture(self.world), self._parser.context
        return _Saved(world=spec, facts=facts, text=self.text, parser=context).model_dump(
            mode="json"
        )

    def changes(self) -> list[StateChange]:
        world, context = self.world, self._parser.context.model_dump(mode="json")
        facts: list[StateChange]
        if self._facts_told:
            facts = [(("facts", *fact), world.get(*fact)) for fact in world.written]
        else:
            facts = [(("facts",), snapshot.capture(world))]
        world.written.clear()
        self._facts_told = True
        return [*facts, (("text",), self.text), (("parser",), context)]

    def meddle(self, change: Change) -> str:
        """Change the world from outside, and say what was done. The player isn't told."""
        done, self.text = change(self.world, self.updater), ""
        self._referee.judge()
        self._undoable.clear()
        return done

    def reset(self, seed: int = 0) -> Observation:
        """Begin again. A file world has no chance in it, so every seed gives the same game."""
        self.world = world = World(self.spec)
        self.updater = Updater(world, self.bus)
        self._referee = self._referee_with(None)
        self._parser = Parser(world, self._book)
        self._facts_told = False
        self._undoable: list[int] = []
        """The length of the journal before each command that can be taken back."""
        self._referee.judge()
        self.text = self._opening()
        return self.observe()

    def step(self, command: str, voice: Voice | None = None) -> Observation:
        """Play a line. For a chain, give all of its text with the state that it ends in."""
        *_, (_, last) = self.steps(command, person=True, voice=voice)
        return replace(last, text=self.text)

    def steps(
        self, line: str, *, person: bool, voice: Voice | None = None
    ) -> Iterator[tuple[str, Observation]]:
        """Play a person's chain until a command fails. Of anyone else's, play only the first."""
        referee = self._referee_with(voice) if voice else self._referee
        texts: list[str] = []
        self.refusals = []
        while line or not texts:
            reading = self._parser.read(line, person=person)
            played, understood = self._follow(reading, referee, person=person)
            in_a_chain = person and (texts or reading.rest)
            if person and _is_pastime(played, understood):
                played = replace(played, correction=None)
            text = played.text
            if reading.rest and not person:
                text = paragraphs(text, say(self.world, "one_command"))
            texts.append(text)
            self.reception = played.reception
            seen = self._answer(text, played.correction, understood)
            yield (understood if in_a_chain and understood else line), seen
            has_failed = played.correction or self.refusals
            goes_on = person and not has_failed and self.world.outcome == "playing"
            line = reading.rest if goes_on else ""
        self.text = "\n\n".join(texts)

    def observe(self) -> Observation:
        return self._observation(None, None)

    def try_aside(self, line: str) -> Aside | None:
        if self.world.outcome != "playing":
            return None
        copy = self._caught_up_double()
        _, seen = next(copy.steps(line, person=True))
        is_about_the_game = seen.command in ("undo", "restart")
        return None if is_about_the_game else Aside(seen.text, copy.reception)

    def verbs(self) -> list[str]:
        own = {rule.verb for rule in self._book.spelling if rule.noun or rule.verb in ALIKE}
        return sorted(own | (BUILT_IN & set(USUAL_VERBS)))

    def takes_literally(self, line: str) -> bool:
        words = [word for word in fold(line).split() if word not in DETERMINERS]
        if routes.direction(" ".join(words).removeprefix("go "), self.world):
            return True
        is_verb = any(words[0] in known for known in (ALIKE, SAME, self._book.verbs) if words)
        nouns = [word for word in stems(" ".join(words[1:])) if word not in PREPOSITIONS]
        return is_verb and len(nouns) <= PLAINEST and all(map(self._book.names.has_word, nouns))

    def fresh(self) -> "Adventure":
        return Adventure(self.spec, self.name)

    def copy(self) -> "Adventure":
        """A game in the same state, with no listeners and nothing to undo."""
        game = Adventure(self.spec, self.name, self._book)
        snapshot.restore(game.world, snapshot.capture(self.world))
        context = self._parser.context.model_copy(deep=True)
        game.text, game._parser = self.text, Parser(game.world, game._book, context)
        return game

    def close(self) -> None:
        """It holds nothing to release."""

    def _caught_up_double(self) -> "Adventure":
        """As `copy`, but it reuses one game, since a large world is slow to build."""
        double = self._double = self._double or Adventure(self.spec, self.name, self._book)
        double.world.match(self.world)
        double._undoable.clear()
        double._parser = Parser(
            double.world, self._book, self._parser.context.model_copy(deep=True)
        )
        return double

    def _opening(self) -> str:
        world, spec = self.world, self.spec
        return paragraphs(
            spec.title,
            world.wording(spec.intro),
            say(world, "goal", goal=self._goal),
            describe.room(world),
            describe.inventory(world) if spec.carrying else "",
        )

    def _referee_with(self, voice: Voice | None) -> Referee:
        """A referee for the present world, whose characters speak with this voice."""
        talk = partial(self._talk, voice)
        return Referee(self.world, self.updater, self._book, talk, self._scoreboard)

    def _talk(self, voice: Voice | None, name: str, message: str) -> str:
        return Talk(self.world, self.updater, name, message).run(voice)

    def _follow(
        self, reading: Reading, referee: Referee, *, person: bool
    ) -> tuple[TurnResult, str | None]:
        """Act on one stretch of a line. Gives what came of it, and how it was understood."""
        world = self.world
        # A world's own rule on "score" or "undo" comes before the game's.
        first = reading.commands[0] if reading.commands else ParsedCommand("")
        is_bare = not first.noun or first.verb == "help"
        verb = first.verb if is_bare and first not in self._book.rules else ""
        if verb in ("undo", "restart"):
            if not person:
                return TurnResult.refused(refusal(world, "only_people", verb=verb)), verb
            return self._undo() if verb == "undo" else self._restart(), verb
        if verb == "score":
            return TurnResult(self._scoreboard.tally(world, "score")), verb
        if world.outcome != "playing":
            return TurnResult.refused(refusal(world, "game_over", outcome=world.outcome)), None
        if verb == "help":
            more = say(world, "help_for_people") if person else ""
            return TurnResult(sentences(say(world, "help"), more)), verb
        if reading.refusal:
            refused = TurnResult.refused(reading.refusal)
            if reading.is_understood:
                refused = replace(refused, reception="answered")
            return refused, reading.understood
        return self._play(reading.commands, referee)

    def _play(
        self, commands: tuple[ParsedCommand, ...], referee: Referee
    ) -> tuple[TurnResult, str]:
        """Play the commands of a list, each as a turn of its own. The last is the one reported."""
        world, results = self.world, dict[ParsedCommand, TurnResult]()
        start, mark, lying = world.room, len(world.journal), set(world.lying())
        try:
            for command in commands:
                failed = any(
                    earlier.noun == command.noun and result.correction
                    for earlier, result in results.items()
                )
                if world.outcome == "playing" and world.room == start and not failed:
                    results[command] = referee.play(command)
        except BaseException:
            world.roll_back(mark)  # A voice or a listener failed in the middle of the move.
            raise
        if len(world.journal) > mark:
            self._undoable.append(mark)
        if world.room != start:
            self._parser.context.came_from = start
        else:
            self._parser.context.notice([name for name in world.lying() if name not in lying])
        self.refusals += [
            played.correction
            for command, played in results.items()
            if played.correction and not _is_pastime(played, str(command))
        ]
        corrections = [played.correction for played in results.values()]
        texts = (
            f"{command.noun}: {played.text}"
            if command.verb == "examine" and len(commands) > 1
            else played.text
            for command, played in results.items()
        )
        text = "\n".join(dict.fromkeys(texts))
        last = next(reversed(results))
        correction = corrections[0] if all(corrections) else None
        return TurnResult(text, correction, self._reception(results)), self._parser.spell(last)

    def _reception(self, results: dict[ParsedCommand, TurnResult]) -> Reception:
        """How a list of commands was taken: as answered if any of them was."""
        command, first = next(iter(results.items()))
        if command.verb == "talk" and not first.correction:
            listener = self.characters.get(command.second)
            if listener and not topics_in(command.noun, listener):
                return "small talk"
        receptions = [result.reception for result in results.values()]
        return "answered" if "answered" in receptions else first.reception

    def _undo(self) -> TurnResult:
        if not self._undoable:
            return TurnResult.refused(refusal(self.world, "nothing_to_undo"))
        self.updater.undo(self._undoable.pop())
        return TurnResult(paragraphs(say(self.world, "undone"), describe.room(self.world)))

    def _restart(self) -> TurnResult:
        """Begin again, as one more move that `undo` can take back."""
        self._undoable.append(len(self.world.journal))
        self.world.start_again()
        self._referee.judge()
        self._parser = Parser(self.world, self._book)
        return TurnResult(self._opening())

    def _answer(self, text: str, correction: Correction | None, command: str | None) -> Observation:
        self.text = text
        if correction:
            self.bus.emit("correction_issued", kind=correction.kind, message=correction.message)
        return self._observation(command, correction)

    def _observation(self, command: str | None, correction: Correction | None) -> Observation:
        world, spec, dark = self.world, self.spec, self.world.is_dark()
        things = [*world.lying(), *world.doors()]
        scenery = () if dark else tuple(spec.rooms[world.room].scenery)
        carried = world.exposed(PLAYER)
        return Observation(
            text=self.text,
            score=self._scoreboard.score(world),
            max_score=self._scoreboard.most,
            outcome=world.outcome,
            turn=world.turn,
            command=command,
            correction=correction,
            room=world.room,
            description=describe.description(world),
            dark=dark,
            exits=tuple(world.exits()),
            objects=(*things, *scenery),
            fixtures=(*(name for name in things if not spec.item(name).portable), *scenery),
            closed=tuple(filter(world.is_closed, (*things, *carried))),
            people=tuple(world.people()),
            inventory=tuple(carried),
            worn=tuple(name for name in carried if world.get("worn", name)),
            goal=self._goal,
            goal_items=spec.goal.has,
            goal_room=spec.goal.at,
            turns_left=None if spec.turn_limit is None else spec.turn_limit - world.turn,
        )


def _is_pastime(played: TurnResult, command: str | None) -> bool:
    """Whether a command such as "listen" got its ordinary reply, which refuses a person nothing."""
    is_ordinary = played.correction and played.correction.kind == "refused"
    return bool(is_ordinary) and played.reception == "stock" and ordinary.is_harmless(command or "")
