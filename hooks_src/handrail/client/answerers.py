"""What, besides a person, can answer Claude Code's questions or overrule a hook."""

from __future__ import annotations

import contextlib
import json
import os
import re
from glob import escape, glob
from typing import Any

from ..base.config import Config
from . import settings
from .claude import ANSWERING_EVENT, MAIN_EVENT

# Variables that choose the model's server, or a hook's shell, Python, git, rules or state.
STEERING = (
    r"PATH|HOME|USERPROFILE|SHELL|BASH_ENV|ZDOTDIR|(TMP|TEMP).*"
    r"|(ANTHROPIC|CLAUDE|HANDRAIL|GIT|PYTHON|PYENV|LD|DYLD|XDG).*"
)
# A change to any other setting may widen what the agent can do.
HARMLESS = """$schema model effortLevel alwaysThinkingEnabled outputStyle language theme statusLine
attribution includeCoAuthoredBy spinnerTipsEnabled cleanupPeriodDays""".split()
BLANKET = r"(?!mcp__.+__\w)[\w-]+\*?(\([*:/~. ]*\))?"  # a permission for a whole tool or server


def who_else_answers(config: Config, tool: str) -> str:
    """The first hook that may answer a question about this tool, in words. Empty if none can."""
    for path, handler, matcher in _answering(config):
        if not handler.get("async") and _matches(matcher, tool):
            return f"a {ANSWERING_EVENT} hook in {path.removeprefix(config.root + '/')}"
    return ""


def is_run_to_answer(path: str, config: Config) -> bool:
    """Whether such a hook names this file."""
    name = re.compile(rf"[/ \"']{re.escape(os.path.basename(path))}[ \"';]")
    return any(name.search(str(handler)) for _, handler, _ in _answering(config))


def _answering(config: Config) -> list[tuple[str, dict[str, Any], str]]:
    contents = {path: _read(path) for path in settings.levels(config)}
    tables = (_table(each, "enabledPlugins") for each in contents.values())
    plugins = {name for table in tables for name, is_on in table.items() if is_on}
    folders = [
        escape(folder) + "/skills/*" for folder in (config.root + "/.claude", config.user_dir)
    ]
    for name, _, market in (plugin.partition("@") for plugin in sorted(plugins)):
        folders.append(escape(f"{config.user_dir}/plugins/cache/{market}/{name}") + "/*")
    contents |= {path: _read(path) for each in folders for path in glob(each + "/hooks/hooks.json")}
    return [
        (path, handler, group.get("matcher", ""))
        for path, content in contents.items()
        for group in _table(content, "hooks").get(ANSWERING_EVENT, [])
        for handler in group["hooks"]
    ]


def _read(path: str) -> dict[str, Any]:
    """A file that we take for invalid may be one that a newer client loads."""
    with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
        content = json.load(file)
        groups = _table(content, "hooks").get(ANSWERING_EVENT, [])
        if isinstance(groups, list) and all(map(_has_handlers, groups)):
            return content if isinstance(content, dict) else {}
    return {}


def _has_handlers(group: object) -> bool:
    handlers = group.get("hooks") if isinstance(group, dict) else None
    return isinstance(handlers, list) and all(isinstance(each, dict) for each in handlers)


def _table(content: object, key: str) -> dict[str, Any]:
    found = content.get(key) if isinstance(content, dict) else None
    return found if isinstance(found, dict) else {}


def _matches(matcher: object, tool: str) -> bool:
    """In doubt, it does."""
    try:
        return bool(re.search(str(matcher or "").replace(",", "|").replace(" ", ""), tool))
    except re.error:
        return True


def adds_answerer(before: dict[str, Any], after: dict[str, Any]) -> bool:
    old, new = (_table(each, "hooks").get(ANSWERING_EVENT, []) for each in (before, after))
    return any(group not in old for group in new)


def loosens(before: dict[str, Any], after: dict[str, Any]) -> bool:
    """Whether new settings may take a check away, or let something get round one."""
    added = _entries(after, "allow") - _entries(before, "allow")
    is_wider = any(re.fullmatch(BLANKET, rule) for rule in added)
    drops = any(_entries(before, key) - _entries(after, key) for key in ("deny", "ask"))
    return is_wider or drops or _powers(before) != _powers(after)


def _entries(content: dict[str, Any], key: str) -> set[str]:
    listed = _table(content, "permissions").get(key, [])
    return set(map(str, listed if isinstance(listed, list) else [listed]))


def _powers(content: dict[str, Any]) -> list[object]:
    hooks, permissions = _table(content, "hooks"), _table(content, "permissions")
    return [
        {k: v for k, v in content.items() if k not in (*HARMLESS, "hooks", "permissions", "env")},
        [hooks.get(event) for event in (ANSWERING_EVENT, MAIN_EVENT)],  # the second can edit a call
        {k: v for k, v in permissions.items() if k not in ("allow", "ask", "deny")},
        {k: v for k, v in _table(content, "env").items() if re.fullmatch(STEERING, k)},
    ]
