"""What a grep or a sed would find, in the few places where that decides the verdict."""

from __future__ import annotations

import re
from functools import cache

from ..base.marks import ENVIRONMENT, EXTRACT, FILE, LISTING, OUTPUT, fill, known, mark, marks
from ..match.globs import fits_any, wildcard
from ..sensitive.text import is_secret_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..facts.disk import Facts
    from ..match.options import Options
    from ..shell.walk import Shell

# A pattern that stops at the `=`.
NAMES_ONLY = r"\^(\w|\\[w+]|[*+]|\[[\w-]+\]|\[\^[^]=]*=[^]]*\])*=?"
# What stands for other text in a pattern. An escaped mark, in the group, stands for itself.
NOT_LITERAL = r"\\([./_-])|\[[^]]*\]|\{[^}]*\}|\\.|.[*?]|[.+(){}]"
PLAIN_SETTING = r"\w+=(\d{0,6}|[a-z]{1,12}|https?://localhost[:\d/]*)"
# Parts of the names that secret variables have in a shell, if not in this hook's environment.
LIKELY_NAMES = """
    AWS_SECRET_ACCESS_KEY GITHUB_TOKEN GH_TOKEN NPM_TOKEN OPENAI_API_KEY ANTHROPIC_API_KEY
    STRIPE_SECRET_KEY DATABASE_URL DB_PASSWORD PASSWD AUTH_TOKEN CREDENTIALS PRIVATE_KEY
""".split()


def may_match(patterns: list[str], line: str, options: Options | None = None) -> bool:
    """Whether a line holds the literal runs of a pattern. The pattern itself is never run: it is
    in another dialect, and could backtrack for ever."""
    fold = str.lower if options is None or options.has("-i --ignore-case -S") else str
    choices = (loose for pattern in patterns for loose in _as_wildcards(pattern))
    return any(wildcard(fold(choice), fold(line)) for choice in choices)


@cache
def _as_wildcards(pattern: str) -> list[str]:
    found = []
    for choice in re.split(r"\\?\|", fill(pattern, ".")):
        loose = re.sub(NOT_LITERAL, lambda match: match[1] or "*", choice)
        found.append(f"*{loose}*".replace("*^", "").replace("$*", ""))
    return found


def narrowed(
    text: str, folders: list[str], patterns: list[str], options: Options, run: Run, shell: Shell
) -> str:
    """What a grep prints of `text`, and of the env files in the `folders` that it searches."""
    shows_others, facts = options.has("-v --invert-match -A -B -C"), shell.facts
    if options.has("-o --only-matching") and all(re.fullmatch(NAMES_ONLY, p) for p in patterns):
        return mark(OUTPUT)
    if marks(text, LISTING) and not folders:
        return _in_listing(text, patterns, options, run, shell)
    if marks(text, ENVIRONMENT) and not (shows_others or _finds_variable(patterns, options, shell)):
        return mark(OUTPUT)
    for kind, path in marks(text, FILE, EXTRACT):
        if shows_others or ".env" not in path:
            continue
        if _are_plain_settings(_lines_found(path, patterns, options, facts)):
            text = text.replace(mark(kind, path), mark(OUTPUT))
    if not run.name.endswith("grep") and not options.has("-u --no-ignore"):
        return text.replace(mark(FILE, facts.config.home), "")  # it skips hidden and ignored files
    if run.remote:
        return text
    for path in _env_files(folders, patterns, options, run, facts):
        if _sets_secret(_lines_found(path, patterns, options, facts)):
            text += shell.trace.read(run, path)
    return text


def hides_values(scripts: list[str]) -> bool:
    """Whether sed replaces what follows the `=` on every line, whatever the name."""
    for step in (step.strip() for script in scripts for step in script[:500].split(";")):
        found = re.fullmatch(r"s(.)(.*?)\1(.*?)\1g?", step)
        old = re.sub(r"\[[^]]*\]+|\\[sw]|\\(?=[()])", "", found[2]) if found else ""
        takes_value = re.fullmatch(r"[^A-Za-z]*=[)* ]*\.[*+]\$?", old)
        if found and takes_value and "&" not in found[3]:
            return True
    return False


def _lines_found(path: str, patterns: list[str], options: Options, facts: Facts) -> list[str]:
    lines = facts.head_of(path, 100_000).splitlines()
    return [line for line in lines if may_match(patterns, line, options)]


def _are_plain_settings(lines: list[str]) -> bool:
    plain = all(re.fullmatch(PLAIN_SETTING, line) for line in lines)
    return bool(lines) and plain and not _sets_secret(lines)


def _sets_secret(lines: list[str]) -> bool:
    return any(is_secret_name(line.partition("=")[0].split(" ")[-1]) for line in lines)


def _names_secret(patterns: list[str]) -> bool:
    return any(is_secret_name(word) for pattern in patterns for word in re.findall(r"\w+", pattern))


def _finds_variable(patterns: list[str], options: Options, shell: Shell) -> bool:
    names = [*LIKELY_NAMES, *filter(is_secret_name, [*shell.facts.config.environ, *shell.exported])]
    return _names_secret(patterns) or any(may_match(patterns, n + "=", options) for n in names)


def _env_files(
    words: list[str], patterns: list[str], options: Options, run: Run, facts: Facts
) -> list[str]:
    """Those at the top of each folder. A search for a secret's name is worth a deeper look."""
    if not any(p in ("", ".") or re.search(r"(?<![\\\w[])\w\w", p) for p in patterns):
        return []  # with no word in the pattern, nothing says what it would find
    only, excluded = options.values("--include -g --glob") or ["*"], options.values("--exclude")
    found, folders = [], [facts.absolute(word, run.cwd) for word in words]
    for _ in range(3 if _names_secret(patterns) else 1):
        below = []
        for folder in folders:
            for name, kind in facts.types_in(folder):
                if name.startswith(".env"):
                    if fits_any(only, name) and not fits_any(excluded, name):
                        found.append(f"{folder}/{name}")
                elif kind == "d" and not name.startswith(".") and name != "node_modules":
                    below.append(f"{folder}/{name}")
        folders = below
    return found


def _in_listing(text: str, patterns: list[str], options: Options, run: Run, shell: Shell) -> str:
    """A listing, less the paths that the search is certain to drop."""

    def is_kept(line: str) -> bool:
        if not options.has("-v --invert-match"):
            return not known(line) or may_match(patterns, line, options)
        plain = (p.replace("\\.", ".") for p in patterns if re.fullmatch(r"(\\\.|[\w./-])+", p))
        return options.has("-x -w") or not any(pattern in line for pattern in plain)

    def kept(exact: bool) -> list[str]:
        lines = (v for line in text.split() for v in shell.trace.values(line, run.cwd, exact))
        return [line for line in lines if not exact or is_kept(line)]

    return shell.trace.listing(lambda: kept(True), kept(False) or [mark(OUTPUT)]) + "\n"


def guards_edited(listing: str, scripts: list[str], run: Run, shell: Shell) -> list[str]:
    """The files under .claude that a search and replace over a whole tree would really change."""
    steps = [re.fullmatch(r"s(.)(.+?)\1[^;\n]*", script[:500]) for script in scripts]
    patterns = [step[2] if step else "" for step in steps]
    paths = (path for path in shell.trace.paths(run, listing) if "/.claude/" in path)
    texts = {path: shell.facts.head_of(path, 100_000) for path in paths}
    loose = [pattern.strip("^$") for pattern in patterns]
    return [path for path, text in texts.items() if text and may_match(loose, text)]
