"""The calls in a script that only give a value: paths, texts, lists and the command line."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice
from posixpath import basename, dirname, splitext

from ..base.marks import VARIABLE, as_glob, known, marks
from ..match.options import read_options
from .script_walk import ENVIRON, FUNCTIONS, UNKNOWN, as_text, filled, is_plain, joined_path, truth

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .script_walk import Walk

# These give back what they are given, as far as a path, a statement or a secret goes.
SAME = """str String fspath fileURLToPath normpath normalize as_posix text SQL strip trim dict repr
    dumps stringify copy""".split()
OF_TEXT: dict[str, Callable[..., Any]] = {
    "dirname": lambda path, *_: dirname(path) or ".",
    "basename": lambda path, *_: basename(path),
    "extname": lambda path, *_: splitext(path)[1],
    "lower": lambda text, *_: text.lower(),
    "split": lambda text, *by: text.split(*by[:1]) if all(by) else UNKNOWN,
    "startswith": lambda text, *starts: text.startswith(starts),
    "endswith": lambda text, *ends: text.endswith(ends),
    "includes": lambda text, *parts: any(part in text for part in parts),
}
ASKS_DISK = {"exists": "exists", "existssync": "exists", "is_file": "is_file", "isfile": "is_file"}
ASKS_DISK |= {"is_dir": "is_folder", "isdir": "is_folder"}
GLOBS = {"glob": "", "iglob": "", "globSync": "", "rglob": "**/", "iterdir": "*", "scandir": "*"}
# What is handed to these runs later, if ever: on a request, an event or an error.
HANDLERS = {"get", "post", "put", "patch", "delete", "all", "use", "on", "route", "catch", "action"}


def value_of(walk: Walk, name: str, owner: Any, arguments: list[Any], named: dict[str, Any]) -> Any:
    context, given = walk.context, arguments if owner == UNKNOWN else [owner, *arguments]
    first, second, *_ = [*given, UNKNOWN, UNKNOWN]
    if name == "getenv" or (owner == ENVIRON and name == "get"):
        value = walk.part_of(ENVIRON, [*arguments, UNKNOWN][0])
        return arguments[1] if arguments[1:] and marks(value, VARIABLE) else value
    if name in ("add_argument", "parse_args"):
        return _argparse(walk, name, arguments, named)
    if isinstance(first, list) or any(isinstance(each, FUNCTIONS) for each in arguments):
        return _of_list(walk, name, first, given[1:] if isinstance(first, list) else given)
    if isinstance(owner, dict) and name in ("items", "values"):
        return [[key, value] if name == "items" else value for key, value in owner.items()]
    if name in SAME:
        return first
    if name == "join" and isinstance(second, list):
        return as_text(first).join(map(as_text, second))
    if name == "join" and "__dirname" in walk.names:  # unlike Python's, Node's only appends
        return "/".join(map(as_text, given or [UNKNOWN]))
    if name in ("Path", "join", "joinpath", "resolve", "abspath", "realpath", "absolute"):
        path = joined_path(given or ["." if name == "Path" else UNKNOWN])
        return path if name in ("Path", "join", "joinpath") else context.absolute(path)
    if name == "URL" and given[1:]:
        return joined_path([dirname(as_text(second)), first])
    if name == "format":
        return filled(as_text(first), "{}", given[1:])
    if name in ("home", "homedir") or (name == "expanduser" and as_text(first)[:1] == "~"):
        return context.variable("HOME") + as_text(first)[1:] * (name == "expanduser")
    if name in ("mkdtemp", "mkdtempSync", "TemporaryDirectory", "gettempdir", "tmpdir"):
        return "/tmp" if name in ("gettempdir", "tmpdir") else "/tmp/tmp" + UNKNOWN
    if name in ("getcwd", "cwd", "expanduser"):
        return first if name == "expanduser" else context.run.cwd
    texts = [text for each in given for text in (each if isinstance(each, list) else [each])]
    if not isinstance(first, str) or not known(first) or context.run.remote:
        return UNKNOWN
    if name.lower() in OF_TEXT and all(isinstance(text, str) and known(text) for text in texts):
        return OF_TEXT[name.lower()](*texts)
    if name in ("test", "search", "match") and len(given) == 2 and is_plain(given) and not named:
        return _finds(first, as_text(second), name)
    if name.lower() in ASKS_DISK:  # what is not there yet may be by then
        return getattr(context.facts, ASKS_DISK[name.lower()])(context.absolute(first)) or UNKNOWN
    if name in ("listdir", "readdirSync", "readdir") and not isinstance(second, dict):
        return list(context.facts.names_in(context.absolute(first)))
    if name == "walk":  # as one folder, whose files have their folders in their names
        files = filter(context.facts.is_file, _matching(walk, context.absolute(first) + "/**/*"))
        return [[first, [], [file[len(context.absolute(first)) + 1 :] for file in files]]]
    if name in GLOBS:
        rest = GLOBS[name] + as_text(second) * (name in ("glob", "rglob") and owner != UNKNOWN)
        return _matching(walk, f"{first}/{rest}" if rest else first)
    return UNKNOWN


def _finds(pattern: str, text: str, name: str) -> Any:
    """Python's `re.search(pattern, text)` or JavaScript's `/pattern/.test(text)`, if quick."""
    is_literal = pattern[:1] == pattern[-1:] == "/"
    is_quick = len(re.findall("[*+?{]", pattern)) < 3 and not re.search(r"\)[*+{]", pattern)
    if is_quick and len(text) < 300 and is_literal == (name == "test") and text[:1] != "/":
        with suppress(re.error):
            find = re.match if name == "match" else re.search
            return bool(find(pattern[1:-1] if is_literal else pattern, text))
    return UNKNOWN


def _matching(walk: Walk, pattern: str) -> list[str]:
    found = list(walk.context.values(as_glob(pattern)))
    return [] if found == [pattern] and "*" in pattern and known(pattern) else found


def _of_list(walk: Walk, name: str, items: Any, rest: list[Any]) -> Any:
    functions = [each for each in rest if isinstance(each, FUNCTIONS) and name not in HANDLERS]
    each_item = items if name in ("forEach", "map", "filter") else UNKNOWN
    pairs = [(item, walk.enter(f, [item], {})) for f in functions for item in walk.items(each_item)]
    if not isinstance(items, list):
        return UNKNOWN
    if name == "filter" and functions:
        return [item for item, kept in pairs if truth(kept) is not False]
    if name in ("append", "push"):
        items += rest[: 10_000 - len(items)]
    if name == "includes" and is_plain([items, rest]):
        return any(each in items for each in rest)
    if name == "slice" and len(rest) == 1 and isinstance(rest[0], int):
        return items[rest[0] :]
    if name == "join":
        return as_text([*rest, ","][0]).join(map(as_text, items))
    if name == "map":
        return [result for _, result in pairs]
    return {"len": len(items), "list": items, "sorted": items, "set": items}.get(name, UNKNOWN)


def _argparse(walk: Walk, name: str, flags: list[Any], named: dict[str, Any]) -> Any:
    declared = walk.names.setdefault(".arguments", [])
    if name == "add_argument":
        declared.append(([*map(as_text, flags), UNKNOWN], named))
        return UNKNOWN
    taking = (flag for names, more in declared for flag in names if "action" not in more)
    options = read_options(walk.names[".argv"][1:], "".join(f"{flag}= " for flag in taking))
    parsed, operands = {}, iter(options.operands)
    for names, more in declared:
        key = next((each for each in names if each.startswith("--")), names[0])
        given = options.values(" ".join(names)) if key[:1] == "-" else [*islice(operands, 1)]
        value = given[-1] if given else more.get("default")
        if more.get("action") == "store_true":
            value = bool(given)
        elif "action" in more or more.get("nargs", "?") != "?":
            value = UNKNOWN
        parsed[as_text(more.get("dest", key.strip("-").replace("-", "_")))] = value
    return parsed
