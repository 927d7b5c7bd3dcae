"""What would keep the guards from loading, or from being whole. Quick: it starts no process."""

from __future__ import annotations

import hashlib
import os

from .base.config import Config
from .client import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MANAGED = (
    "/etc/claude-code/managed-settings.json",
    "/Library/Application Support/ClaudeCode/managed-settings.json",
    "C:/Program Files/ClaudeCode/managed-settings.json",
)
MAY_DIFFER = ("timeout", "statusMessage")  # in a hook entry of ours


def quick_problems(config: Config) -> list[str]:
    """Each problem as a sentence or two, with its remedy."""
    return engine_problems(config) + settings_problems(config) + rule_problems(config)


def remedy(config: Config, folder: str) -> str:
    if config.answers.get("scope") == "user":
        return "Run `handrail init --user`."
    return f"Run `git restore .claude/{folder}`, or install Handrail again if that was committed."


def engine_problems(config: Config) -> list[str]:
    faults: dict[str, list[str]] = {}
    for name, digest in config.answers.get("files", {}).items():
        path = f"{config.claude_dir}/hooks/{name}"
        if not os.path.isfile(path) or not os.access(path, os.R_OK):
            faults.setdefault("missing", []).append(name)
            continue
        with open(path, "rb") as file:
            content = file.read().replace(b"\r\n", b"\n")  # git may convert line ends
        if hashlib.sha256(content).hexdigest() != digest:
            faults.setdefault("edited", []).append(name)
    return [
        f"Engine files are {fault}: {', '.join(names[:5])}"
        + (f" and {len(names) - 5} more. " if names[5:] else ". ")
        + remedy(config, "hooks")
        for fault, names in faults.items()
    ]


def settings_problems(config: Config) -> list[str]:
    ours, project = config.claude_dir + "/settings.json", config.root + "/.claude/settings"
    levels = [ours, project + ".json", project + ".local.json", config.user_dir + "/settings.json"]
    problems = []
    for path in dict.fromkeys([*levels, *MANAGED]):
        name = path.removeprefix(config.root + "/")
        try:
            content = read_settings(path)
        except ValueError as error:
            problems.append(f"{name} {error}, so Claude Code ignores all of it. Correct the file.")
            continue
        if content.get("disableAllHooks"):
            problems.append(f"{name} sets disableAllHooks, which turns the guards off. Remove it.")
        if path in MANAGED and content.get("allowManagedHooksOnly"):
            problems.append(
                f"{name} allows only managed hooks. Ask your administrator to add ours."
            )
        if path == ours and (events := ", ".join(_unwired(config, content))):
            fix = remedy(config, "settings.json")
            problems.append(f"{name} lacks our hook entry for {events}, or it was changed. {fix}")
    return problems


def rule_problems(config: Config) -> list[str]:
    from .team.files import load

    return load(config).problems


def read_settings(path: str) -> dict[str, Any]:
    """The file's settings, if any, or a ValueError that says why the client would drop them."""
    if not os.path.isfile(path):
        return {}
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return settings.parse(file.read())
    except OSError as error:
        raise ValueError(f"cannot be read ({error.strerror})") from error


def _unwired(config: Config, content: dict[str, Any]) -> list[str]:
    def entries(hooks: dict[str, Any]) -> list[tuple[str, str, dict[str, Any]]]:
        return [
            (event, matcher, {k: v for k, v in handler.items() if k not in MAY_DIFFER})
            for event, matcher, handler in settings.our_entries(hooks)
        ]

    present = entries(content.get("hooks", {}))
    return [entry[0] for entry in entries(config.answers.get("wiring", {})) if entry not in present]
