"""What a git command would do, as effects named `git.*`. Their path is the repository or a file.

git.push        how: plain, force, lease or delete; text: the branch on the remote
git.skip-hooks  text: what skips them
git.reset-hard
git.clean       how: "ignored" files too, "only" those, or empty; text: "named" if given paths
git.discard     how: "staged" if the index is overwritten too
git.restore     the path gets its content from another revision
git.add         how: "force" or empty
git.stash-drop  text: the stash, or empty for all
git.switch      text: the revision
git.drop-branch how: all the branches that go; text: this one
git.drop-worktree, git.stash-untracked
"""

from __future__ import annotations

from ..base.effects import IGNORED, TRACKED, UNTRACKED
from ..base.marks import ALIAS, FILE, OUTPUT, known, mark, marks
from ..match.options import Options, read_options
from .table import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

GLOBAL = "-C= -c= --git-dir= --work-tree= --namespace= --config-env="
QUERIES = ("diff", "ls-files", "rev-parse", "show", "cat-file", "grep")
ONLY_READS = """
    status log blame fetch remote tag describe shortlog ls-tree ls-remote rev-list merge-base help
    check-ignore version for-each-ref show-ref count-objects reflog gc prune update-ref bisect
""".split()


def git(run: Run, shell: Shell) -> str:
    settings = read_options(run.args, GLOBAL, stop=True)
    verb, *args = settings.operands or ["help"]
    run.understood = verb in ONLY_READS or verb in QUERIES or verb == "branch"
    if verb in ONLY_READS or args in (["--help"], ["-h"]):
        return printed(run)
    here = shell.new_run("git", args, run.source, run.stdin)
    here.env = run.env
    for folder in settings.values("-C --work-tree"):
        here.cwd = shell.facts.absolute(folder, here.cwd)
    if verb in QUERIES:
        return _query(verb, read_options(args), here, shell) or printed(run)
    if verb == "branch" and args == ["--show-current"]:
        return current_branch(here, shell) or printed(run)
    from .git_changes import describe

    describe(verb, settings, here, shell)
    return printed(run)


def root_of(run: Run, shell: Shell) -> str:
    """The repository that the command works on, or its folder where there is none yet."""
    folder = shell.trace.locate(run, run.cwd)
    if run.remote or shell.trace.is_new(folder):
        return folder
    repository = shell.facts.repository(folder)
    return repository.root if repository else folder


def current_branch(run: Run, shell: Shell) -> str:
    root = root_of(run, shell)
    repository = None if run.remote else shell.facts.repository(root)
    on_disk = repository.branch() if repository and repository.root == root else ""
    return shell.trace.branches.get(root, on_disk if isinstance(on_disk, str) else "")


def _query(verb: str, options: Options, run: Run, shell: Shell) -> str:
    """The output of the few queries whose answers become paths, branches or secrets."""
    if verb in ("show", "cat-file"):
        files = [word.partition(":")[2] for word in options.operands if ":" in word]
        shown = (shell.trace.read(run, f"{root_of(run, shell)}/{file}") for file in files if file)
        return "".join(map(_as_revision, shown))
    if verb == "diff" and options.has("--no-index"):
        return shell.call(["diff", *options.operands], run)
    if not shell.captured or run.remote:
        return ""
    if verb == "rev-parse" and options.has("--show-toplevel"):
        return root_of(run, shell)
    if verb == "rev-parse" and options.has("--abbrev-ref") and options.operands == ["HEAD"]:
        return current_branch(run, shell)
    if verb == "ls-files" or (verb == "diff" and options.has("--name-only")):
        paths = shell.trace.listing(lambda: _listed(verb, options, run, shell), [mark(OUTPUT)])
        return paths + "\n"
    return ""


def _as_revision(text: str) -> str:
    """An old revision is as secret as the file, but is not its content."""
    return "".join(mark(ALIAS, path) for _, path in marks(text, FILE)) + mark(OUTPUT, "git")


def _listed(verb: str, options: Options, run: Run, shell: Shell) -> list[str]:
    """Asks git a question of our own that lists at least as much."""
    folder = shell.trace.locate(run, run.cwd)
    repository = shell.facts.repository(folder)
    if not repository or not all(map(known, options.operands)):
        return [mark(OUTPUT)]
    if verb == "diff":
        changes = repository.changes(repository.root)
        if not isinstance(changes, dict):
            return [mark(OUTPUT)]
        return [path for path, code in changes.items() if code not in (UNTRACKED, IGNORED)]
    kinds = [TRACKED]
    if options.has("-o --others"):
        kinds = [UNTRACKED] if options.has("--exclude-standard") else [UNTRACKED, IGNORED]
        kinds = [IGNORED] if options.has("-i --ignored") else kinds
        kinds += [TRACKED] if options.has("-m -d -c --modified --deleted --cached") else []
    paths = repository.named_by(folder, options.operands, kinds)
    return paths if isinstance(paths, list) else [mark(OUTPUT)]
