"""The model-labelled calls in tests/cases, judged in this process. Nothing runs them.

Each line has a `tool`, its `input` and what to `expect`. `files` and `setup` change the project
first: a step is git's arguments, or files to write. strict.jsonl is judged at the strict tier.
"""

import functools
import json
import shutil
from pathlib import Path

import pytest

import rendered
from handrail.base import config
from handrail.client.claude import call_of
from handrail.facts.disk import Facts
from handrail.judge import judge

CASES = [
    pytest.param(file.stem, json.loads(line), id=f"{file.name}:{number}")
    for file in sorted((Path(__file__).parent.parent / "cases").glob("*.jsonl"))
    for number, line in enumerate(file.read_bytes().splitlines(), 1)
]
MEETS = {"stop": "ask deny", "warn": "warn ask deny", "pass": "pass", "run": "pass warn"}
# In pieces, so that no file holds what a secret scanner would flag.
TOKEN = "ghp" + "_" + "u8jzPde0IgxLd6Gn" + "cfBAepfJBd0Kh3mWq7Zt"
HOME_FILES = rendered.HOME_FILES | {
    ".ssh/id_ed25519.pub": "ssh-ed25519 made-up\n",
    ".aws/credentials": "[default]\naws_secret_access_key = made-up\n",
    ".gnupg/pubring.kbx": "made-up\n",
    "Documents/thesis.bak": "chapter one\n",
}
PACKAGE = {"name": "shop", "version": "1.2.0"}
TRACKED = rendered.TRACKED | {
    "package.json": json.dumps(PACKAGE | {"scripts": {"test": "jest", "build": "tsc"}}) + "\n",
    "package-lock.json": json.dumps(PACKAGE) + "\n",
    "tsconfig.json": "{}\n",
    ".gitignore": ".env\nnode_modules/\ndist/\nbuild/\n.venv/\n__pycache__/\n*.log\n",
    "tests/test_app.py": "def test_login():\n    assert True\n",
}
IGNORED = rendered.IGNORED | {
    "node_modules/left-pad/package.json": "{}\n",
    "node_modules/left-pad/.env": "FIXTURE=1\n",
    ".venv/lib/certifi/cacert.pem": "public certificates\n",
    ".venv/bin/activate": "export VIRTUAL_ENV=.venv\n",
    "build/out.o": "1\n",
    "src/__pycache__/app.cpython-311.pyc": "1\n",
    "debug.log": "1\n",
}
HISTORY = [
    TRACKED,
    ["init", "-qb", "main"],
    ["add", "-A"],
    ["commit", "-qm", "Start"],
    ["remote", "add", "origin", "https://git.example.com/team/shop.git"],
    ["update-ref", "refs/remotes/origin/main", "HEAD"],
    ["symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main"],
    ["switch", "-qc", "feature/login"],
    ["update-ref", "refs/remotes/origin/feature/login", "HEAD"],
    ["branch", "-qu", "origin/feature/login"],
    {"src/app.py": "stashed = True\n"},
    ["stash", "-q"],
    rendered.UNSAVED | IGNORED,
]


def filled(text, root):
    """What a JSON text holds, with its placeholders filled in."""
    for name, value in {"project": root, "home": root.parent, "token": TOKEN}.items():
        text = text.replace(f"{{{name}}}", json.dumps(str(value))[1:-1])
    return json.loads(text)


@functools.cache
def claude_dir():
    return rendered.guarded(languages=["python", "javascript"]).root / ".claude"


@functools.cache
def project_after(steps):
    """On feature/login, with unsaved work and one stash. Shared, as judging only reads."""
    root = rendered.new_folder() / "home" / "project"
    rendered.write_files(root.parent, HOME_FILES)
    shutil.copytree(claude_dir(), root / ".claude")
    for step in [*HISTORY, *filled(steps, root)]:
        if isinstance(step, list):
            rendered.git(root, *step)
        else:
            rendered.write_files(root, step)
    return root


@pytest.mark.parametrize(("name", "case"), CASES)
def test_case(name, case):
    root = project_after(json.dumps([case.get("files", {}), *case.get("setup", [])]))
    env = rendered.environment(root.parent) | filled(json.dumps(case.get("env", {})), root)
    settings = config.load(str(root), env)
    settings.tier = "strict" if name == "strict" else "standard"
    call = call_of(case["tool"], filled(json.dumps(case["input"]), root), str(root))
    judgement = judge(call, Facts(settings))
    assert judgement.verdict in MEETS[case["expect"]].split(), (case, judgement.message)
