"""The one reader of a program's options."""

from __future__ import annotations


class Options:
    __slots__ = ("after_dashes", "flags", "operands")

    def __init__(self) -> None:
        self.flags: list[tuple[str, str]] = []
        self.operands: list[str] = []
        self.after_dashes: list[str] | None = None  # the operands that follow `--`

    def values(self, names: str) -> list[str]:
        wanted = names.split()
        return [value for name, value in self.flags if name in wanted]

    def has(self, names: str) -> bool:
        return bool(self.values(names))

    def value(self, names: str) -> str:
        """The last one given, which is the one that counts."""
        values = self.values(names)
        return values[-1] if values else ""

    def operand(self, at: int) -> str:
        return self.operands[at] if at < len(self.operands) else ""


def read_options(args: list[str], spec: str = "", stop: bool = False) -> Options:
    """`spec` lists the options that take a value, as `-m=` or `--message=`, and any long option
    that may be abbreviated. With `stop`, options end at the first operand, as for a wrapper."""
    declared, options = spec.split(), Options()
    remaining = iter(args)
    for arg in remaining:
        if arg == "--":
            options.after_dashes = list(remaining)
            options.operands += options.after_dashes
        elif arg.startswith("--"):
            name, attached, value = arg.partition("=")
            name = _unabbreviated(name, declared)
            takes_next = not attached and name + "=" in declared
            options.flags.append((name, next(remaining, "") if takes_next else value))
        elif arg.startswith("-") and arg != "-":
            for at, letter in enumerate(arg[1:50], 2):
                if f"-{letter}=" in declared:
                    options.flags.append(("-" + letter, arg[at:] or next(remaining, "")))
                    break
                options.flags.append(("-" + letter, ""))
        else:
            options.operands += [arg, *remaining] if stop else [arg]
    return options


def taking_values(names: str) -> str:
    """The spec in which each of these options takes a value."""
    return "".join(f"{name}= " for name in names.split())


def assignments(words: list[str]) -> dict[str, str]:
    """`name=value` words, by name."""
    parts = (word.partition("=") for word in words)
    return {name: value for name, _, value in parts}


def _unabbreviated(name: str, declared: list[str]) -> str:
    meant = [option.rstrip("=") for option in declared if option.startswith(name)]
    return meant[0] if len(meant) == 1 else name
