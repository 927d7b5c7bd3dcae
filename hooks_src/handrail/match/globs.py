"""The one matcher of wildcards."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def wildcard(pattern: str, text: str) -> bool:
    """Whether `text` fits `pattern`, where `*` is any text. Compiling a regex would be slower."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    at, end = len(first), len(text) - len(last)
    if at > end or not text.startswith(first) or not text.endswith(last):
        return False
    for piece in middle:
        at = text.find(piece, at, end)
        if at < 0:
            return False
        at += len(piece)
    return True


def fits_glob(pattern: str, text: str) -> bool:
    """As a shell, `find` and .gitignore match a name: with `?` and `[...]` too."""
    if "?" not in pattern and "[" not in pattern:
        return wildcard(pattern, text)
    from fnmatch import fnmatchcase

    return fnmatchcase(text, pattern.replace("[^", "[!"))


def fits_any(patterns: Iterable[str], text: str) -> bool:
    return any(wildcard(pattern, text) for pattern in patterns)


def fits_choice(choices: str, text: str) -> bool:
    """`choices` are wildcards with `|` between them."""
    return fits_any(choices.split("|"), text)


def names_part(globs: Iterable[str], names: list[str]) -> bool:
    """As `--exclude` matches: whether a glob names some run of the `names` that make up a path."""
    spans = ["/".join(names[a:b]) for b in range(1, len(names) + 1) for a in range(b)]
    for glob in globs:
        head, _, rest = glob.removeprefix("./").removeprefix("**/").strip("/").partition("{")
        choices, _, tail = rest.partition("}")
        if any(fits_glob(head + c + tail, span) for c in choices.split(",") for span in spans):
            return True
    return False
