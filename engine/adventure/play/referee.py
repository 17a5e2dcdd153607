"""Plays one turn of a world. The live game and the solver both play through this code."""

from collections.abc import Callable

from engine.adventure.language.command import ALL, ParsedCommand
from engine.adventure.language.lexicon import ALONE
from engine.adventure.loading.rules import Effect
from engine.adventure.play import describe
from engine.adventure.play.goal import Scoreboard
from engine.adventure.play.messages import paragraphs, say
from engine.adventure.play.results import Result, TurnResult
from engine.adventure.play.rules import ANY, ENTERING, TURN, NumberedRule, Rulebook, applies
from engine.adventure.play.state import ENDING, PLAYER, State
from engine.adventure.play.updater import Updater
from engine.adventure.play.verbs import LOOKS, Verbs, missing
from engine.adventure.play.ways import Ways
from engine.game import Correction, Reception

TRY_WAY = "try the way"
"""The verb for opening an exit that has no door. Its noun is the direction."""
MOST_ARRIVALS = 10
"""In one turn. Rules on entering could send the player round for ever."""


class Referee:
    """Plays commands: it applies the world's rules or the built-in verbs, and ends the game."""

    def __init__(
        self,
        state: State,
        updater: Updater,
        book: Rulebook,
        talk: Callable[[str, str], str],
        scoreboard: Scoreboard | None = None,
    ) -> None:
        """`talk` is given a character and a message.

        With no `scoreboard` it narrates nothing, which is what a search wants.
        """
        self._state, self._updater, self._book = state, updater, book
        self._talk, self._scoreboard, self._narrates = talk, scoreboard, scoreboard is not None
        self._verbs, self._ways = Verbs(state, updater, book), Ways(state, updater, book)
        spec = state.spec
        self._endings = [
            (name, ending.when) for name, ending in spec.endings.items() if ending.when
        ]
        self._unmet = 0
        self._arrivals = 0
        self._shown_dark = False

    def play(self, command: ParsedCommand) -> TurnResult:
        """Play one turn: the command, the rules that it sets off, and the passing of time."""
        state = self._state
        if refusal := self._unusable(command):
            return TurnResult.refused(refusal)
        self._arrivals, self._shown_dark = 0, self._narrates and state.is_dark()
        points = self._scoreboard.score(state) if self._scoreboard else 0
        before, stopped = self._interrupt(command)
        is_authors = stopped or (self._narrates and self._has_authors_answer(command))
        result = "" if stopped else self._perform(command)
        correction = result if isinstance(result, Correction) else None
        if stopped and ENDING not in state.facts:
            correction = Correction(kind="refused", message=" ".join(before), subject=command.noun)
        self.judge()
        self._updater.pass_turn()
        after = self._fire(self._book.at(TURN, state.room))
        self.judge()
        if not self._scoreboard:
            return TurnResult("", correction)
        reply = result.message if isinstance(result, Correction) else result
        if ENDING not in state.facts:
            if not reply and not stopped:
                reply = say(state, "done")
            if state.is_dark() != self._shown_dark:
                after.append(describe.room(state))
        text = paragraphs(*before, reply, *after, *self._closing(self._scoreboard, points))
        reception = "answered" if is_authors else self._reception(command, result)
        return TurnResult(text, correction, reception)

    def judge(self) -> None:
        """End the game if its state calls for that."""
        state, tests = self._state, self._state.spec.goal.tests
        for name, when in self._endings:
            if state.holds(when):
                self._updater.end(name)
        # Starting from the part that failed last time keeps a long goal cheap.
        for _ in tests:
            if not state.passes(tests[self._unmet]):
                return
            self._unmet = (self._unmet + 1) % len(tests)
        if tests:
            self._updater.end("won")

    def _has_authors_answer(self, command: ParsedCommand) -> bool:
        """Whether a rule, or the `else` of an exit, will answer the command."""
        state = self._state
        way = state.exits().get(command.noun) if command.verb in ("go", TRY_WAY) else None
        if way and way.otherwise and not state.holds(way.when):
            return True
        return self._book.answer(command, state) is not None

    def _reception(self, command: ParsedCommand, result: Result) -> Reception:
        """How a command was taken that the game itself answered."""
        state, noun = self._state, command.noun
        if isinstance(result, Correction) and result.kind in ("locked", "blocked", "hands_full"):
            return "answered"
        if isinstance(result, Correction):
            return TurnResult.refused(result).reception
        shows_nothing = command.verb in (*LOOKS, "read") and not (
            state.at_hand(noun) and describe.details(state, noun)
        )
        return "stock" if shows_nothing and command not in self._book.afterwards else "answered"

    def _closing(self, scoreboard: Scoreboard, points_before: int) -> list[str]:
        """The lines that close a turn: the clock's and the points, or the ending's.

        The turn limit is applied here and not in `judge`, since a search counts its own steps.
        """
        state, spec = self._state, self._state.spec
        if spec.turn_limit is not None and state.turn >= spec.turn_limit:
            self._updater.end("lost")
        if not (name := state.get(*ENDING)):
            clock = state.wording(spec.clock.get(state.turn, ""))
            return [clock, scoreboard.change(state, points_before)]
        text = state.wording(spec.endings[name].text) if name in spec.endings else ""
        if not text and name == "lost":
            text = say(state, "out_of_time")
        return [text, say(state, state.outcome), scoreboard.tally(state, "final_score")]

    def _unusable(self, command: ParsedCommand) -> Correction | None:
        """Why a command can't even be tried. Such a one costs no turn, and sets nothing off."""
        verb, state = command.verb, self._state
        if verb == "go" and not command.noun and isinstance(asked := self._ways.go(""), Correction):
            return asked
        if verb in ("go", "talk", TRY_WAY) or verb in ALONE:
            return None
        if self._is_all(command):
            return None if everything(state, verb) else missing(state, verb, ALL)
        if verb == "drop" and command.noun and not state.has(command.noun):
            refusal: Correction | None = missing(state, verb, command.noun)
        else:
            refusal = self._verbs.unusable(command)
        return refusal if refusal and self._book.answer(command, state) is None else None

    def _is_all(self, command: ParsedCommand) -> bool:
        plain = command.verb in ("take", "drop") and not command.second
        return command.noun == ALL and plain and ALL not in self._state.spec.things

    def _interrupt(self, command: ParsedCommand) -> tuple[list[str], bool]:
        """Apply the rules `on: any`. Returns what they say, and whether they stop the command."""
        state = self._state
        said: list[str] = []
        for entry in self._book.at(ANY, state.room):
            if applies(entry, state) and not self._book.lets_pass(entry, command):
                said += filter(None, [self._apply(entry)])
                if entry.rule.then.stop or ENDING in state.facts:
                    if entry.rule.then.stop and not said:
                        said = [say(state, "stopped")]
                    return said, True
        return said, False

    def _perform(self, command: ParsedCommand) -> Result:
        """Carry out a command by its rule, or else in the usual way; then the rules after it."""
        state = self._state
        if self._is_all(command):
            return self._each(command.verb)
        answer = self._book.answer(command, state)
        if isinstance(answer, NumberedRule):
            result: Result = self._apply(answer)
        elif answer is not None:
            return Correction(kind="refused", message=state.wording(answer), subject=command.noun)
        else:
            result = self._usual(command)
            if command.verb == "go" and isinstance(result, str):
                result = paragraphs(result, self._arrive())
        if isinstance(result, Correction):
            return result
        return paragraphs(result, *self._fire(self._book.following(command, state)))

    def _usual(self, command: ParsedCommand) -> Result:
        """Do what the game itself does for a command that no rule answers."""
        state, verb = self._state, command.verb
        if verb == "go":
            return self._ways.go(command.noun)
        if verb == TRY_WAY:
            return self._ways.try_way(command.noun)
        if verb == "talk":
            if command.second and state.at_hand(command.second):
                return self._talk(command.second, command.noun)
            return Correction(kind="refused", message=say(state, "no_reply"))
        if verb == "look":
            return self._look()
        if verb == "inventory":
            return describe.inventory(state)
        if verb == "wait":
            return say(state, "wait")
        # A rule on any command may have taken its things away since it was found usable.
        moved = self._book.moments and self._verbs.unusable(command)
        return moved or self._verbs.run(command)

    def _each(self, verb: str) -> Result:
        """Carry out "take all" or "drop all", a thing at a time."""
        state = self._state
        results: list[Result] = []
        start = state.room
        for name in everything(state, verb):
            # A rule on one thing may move the next, or the player.
            waits = state.at_hand(name) and state.has(name) != (verb == "take")
            if waits and state.room == start and ENDING not in state.facts:
                results.append(self._perform(ParsedCommand(verb, name)))
                self.judge()
        if not any(isinstance(result, str) for result in results):
            return results[0] if results else missing(state, verb, ALL)
        texts = [result if isinstance(result, str) else result.message for result in results]
        return "\n".join(filter(None, dict.fromkeys(texts)))

    def _fire(self, entries: list[NumberedRule]) -> list[str]:
        """Apply each of these rules that holds, while the game goes on. Returns their texts."""
        said = []
        for entry in entries:
            if ENDING not in self._state.facts and applies(entry, self._state):
                said.append(self._apply(entry))
        return said

    def _apply(self, entry: NumberedRule) -> str:
        """Apply one rule and return its text."""
        effect = entry.rule.then
        if entry.rule.once or effect.score:
            self._updater.note(entry.number, effect.score)
        if not self._narrates:
            self._updater.apply(effect)
            return self._arrive() if effect.go else ""
        return self._narrate(effect)

    def _narrate(self, effect: Effect) -> str:
        state = self._state
        seen, dark = {*describe.listed(state), *state.people()}, state.is_dark()
        spilled = self._updater.apply(effect)
        lines = [state.wording(effect.say), *describe.handed_over(state, effect.give, spilled)]
        if effect.go:
            return paragraphs("\n".join(filter(None, lines)), self._arrive())
        if not dark:
            found = [name for name in describe.listed(state) if name not in seen]
            if found:
                lines.append(say(state, "things_here", list=", ".join(found)))
            lines += [
                say(state, "person_here", name) for name in state.people() if name not in seen
            ]
        return "\n".join(filter(None, lines))

    def _arrive(self) -> str:
        """Describe the room just entered, and apply the rules on entering it."""
        if not self._narrates and not self._book.moments:
            return ""
        self._arrivals += 1
        rules = self._book.at(ENTERING, self._state.room) if self._arrivals <= MOST_ARRIVALS else []
        return paragraphs(self._look(), *self._fire(rules))

    def _look(self) -> str:
        if not self._narrates:
            return ""
        self._shown_dark = self._state.is_dark()
        return describe.room(self._state)


def everything(state: State, verb: str) -> list[str]:
    """The things that "all" means, in the file's order, which doesn't depend on past moves."""
    spec = state.spec
    if verb == "take":
        own = set(spec.rooms[state.room].items)
        names = [name for name in state.lying() if spec.item(name).portable]
        return sorted(names, key=lambda name: (name not in own, spec.order[name]))
    held = [name for name in state.contents(PLAYER) if not state.get("worn", name)]
    return sorted(held, key=spec.order.__getitem__)
