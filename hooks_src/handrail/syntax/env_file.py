"""The one reader of env files. It takes what any of the usual loaders would."""

from __future__ import annotations


def variables(text: str, commented_too: bool = False) -> list[tuple[str, list[str]]]:
    """Each name with the texts that its value may be. One of several lines is given by the line."""
    found, lines = [], text.split("\n")
    for number, line in enumerate(lines):
        left, equals, value = line.lstrip("# \t" if commented_too else " \t").partition("=")
        name = left.removeprefix("export ").strip().replace(".", "_").replace("-", "_")
        if not equals or not name.isidentifier():
            continue
        if value.lstrip().startswith(("'", '"', "`")):
            values = _quoted(value.lstrip(), lines[number + 1 : number + 200])
        else:
            value = value.replace("\t#", " #").partition(" #")[0]
            # Some loaders take any # for the start of a comment.
            values = [value, value.partition("#")[0]] if "#" in value else [value]
        found.append((name, [each.strip() for each in values]))
    return found


def _quoted(first: str, following: list[str]) -> list[str]:
    """The lines between the quotes, both as they are written and as a program gets them."""
    quote = first[0]
    if quote in first[1:] and "\\" not in first:
        return [first.split(quote)[1]]
    text = "\n".join([first[1:], *following]).replace("\\\\", "\0").replace("\\" + quote, "\1")
    value, _, after = text.partition(quote)
    if quote not in text or after.partition("\n")[0].strip()[:1] not in ("", "#", ";"):
        value = value.partition("\n")[0]  # never closed: the next variable's quote was found
    written = value.replace("\0", "\\\\").replace("\1", "\\" + quote)
    loaded = value.replace("\\n", "\n").replace("\\$", "$").replace("\0", "\\").replace("\1", quote)
    return f"{written}\n{loaded}".split("\n")
