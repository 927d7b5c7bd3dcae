"""What the stages hand to each other: runs, effects, rules and findings."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Saved = tuple[tuple[str, bool], ...]  # each a path, and whether only its tracked files count


def first_of(words: Sequence[str], default: str = "") -> str:
    return words[0] if words else default


class Run:
    """One program as it will really be started, or one call of a file tool."""

    def __init__(self, name: str, args: list[str], cwd: str, source: str, stdin: str = "") -> None:
        self.name, self.args, self.cwd, self.stdin = name, args, cwd, stdin
        self.source = source  # as typed
        self.env: dict[str, str] = {}  # the variables that this call exports to it
        self.remote = ""  # HOST or CONTAINER where its paths are not this machine's
        self.script = ""  # the file that it was found in
        self.doubtful = False  # whether it runs depends on something unknown
        self.unlikely = False  # it runs like this only if an earlier command fails
        self.understood = False  # it changes no file beyond what its effects say
        self.saved: Saved = ()  # what earlier commands of this call put somewhere safe

    def standing_for(self, name: str, args: list[str], stdin: str = "") -> Run:
        """Another program, in the same place and from the same text."""
        other = Run(name, args, self.cwd, self.source, stdin)
        other.remote, other.script, other.doubtful = self.remote, self.script, self.doubtful
        return other


HOST, CONTAINER = "host", "container"


class Effect:
    """One thing that a run would do. `path` is absolute with links resolved; `typed` keeps them.

    kind         how                                 text
    run
    read
    write        author, edit, append, replace       the new content, as far as it is known
    delete       tree, file, empty (folders only),   where a move goes
                 contents, move, git, git-force,
                 new (this call made it)
    mirror                                           (a sync deletes the path)
    print                                            (the model would see this run's output)
    show                                             what the model would see, if any is secret
    send         the destination                     what would leave the machine
    execute      eval, script, program               code that is not known
    permissions  tree, or empty                      the mode or the owner
    sql, mongo                                       the statements
    git.NAME     see programs/git.py
    unreadable                                       why judging gave up
    """

    __slots__ = ("by", "how", "kind", "path", "text", "typed")

    def __init__(
        self, kind: str, by: Run, path: str = "", how: str = "", text: str = "", typed: str = ""
    ) -> None:
        self.kind, self.by, self.path, self.how, self.text = kind, by, path, how, text
        self.typed = typed or path

    def may_change_files(self) -> bool:
        if self.by.remote or self.kind in ("read", "show", "print", "send", "sql", "mongo"):
            return False
        return self.kind != "run" or not self.by.understood
