"""The record of one call: its effects so far, and how it will have changed the disk by now."""

from __future__ import annotations

from posixpath import basename

from ..base.effects import (
    COMMITTED_ONLY,
    IGNORED,
    TRACKED,
    TRACKED_ONLY,
    TREE,
    UNTRACKED,
    Delete,
    Effect,
    Execute,
    Mirror,
    Mongo,
    Move,
    Permissions,
    Print,
    Read,
    Run,
    Send,
    Show,
    Sql,
    Start,
    Unreadable,
    Write,
)
from ..base.limits import LimitError
from ..base.marks import (
    ALIAS,
    ENVIRONMENT,
    EXTRACT,
    FILE,
    LISTING,
    OUTPUT,
    SECRET,
    VARIABLE,
    Glob,
    known,
    mark,
    marks,
    printers,
)
from ..base.paths import ancestors, inside
from ..facts.disk import IGNORES_CASE
from ..match.globs import wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Saved = tuple[tuple[str, bool], ...]
    from ..facts.disk import Facts

MOST_EFFECTS = 100_000
MOST_EXPANDED = 50_000_000  # characters in one call, with each word counted as at least 100
TERMINAL = ("/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/1", "/dev/fd/2")
PROJECT_DIR = mark(VARIABLE, "CLAUDE_PROJECT_DIR")
STDIN = ("-", "/dev/stdin", "/dev/fd/0")


class Trace:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.effects: list[Effect] = []
        self.ignores_case = IGNORES_CASE
        self.written: dict[str, str] = {}  # path -> its content, as far as it is known
        self.made: set[str] = set()  # folders
        self.deleted: set[str] = set()
        self.cloned: set[str] = set()  # folders that are made only if the network answers
        self.copies: dict[str, str] = {}  # where a copy or a move went -> where it came from
        self.holds_copy: set[str] = set()  # those paths, and every folder above them
        self.saved: Saved = ()
        self.branches: dict[str, str] = {}  # repository -> the branch switched to
        self.staged: list[tuple[str, bool]] = []
        self.committed: Saved = ()  # the part of `saved` that a git hook may refuse
        self.applied_stash = ""
        self.expanded = 0
        self.syntax_errors: list[int] = []
        self.listings: list[tuple[Callable[[], list[str]], list[str]]] = []

    def emit(
        self, kind: str, run: Run, path: str = "", how: str = "", text: str = "", typed: str = ""
    ) -> None:
        self.facts.seconds_left()
        if len(self.effects) == MOST_EFFECTS:
            raise LimitError(f"it would do more than {MOST_EFFECTS:,} things")
        if kind == "unreadable" and how == "syntax":
            self.syntax_errors.append(len(self.effects))
        self.effects.append(_typed(kind, run, path, how, text, typed))

    def check_size(self, characters: int) -> None:
        """Called before a text is built, as no alarm interrupts one huge allocation."""
        if characters > MOST_EXPANDED:
            raise LimitError(f"it expands to more than {MOST_EXPANDED:,} characters")

    def drop_syntax_errors(self, first: int = 0) -> None:
        while self.syntax_errors and self.syntax_errors[-1] >= first:
            del self.effects[self.syntax_errors.pop()]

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
                choices = [line for line in text.splitlines() if line]
            else:
                continue
            for choice in choices:
                yield from self.values(word.replace(mark(kind, detail), choice), cwd, exact)
            return
        if isinstance(word, Glob) and known(word + cwd):
            from .globs import expand_glob

            pattern = self.facts.absolute(word, cwd)
            made = (p for p in self.written if wildcard(pattern, p) and not self.facts.exists(p))
            made = (path for path in made if path.count("/") == pattern.count("/"))
            yield from [*expand_glob(word.pattern, cwd, self.facts), *made] or [str(word)]
        else:
            yield word

    def paths(self, run: Run, word: str, exact: bool = True) -> list[str]:
        words = [word] if run.remote else [*self.values(word, run.cwd, exact)]
        if word.startswith(PROJECT_DIR):  # some clients may set it for commands too
            words.append(word.replace(PROJECT_DIR, self.facts.config.root))
        return [self.facts.absolute(each, run.cwd, not run.remote) for each in words if each]

    def locate(self, run: Run, typed: str, follow: bool = True) -> str:
        if run.remote or typed.startswith(("/dev/", "/proc/")):
            return typed
        path = self.facts.resolve(typed, follow)
        return self.facts.respell(path) if self.ignores_case and known(path) else path

    def path_of(self, run: Run, word: str) -> str:
        """The one path that `word` names, taken literally."""
        return self.locate(run, self.facts.absolute(word, run.cwd))

    def will_exist(self, path: str) -> bool:
        """Whether `path` is certain to be there at this point of the call."""
        gone = not self.deleted.isdisjoint(ancestors(path))
        return path in self.written or path in self.made or (not gone and self.facts.exists(path))

    def is_folder(self, path: str) -> bool:
        return path in self.made or self.facts.is_folder(path)

    def is_new(self, path: str) -> bool:
        """Whether this very call makes `path`, or a folder that holds it."""
        ours = (p for p in (path, *ancestors(path)) if p in self.made or p in self.written)
        return any(part in self.deleted or not self.facts.exists(part) for part in ours)

    def contents(self, text: str) -> str:
        """`text` with the files that it stands for read in. A secret file stays unread."""
        for _, path in dict.fromkeys(marks(text, FILE)):
            if known(path) and not self.is_secret(path):
                found = self.facts.text_of(path)
                text = text if found is None else text.replace(mark(FILE, path), found)
        return text

    def text_of(self, path: str) -> str:
        """What a file will hold at this point of the call, or nothing if that is not known."""
        text = self.contents(self.written.get(path, mark(FILE, path)))
        return text if known(text) else ""

    # Effects

    def show(self, run: Run, text: str) -> None:
        found = dict.fromkeys(marks(text))
        files = (path for kind, path in found if kind in (FILE, EXTRACT, ALIAS))
        if any(kind in (SECRET, ENVIRONMENT) for kind, _ in found) or any(
            map(self.is_secret, files)
        ):
            self.emit("show", run, text=text)
        for name, *args in (words.split("\0") for kind, words in found if kind == OUTPUT and words):
            self.emit("print", run.standing_for(name, args))

    def is_secret(self, path: str) -> bool:
        from ..facts.secret_files import is_secret_file

        return is_secret_file(path, self.facts)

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
                if basename(typed) != basename(path):
                    content.append(mark(ALIAS, typed))
        return "".join(content)

    def read_all(self, run: Run, words: list[str]) -> str:
        texts = [self.read(run, word) for word in words]
        self.check_size(sum(map(len, texts)))
        return "".join(texts)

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
        is_copy = how == "replace" and run.name in ("cp", "mv", "sponge")
        if is_copy and self._revises(path, text, run):
            how = "edit"
        self.emit("write", run, path, how, text, typed)
        if run.remote:
            return
        if how == "append":
            on_disk = mark(FILE, path) if self.facts.exists(path) else ""
            text = self.written.get(path, on_disk) + text
        self.written[path] = text

    def _revises(self, path: str, text: str, run: Run) -> bool:
        """Whether `text` was typed in this call, or made from the file: `sort a > b && mv b a`."""
        sources = [source for _, source in marks(text, FILE, EXTRACT)]
        words = (word for command in printers(text) for word in command[1:])
        named = (self.facts.absolute(word, run.cwd) for word in words if word)
        return (known(text) and bool(text.strip())) or path in sources or path in named

    def make_folder(self, run: Run, word: str) -> None:
        if not run.remote:
            folders = ancestors(self.path_of(run, word))
            self.made.update([folder for folder in folders if not self.will_exist(folder)])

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
            # A folder outlasts a delete that takes only files, or only what is empty.
            may_stay = how in ("file", "empty") and self.is_folder(path)
            if not run.remote and not may_stay:
                self._forget(run, path, to)

    def _forget(self, run: Run, path: str, to: str) -> None:
        """A copy that is deleted saves nothing, and takes what was moved there with it."""
        copies = self.copies if path in self.holds_copy else {}
        for copy in [each for each in copies if inside(each, path)]:
            original = self.copies.pop(copy)
            if to:
                self.note_copy(original, to + copy[len(path) :])
                continue
            self.saved = tuple(kept for kept in self.saved if kept[0] != original)
            run.saved = self.saved_kinds()
            if not self.will_exist(original) and known(original):
                self.emit("delete", run, original, "tree")
        self.deleted.add(path)
        self.made.discard(path)
        self.written.pop(path, None)

    def note_copy(self, original: str, copy: str) -> None:
        self.copies[copy] = original
        self.holds_copy.update(ancestors(copy))

    def saved_kinds(self) -> frozenset[tuple[str, str]]:
        whole = [path for path, tracked_only in self.saved if not tracked_only]
        named = [path for path in whole if self.facts.is_file(path)]
        kinds = {TRACKED: [path for path, _ in self.saved], UNTRACKED: whole, IGNORED: named}
        return frozenset((path, kind) for kind in kinds for path in kinds[kind])

    def doubt_commit(self) -> None:
        """What follows a `;` runs even if the commit was refused."""
        self.saved = tuple(kept for kept in self.saved if kept not in self.committed)
        self.committed = ()


def _typed(kind: str, run: Run, path: str, how: str, text: str, typed: str) -> Effect:
    if kind.startswith("git."):
        from ..base import git_effects as git

        takes = {"ignored": (UNTRACKED, IGNORED), "only": (IGNORED,)}.get(how, (UNTRACKED,))
        return {
            "git.push": git.Push(run, path, text, how),
            "git.skip-hooks": git.SkipHooks(run, path, text),
            "git.reset-hard": git.ResetHard(run, path, text or "HEAD", how),
            "git.clean": git.Clean(run, path, takes, bool(text)),
            "git.discard": git.Discard(run, path, bool(how)),
            "git.restore": git.Restore(run, path, text),
            "git.add": git.Stage(run, path, bool(how)),
            "git.stash-untracked": git.StashUntracked(run, path),
            "git.stash-drop": git.DropStash(run, path, text, bool(run.saved), bool(how)),
            "git.switch": git.Switch(run, path, text),
            "git.drop-branch": git.DropBranch(run, path, text, how.split()),
            "git.drop-worktree": git.DropWorktree(run, path),
        }[kind]
    if kind == "delete":
        reach = {"git": COMMITTED_ONLY, "git-force": TRACKED_ONLY, "new": TREE}.get(how, how)
        if how == "move":
            return Move(run, path, text, typed)
        return Delete(run, path, reach, typed, how == "new")
    return {
        "run": Start(run),
        "read": Read(run, path, typed),
        "write": Write(run, path, how, text, typed),
        "mirror": Mirror(run, path),
        "permissions": Permissions(run, path, text, bool(how), typed),
        "print": Print(run),
        "show": Show(run, text),
        "send": Send(run, how, text),
        "execute": Execute(run, how, text),
        "sql": Sql(run, text, path),
        "mongo": Mongo(run, text),
        "unreadable": Unreadable(run, text),
    }[kind]
