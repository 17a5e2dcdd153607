"""Rules that shut one another out, found without searching.

`Reach` reads a world in which nothing is lost, so it can't see these. A search could, but only by
trying every state, and a world of any size has too many.
"""

from collections import defaultdict
from collections.abc import Iterable

from engine.adventure.language.command import ParsedCommand
from engine.adventure.play.rules import Rulebook

_Need = tuple[str, str]
"""What a rule can't apply without: a "thing" in play, an "unset" flag, or a game that goes on."""
_PLAYING: _Need = ("playing", "")


class Conflicts:
    """Says which of a world's rules can never apply, and which can't both apply in one game."""

    def __init__(self, book: Rulebook) -> None:
        self._book, spec = book, book.spec
        self._rules, effects = spec.rules, spec.effects()
        self._brought_back = {name for effect in effects for name in (*effect.give, *effect.move)}
        self._cleared = {flag for effect in effects for flag in effect.clear}
        self._granted = {
            flag
            for character in spec.characters.values()
            for gift in character.gifts()
            for flag in gift.set
        }
        self._setters: dict[str, list[int]] = defaultdict(list)
        for number, rule in enumerate(spec.rules):
            for flag in rule.then.set:
                self._setters[flag].append(number)
        self._commands: dict[int, list[ParsedCommand]] = defaultdict(list)
        """The commands of each rule that nothing else sets off."""
        moments = {entry.number for entries in book.moments.values() for entry in entries}
        for command, rooms in book.rules.items():
            for entries in rooms.values():
                for number, rule in entries:
                    if number not in moments and not rule.after:
                        self._commands[number].append(command)

    def why_never(self, number: int) -> str | None:
        """Why other rules keep this one from ever applying; None if that doesn't show."""
        commands = self._commands.get(number, ())
        hiders = [self._hider(number, command) for command in commands]
        if hiders and hiders[0] is not None and None not in hiders:
            return f"Rule {hiders[0] + 1} always answers that command first."
        needs = self._needs(number)
        for flag in self._rules[number].when.done:
            setters = self._setters.get(flag, ())
            spoilt = [(needs - {_PLAYING}) & self._spoils(setter) for setter in setters]
            if spoilt and all(spoilt) and flag not in self._granted:
                kind, name = min(spoilt[0])
                harm = f"uses up {name}" if kind == "thing" else f'also sets "{name}"'
                return f'It needs the deed "{flag}", and the rule that does that {harm}.'
        return None

    def rivals(self, numbers: Iterable[int]) -> list[list[int]]:
        """Divide these rules into groups, of each of which at most one applies in a game."""
        groups: list[list[int]] = []
        spoiling: dict[_Need, list[list[int]]] = defaultdict(list)
        for number in numbers:
            likely = (group for need in sorted(self._needs(number)) for group in spoiling[need])
            for group in likely:
                if all(self._exclude_each_other(number, other) for other in group):
                    group.append(number)
                    break
            else:
                groups.append([number])
                for need in self._spoils(number):
                    spoiling[need].append(groups[-1])
        return groups

    def _exclude_each_other(self, one: int, other: int) -> bool:
        return bool(
            self._spoils(one) & self._needs(other) and self._spoils(other) & self._needs(one)
        )

    def _hider(self, number: int, command: ParsedCommand) -> int | None:
        """An earlier rule on the command that holds whenever this one does."""
        when = self._rules[number].when
        for earlier, rule in self._book.local(command, when.at or ""):
            if earlier < number and not rule.once and set(rule.when.tests) <= set(when.tests):
                return earlier
        return None

    def _needs(self, number: int) -> set[_Need]:
        when = self._rules[number].when
        things = set(when.has)
        if named := [set(self._book.named(command)) for command in self._commands.get(number, ())]:
            things |= set.intersection(*named)
        unset = {("unset", flag) for flag in when.not_done}
        return {_PLAYING, *unset, *(("thing", name) for name in things)}

    def _spoils(self, number: int) -> set[_Need]:
        """The needs that can never be met again once a rule has applied."""
        effect = self._rules[number].then
        spoilt = {("thing", name) for name in effect.consume if name not in self._brought_back}
        spoilt |= {("unset", flag) for flag in effect.set if flag not in self._cleared}
        return spoilt | {_PLAYING} if effect.ending else spoilt
