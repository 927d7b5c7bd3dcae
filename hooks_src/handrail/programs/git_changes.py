"""The git commands that change something. The effects are listed in git.py."""

from __future__ import annotations

from ..base.effects import first_of
from ..base.marks import EXTRACT, FILE, LISTING, OUTPUT, known, mark, marks
from ..match.options import Options, assignments, read_options
from .git import current_branch, root_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

HOOKED = ("commit", "push", "merge", "rebase", "am", "pull", "cherry-pick", "revert")
# The values that switch hooks off. Where none is listed, any does.
SKIP_VARIABLES = {"HUSKY": "0", "LEFTHOOK": "0 false", "SKIP": "", "HUSKY_SKIP_HOOKS": ""}
SKIP_VARIABLES.update(LEFTHOOK_EXCLUDE="", OVERCOMMIT_DISABLE="", SKIP_SIMPLE_GIT_HOOKS="")
MESSAGE = "-m= -F= --message= --file= --no-verify "
SPECS = {
    "commit": MESSAGE + "-C= -c= -t= --author= --date= --trailer= --all --dry-run",
    "push": "-o= --push-option= --repo= --force --force-with-lease --force-if-includes --delete "
    "--mirror --dry-run --no-verify --all --tags",
    "rebase": "-x= --exec= --onto= --no-verify",
    "reset": "--hard --help",
    "clean": "-e= --exclude= --force --dry-run",
    "checkout": "-b= -B= --orphan= --force --patch --ours --theirs",
    "switch": "-c= -C= --create= --force-create= --orphan= --force --discard-changes",
    "restore": "-s= --source= --staged --worktree --patch --ours --theirs",
    "branch": "--delete --force --move",
    "stash": "-m= --message= --include-untracked --all",
    "worktree": "-b= -B= --force",
    "config": "-f= --file=",
    "clone": "-b= -o= -c= --branch= --depth= --origin= --filter=",
    "init": "-b= --initial-branch=",
    "rm": "--cached --force --dry-run",
}


def describe(verb: str, settings: Options, run: Run, shell: Shell) -> None:
    # The values of `commit -uno` and `-Skey` are optional, so they are always attached.
    args = [arg[:2] if verb == "commit" and arg[:2] in ("-u", "-S") else arg for arg in run.args]
    options = read_options(args, SPECS.get(verb, MESSAGE) + " abbreviates")
    if options.has("--dry-run --help"):
        return
    if verb in HOOKED:
        _skipped_hooks(verb, settings, options, run, shell)
    if verb in VERBS:
        VERBS[verb](options, run, shell)
    elif verb not in HOOKED:
        _alias(verb, settings, run, shell)


def _emit(kind: str, run: Run, shell: Shell, how: str = "", text: str = "") -> None:
    """An effect on the whole repository, unless this very call makes it. A clone can still push."""
    root = root_of(run, shell)
    if not shell.trace.is_new(root) or kind == "git.push":
        shell.trace.emit(kind, run, root, how, text)


def _paths(words: list[str], run: Run, shell: Shell) -> list[str]:
    """The paths that pathspecs name. A pattern is narrowed down by the guard, from its folder."""
    specs = [root_of(run, shell) + w[1:] if w[:2] == ":/" else w for w in words if w[:2] != ":!"]
    typed = (path for word in specs for path in shell.trace.paths(run, word))
    return [shell.trace.locate(run, path, follow=path == run.cwd) for path in typed]


def _skipped_hooks(verb: str, settings: Options, options: Options, run: Run, shell: Shell) -> None:
    ways = [s.partition("=")[0] for s in settings.values("-c") if "hookspath" in s.lower()]
    if options.has("--no-verify") or (verb == "commit" and options.has("-n")):
        ways.append("--no-verify")
    for name, values in SKIP_VARIABLES.items():
        value = run.env.get(name, "")
        if value and (not values or value in values.split()):
            ways.append(name)
    for way in ways:
        _emit("git.skip-hooks", run, shell, text=way)


def _alias(verb: str, settings: Options, run: Run, shell: Shell) -> None:
    repository = None if run.remote else shell.facts.repository(run.cwd)
    meaning = assignments(settings.values("-c")).get("alias." + verb)
    if meaning is None and repository and known(verb):
        found = repository.setting("alias." + verb)
        meaning = found if isinstance(found, str) else None
    if meaning:
        child = shell.child(["git", *run.args], run.stdin)
        child.cwd = run.cwd
        command = meaning[1:] if meaning[0] == "!" else "git " + meaning
        child.run_text(command.strip() + ' "$@"', run)


def _push(options: Options, run: Run, shell: Shell) -> None:
    if options.has("-n"):
        return
    refspecs = options.operands[1:]
    if options.has("--all --branches --mirror"):
        refspecs = shell.facts.config.branches or ["HEAD"]
    elif not refspecs:
        refspecs = ["refs/tags/*"] if options.has("--tags") else [_default_target(run, shell)]
    for refspec in refspecs:
        source, _, target = refspec.lstrip("+").partition(":")
        target = (target or source).removeprefix("refs/").removeprefix("heads/")
        branch = current_branch(run, shell) if target in ("HEAD", "@") else target
        _emit("git.push", run, shell, _kind_of_push(refspec, options), branch)


def _kind_of_push(refspec: str, options: Options) -> str:
    if refspec.startswith("+"):
        return "force"
    if refspec.startswith(":") or options.has("-d --delete"):
        return "delete"
    if options.has("-f --force --mirror"):
        return "force"
    return "lease" if options.has("--force-with-lease") else "plain"


def _default_target(run: Run, shell: Shell) -> str:
    """A bare push goes to the branch of the same name, unless `push.default` says otherwise."""
    branch, repository = current_branch(run, shell), shell.facts.repository(run.cwd)
    target = repository.push_target(branch) if repository and not run.remote else branch
    return target if isinstance(target, str) else branch


def _reset(options: Options, run: Run, shell: Shell) -> None:
    if options.has("--hard"):
        if options.operand(0) not in ("", "HEAD", "@"):  # it leaves this call's commit behind
            shell.trace.doubt_commit()
            run.saved = shell.trace.saved_kinds()
        _emit("git.reset-hard", run, shell, current_branch(run, shell), options.operand(0))


def _clean(options: Options, run: Run, shell: Shell) -> None:
    if not options.has("-f --force") or options.has("-n -i") or shell.trace.is_new(run.cwd):
        return
    how = "ignored" if options.has("-x") else ""
    if options.has("-X"):
        how = "only"
    for path in _paths(options.operands or ["."], run, shell):
        shell.trace.emit("git.clean", run, path, how, "named" if options.operands else "")


def _discard(words: list[str], revision: str, staged: bool, run: Run, shell: Shell) -> None:
    for path in _paths(words, run, shell):
        shell.trace.emit("git.discard", run, path, "staged" if staged else "")
        if revision not in ("", "HEAD"):
            shell.trace.emit("git.restore", run, path, text=revision)


def _checkout(options: Options, run: Run, shell: Shell) -> None:
    words, created = options.operands, options.value("-b -B --orphan")
    if options.has("-p --patch"):
        return
    if options.after_dashes:
        revision, paths = "".join(words[: -len(options.after_dashes)]), options.after_dashes
    elif words and (options.has("--ours --theirs") or _is_path(words[0], run, shell)):
        revision, paths = "", words
    else:
        revision, paths = first_of(words), words[1:]
    if paths and not created:
        _discard(paths, revision, bool(revision), run, shell)
    else:
        _switch(options, run, shell)


def _is_path(word: str, run: Run, shell: Shell) -> bool:
    """Where a word names both a branch and a path, git takes the branch."""
    if word[:2] in (".", ":/") or "*" in word or marks(word, LISTING):
        return True
    if not shell.facts.exists(shell.facts.absolute(word, run.cwd)):
        return False
    repository = shell.facts.repository(run.cwd)
    return not (repository and repository.has_branch(word) is True)


def _switch(options: Options, run: Run, shell: Shell) -> None:
    root, branches = root_of(run, shell), shell.trace.branches
    start, reset = options.operand(0), options.value("-B -C --force-create")
    if options.has("-f --force --discard-changes"):
        _emit("git.discard", run, shell, "staged")
    if reset and reset != current_branch(run, shell):
        _emit("git.drop-branch", run, shell, text=reset)
    if start == "-":
        start = branches.get(root + "\0before", "")
    elif start:
        _emit("git.switch", run, shell, text=start)
    target = start.partition("/")[2] if options.has("-t --track") else start
    target = options.value("-b -B -c -C --create --force-create --orphan") or target
    if target or options.operands:
        branches[root + "\0before"], branches[root] = current_branch(run, shell), target


def _restore(options: Options, run: Run, shell: Shell) -> None:
    revision, staged = options.value("-s --source"), options.has("-S --staged")
    if (options.has("-W --worktree") or not staged) and not options.has("-p --patch"):
        _discard(options.operands, revision, staged, run, shell)


def _force_checkout(options: Options, run: Run, shell: Shell) -> None:
    if options.has("-f --force") or (options.has("--reset") and options.has("-u")):
        _emit("git.discard", run, shell)


def _branch(options: Options, run: Run, shell: Shell) -> None:
    forced = options.has("-D -M -f --force") and not options.has("-r --remotes")
    names = options.operands if options.has("-D -d --delete") else options.operands[:1]
    if options.has("-m -M --move"):
        names = options.operands[-1:]
        shell.trace.branches[root_of(run, shell)] = "".join(names)
    if forced:
        for name in names:
            _emit("git.drop-branch", run, shell, " ".join(names), name)


def _stash(options: Options, run: Run, shell: Shell) -> None:
    verb, *rest = ["push"] if options.after_dashes else options.operands or ["push"]
    trace, root = shell.trace, root_of(run, shell)
    stash = first_of(rest, "0").removeprefix("stash@{").removesuffix("}")
    if verb in ("push", "save"):
        untracked = options.has("-u -a --include-untracked --all")
        paths = _paths(options.after_dashes or rest, run, shell) if verb == "push" else []
        for path in paths or [root]:
            trace.saved += ((path, not untracked),)
            if untracked:
                trace.emit("git.stash-untracked", run, path)
    elif verb in ("pop", "apply"):
        trace.saved = ()
        trace.applied_stash = stash if verb == "apply" else ""
    elif verb in ("clear", "drop"):
        applied = "applied" if verb == "drop" and stash == trace.applied_stash else ""
        _emit("git.stash-drop", run, shell, applied, "" if verb == "clear" else stash)


def _commit(options: Options, run: Run, shell: Shell) -> None:
    trace = shell.trace
    if options.has("-a --all"):
        trace.staged.append((root_of(run, shell), True))
    trace.committed = tuple(trace.staged)
    trace.saved, trace.staged = trace.saved + trace.committed, []
    message = "".join(options.values("-m --message"))
    if marks(message, FILE, EXTRACT):  # it is printed back, and kept for good
        trace.show(run, message)


def _rebase(options: Options, run: Run, shell: Shell) -> None:
    for command in options.values("-x --exec"):
        shell.child(["sh"], "").run_text(command, run)


def _add(options: Options, run: Run, shell: Shell) -> None:
    if options.has("-n -p --patch") or run.remote:
        return
    tracked_only = options.has("-u --update")
    words = options.operands
    if not words and (tracked_only or options.has("-A --all")):
        words = [":/"]
    for path in _paths([word for word in words if known(word)], run, shell):
        shell.trace.staged.append((path, tracked_only))
        if not tracked_only:
            shell.trace.emit("git.add", run, path, "force" if options.has("-f --force") else "")


def _rm(options: Options, run: Run, shell: Shell) -> None:
    if options.has("--cached -n"):
        return
    for word in options.operands:
        shell.trace.delete(run, word, "git-force" if options.has("-f --force") else "git")


def _mv(options: Options, run: Run, shell: Shell) -> None:
    move = ["mv"] if options.has("-f") else ["mv", "-n"]
    shell.call(["env", "-C", run.cwd, *move, *options.operands], run)


def _clone(options: Options, run: Run, shell: Shell) -> None:
    folder = options.operand(1) or options.operand(0).rpartition("/")[2]
    path = shell.facts.absolute(folder.removesuffix(".git"), run.cwd)
    shell.trace.make_folder(run, path)
    shell.trace.cloned.add(path)


def _init(options: Options, run: Run, shell: Shell) -> None:
    shell.trace.make_folder(run, first_of(options.operands, ".") + "/.git")


def _worktree(options: Options, run: Run, shell: Shell) -> None:
    verb, *rest = options.operands or [""]
    if verb == "add" and rest:
        shell.trace.make_folder(run, rest[0])
    elif verb == "remove" and options.has("-f --force"):
        for path in _paths(rest, run, shell):
            shell.trace.emit("git.drop-worktree", run, path)


def _config(options: Options, run: Run, shell: Shell) -> None:
    key, *values = [word for word in options.operands if word not in ("set", "unset")] or [""]
    if key.lower() != "core.hookspath":
        return
    unset = options.has("--unset --unset-all") or "unset" in options.operands
    leads_nowhere = values and (not values[0] or values[0].startswith(("/dev/", "/tmp", "/non")))
    if unset or leads_nowhere:
        _emit("git.skip-hooks", run, shell, text="core.hooksPath")


def _submodule(options: Options, run: Run, shell: Shell) -> None:
    verb, *rest = options.operands or [""]
    if verb == "foreach":
        child = shell.child(["sh"], "")
        child.cwd = f"{run.cwd}/{mark(OUTPUT)}"
        command = read_options(run.args[run.args.index(verb) + 1 :], stop=True).operands
        child.run_text(" ".join(command), run)
    elif verb in ("deinit", "update") and options.has("-f --force"):
        listed = shell.facts.head_of(root_of(run, shell) + "/.gitmodules", 100_000).split()
        paths = [":/" + path for key, path in zip(listed, listed[2:]) if key == "path"]
        _discard(rest or paths, "", True, run, shell)


def _apply(options: Options, run: Run, shell: Shell) -> None:
    if options.has("-R --reverse") and (OUTPUT, "git\0diff") in marks(run.stdin):
        _emit("git.discard", run, shell)
    elif not options.has("--check --stat --cached"):
        from .files import apply_patch

        apply_patch(shell.trace.read_all(run, options.operands or ["-"]), run, shell)


VERBS = {
    "push": _push,
    "reset": _reset,
    "clean": _clean,
    "checkout": _checkout,
    "switch": _switch,
    "restore": _restore,
    "checkout-index": _force_checkout,
    "read-tree": _force_checkout,
    "branch": _branch,
    "stash": _stash,
    "commit": _commit,
    "rebase": _rebase,
    "add": _add,
    "rm": _rm,
    "mv": _mv,
    "clone": _clone,
    "init": _init,
    "worktree": _worktree,
    "config": _config,
    "submodule": _submodule,
    "apply": _apply,
}
