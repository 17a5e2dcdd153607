"""All that one search has learnt of its story."""

from collections import Counter, defaultdict

import numpy as np

from engine.game import Outcome
from engine.story import endings
from engine.story.scores import read_score
from engine.story.search.changes import ChangeReader
from engine.story.search.commands import FilledForm
from engine.story.search.events import Events
from engine.story.search.experience import Experience
from engine.story.search.forms import Form, forms_of
from engine.story.search.nouns import NounFinder
from engine.story.search.proposals import Proposer
from engine.story.search.referents import Referents
from engine.story.search.replies import Replies
from engine.story.search.runner import Runner
from engine.story.search.scoring import Scorekeeper
from engine.story.search.snapshots import Memory, Patch, Snapshot, StoryReply
from engine.story.search.tables.objects import ObjectTable
from engine.story.search.tables.vocabulary import Vocabulary
from engine.story.search.tries import Tries
from engine.story.search.whereabouts import PlayerFinder


class Knowledge:
    """The story's tables, and the parts that learn from its replies.

    Attributes:
        first: The memory at the start, which snapshots are told against.
        directions: The words for walking that the story knows.
        naming: The form with which a name is put to the story.
        not_here: The gists of what the story says of a noun that isn't at hand.
        gists_of_deeds: The replies of each command that has changed only variables.
        rhetorical: The gists of questions that an answer did nothing for.
        full_hands: The gists of a refused `take` that dropping something has mended.
        not_for_room: For each gist of a refused `take`, how often making room has been in vain.
        titles: The first line of a look in each room.
    """

    def __init__(self, code: bytes, runner: Runner, tries: Tries) -> None:
        memory = runner.opening.memory
        self.runner = runner
        self.first: Memory = np.frombuffer(memory, np.uint8)
        vocabulary = Vocabulary(code)
        forms = forms_of(code, vocabulary)
        # A story may fill in its objects' names as it starts.
        self.objects = ObjectTable(memory + code[len(memory) :], vocabulary)
        self.whereabouts = PlayerFinder(self.objects, memory)
        self.changes = ChangeReader(self.objects, len(memory))
        self.scorekeeper = Scorekeeper(runner)
        self.referents = Referents(memory)
        self.replies = Replies()
        self.events = Events()
        self.nouns = NounFinder(vocabulary, self.objects)
        self.experience = Experience(self.replies)
        self.proposer = Proposer(forms, self.objects, self.nouns, self.experience, tries)
        self._forms = {form.pattern: form for form in forms}
        self.directions = [form.pattern for form in forms if form.is_way]
        self.naming = self.form("examine X" if vocabulary.find("examine") else "take X")
        self.not_here: set[int] = set()
        self.gists_of_deeds: dict[FilledForm, set[int]] = defaultdict(set)
        self.rhetorical: set[int] = set()
        self.full_hands: set[int] = set()
        self.not_for_room = Counter[int]()
        self.titles: dict[int, str] = {}
        self._ordinary_prompts: dict[tuple[int, int], bool] = {}

    def form(self, pattern: str) -> Form:
        """The story's form of this pattern, or else one that is made for the purpose."""
        if pattern not in self._forms:
            self._forms[pattern] = Form(len(self._forms), pattern, cost=4)
        return self._forms[pattern]

    def memory_at(self, snapshot: Snapshot) -> Memory:
        return snapshot.patch.applied_to(self.first)

    def snapshot_of(self, memory: Memory, reply: StoryReply) -> Snapshot:
        """The snapshot after a reply. `memory` is as the reply left it."""
        return Snapshot(Patch.between(self.first, memory), reply.registers)

    def takes_commands(self, before: Memory, reply: StoryReply) -> bool:
        """Whether the story waits for a command after a reply, and not for an answer."""
        if reply.stopped:
            return False
        if reply.prompt not in self._ordinary_prompts:
            snapshot = self.snapshot_of(reply.patch.applied_to(before), reply)
            one, other = self.runner.try_each(snapshot, ["look", "inventory"])
            self._ordinary_prompts[reply.prompt] = bool(
                one and other and one.text != other.text and one.prompt == reply.prompt
            )
        return self._ordinary_prompts[reply.prompt]

    def standing(self, before: Memory, reply: StoryReply, score: int) -> tuple[int, Outcome]:
        """The score and the outcome after a reply. `score` is the one before it."""
        is_ordinary = self.takes_commands(before, reply)
        is_over = reply.stopped or (not is_ordinary and endings.is_over(reply.text, lambda: True))
        stated = reply.score
        if stated is None and is_over:
            stated = read_score(reply.text)[0]
        elif stated is None and is_ordinary:
            after = reply.patch.applied_to(before)
            stated = self.scorekeeper.after(self.snapshot_of(after, reply), before, after)
        score = score if stated is None else stated
        if not is_over:
            return score, "playing"
        return score, endings.verdict(reply.text, full_score=score == self.scorekeeper.most)
