"""The record of one call: its effects so far, and how it will have changed the disk by now."""

from __future__ import annotations

from ..config import ancestors, inside
from ..facts import IGNORES_CASE
from ..model import Effect, LimitError, Run
from ..unknown import (
    ALIAS,
    ENVIRONMENT,
    EXTRACT,
    FILE,
    LISTING,
    OUTPUT,
    SECRET,
    Glob,
    known,
    mark,
    marks,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..facts import Facts

MOST_EFFECTS = 100_000
TERMINAL = ("/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/1", "/dev/fd/2")
STDIN = ("-", "/dev/stdin", "/dev/fd/0")


class Trace:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.effects: list[Effect] = []
        self.ignores_case = IGNORES_CASE
        self.written: dict[str, str] = {}  # path -> its content, as far as it is known
        self.made: set[str] = set()  # folders
        self.deleted: set[str] = set()
        self.moved: dict[str, str] = {}  # new path -> old path
        self.saved: tuple[tuple[str, bool], ...] = ()
        self.branches: dict[str, str] = {}  # repository -> the branch switched to
        self.staged: list[str] = []
        self.applied_stash = False
        self.expanded = 0
        self.listings: list[tuple[Callable[[], list[str]], list[str]]] = []

    def emit(
        self, kind: str, run: Run, path: str = "", how: str = "", text: str = "", typed: str = ""
    ) -> None:
        self.facts.seconds_left()
        if len(self.effects) == MOST_EFFECTS:
            raise LimitError(f"it would do more than {MOST_EFFECTS:,} things")
        self.effects.append(Effect(kind, run, path, how, text, typed))

    def drop_syntax_errors(self, first: int = 0) -> None:
        self.effects[first:] = [effect for effect in self.effects[first:] if effect.how != "syntax"]

    # From words to paths

    def listing(self, values: Callable[[], list[str]], samples: list[str]) -> str:
        """A mark for any of `values()`, which is called only where something would be destroyed.
        For a read, `samples` of what the values may look like are enough."""
        self.listings.append((values, samples))
        return mark(LISTING, str(len(self.listings) - 1))

    def values(self, word: str, cwd: str, exact: bool = True) -> Iterator[str]:
        """Each text that `word` may stand for."""
        self.facts.seconds_left()
        for kind, detail in marks(word, LISTING, FILE):
            if kind == LISTING:
                every, samples = self.listings[int(detail)]
                choices = every() if exact else samples
            elif exact and known(text := self.contents(mark(kind, detail))):
                choices = text.splitlines()
            else:
                continue
            for choice in filter(None, choices) if kind == FILE else choices:
                yield from self.values(word.replace(mark(kind, detail), choice), cwd, exact)
            return
        if isinstance(word, Glob) and known(word + cwd):
            from .globs import expand_glob

            yield from expand_glob(word.pattern, cwd, self.facts) or [str(word)]
        else:
            yield word

    def paths(self, run: Run, word: str, exact: bool = True) -> list[str]:
        words = [word] if run.remote else self.values(word, run.cwd, exact)
        return [self.facts.absolute(each, run.cwd, not run.remote) for each in words if each]

    def locate(self, run: Run, typed: str, follow: bool = True) -> str:
        if run.remote or typed.startswith(("/dev/", "/proc/")):
            return typed
        path = self.facts.resolve(typed, follow)
        return self.facts.respell(path) if self.ignores_case and known(path) else path

    def will_exist(self, path: str) -> bool:
        """Whether `path` is certain to be there at this point of the call."""
        gone = not self.deleted.isdisjoint(ancestors(path))
        return path in self.written or path in self.made or (not gone and self.facts.exists(path))

    def is_folder(self, path: str) -> bool:
        return path in self.made or self.facts.is_folder(path)

    def is_new(self, path: str) -> bool:
        """Whether this very call makes `path`, or a folder that holds it."""
        ours = (part for part in ancestors(path) if part in self.made or part in self.written)
        return any(part in self.deleted or not self.facts.exists(part) for part in ours)

    def contents(self, text: str) -> str:
        """`text` with the files that it stands for read in. A secret file stays unread."""
        for _, path in dict.fromkeys(marks(text, FILE)):
            from ..facts.secret_files import is_secret_file

            if known(path) and not is_secret_file(path, self.facts):
                found = self.facts.text_of(path)
                text = text if found is None else text.replace(mark(FILE, path), found)
        return text

    # Effects

    def show(self, run: Run, text: str) -> None:
        found = dict.fromkeys(marks(text))
        if any(kind in (FILE, EXTRACT, ALIAS, SECRET, ENVIRONMENT) for kind, _ in found):
            self.emit("show", run, text=text)
        for name, *args in (words.split("\0") for kind, words in found if kind == OUTPUT and words):
            printer = Run(name, args, run.cwd, run.source)
            printer.remote, printer.script, printer.doubtful = run.remote, run.script, run.doubtful
            self.emit("print", printer)

    def read(self, run: Run, word: str) -> str:
        """What the program gets from the file."""
        if word in STDIN:
            return run.stdin
        content = []
        for typed in self.paths(run, word, exact=False):
            path = self.locate(run, typed)
            self.emit("read", run, path, typed=typed)
            if path in self.written and not run.remote:
                content.append(self.written[path])
            elif path != "/dev/null":
                content.append(mark(EXTRACT if run.remote else FILE, path))
                if typed.rpartition("/")[2] != path.rpartition("/")[2]:
                    content.append(mark(ALIAS, typed))
        return "".join(content)

    def write(self, run: Run, word: str, how: str, text: str) -> None:
        for typed in self.paths(run, word, exact=how == "replace"):
            if typed in TERMINAL:
                self.show(run, text)
            elif typed.startswith(("/dev/tcp/", "/dev/udp/")):
                self.emit("send", run, how=typed.split("/")[3], text=text)
            elif typed != "/dev/null" and not typed.startswith("/dev/fd/"):
                self._write_file(run, typed, how, text)

    def _write_file(self, run: Run, typed: str, how: str, text: str) -> None:
        path = self.locate(run, typed)
        before = mark(FILE, path) if self.facts.exists(path) else ""
        if how == "replace" and any(source == path for _, source in marks(text, FILE, EXTRACT)):
            # `sort a > b && mv b a` edits a file. `sort a > a` empties it first.
            reads_it = (e.by is run and e.kind == "read" and e.path == path for e in self.effects)
            how = "replace" if any(reads_it) else "edit"
        self.emit("write", run, path, how, text, typed)
        if not run.remote:
            self.written[path] = self.written.get(path, before) + text if how == "append" else text

    def make_folder(self, run: Run, word: str) -> None:
        path = self.locate(run, self.facts.absolute(word, run.cwd))
        self.made.update([p for p in ancestors(path) if not (run.remote or self.will_exist(p))])

    def delete(self, run: Run, word: str, how: str = "tree", to: str = "") -> None:
        folder, slash, name = word.rpartition("/")
        if isinstance(word, Glob) and name in ("*", "**", ".*") and how != "empty":
            for typed in self.paths(run, folder or slash or "."):
                self.emit("delete", run, self.locate(run, typed), "contents", typed=typed)
            if run.remote or not known(word + run.cwd):
                return
        for typed in self.paths(run, word):
            path = self.locate(run, typed, follow=bool(slash) and name in ("", "."))
            new = not run.remote and self.is_new(path)
            self.emit("delete", run, path, "new" if new else how, to, typed)
            if not run.remote:
                self._forget(run, path, to)

    def _forget(self, run: Run, path: str, to: str) -> None:
        self.deleted.add(path)
        self.made.discard(path)
        self.written.pop(path, None)
        for moved in [moved for moved in self.moved if inside(moved, path)]:
            original = self.moved.pop(moved)
            if to:
                self.moved[to + moved[len(path) :]] = original
            else:  # what was moved here is lost after all
                self.emit("delete", Run(run.name, run.args, run.cwd, run.source), original, "tree")
        if to:
            self.moved[to] = path
