"""The process that runs batches of commands for the search. It may crash or hang at any of them.

It runs in a scratch folder, and answers each pickled Batch with a list of replies.
"""

import ctypes
import mmap
import os
import pickle
import signal
from pathlib import Path

import numpy as np

from engine.story import worker
from engine.story.search.snapshots import (
    Batch,
    Memory,
    Opening,
    Patch,
    Registers,
    Snapshot,
    StoryReply,
)

DEADLINE = 1.5
"""Seconds of the processor's time for one command."""
START_DEADLINE = 15.0
MOST_KEYS = 24
"""A story that still waits for a key after so many is showing a menu."""
STACK_WORDS = 1024


class Rewindable(worker.Machine):
    """A story whose state can be taken and put back with little more than a copy of its memory."""

    def begin(self, commands: list[str]) -> Opening | None:
        """Play the commands that lead to where the search starts. None if it takes no more."""
        signal.setitimer(signal.ITIMER_PROF, START_DEADLINE)
        report = self.start()
        lib = self._lib
        self._memory = _view(ctypes.c_void_p.in_dll(lib, "zmp").value or 0, lib.getRAMSize())
        self._stack = _view(ctypes.addressof(ctypes.c_char.in_dll(lib, "stack")), 2 * STACK_WORDS)
        room, shown = int.from_bytes(self._header[12:14]), set()
        for command in commands:
            shown.add(int.from_bytes(self._memory[room : room + 2].tobytes()))
            signal.setitimer(signal.ITIMER_PROF, START_DEADLINE)
            report = self.step(command)
        self._undo_slots[worker.UNDO_SLOTS] = 0  # Keeping them takes time at every turn.
        with worker.no_files():
            reply = self._reply(report["text"], self._memory)
        signal.setitimer(signal.ITIMER_PROF, 0)
        self._first = self._memory.copy()
        most = report.get("max_score")
        return reply and Opening(self._first.tobytes(), reply, frozenset(shown), most)

    def run(self, batch: Batch, progress: mmap.mmap) -> list[StoryReply | None]:
        """Play a batch. It ends early where the story halts, and a chain where it goes no further.

        Args:
            progress: Gets the index of each command in turn, where it outlasts a crash.
        """
        before = batch.snapshot.patch.applied_to(self._first)
        replies: list[StoryReply | None] = []
        for index, command in enumerate(batch.commands):
            progress[:] = index.to_bytes(4)
            signal.setitimer(signal.ITIMER_PROF, DEADLINE)
            if batch.chained and index:
                before = self._memory.copy()
            else:
                self._restore(before, batch.snapshot)
            replies.append(reply := self._reply(self._send(command)[0], before))
            if self.has_halted or (batch.chained and (reply is None or reply.stopped)):
                break
        signal.setitimer(signal.ITIMER_PROF, 0)
        return replies

    @property
    def has_halted(self) -> bool:
        """Whether the story broke off in the middle of a turn, which a snapshot can't mend."""
        return bool(self._halted.value) and not self._quit

    def _restore(self, memory: Memory, snapshot: Snapshot) -> None:
        lib, registers = self._lib, snapshot.registers
        self._memory[:] = memory
        self._stack[2 * registers.stack_pointer :] = np.frombuffer(registers.stack, np.uint8)
        lib.setPC(registers.counter)
        lib.setSP(registers.stack_pointer)
        lib.setFP(registers.frame_pointer)
        lib.setFrameCount(registers.frames)
        lib.set_opcode(registers.opcode)
        lib.setRng(*registers.random)
        self._halted.value, self._quit = 0, False

    def _reply(self, text: str, before: Memory) -> StoryReply | None:
        """Press on through any pauses, and report. None if the story halts or stays in a menu."""
        keys = 0
        while self._awaits_key():
            if keys == MOST_KEYS:
                return None
            text += "\n" + self._send(" ")[0]
            keys += 1
        if self.has_halted:
            return None
        lib = self._lib
        pointer = lib.getSP()
        registers = Registers(
            lib.getPC(),
            pointer,
            lib.getFP(),
            lib.getFrameCount(),
            lib.get_opcode(),
            (lib.getRngA(), lib.getRngInterval(), lib.getRngCounter()),
            self._stack[2 * pointer :].tobytes(),
        )
        score = self.score() if self.known else None
        return StoryReply(
            text, Patch.between(before, self._memory), registers, score, keys, self._quit
        )


def _view(address: int, size: int) -> Memory:
    return np.frombuffer(memoryview((ctypes.c_ubyte * size).from_address(address)), np.uint8)


def main() -> None:
    """Load the story that the first message names, then run batches until the pipe closes."""
    reading, writing = worker.take_over_process()
    requests, replies = os.fdopen(reading, "rb"), os.fdopen(writing, "wb")

    def send(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    story, progress_file, seed, commands = pickle.load(requests)
    with Path(progress_file).open("r+b") as file:
        progress = mmap.mmap(file.fileno(), 0)
    machine = Rewindable(story, seed)
    send(machine.begin(commands))
    while requests.peek(1):
        with worker.no_files():
            send(machine.run(pickle.load(requests), progress))
        if machine.has_halted:
            machine = Rewindable(story, seed)
            machine.begin(commands)
