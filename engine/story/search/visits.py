"""Trying commands in one position."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.story.search.commands import FilledForm, StoryNoun
from engine.story.search.judging import EffectiveCommand, Judge, Trial
from engine.story.search.knowledge import Knowledge
from engine.story.search.nouns import NounsAtHand
from engine.story.search.positions import KEY, Move, Position
from engine.story.search.snapshots import Patch

DEEPEST_QUESTION = 3
MOST_NAMINGS = 8
"""Rounds of names to put to the story in one visit. Each description may bring more."""
_NOT_UNDERSTOOD = re.compile(
    r"\W*(?:[^\n]{0,40}(?:n't see any|n't know the word|only understood|need to refer|noun missing"
    r"|n't understand)|(?:which|what|whom?) [^\n]{0,50}do you (?:mean|want))",
    re.IGNORECASE,
)
_DARK = re.compile(r"pitch.(?:black|dark)|too dark to see|^\W*darkness\b", re.IGNORECASE)
_CHOICE = re.compile(r"^\W*(\d)\W", re.MULTILINE)


class Visit:
    """The commands that are tried in one position, and what comes of them.

    Attributes:
        results: Those that did something, one for each effect.
        unusual: Those whose reply wasn't the usual one for their form.
        failed_pairs: The commands with two things that did nothing.
        refused_takes: The attempts to take an object that did nothing.
    """

    def __init__(self, known: Knowledge, position: Position, *, idles: bool = True) -> None:
        """Without `idles`, it takes what happens whatever is done for each command's doing."""
        self._known, self._runner, self.position = known, known.runner, position
        self.judge = Judge(known, position)
        self._room = position.place.room
        self._has_idled = not idles
        self.results: list[EffectiveCommand] = []
        self.unusual: list[Trial] = []
        self.failed_pairs: list[Trial] = []
        self.refused_takes: list[Trial] = []
        self._waited: Position | None = None
        self._is_hindered = False
        self._effects: set[int] = set()
        self._states: dict[StoryNoun, int] = {}

    def idle(self) -> None:
        """Look and wait, to read the room's text and to see what happens whatever is done."""
        known, self._has_idled = self._known, True
        looked, waited = self._runner.try_each(self.position.snapshot, ["look", "wait"])
        if looked:
            self._is_hindered = bool(_DARK.search(looked.text[:80]))
            known.nouns.read(self._room, looked.text)
            known.titles.setdefault(self._room, looked.text.strip().partition("\n")[0][:60])
        if waited:
            trial = self.judge.trial(FilledForm(known.form("wait")), waited)
            events = known.events.in_reply(waited.text, self.position)
            result = self.take_in(trial, is_odd=bool(events))
            self._waited = result.position if result else None
            self._is_hindered |= bool(result and result.position.outcome == "lost")
        for reply in filter(None, (looked, waited)):
            self.judge.expect(reply)

    def look_around(self) -> NounsAtHand:
        """Find what can be named here."""
        known, position, memory = self._known, self.position, self.judge.memory.tobytes()
        inside = dict.fromkeys([*known.objects.contents(memory, self._room), *position.held])
        near = [number for number in inside if number != known.whereabouts.player]
        for _ in range(MOST_NAMINGS):
            if not (names := known.nouns.to_ask(position, memory, near)):
                break
            self._name(names, known.nouns.far_from(near, 2))
        scene = known.nouns.scene(position, memory, near)
        self._states = {} if self._is_hindered else scene.states
        return replace(scene, is_hindered=self._is_hindered)

    def attempt(self, commands: Iterable[FilledForm]) -> None:
        """Try each command from the position."""
        for trial in self._try(list(dict.fromkeys(commands))):
            if (target := trial.command.target) in self._states:
                self._known.experience.note_guess(
                    trial.command.form,
                    self._states[target],
                    trial.gist,
                    has_moved=self._has_moved_into_target(trial),
                )
            self.take_in(trial)

    def insist(self, command: FilledForm, move: Move) -> EffectiveCommand | None:
        """Play a line of a walkthrough, which has a result even if it seems to do nothing."""
        for trial in self._try([command]):
            if result := self.judge.result(trial, is_odd=True):
                moves = (move, *result.position.moves[1:])
                result = replace(result, position=replace(result.position, moves=moves))
                self._learn(trial, result)
                return result
        return None

    def _has_moved_into_target(self, trial: Trial) -> bool:
        target = trial.command.target
        if not (target and trial.changes.moved):
            return False
        after = trial.reply.patch.applied_to(self.judge.memory).tobytes()
        parents = {self._known.objects.parent(after, number) for number in trial.changes.moved}
        return bool(parents & (target.meant - {0}))

    def _name(self, names: list[StoryNoun], far: list[StoryNoun]) -> None:
        """Put names to the story. The reply about the `far` ones is the one that refuses a name."""
        known = self._known
        trials = self._try([FilledForm(known.naming, (noun,)) for noun in (*far, *names)])
        refusals = {trial.gist for trial in trials if trial.command.target in far}
        refusals = known.not_here | refusals if len(refusals) == 1 else known.not_here
        for trial in trials:
            if trial.command.target in names and _NOT_UNDERSTOOD.match(trial.reply.text):
                known.nouns.read_choices(self._room, trial.reply.text)
        understood = [
            (trial, known.referents.variables(trial.reply.patch.applied_to(self.judge.memory)))
            for trial in trials
            if trial.command.target in names and trial.gist not in refusals
            if not _NOT_UNDERSTOOD.match(trial.reply.text)
        ]
        for trial, variables in understood:
            known.referents.note(trial.command.numbers[0], variables)
        for trial, variables in understood:
            [noun] = trial.command.nouns
            meant = known.referents.meant(noun.number, variables)
            if known.nouns.accept(noun, meant, self._room, trial.reply.text.strip()[:200]):
                self.take_in(trial)

    def _try(self, commands: Sequence[FilledForm]) -> list[Trial]:
        texts = [command.text for command in commands]
        replies = self._runner.try_each(self.position.snapshot, texts)
        answered = [pair for pair in zip(commands, replies, strict=True) if pair[1]]
        if not self._has_idled and any(not command.form.is_way for command, _ in answered):
            self.idle()
        return [self.judge.trial(command, reply) for command, reply in answered if reply]

    def take_in(self, trial: Trial, *, is_odd: bool = False) -> EffectiveCommand | None:
        """Judge a trial, learn from it, and answer any question that it ends with.

        Returns its result, if that is kept.
        """
        known, reply = self._known, trial.reply
        is_asked = not known.takes_commands(self.judge.memory, reply)
        if is_asked and _NOT_UNDERSTOOD.match(reply.text):
            return None
        result = self.judge.result(trial, is_odd=is_odd or is_asked)
        is_over = result is not None and result.position.outcome != "playing"
        if is_asked and not is_over:
            self._answer(trial)
            return None
        if result and result.effect in self._effects:
            known.experience.forget(trial.command, self._room)
            return None
        if result and self._happens_anyway(result):
            result = None
        self._learn(trial, result)
        is_authored = not known.replies.is_stock(trial.gist)
        is_question = is_authored and not is_over and not trial.answers and _asks(reply.text)
        if is_question and trial.gist not in known.rhetorical:
            found = len(self.results)
            self._answer(trial)
            if not any(result.gained for result in self.results[found:]):
                known.rhetorical.add(trial.gist)
        return result

    def _happens_anyway(self, result: EffectiveCommand) -> bool:
        """Whether a wait takes the player to the same place, or brings the same points."""
        before, after, waited = self.position, result.position, self._waited
        if not waited or (waited.place, waited.score) == (before.place, before.score):
            return False
        return (waited.place, waited.score, waited.held) == (after.place, after.score, after.held)

    def _learn(self, trial: Trial, result: EffectiveCommand | None) -> None:
        known, command, before = self._known, trial.command, self.position
        if result:
            self.results.append(result)
            self._effects.add(result.effect)
        if result or not known.replies.is_stock(trial.gist):
            known.nouns.read(result.position.place.room if result else self._room, trial.reply.text)
        if not known.replies.is_usual(command.form, trial.gist):
            self.unusual.append(trial)
        if result and _helps(result, before):
            known.experience.note_help(command, before, result.position)
            return
        known.experience.note_reply(command, self._room, trial.gist)
        if not result and command.form.slots in ("XY", "YX") and not trial.earlier:
            self.failed_pairs.append(trial)
        wanted = command.numbers[0] if command.form.pattern == "take X" else 0
        if not result and wanted > 0 and wanted not in before.held:
            self.refused_takes.append(trial)

    def _answer(self, asked: Trial) -> None:
        """Try the answers to a question of the story's, each as a part of the command."""
        if sum(move.command != KEY for move in asked.answers) >= DEEPEST_QUESTION:
            return
        memory = asked.reply.patch.applied_to(self.judge.memory)
        snapshot = self._known.snapshot_of(memory, asked.reply)
        answers = _CHOICE.findall(asked.reply.text) or ["yes", "no"]
        pauses = [Move(KEY)] * asked.reply.keys
        for answer, reply in zip(answers, self._runner.try_each(snapshot, answers), strict=True):
            if reply:
                patch = Patch.between(self.judge.memory, reply.patch.applied_to(memory))
                trial = self.judge.trial(asked.command, reply._replace(patch=patch))
                typed = (*asked.answers, *pauses, Move(answer))
                self.take_in(replace(trial, earlier=asked.earlier, answers=typed))


def _helps(result: EffectiveCommand, before: Position) -> bool:
    """Whether a command leads somewhere, scores, or brings something about at no loss."""
    after = result.position
    if after.outcome != "playing" or after.score < before.score:
        return False
    if after.place != before.place or after.score > before.score:
        return True
    return bool(result.gained) and before.held <= after.held


def _asks(text: str) -> bool:
    """Whether a reply ends with a question, or offers numbered choices."""
    return text.rstrip(" \n>\"'").endswith("?") or len(_CHOICE.findall(text)) > 1
