"""What PowerShell and cmd share: Windows paths, variables and programs, spelled as POSIX ones."""

from __future__ import annotations

import re

from .tree import Block, Param, Pipeline, Redirect, Simple, Text
from .words import literal, merged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tree import Node, Word

VARIABLES = {"USERPROFILE": "HOME", "TMP": "TEMP", "CD": "PWD"}
SWITCH = re.compile(r"(?:/+-?[a-z])+|/+[a-z]+:.*", re.I)
ROBOCOPY_OPTION = re.compile(r"/+[a-z]+(?::.*)?", re.I)


def text_word(text: str) -> Word:
    return [Text(text, True)]


def command(program: str, *arguments: Word) -> Simple:
    """`program` may come with options. The source is filled in by `sourced`."""
    words: list[Word] = [[Text(each, False)] for each in program.split()]
    return Simple([], [*words, *(merged(word) or text_word("") for word in arguments)], [], "")


def piped(stages: list[Node]) -> Node:
    return stages[0] if len(stages) == 1 else Pipeline(stages)


def sourced(node: Node, source: str, redirects: list[Redirect]) -> Node:
    """Give a translated command the text it was typed as, and its redirections."""
    inner = node.body if isinstance(node, Block) else [node]
    for each in node.commands if isinstance(node, Pipeline) else inner:
        if isinstance(each, Simple) and not each.source:
            each.source = source
    if not isinstance(node, (Simple, Block)):
        return Block([node], redirects=redirects) if redirects else node
    node.redirects += redirects
    return node


def environment(name: str) -> Param:
    return Param(VARIABLES.get(name.upper(), name.upper()), True)


def path(word: Word, wildcards: bool = True) -> Word:
    """Forward slashes, and only a piece with a wildcard unquoted: a quote does not hide one."""
    parts: Word = []
    for part in merged(_quoted(word)):
        if not isinstance(part, Text):
            parts.append(part)
            continue
        text = part.text.replace("\\", "/").replace("//?/UNC/", "//").removeprefix("//?/")
        if not parts and text.partition("/")[0] == "~":
            parts, text = [environment("home")], text[1:]
        if wildcards and ("*" in text or "?" in text):
            parts.append(Text(text[:-2] if text.endswith("*.*") else text, False))
        elif text or not parts:
            parts.append(Text(text, True))
    return parts


def paths(words: list[Word], wildcards: bool = True) -> list[Word]:
    return [path(word, wildcards) for word in words]


def path_if_likely(word: Word) -> Word:
    """For a value whose use is not known. Prose and code have spaces, and no drive in front."""
    text = "".join(part.text if isinstance(part, Text) else "$" for part in word)
    likely = re.match(r"[a-zA-Z]:\\|[.$~]+\\|\S*\Z", text) and "://" not in text
    return path(word) if likely else word


def joined(words: list[Word], separator: str = "/") -> Word:
    return [part for word in words for part in (Text(separator, True), *word)][1:]


def sibling(old: Word, name: Word) -> Word:
    """A new name is relative to the old one's folder."""
    folder = literal(old).rpartition("/")[0]
    return path(joined([text_word(folder), name]) if folder else name)


def redirect(fd: str, op: str, target: Word) -> Redirect:
    discards = all(isinstance(p, Text) for p in target) and literal(target).lower() in ("", "nul")
    return Redirect(fd, op, text_word("/dev/null") if discards else path(target))


def name_tests(names: list[Word]) -> list[Word]:
    tests = []
    for name in names:
        tests += [text_word("-o"), text_word("-iname"), _quoted(name)]
    return [text_word("("), *tests[1:], text_word(")")] if len(names) > 1 else tests[1:]


def _quoted(word: Word) -> Word:
    return [Text(part.text, True) if isinstance(part, Text) else part for part in word]


def find(roots: list[Word], names: list[Word], recursive: bool) -> Simple:
    """What is in the folders. With a wildcard last, as in `src/*.log`, what that matches."""
    last = roots[0][-1] if roots[0] else None
    folder, slash, leaf = last.text.rpartition("/") if isinstance(last, Text) else ("", "", "")
    depth = "-mindepth 1" if recursive else "-mindepth 1 -maxdepth 1"
    tests = name_tests(names)
    if isinstance(last, Text) and not last.quoted and ("*" in leaf or "?" in leaf):
        if recursive and len(roots) == 1 and (slash or len(roots[0]) == 1):
            roots = [path([*roots[0][:-1], Text(folder or slash or ".", True)])]
            tests += name_tests([text_word(leaf)]) if leaf != "*" else []
        else:
            depth = "" if recursive else "-maxdepth 0"
    return command("find", *roots, *command(depth).words, *tests)


def switches(words: list[Word], pattern: re.Pattern[str] = SWITCH) -> tuple[set[str], list[Word]]:
    """Part `/s /q`, also run together as `/s/q`, from the other arguments."""
    typed = [literal(word).lower() for word in words if pattern.fullmatch(literal(word))]
    found = {switch for each in typed for switch in each.partition(":")[0].split("/")}
    return found, [word for word in words if not pattern.fullmatch(literal(word))]


def native(name: Word, arguments: list[Word]) -> Simple:
    """A program that is not built into the shell. Most keep their words."""
    program = re.sub(r"\.(exe|cmd|com)\Z", "", literal(name).lower())
    if program == "robocopy":
        options, operands = switches(arguments, ROBOCOPY_OPTION)
        flags = {"mir": "--delete", "purge": "--delete", "l": "--dry-run"}
        rsync = " ".join(["rsync -r", *(flags[each] for each in flags if each in options)])
        return command(rsync, *(path([*word, Text("/", True)]) for word in operands[:2]))
    options, operands = switches(arguments)
    if program == "xcopy":
        return command("cp -r --", *paths(operands))
    if program == "findstr":
        pattern = [text_word("")] if "c" in options else operands[:1]
        return command("grep -e", *pattern, *paths(operands[0 if "c" in options else 1 :]))
    if program == "format" and operands and re.fullmatch(r"[a-zA-Z]:\\?", literal(operands[0])):
        return command("mkfs", path(operands[0]))
    bare = program and not re.search(r"[\\/]|\.cmd\Z", literal(name).lower())
    return command("", text_word(program) if bare else path(name), *map(path_if_likely, arguments))
