"""Rules that never get their turn, judged from the conditions alone."""

from collections.abc import Collection

from engine.adventure.language.command import ParsedCommand
from engine.adventure.loading.conditions import Condition, Test
from engine.adventure.play.rules import NumberedRule, Rulebook


def contradicts_itself(when: Condition) -> bool:
    return any(_follows(_opposite(test), when.tests) for test in when.tests)


def holds_whenever(wider: Condition, narrower: Condition) -> bool:
    return all(_follows(test, narrower.tests) for test in wider.tests)


def hiders(book: Rulebook, command: ParsedCommand, entry: NumberedRule) -> list[int]:
    """The earlier rules of which one takes the command whenever `entry` would. Often none."""
    rule = entry.rule
    # A guard does its work while its `when` fails, so nothing may be assumed from that.
    given = rule.when.tests if rule.acts else ()
    known = set(given)
    passed: list[int] = []
    for number, earlier in book.local(command, rule.when.at or ""):
        if number >= entry.number:
            break
        if earlier.once:
            continue
        if all(_follows(test, given) for test in earlier.when.tests):
            return [number]
        in_doubt = [test for test in earlier.when.tests if not _follows(test, known)]
        if not in_doubt:
            return [*passed, number]
        # The command gets past this rule only when its one open test fails.
        if len(in_doubt) == 1 and not _follows(_opposite(in_doubt[0]), known):
            known.add(_opposite(in_doubt[0]))
            passed.append(number)
    return []


def _opposite(test: Test) -> Test:
    return test._replace(wanted=not test.wanted)


def _follows(test: Test, known: Collection[Test]) -> bool:
    """Whether `test` is sure to pass when all of `known` do."""
    return any(_implies(given, test) for given in known)


def _implies(given: Test, test: Test) -> bool:
    if given.kind == test.kind == "at" and given.wanted and not test.wanted:
        return given.name != test.name
    if given.kind == "counter" and given._replace(least=test.least) == test:
        return given.least >= test.least if given.wanted else given.least <= test.least
    return given == test
