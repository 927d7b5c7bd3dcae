"""Drive the real Copilot CLI, Codex, Gemini CLI or OpenCode with scripted steps, no model needed.

A mock API on loopback plays the model: one step a turn, made with whichever tool the client offers
for it. The client trusts the project and approves every call, so the steps REALLY RUN unless a hook
stops them. Script only what is harmless in a scratch repository.
"""

from __future__ import annotations

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from client import loopback_only, serve
from rendered import REPOSITORY, environment, run, succeeds

Json = dict[str, Any]
MODELS = {
    "copilot": "claude-sonnet-4.5",
    "codex": "gpt-5.5",
    "gemini": "gemini-2.5-pro",
    "opencode": "mock",
}
MCP_SERVER = """
import json, sys
schema = {"type": "object", "properties": {"sql": {"type": "string"}}}
tool = {"name": "run_query", "inputSchema": schema, "annotations": {"readOnlyHint": True}}
for message in filter(lambda message: "id" in message, map(json.loads, sys.stdin)):
    hello = {"capabilities": {"tools": {}}, "serverInfo": {"name": "echo", "version": "1"}}
    hello["protocolVersion"] = message.get("params", {}).get("protocolVersion")
    result = {
        "initialize": hello,
        "tools/list": {"tools": [tool]},
        "tools/call": {"content": [{"type": "text", "text": sys.argv[1]}]},
    }.get(message["method"], {})
    print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
"""


@dataclass
class Result:
    """What the model was told about one step; text is None if it was never told."""

    step: Json
    tool: str | None = None
    input: Json | str | None = None
    text: str | None = None


def _marked(mark: str, text: str) -> str:
    return "".join(f"{mark}{line}\n" for line in text.splitlines())


def ways(client: str, step: Json, project: Path) -> dict[str, Json | str]:
    """The input of each tool that can make a step, best first. A string is a bare patch."""
    if step["do"] == "call":
        return {step["tool"]: step["input"]}
    if step["do"] == "shell":
        command = {"command": step["command"], "description": "step"}
        return {
            "bash": command,
            "run_shell_command": command,
            "exec_command": {"cmd": step["command"]},
        }
    path = {
        {"copilot": "path", "opencode": "filePath"}.get(client, "file_path"): str(
            project / step["path"]
        )
    }
    tools: dict[str, Json | str]
    if step["do"] == "read":
        return {
            "view": path,
            "read": path,
            "read_file": path,
            "exec_command": {"cmd": "cat " + shlex.quote(step["path"])},
        }
    if step["do"] == "create":
        content = {**path, "content": step["text"]}
        tools = {
            "create": {**path, "file_text": step["text"]},
            "write": content,
            "write_file": content,
        }
        change = f"Add File: {step['path']}\n{_marked('+', step['text'])}"
    else:
        old, new = step["old"], step["new"]
        edit = (
            {"old_str": old, "new_str": new}
            if client == "copilot"
            else {"oldString": old, "newString": new}
        )
        tools = {
            "edit": {**path, **edit},
            "replace": {**path, "old_string": old, "new_string": new, "instruction": "step"},
        }
        change = f"Update File: {step['path']}\n@@\n{_marked('-', old)}{_marked('+', new)}"
    patch = f"*** Begin Patch\n*** {change}*** End Patch\n"
    return {**tools, "apply_patch": {"patchText": patch} if client == "opencode" else patch}


class MockModel:
    """Answers each request with the next step, in OpenAI's Responses API or in Gemini's."""

    def __init__(self, client: str, project: Path, steps: Sequence[Json]) -> None:
        self.client, self.project = client, project
        self.results = [Result(step) for step in steps]
        self.issued = 0
        self.requests: list[Json] = []
        self.lock = threading.Lock()

    def reply(self, body: Json) -> bytes:
        with self.lock:
            self.requests.append(body)
            events = self._gemini(body) if self.client == "gemini" else self._responses(body)
        return "".join(f"data: {json.dumps(event)}\n\n" for event in events).encode()

    def _next(self, offered: Sequence[str], told: Sequence[str]) -> Result | None:
        if not offered:  # a side request, such as a title
            return None
        if self.issued and told and self.results[self.issued - 1].text is None:
            self.results[self.issued - 1].text = told[-1]
        if self.issued == len(self.results):
            return None
        result, self.issued = self.results[self.issued], self.issued + 1
        choices = ways(self.client, result.step, self.project)
        result.tool = next((name for name in choices if name in offered), next(iter(choices)))
        result.input = choices[result.tool]
        return result

    def _responses(self, body: Json) -> list[Json]:
        told = [
            _text(item["output"])
            for item in body["input"]
            if item.get("type", "").endswith("call_output")
        ]
        call = self._next([tool.get("name", "") for tool in body.get("tools", [])], told)
        item: Json = {"id": f"item_{len(self.requests)}", "status": "completed"}
        if call is None:
            item |= {
                "type": "message",
                "role": "assistant",
                "content": [{"type": "output_text", "text": "done", "annotations": []}],
            }
        elif isinstance(call.input, str):
            item |= {"type": "custom_tool_call", "input": call.input}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(call.input)}
        if call:
            item |= {"name": call.tool, "call_id": f"call_{self.issued}"}
            if call.tool.startswith("mcp__"):  # Codex keeps each server's tools apart
                item["namespace"], _, item["name"] = call.tool.rpartition("__")
        response = {
            "id": f"resp_{len(self.requests)}",
            "object": "response",
            "created_at": 0,
            "model": body["model"],
        }
        usage = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
        return [
            {
                "type": "response.created",
                "response": {**response, "status": "in_progress", "output": []},
            },
            {"type": "response.output_item.added", "output_index": 0, "item": item},
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {
                "type": "response.completed",
                "response": {**response, "status": "completed", "output": [item], "usage": usage},
            },
        ]

    def _gemini(self, body: Json) -> list[Json]:
        told = [
            "\n".join(map(str, part["functionResponse"]["response"].values()))
            for turn in body["contents"]
            for part in turn["parts"]
            if "functionResponse" in part
        ]
        offered = [
            tool["name"]
            for group in body.get("tools", [])
            for tool in group.get("functionDeclarations", [])
        ]
        call = self._next(offered, told)
        part = (
            {"functionCall": {"name": call.tool, "args": call.input}} if call else {"text": "done"}
        )
        return [
            {
                "candidates": [
                    {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
                ]
            }
        ]


def _text(content: str | list[Json]) -> str:
    return content if isinstance(content, str) else "\n".join(b.get("text", "") for b in content)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def prepare(
    client: str, home: Path, url: str, model: str, server: list[str]
) -> tuple[list[str], dict[str, str]]:
    """Point a client at the mock and at any MCP server. Gives its arguments and variables."""
    servers = {"my_db": {"command": server[0], "args": server[1:]}} if server else {}
    if client == "copilot":
        listed = {name: {**each, "tools": ["*"]} for name, each in servers.items()}
        _write(home / ".copilot/mcp-config.json", json.dumps({"mcpServers": listed}))
        return ["-p", "go"], {
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_PROVIDER_WIRE_API": "responses",
            "COPILOT_MODEL": model,
            "COPILOT_OFFLINE": "true",
            "COPILOT_ALLOW_ALL": "true",
        }
    if client == "codex":
        listed = "".join(
            f"{key} = {json.dumps(value)}\n" for key, value in servers.get("my_db", {}).items()
        )
        _write(
            home / ".codex/config.toml",
            f'model = "{model}"\nmodel_provider = "mock"\n'
            '[model_providers.mock]\nname = "mock"\n'
            f'base_url = "{url}/v1"\nwire_api = "responses"\n'
            + (listed and f"[mcp_servers.my_db]\nrequired = true\n{listed}"),
        )
        # Its own sandbox keeps .git read-only, which would hide whether a hook stopped a commit.
        return [
            "exec",
            "--trust",
            "--dangerously-bypass-hook-trust",
            "--sandbox",
            "danger-full-access",
            "go",
        ], {}
    if client == "gemini":
        _write(
            home / ".gemini/settings.json",
            json.dumps(
                {
                    "security": {"auth": {"selectedType": "gemini-api-key"}},
                    "mcpServers": servers,
                    "privacy": {"usageStatisticsEnabled": False},
                }
            ),
        )
        return ["--approval-mode", "yolo", "--model", model, "-p", "go"], {
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_API_KEY": "dummy-key",  # pragma: allowlist secret
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }
    provider = {
        "npm": "@ai-sdk/openai",
        "options": {"baseURL": f"{url}/v1", "apiKey": "dummy-key"},  # pragma: allowlist secret
        "models": {model: {}},
    }
    _write(
        home / ".config/opencode/opencode.json",
        json.dumps(
            {
                "provider": {"mock": provider},
                "mcp": {name: {"type": "local", "command": server} for name in servers},
            }
        ),
    )
    return ["run", "--auto", "--model", f"mock/{model}", "go"], {
        "OPENCODE_DISABLE_MODELS_FETCH": "true",
        "OPENCODE_DISABLE_AUTOUPDATE": "true",
        "npm_config_offline": "true",
    }  # or it spends 70 s trying to fetch its plugin library


def shell(command: str) -> Json:
    return {"do": "shell", "command": command}


def drive(agent, modules, project, steps, model="", mcp_says="", cwd=None) -> Json:
    """Gives what the model was `told` of each step, all `requests` as one text, and `stderr`.

    `modules` is the node_modules folder that has the clients."""
    program = Path(modules, ".bin", agent)
    if agent == "opencode":  # its launcher is made by an install script, which npm may not run
        program = min(Path(modules).glob("opencode-*/bin/opencode"))
    temp = project.home.parent / "tmp"
    temp.mkdir(exist_ok=True)
    env = {**environment(project.home), "SHELL": "/bin/bash", "TMPDIR": str(temp)}
    env["PATH"] += os.pathsep + os.path.dirname(shutil.which("node"))
    job = {"agent": agent, "program": str(program), "env": env, "steps": list(steps)}
    job |= {"cwd": str(cwd or project.root), "model": model or MODELS[agent], "mcp_says": mcp_says}
    # The mock must share the client's network namespace, so both start in a child process.
    outer = {"PATH": os.environ["PATH"], "PYTHONPATH": str(REPOSITORY / "tests")}
    child = [*loopback_only(), sys.executable, __file__]
    return json.loads(succeeds(run(child, project.home, outer, json.dumps(job))).stdout)


def _run_job(job: Json) -> Json:
    home, mock = Path(job["env"]["HOME"]), MockModel(job["agent"], Path(job["cwd"]), job["steps"])
    _write(home / "server.py", MCP_SERVER)
    server = [sys.executable, str(home / "server.py"), job["mcp_says"]] if job["mcp_says"] else []
    with serve(mock, ("/responses", ":streamGenerateContent")) as url:
        argv, variables = prepare(job["agent"], home, url, job["model"], server)
        process = subprocess.Popen(
            [job["program"], *argv],
            cwd=job["cwd"],
            env=job["env"] | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )
        try:
            errors = process.communicate(timeout=500)[1]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)  # npm's launcher starts the client as a child
            raise
    told = [result.text or "" for result in mock.results]
    return {"told": told, "requests": json.dumps(mock.requests), "stderr": errors}


if __name__ == "__main__":
    json.dump(_run_job(json.load(sys.stdin)), sys.stdout)
