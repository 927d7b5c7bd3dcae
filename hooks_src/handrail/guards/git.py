"""Git commands that destroy work, here or on the remote, or that skip the team's checks."""

from __future__ import annotations

from posixpath import basename

from ..base.answers import Unknown
from ..base.effects import Effect
from ..base.git_effects import (
    DELETE,
    FORCE,
    LEASE,
    Clean,
    Discard,
    DropBranch,
    DropStash,
    DropWorktree,
    Push,
    ResetHard,
    SkipHooks,
)
from ..base.marks import OUTPUT, fill, known, marks
from ..facts.disk import Facts
from ..facts.git import EDITED, STAGED
from ..facts.loss import name_some, unsaved, was_saved
from ..match.globs import wildcard
from .rule import CAUTIOUS, FORBIDDEN, IRREVERSIBLE, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts.git import Repository


def _repository(effect: Effect, facts: Facts) -> Repository | None:
    return None if effect.by.remote else facts.repository(effect.path)


def _pushes_protected(effect: Push, facts: Facts) -> str:
    """Either the protected name or the pushed one may be a wildcard."""
    pushed = effect.branch
    for branch in facts.config.branches:
        if wildcard(branch, pushed) or wildcard(pushed, branch):
            return pushed
    return ""


def _only_on(ref: str, going: list[str], effect: Push | DropBranch, facts: Facts) -> str | Unknown:
    """Says how many commits no other branch, tag or remote has, unless they were squashed in."""
    repository = _repository(effect, facts)
    count = repository.commits_only_on(ref, going) if repository else 0
    if isinstance(count, Unknown):
        return count
    if not count or (repository and repository.holds_branch(ref) is True):
        return ""
    commits = "1 commit" if count == 1 else f"{count} commits"
    return f"{commits} that only {effect.branch} has"


def _drops_branch(effect: DropBranch, facts: Facts) -> str | Unknown:
    repository = _repository(effect, facts)
    if repository and repository.has_branch(effect.branch) is False:
        return ""
    if known(effect.branch):
        return _only_on("refs/heads/" + effect.branch, effect.along_with, effect, facts)
    merged = any("--merged" in words for _, words in marks(effect.branch, OUTPUT))
    return "" if merged else "the commits of branches that are not known until it runs"


def _drops_remote_branch(effect: Push, facts: Facts) -> str | Unknown:
    if effect.form != DELETE or _pushes_protected(effect, facts):
        return ""
    repository = _repository(effect, facts)
    copies = repository.remote_copies(effect.branch) if repository else []
    if isinstance(copies, Unknown):
        return copies
    if copies:
        return _only_on(copies[0], [], effect, facts)
    return f"{fill(effect.branch)}, of which this clone has no copy"


def _edits(effect: Effect, facts: Facts) -> str | Unknown:
    """The tracked files at the effect's path whose uncommitted changes would go."""
    repository, pattern = _repository(effect, facts), fill(effect.path, "*")
    folder = pattern.partition("*")[0].rpartition("/")[0] if "*" in pattern else pattern
    changes = repository.changes(folder) if repository else {}
    if isinstance(changes, Unknown):
        return changes
    keeps_index = isinstance(effect, Discard) and not effect.staged
    files = [
        file
        for file, code in changes.items()
        if (code == EDITED or (code == STAGED and not keeps_index))
        and ("*" not in pattern or wildcard(pattern, file))
        and not was_saved(file, code, effect.by)
    ]
    return name_some(files, facts)


def _resets(effect: Effect, facts: Facts) -> str | Unknown:
    edits = _edits(effect, facts)
    return "any file" if edits == "" else edits


def _discards(effect: Effect, facts: Facts) -> str | Unknown:
    if effect.by.remote or not known(effect.path[:1]):
        return "files that cannot be looked at beforehand"
    return _edits(effect, facts)


def _cleans(effect: Clean, facts: Facts) -> str | Unknown:
    repository = _repository(effect, facts)
    changes = repository.changes(effect.path) if repository and known(effect.path) else {}
    if isinstance(changes, Unknown):
        return changes
    files = [file for file, code in changes.items() if code in effect.takes]
    precious = [file for file in files if not facts.disposable_part(file)]
    committed = facts.is_settled(effect.by.script)
    if effect.is_named and (facts.is_disposable(effect.path) or (committed and not precious)):
        return ""
    return name_some(precious or files, facts) or "every untracked file"


def _drops_stash(effect: DropStash, facts: Facts) -> str | Unknown:
    repository = _repository(effect, facts)
    if not repository or not known(effect.stash):
        return "a stash that cannot be looked at beforehand"
    if effect.is_applied:
        return ""
    if effect.is_own:
        return "what this very command stashes"
    named = f"stash@{{{effect.stash}}}" if effect.stash.isdecimal() else effect.stash
    stashes = repository.stashes()
    if isinstance(stashes, Unknown):
        return stashes
    for stash in [named] if named else stashes:
        exists = stash in stashes or not effect.stash.isdecimal()
        if exists and repository.holds_stash(stash) is not True:
            return f"{stash}, whose changes are not in the working tree"
    return ""


def _drops_worktree(effect: Effect, facts: Facts) -> str | list[str]:
    path, repository = effect.path, _repository(effect, facts)
    if not known(path):
        return "a worktree that is not known until it runs"
    if repository and not facts.exists(path):  # git also takes the last part of its path
        path = repository.worktree_named(basename(path)) or path
    return unsaved(path, effect.by, facts)


RULES = [
    Rule(
        "git.force-push",
        FORBIDDEN,
        on=[Push],
        when=lambda effect, facts: effect.form == FORCE,
        reason="would overwrite the remote's history, other people's commits included",
        instead="`git push --force-with-lease` refuses to overwrite what you have not seen.",
        stops=["git push -f", "git push origin +topic", "git -C . push --mirror"],
        passes=["git push --force-with-lease", "git push -u origin HEAD", "git push -fn"],
    ),
    Rule(
        "git.push-protected",
        FORBIDDEN,
        on=[Push],
        when=_pushes_protected,
        reason="would change {} on the remote, a protected branch",
        instead="push another branch and open a pull request.",
        stops=[
            "git push origin main",
            "git push origin HEAD:master",
            "git switch main && git push",
        ],
        passes=["git push origin fix/main-menu", "git push origin main:review", "git push --tags"],
    ),
    Rule(
        "git.force-with-lease",
        CAUTIOUS,
        on=[Push],
        when=lambda effect, facts: effect.form == LEASE,
        reason="would rewrite a branch on the remote",
        stops=["git push --force-with-lease"],
        passes=["git push"],
    ),
    Rule(
        "git.delete-remote-branch",
        IRREVERSIBLE,
        on=[Push],
        when=_drops_remote_branch,
        reason="would delete from the remote {}",
        stops=["git push origin --delete someone/wip", "git push origin :someone/wip"],
        passes=["git push origin --delete feature/login"],
    ),
    Rule(
        "git.skip-hooks",
        FORBIDDEN,
        on=[SkipHooks],
        when=lambda effect, facts: effect.through,
        reason="would skip the repository's git hooks, through {}",
        instead="let the hooks run, and fix what they report.",
        stops=[
            "git commit --no-verify -m test",
            "git commit -anm test",
            "HUSKY=0 git push",
            "git -c core.hooksPath=/dev/null commit -m test",
        ],
        passes=["git commit -m 'fix the -n option'", "git config core.hooksPath .githooks"],
    ),
    Rule(
        "git.reset-hard",
        FORBIDDEN,
        on=[ResetHard],
        when=_resets,
        reason="would discard uncommitted changes in {}",
        instead="`git stash -u` keeps them, and `git reset --keep` moves the branch safely.",
        stops=["git reset --hard", "git reset HEAD~1 --har"],
        passes=["git reset --soft HEAD~1", "git reset HEAD src/app.py"],
    ),
    Rule(
        "git.clean",
        FORBIDDEN,
        on=[Clean],
        when=_cleans,
        reason="would delete files that git has no copy of: {}",
        instead="`git clean -n` lists them; delete the ones that should go by name.",
        stops=["git clean -fd", "git clean -xdf", "git clean --force"],
        passes=["git clean -nd", "git clean -fdn"],
    ),
    Rule(
        "git.discard",
        IRREVERSIBLE,
        on=[Discard],
        when=_discards,
        reason="would discard uncommitted changes in {}",
        instead="`git stash push -- PATH` sets them aside and keeps them.",
        stops=[
            "git checkout .",
            "git restore src/app.py",
            "git switch -f main",
            "git checkout -- '*.py'",
        ],
        passes=[
            "git restore --staged .",
            "git checkout -- README.md",
            "git stash && git checkout .",
        ],
    ),
    Rule(
        "git.drop-stash",
        IRREVERSIBLE,
        on=[DropStash],
        when=_drops_stash,
        reason="would delete {}",
        instead="leave it, or keep it with `git stash branch NAME`.",
        stops=["git stash drop", "git stash clear"],
        passes=["git stash pop", "git stash apply && git stash drop"],
    ),
    Rule(
        "git.drop-branch",
        IRREVERSIBLE,
        on=[DropBranch],
        when=_drops_branch,
        reason="would lose {}",
        instead="`git branch -d` deletes a branch only once it is merged.",
        stops=["git branch -D spike", "git branch --del --force spike", "git branch -f spike main"],
        passes=[
            "git branch -d spike",
            "git branch -D main",
            "git branch --merged | xargs git branch -D",
        ],
    ),
    Rule(
        "git.drop-worktree",
        IRREVERSIBLE,
        on=[DropWorktree],
        when=_drops_worktree,
        unless_kept=True,
        reason="would delete work that is in no commit: {}",
        instead="without `--force`, git removes a worktree only if it is clean.",
        stops=["git worktree remove --force ../review"],
        passes=["git worktree remove ../review", "git worktree prune"],
    ),
]
