"""The only code that looks at the disk or runs git on behalf of a verdict. All of it is lazy."""

from __future__ import annotations

import json
import os
import posixpath
import stat
import sys
import time
from functools import cached_property
from posixpath import basename

from ..base.config import Config
from ..base.effects import first_of
from ..base.limits import LimitError
from ..base.marks import fill, known, unmarked
from ..base.paths import ENGINE, WINDOWS, ancestors, inside, is_absolute, real
from ..match.globs import wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .git import Repository

SECONDS = 1.4
ALARM_LAG = 0.02  # seconds; a step that notices the deadline itself gives a better reason
LONG_TEXT = 4000  # characters; no single step takes long on less
LARGEST_FILE = 8_000_000
DEEPEST_PATH = 2048  # more folders than fit in a path on Linux or macOS
IGNORES_CASE = WINDOWS or sys.platform == "darwin"
TEMP_FOLDERS = ("/tmp", "/var/tmp", "/var/folders", "/dev/shm")
# Made by builds and tools in any language. languages.json adds to these.
DISPOSABLE = ["build", "dist", "out", "coverage", ".cache", "tmp", ".tmp", "temp", "log", "logs"]
DISPOSABLE += [".DS_Store", "nohup.out", "*.log", "*.tmp", "*.pid", "*.o", "*.orig", "*.rej"]
DISPOSABLE += ["__pycache__", "_build", ".build", "__generated__", "Pods", "cdk.out"]
DISPOSABLE += [".dart_tool", "DerivedData", ".serverless"]
# A folder of source may have one of these names too.
AMBIGUOUS = "build out coverage tmp temp log logs bin obj vendor target".split()

PROJECT, TEMP, OUTSIDE = "project", "temp", "outside"


def _too_slow() -> str:
    return f"judging it took more than {SECONDS} seconds"


def _type_letter(entry: os.DirEntry[str]) -> str:
    if entry.is_symlink():
        return "l"
    return "d" if entry.is_dir() else "f"


class Facts:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.declared_disposable: Callable[[str], bool] = lambda path: False  # by the team
        self.memo: dict[tuple[str, str], list[str]] = {}  # for paths that a rule works out once
        self._names: dict[str, list[str]] = {}
        self._projects: dict[str, str] = {}
        self._folders: dict[str, str] = {}
        self._repositories: dict[str, Repository | None] = {}
        self.start_clock()

    # Time

    def start_clock(self) -> None:
        self.deadline = time.monotonic() + SECONDS
        self._needs_alarm = False

    def seconds_left(self) -> float:
        """Every long loop calls this, which is how judging ends in time."""
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise LimitError(_too_slow())
        return left

    def watch(self, text: str) -> None:
        """On a long text one step can outlast the deadline, so from here on an alarm ends it."""
        if len(text) > LONG_TEXT and not self._needs_alarm:
            self._needs_alarm = True
            self.resume_alarm()

    def resume_alarm(self) -> None:
        if self._needs_alarm:
            from ..base import alarm

            alarm.start(max(self.deadline - time.monotonic(), 0) + ALARM_LAG, _too_slow())

    def pause_alarm(self) -> None:
        """Before any code that does not expect a LimitError."""
        if self._needs_alarm:
            from ..base import alarm

            alarm.stop()

    # Paths

    def absolute(self, word: str, cwd: str, local: bool = True) -> str:
        """The path that `word` names, with links kept. Relative if its start is unknown."""
        if WINDOWS or (is_absolute(word) and word[0] != "/"):
            word = word.replace("\\", "/")
        if WINDOWS and inside(word, "/tmp"):  # as Git Bash spells paths
            word = self.config.environ.get("TEMP", "").replace("\\", "/") + word[4:]
        elif WINDOWS and word[:1] == "/" and word[1:2].isalpha() and word[2:3] in ("", "/"):
            word = f"{word[1].upper()}:/{word[3:]}"
        if not is_absolute(word) and known(word[:1]):
            word = f"{cwd}/{word}"
        if word.count("/") > DEEPEST_PATH:
            raise LimitError(f"it names a path that is more than {DEEPEST_PATH:,} folders deep")
        if local and "/../" in word + "/" and known(word) and "\0" not in word:
            before, _, after = (word + "/").rpartition("/../")
            word = f"{real(before + '/..')}/{after}"  # `link/..` is not where the link is
        return posixpath.normpath(word.replace("\0", "")).replace("//", "/")

    def resolve(self, path: str, follow: bool = True) -> str:
        """`path` with links resolved, the last one only if `follow`."""
        if not known(path) or (path[:1] != "/" and not WINDOWS) or len(path) > 4096:
            return path
        folder, _, name = path.rpartition("/")
        if folder not in self._folders:
            self._folders[folder] = real(folder + "/").rstrip("/")
        path = f"{self._folders[folder]}/{name}"
        return real(path) if follow and os.path.islink(path) else path

    def respell(self, path: str) -> str:
        """`path` in the case that the disk has, which is the case that git reports."""
        spelled, *names = path.split("/")
        for name in names:
            present = self.names_in(spelled + "/")
            same = (other for other in present if other.lower() == name.lower())
            spelled += "/" + (name if name in present else next(same, name))
        return spelled

    def names_in(self, folder: str) -> list[str]:
        self.seconds_left()
        if folder not in self._names:
            try:
                self._names[folder] = sorted(map(unmarked, os.listdir(folder)))
            except (OSError, ValueError):
                return []
        return self._names[folder]

    def types_in(self, folder: str) -> list[tuple[str, str]]:
        """Each name with `find`'s letter for its type. For a long walk, so it keeps nothing."""
        self.seconds_left()
        try:
            with os.scandir(folder) as found:
                return [(unmarked(entry.name), _type_letter(entry)) for entry in found]
        except (OSError, ValueError):
            return []

    exists = staticmethod(os.path.lexists)
    is_folder = staticmethod(os.path.isdir)
    is_file = staticmethod(os.path.isfile)
    is_link = staticmethod(os.path.islink)

    def text_of(self, path: str, first: int = 0) -> str | None:
        """A file's text, or only its `first` bytes. None if there is no such file."""
        try:
            found = os.stat(path)
            if stat.S_ISFIFO(found.st_mode) and not first:
                raise LimitError(f"{self.short(path)} is a named pipe, which cannot be read twice")
            if not stat.S_ISREG(found.st_mode):
                return None
            if found.st_size > LARGEST_FILE and not first:
                raise LimitError(f"{self.short(path)} is larger than {LARGEST_FILE:,} bytes")
            with open(path, "rb", buffering=0) as file:
                text = file.read(min(first or LARGEST_FILE, found.st_size)).decode(errors="replace")
            return unmarked(text.removeprefix("\ufeff").replace("\r\n", "\n"))
        except (OSError, ValueError):
            return None

    def head_of(self, path: str, size: int) -> str:
        """A file's first `size` bytes as text. Empty if there is no such file."""
        return self.text_of(path, size) or ""

    def short(self, path: str) -> str:
        """`path` as a person would write it."""
        root, home = self.config.root, self.config.home
        if path.startswith(root + "/"):
            return fill(path[len(root) + 1 :])
        return fill("~" + path[len(home) :] if inside(path, home) else path)

    # Places

    def zone(self, path: str) -> str:
        """The project comes first, then the home folder: either may lie under a temp folder."""
        if self.project_of(path):
            return PROJECT
        home, own = self.config.home, self.config.user_dir
        if path.startswith(own + "/plans/") or wildcard(own + "/projects/*/memory/*", path):
            return TEMP  # the agent's own notes
        for folder in self.temp_folders:
            if path.startswith(folder + "/") and not (inside(path, home) and inside(home, folder)):
                return TEMP
        return OUTSIDE

    @cached_property
    def temp_folders(self) -> list[str]:
        named = [self.config.environ.get(name) for name in ("TMPDIR", "TEMP", "TMP")]
        typed = [*TEMP_FOLDERS, *filter(None, named)]
        return [*TEMP_FOLDERS, "/private/tmp", *map(real, typed)]

    def project_of(self, path: str) -> str:
        """The project's root, or that of its worktree that holds `path`; empty if outside."""
        if path not in self._projects:
            self._projects[path] = self._find_project(path)
        return self._projects[path]

    def _find_project(self, path: str) -> str:
        root = self.config.root
        repository = self.repository(path)
        own = self.repository(root) if repository else None
        if repository and own and repository is not own and repository.shared == own.shared:
            return repository.root
        if inside(self.config.home, root) or root in TEMP_FOLDERS:  # these are no projects
            return repository.root if repository and repository.root.startswith(root + "/") else ""
        if inside(path, root):
            return root
        # One package of a monorepo may be the project. The rest of its repository belongs with it.
        return own.root if own and inside(path, own.root) and own.root != self.config.home else ""

    def repository(self, path: str) -> Repository | None:
        passed = []
        found = None
        for folder in ancestors(path if known(path[:1]) else ""):
            if folder in self._repositories:
                found = self._repositories[folder]
                break
            passed.append(folder)
            if os.path.exists(folder + "/.git"):
                from .git import Repository

                found = Repository(folder, self)
                break
        self._repositories.update(dict.fromkeys(passed, found))
        return found

    @cached_property
    def _languages(self) -> list[dict[str, list[str]]]:
        with open(ENGINE + "/languages.json", "rb") as file:
            every = json.load(file)
        return [every[name] for name in every if name in self.config.languages]

    def language_names(self, key: str) -> list[str]:
        """The chosen languages' `manifests`, `lockfiles` or `disposable` names."""
        return [name for language in self._languages for name in language[key]]

    @cached_property
    def _disposable(self) -> tuple[set[str], tuple[str, ...]]:
        """Whole names, and endings."""
        names = DISPOSABLE + self.language_names("disposable")
        return set(names), tuple(name[1:] for name in names if name.startswith("*"))

    def is_disposable_name(self, name: str) -> bool:
        names, endings = self._disposable
        return name in names or name.endswith(endings)

    def _disposable_parts(self, path: str) -> list[str]:
        project = self.project_of(path)
        parts = [part for part in ancestors(path) if project and len(part) > len(project)]
        return [part for part in parts[::-1] if self.is_disposable_name(basename(part))]

    def disposable_part(self, path: str) -> str:
        """The outermost part of a project path whose name says that a build makes it, if any."""
        return first_of(self._disposable_parts(path))

    def is_disposable(self, path: str) -> bool:
        """A `build` folder is source if it holds tracked files, or lies unignored among source."""
        parts = self._disposable_parts(path)
        return any(self._is_where_builds_go(part) and not self.is_tracked(part) for part in parts)

    def _is_where_builds_go(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        if name not in AMBIGUOUS or folder == self.project_of(path):
            return True
        manifests, beside = self.language_names("manifests"), self.names_in(folder)
        if any(wildcard(manifest, other) for manifest in manifests for other in beside):
            return True
        repository = self.repository(folder)
        return bool(repository and repository.ignores(path + "/"))

    def is_tracked(self, path: str) -> bool:
        repository = self.repository(path)
        return bool(repository and known(path) and repository.tracks(path))

    def is_settled(self, script: str) -> bool:
        """Whether a script is committed and unmodified, or installed: not the agent's own work."""
        if not script:
            return False  # typed, and not in a file
        zone, repository = self.zone(script), self.repository(script)
        if zone != PROJECT:
            return zone == OUTSIDE
        if repository and repository.tracks(script):
            return not repository.changes(script)
        part = self.disposable_part(script)
        return part.endswith(("/node_modules", "venv", "/vendor"))
