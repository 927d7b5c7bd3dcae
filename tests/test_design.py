"""The rules of the house: which way imports run, what a common call loads, how long a file is."""

import ast
import json
import sys

import pytest

import rendered
import rule_reference

ENGINE = rendered.REPOSITORY / "hooks_src/handrail"
MODULES = sorted(ENGINE.rglob("*.py"))
# Each part may import only from the lines above its own, and from itself.
LAYERS = [
    "base",
    "match syntax sensitive client",
    "facts",
    "programs",
    "shell guards",
    "team policy",
    "judge health",
    "session",
    "hook commands",
]
LAYER_OF = {name: number for number, line in enumerate(LAYERS) for name in line.split()}
NETWORK = {"socket", "ssl", "http", "urllib", "ftplib", "smtplib", "asyncio"}
EVERY_CALL = """
    hook
    base.config base.paths
    sensitive.text
    session.event session.audit session.env_files
    syntax.env_file
"""
JUDGING = f"""{EVERY_CALL}
    judge
    base.cache base.calls base.effects base.limits base.marks
    client.claude
    facts.disk
    guards.index
    match.commands match.globs
    shell.calls shell.trace
"""
SHELL = f"""{JUDGING}
    programs.table
    shell.walk
    syntax.bash syntax.tree syntax.words
"""


def imports(path):
    """Those that run. Imports under `if TYPE_CHECKING` only name types."""
    tree = ast.parse(path.read_bytes())
    tree.body = [node for node in tree.body if not isinstance(node, ast.If)]
    package = path.relative_to(ENGINE).parts[:-1]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((False, alias.name.partition(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield False, node.module.partition(".")[0]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1]
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from ((True, [*base, *name.split(".")][0]) for name in names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(ENGINE)))
def test_a_module_keeps_the_rules(path):
    part = path.relative_to(ENGINE).parts[0].removesuffix(".py")
    for is_ours, name in imports(path):
        if is_ours:
            assert name == part or LAYER_OF[name] < LAYER_OF[part], name
        else:
            assert name in sys.stdlib_module_names - NETWORK
            assert name == "__future__" or not name.startswith("_")
    assert ast.get_docstring(ast.parse(path.read_bytes())), "a module opens with its job"
    assert len(path.read_bytes().splitlines()) <= 420


def loaded(project, code, payload=""):
    argv = [sys.executable, "-X", "importtime", "-I", "-S", *code]
    done = rendered.succeeds(rendered.run(argv, project.root, project.env, payload))
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    ("event", "tool", "given", "expected"),
    [
        ("PreToolUse", "Bash", {"command": "pytest -q"}, SHELL + " session.risk"),
        (
            "PreToolUse",
            "Bash",
            {"command": "git status | head"},
            SHELL + " programs.git programs.text match.options",
        ),
        (
            "PreToolUse",
            "Read",
            {"file_path": "README.md"},
            JUDGING + " shell.tools facts.secret_files",
        ),
        ("PostToolUse", "Bash", {"command": "ls"}, EVERY_CALL + " session.masking"),
    ],
)
def test_what_a_common_call_imports(event, tool, given, expected, project):
    """Every module costs start-up time, so adding one here is a decision."""
    payload = {"hook_event_name": event, "tool_name": tool, "tool_input": given}
    payload = json.dumps({**payload, "tool_response": {"stdout": "README.md"}})
    loaded(project, [".claude/hooks/guard.py"], payload)  # the first call fills the caches
    found = loaded(project, [".claude/hooks/guard.py"], payload)
    unavoidable = loaded(project, ["-c", "import __future__, gc, json, os, time"])
    packages = {"handrail", *(name.rpartition(".")[0] for name in found if "handrail." in name)}
    modules = found - unavoidable - packages
    assert {name.removeprefix("handrail.") for name in modules} == {*expected.split()}


def test_the_rule_reference_is_current():
    assert rule_reference.PAGE.read_text(encoding="utf-8") == rule_reference.page()
