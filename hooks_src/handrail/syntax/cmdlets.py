"""Spells PowerShell's cmdlets and .NET calls as the POSIX commands that have the same effects."""

from __future__ import annotations

import re

from .tree import Block, For, Simple, Substitution, Text
from .windows import (
    command,
    environment,
    find,
    joined,
    name_tests,
    native,
    paths,
    piped,
    redirect,
    sibling,
    text_word,
)
from .words import literal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    from .tree import Node, Word

    Bound = dict[str, list[Word]]

ITEM = "psitem"  # `$_`
SCRIPT_BLOCK = "<("  # the kind of Substitution that holds one

# An abbreviation means the cmdlet's own positional parameter, or else the first match here.
SWITCHES = "recurse force whatif confirm append file directory raw wait verbose passthru list"
VALUED = """path literalpath filter include exclude destination value name itemtype type target
    encoding totalcount head first tail last readcount delimiter depth attributes context width
    inputobject method outfile infile body headers contenttype timeoutsec useragent form proxy
    credential erroraction ea errorvariable warningaction outvariable workingdirectory verb
    windowstyle redirectstandardoutput redirectstandarderror foregroundcolor stream token
    authentication websession sessionvariable maximumredirection maximumretrycount variable pathtype
    backgroundcolor separator progressaction informationaction pipelinevariable wa ev ov pv"""
ALIASES = {"lp": "literalpath", "pspath": "literalpath", "wi": "whatif", "s": "recurse"}
ALIASES |= {"ad": "directory", "af": "file", "args": "argumentlist", "custommethod": "method"}
ALIASES |= {"noclobber": "append"}  # neither replaces what a file holds
SYNONYMS = {"literalpath": "path", "filepath": "path", "type": "itemtype", "processname": "name"}
PARAMETER = re.compile(r"-([a-z]+)(:?)(.*)", re.I | re.S)
DRIVE_PROVIDER = re.compile(r"(?:env|variable|alias|function|hkcu|hklm|cert|registry):", re.I)
# Stages that hand on what they are given, or some of it.
FILTERS = """where-object where ? select-object select sort-object sort format-table ft format-list
    fl out-string out-host"""
NAME_TEST = re.compile(
    r"""(?:\$_\.)?(name|processname|extension) -(?:eq|like|in) ((?:'[^']*',?|"[^"$]*",?)+)"""
)


def translate(
    name: Word, arguments: list[list[Word]], stages: list[Node], source: str
) -> list[Node]:
    """The pipeline's `stages` so far, with this command added."""
    program = literal(name).lower()
    words = [word for argument in arguments for word in argument]
    inner = (part for word in [name, *words] for part in word if isinstance(part, Substitution))
    blocks = [part for part in inner if part.kind == SCRIPT_BLOCK]
    body = [node for block in blocks for node in block.body]
    if stages and program in FILTERS.split():
        return _narrowed(stages, source) if program in ("where-object", "where", "?") else stages
    if stages and program in ("foreach-object", "foreach", "%"):
        return [For(ITEM, paths(items([piped(stages)])), body)] if blocks else stages
    if stages and program == "out-null":  # no subshell, as a shell's pipe would make
        return [Block([piped(stages)], redirects=[redirect("", ">", text_word("nul"))])]
    if blocks and program in ("", "invoke-command", "icm"):
        return [*stages, Block(body)]
    if program in ("curl", "wget") and re.search(r"(?i) -(uri|outfile|method)\b", source):
        program = "invoke-webrequest"  # as in Windows PowerShell; elsewhere they are the programs
    if program not in BY_NAME:
        return [*stages, native(name, [word for each in arguments for word in _spread(each)])]
    positional, spell = BY_NAME[program]
    bound = _bind(arguments, positional.split())
    if "whatif" in bound:
        return [*stages, command("true", *words)]
    if DRIVE_PROVIDER.match(location := literal(_first(bound, "path"))):
        return [*stages, _on_provider(spell, location, bound)]
    return _fed(stages, spell, {**bound, "piped": []}) if stages else [spell(bound)]


def _fed(stages: list[Node], spell: Callable[[Bound], Node], bound: Bound) -> list[Node]:
    """A pipe carries objects, so what a cmdlet does can depend on the stage before it."""
    first, last = stages[0], stages[-1]
    if spell is _stop_process and (names := _arguments(last, "pgrep")):
        return [command("killall", *names)]
    if spell in (_remove, _read) and first is last and (given := _arguments(last, "echo")):
        return [spell({"path": given, **bound})]
    if spell is _search and _arguments(last, "find"):
        return [*stages, command("xargs", *_search(bound).words)]
    computed = isinstance(first, For) or _arguments(first, "expr")
    if spell is _write and computed and "append" not in bound:
        # An edit, as in `(Get-Content a) -replace 'b', 'c' | Set-Content a`.
        return [*stages, command("sed -i -e", [], text_word("--"), *_paths(bound))]
    return [*stages, spell(bound)]


def items(nodes: list[Node], quoted: bool = False) -> list[Word]:
    """What the commands put out: an echo's own words, or else a substitution."""
    echoed = [_arguments(node, "echo") for node in nodes]
    if None not in echoed:
        return [word for words in echoed for word in words or []]
    return [[Substitution(nodes, quoted or _arguments(nodes[0], "find") is None)]]


def method(owner: str, name: str, value: list[Word], arguments: list[Word]) -> Node:
    """`[owner]::name(arguments)` or `value.name(arguments)`."""
    files = paths(arguments[:1], wildcards=False)
    on_disk = owner.endswith(("io.file", "io.directory"))
    if name == "delete" and (on_disk or value):
        return command("rm -r --", *(files if on_disk else paths(value)))
    if on_disk and name.startswith("read"):
        return command("cat --", *files)
    if on_disk and files and name.startswith(("write", "append")):
        return _write({"path": files, "value": arguments[1:2]}, ">" if name[0] == "w" else ">>")
    if name in ("downloadstring", "downloadfile"):
        return _web_request({"uri": arguments[:1], "outfile": arguments[1:2]})
    if owner.endswith("io.path") and name in ("combine", "gettemppath"):
        return command("echo", joined(arguments or [[environment("temp")]]))
    if (owner, name) == ("scriptblock", "create"):
        return _evaluate({"command": arguments})
    outlasts_shell = arguments[2:] and literal(arguments[2]).lower() != "process"
    if name == "setenvironmentvariable" and outlasts_shell:
        return command("setx", text_word(literal(arguments[0]).upper()), arguments[1])
    if name == "getenvironmentvariable" and arguments:
        return command("echo", [environment(literal(arguments[0]))])
    return command("expr", *value, *arguments)


def _arguments(node: Node, program: str) -> list[Word] | None:
    """The node's arguments, if it is a plain call of the program."""
    if isinstance(node, Simple) and node.words and not node.redirects:
        return node.words[1:] if literal(node.words[0]) == program else None
    return None


def _spread(argument: list[Word]) -> list[Word]:
    """A program gets `a,b` as two arguments, but `--option=a,b` as one."""
    return [joined(argument, ",")] if literal(argument[0]).startswith("-") else argument


def _bind(arguments: list[list[Word]], positional: list[str]) -> Bound:
    """Each parameter's full name and its values. A switch that is on has none."""
    bound: Bound = {}
    loose: list[list[Word]] = []
    known, rest = [*positional, *SWITCHES.split(), *VALUED.split(), *SYNONYMS], iter(arguments)
    for argument in rest:
        head = argument[0][0] if argument[0] else None
        match = PARAMETER.match(head.text) if isinstance(head, Text) and not head.quoted else None
        if not match:
            loose.append(argument)
            continue
        typed = ALIASES.get(match[1].lower(), match[1].lower())
        name = typed if typed in known else next((k for k in known if k.startswith(typed)), "")
        attached = (text_word(match[3]) if match[3] else []) + argument[0][1:]
        value = [attached, *argument[1:]] if attached else []
        lists_names = name == "name" and "filter" in positional  # a switch in Get-ChildItem alone
        if name and name not in SWITCHES.split() and not lists_names:
            bound[SYNONYMS.get(name, name)] = value or next(rest, [])
        elif literal(attached) != "false":
            bound[name] = []
        if name == "literalpath":
            bound[name] = []
    free = [name for name in positional if name not in bound] or positional[-1:]
    for index, argument in enumerate(loose if free else []):
        bound.setdefault(free[min(index, len(free) - 1)], []).extend(argument)
    return bound


def _first(bound: Bound, name: str) -> Word:
    return bound[name][0] if bound.get(name) else []


def _paths(bound: Bound, name: str = "path") -> list[Word]:
    return paths(bound.get(name, []), wildcards="literalpath" not in bound)


def _on_paths(program: str, bound: Bound) -> Simple:
    """The program, given the paths that are named or else those that are piped in."""
    fed = "piped" in bound and "path" not in bound
    return command(f"xargs {program}" if fed else program, *_paths(bound))


def _on_provider(spell: Callable[[Bound], Node], location: str, bound: Bound) -> Node:
    """`Env:`, the registry and the like hold no files."""
    drive, _, name = location.lower().partition(":")
    name = name.lstrip("\\/")
    if spell is _remove and drive in ("hkcu", "hklm", "registry"):
        return command("reg delete", text_word(location))
    if spell is _set_property and name.endswith("environment"):
        return command("setx", *bound.get("name", []), *bound.get("value", []))
    if drive != "env" or spell not in (_list, _same_path, _read):
        return command("expr", *bound.get("value", []))
    return command("env") if not name or "*" in name else command("echo", [environment(name)])


def _narrowed(stages: list[Node], source: str) -> list[Node]:
    """Where-Object. A test of anything but names may keep every file, but hardly every process."""
    last, requirements = stages[-1], _required_names(source)
    if isinstance(last, Simple) and _arguments(last, "find"):
        last.words += [word for names in requirements for word in name_tests(names)]
    elif _arguments(last, "pgrep") is not None:
        only_names = len(requirements) == 1 and " -and " not in source.lower()
        return [command("pgrep", *requirements[0])] if only_names else [*stages, command("expr")]
    return stages


def _required_names(source: str) -> list[list[Word]]:
    """For each `-and` in a Where-Object that only compares names, the names that it allows."""
    condition = " ".join(re.sub(r"[(){}@]", " ", source.lower()).split()[1:]).replace(", ", ",")
    if re.search("-not |!", condition) or (" -or " in condition and " -and " in condition):
        return []
    requirements = []
    for requirement in condition.split(" -and "):
        tests = [NAME_TEST.fullmatch(choice) for choice in requirement.split(" -or ")]
        names = [
            text_word(("*" if test[1] == "extension" else "") + name.strip("'\""))
            for test in filter(None, tests)
            for name in test[2].split(",")
        ]
        if all(tests):
            requirements.append(names)
    return requirements


def _list(bound: Bound) -> Simple:
    names = bound.get("filter") or bound.get("include", [])
    node = find(_paths(bound) or [text_word(".")], names, "recurse" in bound or "depth" in bound)
    for excluded in bound.get("exclude", []):
        node.words += [text_word("!"), *name_tests([excluded])]
    if "file" in bound or "directory" in bound:
        node.words += [text_word("-type"), text_word("f" if "file" in bound else "d")]
    return node


def _remove(bound: Bound) -> Node:
    if "path" not in bound or not {"filter", "include", "exclude"} & bound.keys():
        return _on_paths("rm -r --", bound)
    if "recurse" in bound and bound.keys() & {"filter", "include"}:
        return command("", *_list(bound).words, text_word("-delete"))
    bound.pop("recurse", None)
    return piped([_list(bound), command("xargs rm -r --")])


def _read(bound: Bound) -> Node:
    return _on_paths("cat --", bound)


def _search(bound: Bound) -> Simple:
    return command("grep -e", _first(bound, "pattern"), text_word("--"), *_paths(bound))


def _set_property(bound: Bound) -> Node:
    return command("expr", *bound.get("value", []))


def _same_path(bound: Bound) -> Node:
    return command("echo", *_paths(bound))


def _write(bound: Bound, op: str = ">") -> Node:
    value = bound.get("value") or bound.get("inputobject")
    node = command("echo", *value) if value else command("cat" if "piped" in bound else "true")
    node.redirects = [redirect("", ">>" if "append" in bound else op, w) for w in _paths(bound)]
    return node


def _new_item(bound: Bound) -> Node:
    if "name" in bound:
        bound["path"] = [joined([*bound.get("path", [])[:1], _first(bound, "name")])]
    kind = literal(_first(bound, "itemtype")).lower()
    if kind.startswith("d"):
        return command("mkdir -p --", *_paths(bound))
    if kind.startswith(("s", "j", "h")):
        targets = _paths(bound, "target") + _paths(bound, "value")
        return command("ln -s --", *targets, *_paths(bound))
    return _write(bound, ">" if "force" in bound else ">>")  # only -Force replaces a file


def _transfer(program: str, bound: Bound) -> Node:
    destination = (_paths(bound, "destination") or [text_word(".")])[0]
    if "piped" in bound and not {"path", "destination"} <= bound.keys():
        return command(f"xargs {program} -t", *(_paths(bound) or [destination]))
    return command(f"{program} --", *_paths(bound), destination)


def _rename(bound: Bound) -> Node:
    old = _paths(bound)[:1]
    return command("mv -n --", *old, *(sibling(each, _first(bound, "newname")) for each in old))


def _web_request(bound: Bound) -> Node:
    node = command("curl", *bound.get("uri", []))
    verb = [text_word(literal(word).upper()) for word in bound.get("method", [])]
    options = {"-X": verb, "-o": _paths(bound, "outfile"), "-T": _paths(bound, "infile")}
    options |= {"-H": bound.get("headers", []), "--data-raw": bound.get("body", [])}
    options["-d"] = [text_word("@-")] if "piped" in bound else []
    for option, values in options.items():
        for value in values:
            node.words += [text_word(option), value]
    return node


def _evaluate(bound: Bound) -> Node:
    code = _first(bound, "command")
    if not code:
        return command("sh")
    return command("pwsh -Command" if literal(code) else "eval", code)


def _stop_process(bound: Bound) -> Node:
    if bound.get("name"):
        return command("killall", *bound["name"])
    return command("kill", *bound.get("id", []))


def _start_process(bound: Bound) -> Node:
    words: list[Word] = []
    for word in bound.get("argumentlist", []):  # they are joined, and the program splits them again
        pieces = re.findall(r'(?:"[^"]*"|\S)+', literal(word))
        words += [text_word(piece.replace('"', "")) for piece in pieces] or [word]
    moves: list[Node] = [command("cd", folder) for folder in _paths(bound, "workingdirectory")]
    return Block([*moves, native(_first(bound, "path"), words)], subshell=True)


# A cmdlet and its aliases: its positional parameters, and its POSIX spelling.
CMDLETS: dict[str, tuple[str, Callable[[Bound], Node]]] = {
    "remove-item remove-itemproperty rp ri rm rmdir rd del erase": ("path", _remove),
    "get-childitem gci ls dir": ("path filter", _list),
    "get-content gc cat type import-csv ipcsv": ("path", _read),
    "get-item gi resolve-path rvpa convert-path cvpa": ("path", _same_path),
    "get-location gl pwd": ("", lambda b: command("echo", [environment("pwd")])),
    "join-path": (
        "path childpath",
        lambda b: command("echo", joined([_first(b, "path"), *b.get("childpath", [])])),
    ),
    "test-path": ("path", lambda b: command("test -e", *_paths(b))),
    "select-string sls": ("pattern path", _search),
    "set-itemproperty sp": ("path name value", _set_property),
    "set-content": ("path value", _write),
    "out-file": ("path encoding", _write),
    "export-csv epcsv": ("path delimiter", _write),
    "add-content ac": ("path value", lambda b: _write(b, ">>")),
    "clear-content clc": ("path", lambda b: _on_paths("truncate -s 0 --", b)),
    "tee-object tee": ("path", lambda b: command("tee -a" if "append" in b else "tee", *_paths(b))),
    "new-item ni": ("path", _new_item),
    "mkdir md": ("path", lambda b: command("mkdir -p --", *_paths(b))),
    "copy-item cpi cp copy": (
        "path destination",
        lambda b: _transfer("cp -r" if "recurse" in b else "cp", b),
    ),
    "move-item mi mv move": (
        "path destination",
        lambda b: _transfer("mv" if "force" in b else "mv -n", b),
    ),
    "rename-item rni ren": ("path newname", _rename),
    "set-location sl cd chdir": ("path", lambda b: command("cd", *_paths(b))),
    "push-location pushd": ("path", lambda b: command("pushd", *_paths(b))),
    "pop-location popd": ("", lambda b: command("popd")),
    "write-output write echo write-host": (
        "inputobject",
        lambda b: command("echo", *b.get("inputobject", [])),
    ),
    "invoke-webrequest iwr invoke-restmethod irm": ("uri", _web_request),
    "invoke-expression iex": ("command", _evaluate),
    "get-process gps ps": ("name id", lambda b: command("pgrep", *b.get("name", []))),
    "stop-process spps kill": ("id", _stop_process),
    "start-process saps start": ("path argumentlist", _start_process),
    "format-volume clear-disk remove-partition": (
        "driveletter number",
        lambda b: command("mkfs", *b.get("driveletter", []), *b.get("number", [])),
    ),
}
BY_NAME = {name: cmdlet for names, cmdlet in CMDLETS.items() for name in names.split()}
