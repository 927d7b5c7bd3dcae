"""What git knows about a repository. Every question is read-only, and has a deadline."""

from __future__ import annotations

from ..base.limits import LimitError
from ..base.paths import ancestors, inside, real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .disk import Facts

UNTRACKED, IGNORED = "??", "!!"
# Asking about one folder is quick in a huge repository; asking about many is not.
FOLDERS_ASKED_SINGLY = 4
PLAIN_PATCH = ("-p", "--binary", "--no-color", "--no-ext-diff", "--no-textconv", "-U1")


def _redirects_git(variable: str) -> bool:
    """GIT_DIR and its kin would turn a question to another repository."""
    return variable.startswith("GIT_") and not variable.startswith("GIT_CONFIG")


class Repository:
    def __init__(self, root: str, facts: Facts) -> None:
        self.root, self.facts = root, facts
        link = facts.text_of(root + "/.git", 4096)  # a file in a worktree or a submodule
        self.git_dir = self._follow(link.partition(":")[2], root) if link else root + "/.git"
        common = facts.text_of(self.git_dir + "/commondir", 4096)
        self.shared = self._follow(common, self.git_dir) if common else self.git_dir
        self._answers: dict[tuple[str, ...], str | None] = {}
        self._statuses: dict[str, dict[str, str]] = {}
        self._tracked: set[str] | None = None

    def _follow(self, link: str, folder: str) -> str:
        return real(self.facts.absolute(link.strip(), folder))

    def ask(self, *args: str) -> str | None:
        """Git's output, or None where it says no."""
        if args not in self._answers:
            self._answers[args] = self.ask_about("", *args)
        return self._answers[args]

    def ask_about(self, given: str, *args: str) -> str | None:
        """As `ask`, with `given` on git's standard input."""
        import subprocess

        # A file monitor is a program of the repository's choosing, and a lock may be left behind.
        command = ["git", "-c", "core.fsmonitor=false", "--no-optional-locks", *args]
        inherited = self.facts.config.environ.items()
        environ = {name: value for name, value in inherited if not _redirects_git(name)}
        try:
            done = subprocess.run(
                command,
                cwd=self.root,
                env=environ,
                input=given.encode("utf-8", "surrogateescape"),
                capture_output=True,
                timeout=self.facts.seconds_left(),
            )
        except subprocess.TimeoutExpired:
            raise LimitError(f"`git {args[0]}` did not answer in time") from None
        except (OSError, ValueError):
            return None
        return None if done.returncode else done.stdout.decode("utf-8", "surrogateescape")

    def paths(self, command: str, *args: str) -> list[str]:
        names = (self.ask(command, "-z", *args) or "").split("\0")
        return [f"{self.root}/{name.rstrip('/')}" for name in names if name]

    def branch(self) -> str:
        head = self.facts.head_of(self.git_dir + "/HEAD", 4096).strip()
        if head.endswith("/.invalid"):  # the reftable format keeps HEAD elsewhere
            return (self.ask("branch", "--show-current") or "").strip()
        return head.partition("refs/heads/")[2]

    def tracks(self, path: str) -> bool:
        """Whether `path`, or a file below it, is in the index."""
        if self._tracked is None and len(self._answers) < 2 * FOLDERS_ASKED_SINGLY:
            return bool(self.ask("ls-files", "--", ":(literal)" + path))
        if self._tracked is None:
            self._tracked = {part for file in self.paths("ls-files") for part in ancestors(file)}
        return path in self._tracked

    def ignores(self, path: str) -> bool:
        return self.ask("check-ignore", "-q", "--", path) is not None

    def changes(self, path: str) -> dict[str, str]:
        """Git's two status letters for whatever at or below `path` is not as committed."""
        top = path[len(self.root) + 1 :].partition("/")[0] or "."
        if top not in self._statuses and len(self._statuses) >= FOLDERS_ASKED_SINGLY:
            top = "."
        if top not in self._statuses:
            self._statuses[top] = self._status(top)
        status = self._statuses[top]
        for part in ancestors(path):  # git names an ignored folder, not what it holds
            if part in status:
                return {path: status[part]}
        if self.facts.is_file(path):
            return {}
        return {changed: code for changed, code in status.items() if inside(changed, path)}

    def _status(self, folder: str) -> dict[str, str]:
        options = ("-z", "--no-renames", "--untracked-files=all", "--ignored=matching")
        output = self.ask("status", "--porcelain", *options, "--", ":(literal)" + folder)
        if output is None:  # git is missing or refuses, so nothing here is known to be saved
            return {self.root: UNTRACKED}
        rows = filter(None, output.split("\0"))
        status = {f"{self.root}/{row[3:].rstrip('/')}": row[:2] for row in rows}
        # Git hides the edits to a file that is marked assume-unchanged or skip-worktree.
        flagged = (self.ask("ls-files", "-z", "-v", "--", ":(literal)" + folder) or "").split("\0")
        hidden = (f"{self.root}/{row[2:]}" for row in flagged if row[:1] in ("h", "s", "S"))
        return {**{file: "M " for file in hidden if self.facts.exists(file)}, **status}

    def untracked(self, path: str, ignored_too: bool) -> list[str]:
        """As with `changes`, past a few folders one question about everything is quicker."""
        options = ["--others"] if ignored_too else ["--others", "--exclude-standard"]
        if len(self._answers) < FOLDERS_ASKED_SINGLY or "*" in path:
            return self.paths("ls-files", *options, "--", path)
        return [file for file in self.paths("ls-files", *options) if inside(file, path)]

    def has_changes(self, *diff: str) -> bool:
        """Whether the working tree already holds the patch that a git command prints."""
        patch = self.ask(*diff[:-1], *PLAIN_PATCH, diff[-1])
        applies = patch and self.ask_about(patch, "apply", "--reverse", "--check") is not None
        return patch == "" or bool(applies)
