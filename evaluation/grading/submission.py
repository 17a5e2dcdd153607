"""Reading what students hand in: folders and zip files, one at a time or a whole class."""

import ast
import os
import re
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from agent.policies.policy_file import imports_of
from engine.errors import BadInput
from engine.words import clip, listing

TIME_LIMIT = 600.0
MAX_BYTES = 50_000_000
MAX_UNPACKED = 500_000_000
MAX_DEPTH = 5
"""How far down in a student's folder, or in zip files inside it, agent.py is looked for."""
_LEFT_OUT = (
    "__pycache__ __MACOSX venv site-packages node_modules results z-machine-games-master".split()
)
_ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_SUPPLIED = "games"
_STARTERS = {"submission_template": 1, "example_submission": 2}
"""The agents that come with the course's repository. A student's own goes before them."""
_BESIDE_THE_WORK = re.compile(
    r"docs?|documentation|tests?|data(sets?)?|examples?|assets|images|img|figures|logs?|notes"
    r"|notebooks?|reports?|scripts|utils|tools|prompts|configs?|outputs?|runs|models|evaluations?"
    r"|old|backups?|archive|build|dist",
    re.IGNORECASE,
)
_THE_WORK = re.compile(
    r"src|source|code|lib|app|agents?|submission|solution|project|final|v\d+", re.IGNORECASE
)
"""Usual names of a repository's code folders. Such a folder isn't taken for a student."""
_OF_A_REPOSITORY = (".git", "pyproject.toml", "setup.py", "requirements.txt")
_UTF_8_NAME = 0x800


@dataclass(frozen=True)
class Terms:
    """What the teacher grants every submission."""

    own_server: bool = True
    """It plays through its own mcp_server.py, if it has one."""
    walkthrough: bool = False
    sandbox: bool = True


@dataclass(frozen=True)
class Submission:
    name: str
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """Its files, by their paths from the parent of `folder`, since it may import from there."""
    folder: str = ""
    """The name of the folder that has agent.py."""
    terms: Terms = Terms()
    fault: str = ""
    """Why it can't be run."""

    @property
    def own_server(self) -> bool:
        return self.terms.own_server and f"{self.folder}/mcp_server.py" in self.files

    @property
    def server(self) -> str:
        """Whose tools it plays with."""
        return "own" if self.own_server else "lamplight"


class _Unusable(Exception):
    """A submission can't be used. The message follows its name, as in "has no agent.py"."""


def read_submissions(paths: Sequence[Path], terms: Terms | None = None) -> list[Submission]:
    """Read the submissions at `paths`, each of which is one submission or a whole class.

    An unusable one in a class is returned with a `fault`. An unusable path raises BadInput.
    """
    found: list[list[Submission]] = []
    for path in paths:
        if not path.exists():
            raise BadInput(f"There is no folder or zip file {path}.")
        with tempfile.TemporaryDirectory() as scratch:
            try:
                found.append(_Reader(Path(scratch)).all_in(path.resolve()))
            except _Unusable as error:
                raise BadInput(f"{path} {error}.") from None
            except OSError as error:
                raise BadInput(f"Can't read {path}: {error.strerror}.") from error
    # The extra top folders of two students may well have one name.
    names = [submission.name for group in found for submission in group]
    for path, group in zip(paths, found, strict=True):
        if len(group) == 1 and names.count(group[0].name) > 1:
            group[0] = replace(group[0], name=_name(path.resolve()))
    return [replace(each, terms=terms or Terms()) for group in found for each in group]


class _Reader:
    """Finds the submissions under a path, unpacking zip files into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._unpacked: dict[Path, Path] = {}

    def all_in(self, path: Path) -> list[Submission]:
        """Return the submissions at `path`: one for a student's work, or several for a class."""
        name = _name(path)
        if path.name == "agent.py":
            return self.all_in(path.parent)
        if _has_agent(folder := self._open(path)):
            return [_read(name, folder)]
        entries = _entries(folder)
        if len(entries) == 1 and self._is_class(entries[0]):
            return self.all_in(entries[0])
        if self._is_repository(folder):
            return [_read(name, self._agent_folder(path))]
        students = [self._student(entry) for entry in entries]
        sound = [student for student in students if not student.fault]
        if not sound:
            if not students:
                raise _Unusable("has no agent.py")
            causes = listing([f"{student.name} {student.fault}" for student in students[:3]])
            raise _Unusable(f"has no agent.py, and in it {causes}")
        # In one student's zip file, the other folders are docs and data.
        if (
            path.is_file()
            and len(sound) == 1
            and (len(entries) == 1 or all(map(Path.is_dir, entries)))
        ):
            return [replace(sound[0], name=name)]
        # What submissions import from beside them is no student.
        shared = {file.partition("/")[0] for student in sound for file in student.files}
        shared.add(_SUPPLIED)
        names = [student.name for student in students]
        return [
            replace(student, name=_text(entry.name)) if names.count(student.name) > 1 else student
            for entry, student in zip(entries, students, strict=True)
            if not (student.fault and (entry.name in shared or _is_part(entry)))
        ]

    def _is_class(self, entry: Path) -> bool:
        """Say whether `entry` is a class in an extra top folder, and not one student's work."""
        found = [folder.name for _, folder in self._with_agent(entry, 0)]
        several = len(found) > 1 and not _STARTERS.keys() & found
        return several and not self._is_repository(self._open(entry))

    def _is_repository(self, folder: Path) -> bool:
        """Whether the folders in it are the parts of one student's work, and not students."""
        entries = _entries(folder)
        with_agent = [entry for entry in entries if self._holds_agent(entry)]
        named = [entry for entry in entries if not _is_part(entry)]
        named_with_agent = [entry for entry in named if entry in with_agent]
        if len(named_with_agent) != 1:
            # The course's example may lie beside a class whose own work can't be used.
            own = [entry for entry in with_agent if entry.name not in _STARTERS]
            return not named_with_agent and bool(own or (with_agent and not named))
        marked = any((folder / name).exists() for name in _OF_A_REPOSITORY)
        alone = len(named) == 1 < len(entries)
        return all(map(Path.is_dir, named)) and (marked or alone)

    def _holds_agent(self, entry: Path) -> bool:
        try:
            return any(self._with_agent(entry, 0))
        except (_Unusable, OSError):
            return False

    def _student(self, entry: Path) -> Submission:
        try:
            return _read(_name(entry), self._agent_folder(entry))
        except _Unusable as error:
            return Submission(_name(entry), fault=str(error))
        except OSError as error:
            return Submission(_name(entry), fault=f"can't be read: {error.strerror}")

    def _agent_folder(self, entry: Path) -> Path:
        found = list(self._with_agent(entry, 0))
        if not found:
            raise _Unusable("has no agent.py")
        first = min(rank for rank, _ in found)
        best = [folder for rank, folder in found if rank == first]
        if len(best) > 1:
            places = clip(listing([folder.name for folder in best]), 120)
            raise _Unusable(f"has an agent.py in each of {places}")
        return best[0]

    def _with_agent(self, path: Path, depth: int) -> Iterator[tuple[tuple[int, int], Path]]:
        """Yield (rank, folder) for each folder with an agent.py.

        The lowest is the student's own.
        """
        if _has_agent(folder := self._open(path)):
            aside = 3 if _BESIDE_THE_WORK.fullmatch(folder.name) else 0
            yield (_STARTERS.get(folder.name, aside), depth), folder
        elif depth < MAX_DEPTH:
            entries = _entries(folder)
            for entry in entries:
                try:
                    yield from self._with_agent(entry, depth + 1)
                except _Unusable:
                    if len(entries) == 1:
                        raise

    def _open(self, path: Path) -> Path:
        if path.is_dir():
            return path
        if path not in self._unpacked:
            self._unpacked[path] = _unzip(path, Path(tempfile.mkdtemp(dir=self._scratch), "top"))
        return self._unpacked[path]


def _unzip(file: Path, target: Path) -> Path:
    """Unpack a zip file into `target`, without the folders that are left out. Raises _Unusable."""
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            for member in members:
                member.filename = _member_name(member)
            members = [
                info
                for info in members
                if all(map(_wanted, PurePosixPath(info.filename).parts[:-1]))
            ]
            if sum(member.file_size for member in members) > MAX_UNPACKED:
                raise _Unusable(f"unpacks to over {MAX_UNPACKED // 10**6} MB")
            target.mkdir()
            archive.extractall(target, members)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError):
        raise _Unusable("is not a zip file, or is a damaged one") from None
    except RuntimeError:
        raise _Unusable("is a zip file with a password or an unusual compression") from None
    return target


def _member_name(member: zipfile.ZipInfo) -> str:
    """Mend a zip member's name: macOS writes UTF-8 unmarked, and PowerShell writes backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _name(path: Path) -> str:
    return _text(path.name if path.is_dir() else path.stem)


def _text(file_name: str) -> str:
    """Make a file's name printable. Bytes that aren't UTF-8 are escaped, so names stay distinct."""
    return os.fsencode(file_name).decode(errors="backslashreplace")


def _is_part(entry: Path) -> bool:
    """Say whether `entry` has the name of a repository's usual folder, such as src or docs."""
    usual = _THE_WORK.fullmatch(entry.name) or _BESIDE_THE_WORK.fullmatch(entry.name)
    return bool(usual) or entry.name in (*_STARTERS, _SUPPLIED)


def _has_agent(folder: Path) -> bool:
    return (folder / "agent.py").is_file()


def _wanted(name: str) -> bool:
    return not name.startswith(".") and name not in _LEFT_OUT


def _entries(folder: Path) -> list[Path]:
    """List the folders and archives in `folder`, leaving out the results of earlier runs."""
    return [
        path
        for path in sorted(folder.iterdir())
        if _wanted(path.name) and (path.is_dir() or path.suffix.lower() in _ARCHIVES)
        if not any(path.glob("episodes/*.json"))
    ]


def _read(name: str, folder: Path) -> Submission:
    """Read a submission's folder, and the modules beside that folder which it imports."""
    files: dict[str, bytes] = {}
    size = 0
    waiting = [folder]
    seen = {_SUPPLIED, folder.name, *sys.stdlib_module_names}
    while waiting:
        for path in _files_in(waiting.pop()):
            size += path.stat().st_size
            if size > MAX_BYTES:
                raise _Unusable(f"holds over {MAX_BYTES // 10**6} MB")
            data = _runnable(path.read_bytes()) if path.suffix == ".py" else path.read_bytes()
            files[path.relative_to(folder.parent).as_posix()] = data
            imported = imports_of(data) if path.suffix == ".py" else set()
            for module in sorted(imported - seen):
                if not _modules(folder, module):
                    waiting += _modules(folder.parent, module)
            seen |= imported
    return Submission(name, files, folder.name)


def _runnable(source: bytes) -> bytes:
    """Return `source`, with its f-strings rewritten if this Python is too old to parse them."""
    if sys.version_info >= (3, 12):
        return source
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        if find_spec("libcst") is None:
            raise BadInput(
                "A submission may use Python 3.12's f-strings, and reading those needs the grading "
                'extra: pip install ".[grading]"'
            ) from None
        from evaluation.grading.f_strings import as_format_calls  # Slow to import.

        return as_format_calls(source)
    return source


def _modules(folder: Path, name: str) -> list[Path]:
    """List what `import name` could find in `folder`, leaving out another student's work."""
    file, package = folder / f"{name}.py", folder / name
    is_package = any(package.glob("*.py")) and not _has_agent(package)
    found = [file] if file.is_file() else []
    if is_package:
        found.append(package)
    return found


def _files_in(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for root, folders, names in os.walk(path):
        folders[:] = filter(_wanted, folders)
        yield from filter(Path.is_file, (Path(root, name) for name in names))
