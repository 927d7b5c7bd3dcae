"""Command patterns: how a rule, ours or a team's, names a command line.

    kubectl|oc delete             the program and its first operands; `|` is "or"
    aws * delete-*                `*` is any text within a word
    gcloud ... delete             `...` is any number of operands
    heroku config $               `$` is the end of the operands
    docker compose down -v        an option, anywhere: also in `-dv`, or as `--name=value`
    kubectl get secret* -o=yaml   an option with a value, however it is attached
    git clean !-n|--dry-run       `!` is an option or an operand that must be absent

No table says which options take a value, so a word after an option may be skipped as its value.
"""

from __future__ import annotations

from .globs import fits_choice, wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass

# After these, a word is no value: they take none in any common program.
SWITCHES = {"-y", "--yes", "-q", "--quiet", "--silent", "--force", "--verbose", "--debug"}
SWITCHES |= {"--no-pager", "-auto-approve", "--auto-approve", "-no-color"}
ONLY_LOOKS = {"--help", "-help", "--dry-run", "--dryrun", "--what-if", "--pretend", "--preview"}


# Packages whose program has another name, as after `npx`.
PROGRAM_OF = {"firebase-tools": "firebase", "netlify-cli": "netlify"}


def program_name(word: str) -> str:
    """`/usr/bin/python3.12` is `python`; `Git.exe` is `git`; `prisma@latest` is `prisma`."""
    scope, _, name = word.replace("\\", "/").lower().rpartition("/")
    if scope.startswith("@") and name.partition("@")[0] == "cli":  # `@nestjs/cli` is `nestjs`
        name = scope[1:]
    name = name.partition("@")[0].removesuffix(".exe").removesuffix(".cmd").removesuffix(".bat")
    stem = name.rstrip("0123456789.")
    return (
        stem
        if stem in ("python", "pip", "pypy", "php", "ruby", "perl")
        else PROGRAM_OF.get(name, name)
    )


def only_looks(args: list[str]) -> bool:
    """Whether this is a dry run or a request for help."""
    if args[-1:] == ["-h"] or args[:1] == ["help"]:
        return True
    options = (arg.partition("=") for arg in args)
    return any(name in ONLY_LOOKS and value not in ("none", "false") for name, _, value in options)


def matches(pattern: str, name: str, args: list[str]) -> bool:
    program, *tokens = pattern.split()
    if ("*" not in program and name not in program) or not fits_choice(program, name):
        return False
    operands = []
    for token in tokens:
        if token[0] == "!":
            if _present(token[1:], args):
                return False
        elif token[0] != "-":
            operands.append(token)
        elif not _present(token, args):
            return False
    return _starts_with(operands, args)


def _present(token: str, args: list[str]) -> bool:
    for choice in token.split("|"):
        option, has_value, wanted = choice.partition("=")
        short = len(option) == 2 and option[0] == "-"
        for arg, following in zip(args, [*args[1:], ""]):
            given, attached, value = arg.partition("=")
            if wildcard(option, given):
                value = value if attached else following
            elif short and arg[:1] == "-" and arg[1:2] != "-" and option[1] in given:
                letters, _, value = arg[1:].partition(option[1])
                if not (letters + ("x" if has_value else value)).isalpha():
                    continue
                value, attached = value or following, ""
            else:
                continue
            if has_value and wildcard(wanted.lower(), value.lower()):
                return True
            if not has_value and arg != given + "=false":
                return True
    return False


def _starts_with(tokens: list[str], args: list[str]) -> bool:
    """Follows every way of reading `args` at once. `reached` holds the tokens matched so far."""

    def skip_dots(places: set[int]) -> set[int]:
        return places | {at + 1 for at in places if tokens[at : at + 1] == ["..."]}

    reached, may_be_value = skip_dots({0}), False
    for arg in args:
        if len(tokens) in reached:
            return True
        if arg.startswith("-"):
            may_be_value = "=" not in arg and arg not in SWITCHES and arg != "--"
            continue
        stayed = {at for at in reached if may_be_value or tokens[at] == "..."}
        moved = {at + 1 for at in reached if tokens[at] != "$" and fits_choice(tokens[at], arg)}
        reached, may_be_value = skip_dots(stayed | moved), False
    return any(tokens[at:] in ([], ["$"]) for at in reached)
