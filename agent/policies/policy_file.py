"""A policy from the user's own file, named as FILE.py:Class."""

import ast
import importlib
import inspect
import random
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TypeGuard

from agent.models.asker import Asker
from agent.models.public import Model
from agent.policies.base import Policy, TurnPolicy
from agent.policies.turn import TurnContext
from engine.errors import BadInput
from engine.game import Decision
from engine.words import clip, listing

_NOT_THE_USERS = sys.stdlib_module_names | {"agent", "engine", "ui"}
_importing = threading.Lock()


class PolicyFault(BadInput):
    """The user's code failed. The error that it raised, if any, is the cause of this one."""


@dataclass(frozen=True)
class PolicyFile:
    path: Path
    class_name: str
    files: Mapping[str, bytes]
    """The file and the modules beside it that it imports, so that a worker needs no disk."""

    @property
    def name(self) -> str:
        return f"{self.path.name}:{self.class_name}"

    @property
    def takes_model(self) -> bool:
        return "model" in self._parameters()

    def require_model(self, *, chosen: bool) -> None:
        model = self._parameters().get("model")
        if model and model.default is model.empty and not chosen:
            raise BadInput(f"{self.name} takes a model. Choose one with --model.")

    def make(self, seed: int, asker: Asker | None) -> TurnPolicy:
        """A fresh instance, given those of `seed` and `model` that its constructor names."""
        self.require_model(chosen=asker is not None)
        offered = {"seed": seed} | ({"model": Model(asker)} if asker else {})
        random.seed(seed)
        with self.running():
            policy = self._kind()(**{k: v for k, v in offered.items() if k in self._parameters()})
        return _Credited(self, policy, asker)

    @contextmanager
    def running(self) -> Iterator[None]:
        """For the user's code. What it prints must not mix with `--json`."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            raised = traceback.format_exception_only(error)[-1].strip()
            raise PolicyFault(f"{self.name} raised {clip(raised, 200)}{self._at(error)}") from error

    def _at(self, error: BaseException) -> str:
        own = {Path(name).name for name in self.files}
        places = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        found = [
            f" ({Path(file).name}, line {line})" for file, line in places if Path(file).name in own
        ]
        return found[-1] if found else ""

    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self._kind()).parameters

    def _kind(self) -> type[Policy]:
        with _importing, self.running():
            module = _load(self.path, tuple(self.files.items()))
        policies = {name: kind for name, kind in vars(module).items() if _is_policy(kind)}
        if self.class_name not in policies:
            wanted = f'class "{clip(self.class_name, 40)}"' if self.class_name else "class named"
            found = listing([f"{self.path.name}:{name}" for name in policies], "or")
            raise BadInput(
                f"{self.path.name}: there is no {wanted} with decide(observation, memory)."
                + (f" Choose {found}." if found else "")
            )
        return policies[self.class_name]


class _Credited(TurnPolicy):
    """Runs a file's policy. A step counts as the model's only if the model answered in it."""

    def __init__(self, file: PolicyFile, policy: Policy, asker: Asker | None) -> None:
        self._file, self._policy, self._asker = file, policy, asker

    def choose(self, turn: TurnContext) -> Decision:
        with self._file.running():
            decision: object = self._policy.decide(turn.observation, turn.memory)
        if self._asker:  # The policy was given its model when it was made, and asks it directly.
            turn.calls.extend(self._asker.collect())
        if not (isinstance(decision, Decision) and isinstance(decision.command, str)):
            raise PolicyFault(
                f"{self._file.name} returned {clip(repr(decision), 80)}. "
                'decide returns a Decision, such as Decision("go north", "It is untried.").'
            )
        by, answered = decision.decided_by, any(call.reply for call in turn.calls)
        believed = by in ("fallback", "random") or (by == "model" and answered)
        return replace(
            decision, reason=str(decision.reason), decided_by=by if believed else "policy"
        )


def _is_policy(kind: object) -> TypeGuard[type[Policy]]:
    return inspect.isclass(kind) and callable(getattr(kind, "decide", None)) and kind is not Policy


def names_a_file(agent: str) -> bool:
    return agent.casefold().endswith(".py") or ".py:" in agent.casefold()


def read_policy(agent: str) -> PolicyFile:
    """The file is imported now, so that a fault in it shows before anything is played."""
    file, _, class_name = (
        (agent, "", "") if agent.casefold().endswith(".py") else agent.rpartition(":")
    )
    path = Path(file).expanduser().resolve()
    try:
        policy = PolicyFile(path, class_name.strip(), _sources(path))
    except OSError as error:
        raise BadInput(f"Can't read {file}: {error.strerror}.") from None
    needed = [
        name
        for name, given in policy._parameters().items()
        if given.default is given.empty
        and given.kind not in (given.VAR_POSITIONAL, given.VAR_KEYWORD)
    ]
    if unknown := [name for name in needed if name not in ("seed", "model")]:
        raise BadInput(
            f"{policy.name} can be given only seed and model. Give {listing(unknown)} a default."
        )
    return policy


def _sources(path: Path) -> dict[str, bytes]:
    folder, waiting, files = path.parent, [path], dict[str, bytes]()
    while waiting:
        file = waiting.pop()
        if (name := file.relative_to(folder).as_posix()) not in files:
            files[name] = file.read_bytes()
            for module in sorted(imports_of(files[name]) - _NOT_THE_USERS):
                waiting += sorted([*folder.glob(f"{module}.py"), *folder.glob(f"{module}/**/*.py")])
    return files


def imports_of(source: bytes) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return set()  # Importing it reports the fault.
    names = []
    for node in nodes:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}


@cache
def _load(path: Path, files: tuple[tuple[str, bytes], ...]) -> ModuleType:
    """Import the file, once in each process: in place, beside its data, or else from a copy."""
    folder, copy = path.parent, None
    on_disk = [(folder / name, data) for name, data in files]
    if not all(file.is_file() and file.read_bytes() == data for file, data in on_disk):
        copy = tempfile.TemporaryDirectory(prefix="lamplight-policy-")
        folder = Path(copy.name)
        for name, data in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    # Another policy, or an earlier version of this one, may have had modules of the same names.
    beside = {Path(name).parts[0].removesuffix(".py") for name, _ in files if name != path.name}
    for name in [loaded for loaded in sys.modules if loaded.partition(".")[0] in beside]:
        del sys.modules[name]
    importlib.invalidate_caches()
    module = ModuleType(f"lamplight_policy_{abs(hash(files))}")
    sys.modules[module.__name__] = module
    vars(module).update(__file__=str(folder / path.name), _copy=copy)
    sys.path.insert(0, str(folder))
    try:
        exec(compile(dict(files)[path.name], folder / path.name, "exec"), vars(module))
    finally:
        # Last, it still serves late imports, and an agent.py in it can't hide ours from a worker.
        sys.path.remove(str(folder))
        sys.path.append(str(folder))
    return module
