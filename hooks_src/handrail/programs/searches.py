"""What a grep or a sed would find, in the few places where that decides the verdict."""

from __future__ import annotations

import re
from functools import cache

from ..patterns import wildcard
from ..secret_text import is_secret_name
from ..unknown import FILE, OUTPUT, fill, known, mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model import Run
    from ..resolve.shell import Shell
    from .options import Options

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
        loose = re.sub(
            r"\\([./_-])|\[[^]]*\]|\{[^}]*\}|\\.|.[*?]|[.+(){}]", lambda m: m[1] or "*", choice
        )
        found.append(f"*{loose}*".replace("*^", "").replace("$*", ""))
    return found


def finds_secret_variable(patterns: list[str], options: Options, shell: Shell) -> bool:
    names = [*LIKELY_NAMES, *filter(is_secret_name, [*shell.facts.config.environ, *shell.exported])]
    named = (word for pattern in patterns for word in re.findall(r"\w+", pattern))
    lines = (name + "=" for name in names)
    return any(map(is_secret_name, named)) or any(may_match(patterns, n, options) for n in lines)


def in_folders(
    text: str, folders: list[str], patterns: list[str], options: Options, run: Run, shell: Shell
) -> str:
    """A recursive search also prints the lines of the env files at the top of each folder."""
    facts = shell.facts
    if not run.name.endswith("grep") and not options.has("-u --no-ignore"):
        return text.replace(mark(FILE, facts.config.home), "")  # it skips hidden and ignored files
    only, excluded = options.values("--include -g --glob"), options.values("--exclude")
    for folder in (facts.absolute(word, run.cwd) for word in folders if not run.remote):
        for name in (name for name in facts.names_in(folder) if name.startswith(".env")):
            wanted = not only or any(wildcard(glob, name) for glob in only)
            if wanted and not any(wildcard(glob, name) for glob in excluded):
                lines = (facts.text_of(f"{folder}/{name}", 100_000) or "").splitlines()
                secret = (line for line in lines if is_secret_name(line.partition("=")[0]))
                if any(may_match(patterns, line, options) for line in secret):
                    text += shell.trace.read(run, f"{folder}/{name}")
    return text


def in_listing(text: str, patterns: list[str], options: Options, run: Run, shell: Shell) -> str:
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
    texts = {path: shell.facts.text_of(path, 100_000) or "" for path in paths}
    loose = [pattern.strip("^$") for pattern in patterns]
    return [path for path, text in texts.items() if text and may_match(loose, text)]
