"""Deletes and overwrites, judged by what would be lost."""

from __future__ import annotations

from posixpath import basename

from ..base.effects import (
    AUTHOR,
    COMMITTED_ONLY,
    CONTENTS,
    EMPTY_ONLY,
    FILE_ONLY,
    REPLACE,
    TRACKED_ONLY,
    UNTRACKED,
    Delete,
    Effect,
    Move,
    Write,
)
from ..base.marks import OUTPUT, VARIABLE, fill, known, mark, marks
from ..base.paths import inside
from ..facts.disk import OUTSIDE, PROJECT, TEMP, Facts
from ..facts.loss import unsaved, was_saved
from ..facts.places import is_system, is_vital
from ..match.globs import wildcard
from .rule import CATASTROPHIC, CAUTIOUS, FORBIDDEN, IRREVERSIBLE, Rule


def _removes(effect: Delete, facts: Facts) -> bool:
    """Whether anything that was there before the call could go. Plain `rm` leaves folders."""
    if (
        effect.reach == FILE_ONLY
        and not effect.is_new
        and not effect.by.remote
        and facts.zone(effect.path) == PROJECT
    ):
        return facts.is_link(effect.path) or not facts.is_folder(effect.path)
    return effect.reach != EMPTY_ONLY and not effect.is_new


def _keeps_content(effect: Delete) -> bool:
    return isinstance(effect, Move) or effect.reach == COMMITTED_ONLY


def _wipes(effect: Delete, facts: Facts) -> str:
    if not _removes(effect, facts) or not is_vital(effect.path, facts, effect.by.remote):
        return ""
    names = {facts.config.root: "the whole project", facts.config.home: "your home folder"}
    return names.get(effect.path, facts.short(effect.path))


def _may_be_empty(effect: Delete, facts: Facts) -> str:
    unset = marks(effect.path, VARIABLE)
    path = effect.path + "/" if effect.reach == CONTENTS else effect.path
    for variable in unset:
        path = path.replace(mark(*variable), "")
    if not unset or not path or not _removes(effect, facts):
        return ""
    path = facts.absolute(path, "/")
    if is_vital(path, facts, effect.by.remote) or path in facts.zones.temp_folders:
        return f"${unset[0][1]} is not set here, and without it the target is {facts.short(path)}"
    return ""


def _target_is_unknown(effect: Delete, facts: Facts) -> bool:
    path = effect.path
    if known(path) or not _removes(effect, facts) or _keeps_content(effect):
        return False
    if facts.zone(path) == TEMP or facts.is_disposable(path):
        return False
    folder, _, name = fill(path, "*").rpartition("/")
    if "*" not in folder and name[0] != "*" and facts.zone(path) == PROJECT:  # as in `run-$$.txt`
        return any(wildcard(name, present) for present in facts.names_in(folder))
    return bool(marks(path, VARIABLE)) or not facts.is_disposable_name(basename(path))


def _is_local_and_known(effect: Effect) -> bool:
    return known(effect.path) and not effect.by.remote


def _deletes_unsaved(effect: Delete, facts: Facts) -> list[str]:
    if not _is_local_and_known(effect) or _keeps_content(effect) or effect.reach == CONTENTS:
        return []
    if facts.zone(effect.path) != PROJECT or not _removes(effect, facts) or _wipes(effect, facts):
        return []
    lost = unsaved(effect.path, effect.by, facts)
    if effect.reach == TRACKED_ONLY:
        lost = [file for file in lost if facts.is_tracked(file)]
    return lost


def _deletes_outside(effect: Delete, facts: Facts) -> str:
    path = effect.path
    if effect.by.remote or not _removes(effect, facts) or _wipes(effect, facts):
        return ""
    if not known(path[:1]) or facts.zone(path) != OUTSIDE:
        return ""
    if facts.is_disposable_name(basename(path)) and facts.is_ignored(path):
        return ""  # another repository's build
    if isinstance(effect, Move):  # nothing is lost by tidying a file, or by bringing something here
        arrives = facts.zone(effect.to)
        harmless = arrives == PROJECT or (arrives == OUTSIDE and not facts.is_folder(path))
        if harmless and not is_system(path):
            return ""
    return facts.short(path)


def _deletes_remotely(effect: Delete, facts: Facts) -> str:
    path = effect.path
    if (
        not effect.by.remote
        or effect.reach == EMPTY_ONLY
        or _keeps_content(effect)
        or not known(path[:1])
    ):
        return ""
    built = any(map(facts.is_disposable_name, path.split("/")[3:])) and not inside(path, "/var/log")
    return "" if built or facts.zone(path) == TEMP or _wipes(effect, facts) else fill(path)


def _overwrites_unsaved(effect: Write, facts: Facts) -> list[str]:
    if effect.mode != REPLACE or not _is_local_and_known(effect):
        return []
    if facts.zone(effect.path) != PROJECT or not facts.is_file(effect.path):
        return []
    if marks(effect.text, OUTPUT) and facts.is_settled(effect.by.script):
        return []  # a file that the team's script generates
    return unsaved(effect.path, effect.by, facts)


def _overwrites_outside(effect: Write, facts: Facts) -> str:
    path = effect.path
    if effect.mode not in (REPLACE, AUTHOR) or not _is_local_and_known(effect):
        return ""
    if facts.zone(path) != OUTSIDE or is_system(path) or not facts.text_of(path, 1):
        return ""
    if path.endswith(".log") or was_saved(path, UNTRACKED, effect.by):
        return ""
    # Another repository that the user has added to the session is authored like this one.
    return "" if effect.mode == AUTHOR and facts.is_tracked(path) else facts.short(path)


def _deletes(effect: Delete, facts: Facts) -> str:
    return "" if isinstance(effect, Move) or effect.reach == CONTENTS else facts.short(effect.path)


RULES = [
    Rule(
        "files.wipe",
        CATASTROPHIC,
        on=[Delete],
        when=_wipes,
        reason="would wipe {}",
        instead="name the files or folders that should go.",
        stops=["rm -rf /", "rm -rf ~", "rm -r *", "rm -rf .git", "rm -rf ..", "find ~ -delete"],
        passes=["rm -rf dist/*", "cd build && rm -rf ./*", "HOME=/tmp/h; rm -rf ~"],
    ),
    Rule(
        "files.empty-variable",
        FORBIDDEN,
        on=[Delete],
        when=_may_be_empty,
        guess=True,
        reason="could wipe far more than is meant: {}",
        instead="set the variable in the same command, or write the path out.",
        stops=['rm -rf "$OUT_DIR/"*', "rm -rf ~/$NAME", "D=dist; sh -c 'rm -rf $D/*'"],
        passes=['OUT_DIR=dist; rm -rf "$OUT_DIR/"*', 'rm -rf "${OUT_DIR:-build}/"*'],
    ),
    Rule(
        "files.delete-unknown",
        IRREVERSIBLE,
        on=[Delete],
        when=_target_is_unknown,
        guess=True,
        reason="would delete something whose name is not known until it runs",
        instead="list the paths first, then delete them by name.",
        stops=['rm -rf "$TARGET"', "grep -rl TODO src | xargs rm", "rm -r $(./stale-folders)"],
        passes=['d=$(mktemp -d); rm -rf "$d"', "rm -f /tmp/run-$$", 'rm "dist/$(date +%F).js"'],
    ),
    Rule(
        "files.delete-unsaved",
        IRREVERSIBLE,
        on=[Delete],
        when=_deletes_unsaved,
        unless_kept=True,
        reason="would delete work that is in no commit: {}",
        instead="commit it first, or move it out of the way.",
        stops=["rm -rf notes", "rm src/app.py", "rm .env", "find src -name '*.py' -delete"],
        passes=["rm src/util.py", "rm -rf node_modules .venv", "find . -name '*.pyc' -delete"],
    ),
    Rule(
        "files.delete-outside",
        IRREVERSIBLE,
        on=[Delete],
        when=_deletes_outside,
        reason="would remove {}, outside the project and the temp folders",
        stops=[
            "rm -rf ~/Documents",
            "rm ../other/notes.md",
            "mv ~/Documents /tmp/",
            "rm -r /var/tmp/*",
        ],
        passes=["rm -rf /tmp/build", "mv ~/Documents/taxes.md docs/", "mkdir ~/t && rm -r ~/t"],
    ),
    Rule(
        "files.delete-remote",
        IRREVERSIBLE,
        on=[Delete],
        when=_deletes_remotely,
        reason="would delete {} on a server or in a container, where nothing shows what it holds",
        stops=["ssh web 'rm -rf /srv/uploads'", "docker exec db rm -r /var/lib/mysql"],
        passes=["ssh web rm /tmp/release.tgz", "docker exec web rm -rf node_modules"],
    ),
    Rule(
        "files.overwrite-unsaved",
        IRREVERSIBLE,
        on=[Write],
        when=_overwrites_unsaved,
        unless_kept=True,
        reason="would replace work that is in no commit: {}",
        instead="commit it first, or write to another name.",
        stops=[
            "cp src/util.py src/app.py",
            "git show HEAD:src/app.py > src/app.py",
            ": > notes/draft.md",
        ],
        passes=[
            "cp src/app.py src/util.py",
            "echo 'pass' > src/app.py",
            "sort notes/draft.md > /tmp/s && mv /tmp/s notes/draft.md",
        ],
    ),
    Rule(
        "files.overwrite-outside",
        IRREVERSIBLE,
        on=[Write],
        when=_overwrites_outside,
        reason="would replace {}, outside the project and the temp folders",
        instead="write to a new name.",
        stops=["cp README.md ~/Documents/taxes.md", "echo 2026 > ~/Documents/taxes.md"],
        passes=["cp README.md ~/Documents/", "echo 2026 >> ~/Documents/taxes.md"],
    ),
    Rule(
        "files.any-delete",
        CAUTIOUS,
        on=[Delete],
        when=_deletes,
        reason="would delete {}",
        stops=["rm debug.log", "rmdir docs", "git rm docs/guide.md"],
        passes=["git rm --cached docs/guide.md", "mv docs/guide.md docs/manual.md"],
    ),
]
