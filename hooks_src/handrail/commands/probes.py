"""For `check`: made-up calls, given to the hook as Claude Code would give them. None is run."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .. import health
from ..base.config import Config
from ..client import settings
from ..client.claude import call_of
from ..facts.disk import Facts
from ..judge import judge
from ..policy import VERDICTS
from ..team.files import Team

Call = tuple[str, dict[str, str]]
SECONDS = 30


def hook_entry(config: Config) -> dict[str, Any] | None:
    """Our PreToolUse command line, and the `env` that the settings give it."""
    try:
        content = health.read_settings(config.claude_dir + "/settings.json")
    except ValueError:
        return None
    ours = [h["command"] for *_, h in settings.our_entries(config.answers["wiring"])]
    for event, _, handler in settings.our_entries(content.get("hooks", {})):
        if event == "PreToolUse" and handler["command"] in ours:
            return {"command": handler["command"], "env": content.get("env", {})}
    return None


def run(hook: dict[str, Any], team: Team, config: Config) -> tuple[list[str], list[str], int]:
    """The problems, the notes, and how many calls were made."""
    local_settings = config.root + "/.claude/settings.local.json"
    switch_off = {"file_path": local_settings, "content": '{"disableAllHooks": true}'}
    basics: dict[str, Call] = {
        "a harmless command": _bash("true"),
        "a Write that turns hooks off": ("Write", switch_off),
        "a command that removes the guards": _bash("handrail uninstall"),
    }
    examples = []
    for entry in team.rules:
        for key in ("stops", "passes"):
            examples += [(entry, key, text) for text in entry.get(key, [])]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        environ = _environment(hook, scratch, config)
        calls = [*basics.values(), *(_bash(text) for *_, text in examples)]
        replies = list(pool.map(lambda call: _ask(hook["command"], call, environ, config), calls))

    problems, notes = [], []
    harmless = ("ask",) if team.problems else ("pass", "warn")
    for what, wanted, (verdict, said) in zip(basics, (harmless, ["deny"], ["deny"]), replies):
        if verdict not in wanted:
            said = said or health.remedy(config, "hooks")
            return [f"For {what} the hook gave {verdict}, not {wanted[0]}. {said}"], [], len(calls)

    for (entry, key, text), (verdict, said) in zip(examples, replies[len(basics) :]):
        judgement = judge(call_of(*_bash(text), config.root), Facts(config), team)
        stands = any(finding.rule.id == entry["id"] for finding in judgement.findings)
        lifted = any(finding.rule.id == entry["id"] for finding, _ in judgement.lifted)
        name = f"{entry['where']}: {entry['id']}"
        if key == "stops" and not (stands or lifted):
            problems.append(f"{name} does not match `{text}`; widen the rule or correct `stops`")
        elif key == "stops" and not stands:
            notes.append(f"{name} matches `{text}`, but an exception lets that through.")
        elif key == "passes" and stands:
            problems.append(f"{name} matches `{text}`; narrow the rule or correct `passes`")
        elif stands and VERDICTS.index(verdict) < VERDICTS.index(entry["verdict"]):
            problems.append(f"{name} matches `{text}`, yet the hook gave {verdict}. {said}")
        elif key == "passes" and verdict in ("ask", "deny") and not team.problems:
            notes.append(f"{name} passes `{text}`, but another rule does not. {said}")
    return problems, notes, len(calls)


def _bash(command: str) -> Call:
    return "Bash", {"command": command}


def _environment(hook: dict[str, Any], scratch: str, config: Config) -> dict[str, str]:
    """The user's folder is swapped for a scratch one, which takes the log and any snapshot."""
    if config.answers.get("scope") == "user":  # the engine and the rules are found there too

        def others(folder: str, names: list[str]) -> list[str]:
            at_top = folder == config.claude_dir
            return [n for n in names if at_top and n != "hooks" and not n.startswith("guards.")]

        shutil.copytree(config.claude_dir, scratch, ignore=others, dirs_exist_ok=True)
    given = {name: str(value) for name, value in hook["env"].items()}
    places = {"CLAUDE_PROJECT_DIR": config.root, "CLAUDE_CONFIG_DIR": scratch}
    return {**config.environ, **given, **places}


def _ask(line: str, call: Call, environ: dict[str, str], config: Config) -> tuple[str, str]:
    """The verdict that Claude Code would take from the hook, and the first line of the reason."""
    payload = {"hook_event_name": "PreToolUse", "session_id": "check", "cwd": config.root}
    text = json.dumps({**payload, "tool_name": call[0], "tool_input": call[1]})
    try:
        done = subprocess.run(
            [shutil.which("sh") or "sh", "-c", line],
            input=text.encode(),
            capture_output=True,
            cwd=config.root,
            env=environ,
            timeout=SECONDS,
        )
        reply = json.loads(done.stdout or "{}").get("hookSpecificOutput", {})
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        return "deny", f"It needs `sh` and Python 3.9 or later, and failed: {error}"
    said = reply.get("permissionDecisionReason") or done.stderr.decode(errors="replace")
    verdict = reply.get("permissionDecision", "warn" if reply else "pass")
    return "deny" if done.returncode else verdict, said.partition("\n")[0]
