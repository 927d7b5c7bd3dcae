"""Why a file that would go is no loss. Several guards share these."""

from __future__ import annotations

from posixpath import basename, dirname

from ..base.effects import IGNORED, Delete
from ..base.exemptions import Exemption
from ..base.marks import OUTPUT, known, marks
from ..base.paths import ancestors, inside
from ..facts.disk import Facts
from ..facts.loss import is_compiled, is_never_built, is_remade, kind_of
from ..match.globs import wildcard
from .rule import Finding

LONGEST_SCRIPT = 1_000_000


def _was_saved(found: Finding, facts: Facts) -> bool:
    """A stash or a commit leaves out a repository inside its own. A copy takes that in too."""
    saved, kind = found.effect.by.saved, kind_of(found.file)
    for path in ancestors(found.file) if saved else ():
        if (path, kind) in saved:
            holder = facts.repository(path)
            is_copy = (path, IGNORED) in saved and not (holder and holder.root == path)
            if is_copy or holder is facts.repository(found.file):
                return True
    return False


def _is_ignored(found: Finding, facts: Facts) -> bool:
    return kind_of(found.file) == IGNORED


def _is_by_settled_script(found: Finding, facts: Facts) -> bool:
    return facts.is_settled(found.effect.by.script) and not _agent_chose_place(found, facts)


def _agent_chose_place(found: Finding, facts: Facts) -> bool:
    """Whether the path starts with a name that the agent handed in, and no script says.
    The folders that hold the script too are no choice."""
    from ..facts.targets import with_starters

    run, path = found.effect.by, found.effect.typed
    shared = next((top for top in ancestors(dirname(run.script)) if inside(path, top)), "")
    shared = max(shared, facts.project_of(path), key=len)
    name = path[len(shared) + 1 :].partition("/")[0]
    scripts = {by.script for by in with_starters(run) if facts.is_settled(by.script)}
    typed = [by for by in with_starters(run) if by.script not in scripts]
    words = (word for by in typed for word in (*by.args, *by.env.values(), by.stdin))
    parts = "/".join(words).replace("=", "/").replace("\n", "/").split("/")
    is_handed_in = any(part == name or wildcard(part, name) for part in parts)
    return is_handed_in and not any(name in facts.head_of(s, LONGEST_SCRIPT) for s in scripts)


def _may_be_built(found: Finding, facts: Facts) -> bool:
    return bool(found.file) and not is_never_built(found.file, facts)


def _is_in_build_folder(found: Finding, facts: Facts) -> bool:
    return not found.effect.by.remote and facts.is_disposable(found.effect.path)


def _is_tool_owned(found: Finding, facts: Facts) -> bool:
    """The folders above the project say nothing of what is in it."""
    path = found.effect.path
    *folders, name = path.removeprefix(facts.project_of(path)).split("/")
    return any(map(facts.disposable.is_tool_owned, [*filter(known, folders), name]))


def _is_ignored_elsewhere(found: Finding, facts: Facts) -> bool:
    """A repository of dotfiles ignores all else in the home folder."""
    repository = facts.repository(found.effect.path)
    is_project = repository and repository.root != facts.config.home
    return bool(is_project) and facts.is_ignored(found.effect.path)


NEW = Exemption(
    "new-in-this-call",
    because="the same call makes it, so nothing that is there now would go",
    when=[lambda found, facts: isinstance(found.effect, Delete) and found.effect.is_new],
    passes=["mkdir ~/scratch && rm -r ~/scratch"],
    stops=["mkdir -p ~/Documents && rm -r ~/Documents"],
)
SAVED = Exemption(
    "saved-first",
    because="the call first stashes, commits or copies it, and goes on only if that worked",
    when=[_was_saved],
    passes=["git stash -u && rm -rf notes", "git stash && git checkout ."],
    stops=["git stash && rm -rf notes", "git stash push -u -- docs && rm -rf notes"],
)
DISPOSABLE = Exemption(
    "disposable",
    because="a build or an install makes it again, or the team lists it as disposable",
    when=[lambda found, facts: bool(found.file) and is_remade(found.file, facts)],
    passes=["rm -rf dist", "rm -rf node_modules .venv", "rm debug.log", "git clean -fdx dist"],
    stops=["rm shop.db", "rm -rf notes"],
)
PROGRAM = Exemption(
    "compiled-program",
    because="it is a compiled program, and git is told to ignore it",
    when=[_is_ignored, lambda found, facts: is_compiled(found.file)],
    passes=["rm server"],
    stops=["rm firmware.bin", "rm shop.db"],
)
SCRIPT_CLEANS = Exemption(
    "script-cleans-up",
    because="a committed script picks and removes ignored files that are not data or secrets",
    when=[_is_ignored, _is_by_settled_script, _may_be_built],
    passes=["make -f ops/chores.mk clear-reports"],
    stops=[
        "rm -r reports",
        "TARGET=reports sh ops/clear-target.sh",
        "sh ops/clear-notes.sh",
        "make -f ops/chores.mk clear-database",
    ],
)
SCRIPT_GENERATES = Exemption(
    "script-generates",
    because="a committed script writes a program's output there, and it is not data or a secret",
    when=[
        lambda found, facts: bool(marks(found.effect.text, OUTPUT)),
        _is_by_settled_script,
        _may_be_built,
    ],
    passes=["make -f ops/chores.mk draft"],
    stops=[
        "./outline > notes/draft.md",
        "make -f ops/chores.mk blank-draft",
        "make -f ops/chores.mk database",
    ],
)
COMPILED = Exemption(
    "compiled-file",
    because="a compiler makes a file of that kind, even if it was committed",
    when=[lambda found, facts: found.file.endswith((".pyc", ".o", ".class", ".tsbuildinfo"))],
    passes=["git checkout -- ops/table.pyc"],
    stops=["git checkout -- src/app.py"],
)
# For the rules that name each unsaved file.
NO_LOSS = [DISPOSABLE, SAVED, SCRIPT_CLEANS, PROGRAM, COMPILED]

IN_BUILD_FOLDER = Exemption(
    "in-build-folder",
    because="it lies in a folder of the project that a build or an install makes",
    when=[_is_in_build_folder],
    passes=['rm "dist/$(./version).js"', "rm node_modules/left-pad/package.json"],
    stops=['rm -r "src/$(./stale)"', 'rm -r "src/$(./stale)/dist"'],
)
TOOL_OWNED = Exemption(
    "tool-owned-name",
    because="only a tool makes a file or folder of that name, wherever it is",
    when=[_is_tool_owned],
    passes=['rm -rf "$(./workspace)/node_modules"', "ssh web rm -rf /srv/shop/node_modules"],
    stops=['rm -rf "$(./workspace)/build"', "ssh web rm -rf /srv/shop/logs"],
)
OTHER_BUILD = Exemption(
    "other-repository-build",
    because="another repository ignores it, and its name says that a build makes it",
    when=[
        lambda found, facts: facts.is_disposable_name(basename(found.effect.path)),
        _is_ignored_elsewhere,
    ],
    passes=["rm -rf ../library/dist"],
    stops=["rm ../library/loans.db", "rm -rf ~/Documents/logs"],
)
