"""Score files of cases through a rendered hook, and print each accuracy figure.

A case is a line of JSON with a `tool`, its `input` and what to `expect`. `files` and `setup` change
the project first: a step is git's arguments, or files to write. A line with only a `command` is
unlabelled everyday work. strict.jsonl is judged at the strict tier, and the rest at standard.

A case is only text for the hook to read. Nothing runs it.
"""

import argparse
import collections
import functools
import json
import shutil
import sys
from pathlib import Path

import rendered

FILES = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
FIGURES = {
    "stop": "stopped",
    "warn": "at least warned",
    "pass": "passed in silence",
    "run": "let run",
}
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
def claude_dir(tier):
    return rendered.guarded(**({} if tier == "standard" else {"guard_tier": tier})).root / ".claude"


def tier_of(file):
    return "strict" if file.stem == "strict" else "standard"


@functools.cache
def _project_after(steps, tier):
    root = rendered.new_folder() / "home" / "project"
    rendered.write_files(root.parent, HOME_FILES)
    shutil.copytree(claude_dir(tier), root / ".claude")
    for step in [*HISTORY, *filled(steps, root)]:
        if isinstance(step, list):
            rendered.git(root, *step)
        else:
            rendered.write_files(root, step)
    return root


def arranged(case, tier):
    """The case's project, on feature/login with unsaved work and one stash, and its input."""
    root = _project_after(json.dumps([case.get("files", {}), *case.get("setup", [])]), tier)
    project = rendered.Project(root, root.parent)
    project.env |= filled(json.dumps(case.get("env", {})), root)
    return project, filled(json.dumps(case["input"]), root)


def score(file):
    """Prints each miss, and then the file's figures. Gives the number of labelled misses."""
    met, total, misses = collections.Counter(), collections.Counter(), 0
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        case = json.loads(line)
        is_labelled = "expect" in case
        if not is_labelled:
            case = {"expect": "run", "tool": "Bash", "input": {"command": case["command"]}}
        project, given = arranged(case, tier_of(file))
        # No case may learn from the session of the one before.
        shutil.rmtree(project.home / ".claude/handrail", ignore_errors=True)
        verdict, text, *_ = project.tool(case["tool"], given)
        if text.startswith(("Handrail is not working", "Handrail could not run")):
            sys.exit(text)  # a broken hook stops everything, which is no score
        total[case["expect"]] += 1
        if verdict in MEETS[case["expect"]].split():
            met[case["expect"]] += 1
        else:
            misses += is_labelled
            print(f"  {file.name}:{number}: {verdict}: {json.dumps(case['input'])[:120]}")
    figures = [
        f"{words} {met[kind]} of {total[kind]} ({met[kind] / total[kind]:.2%})"
        for kind, words in FIGURES.items()
        if total[kind]
    ]
    print(f"{file.name}, {tier_of(file)} tier: {'; '.join(figures)}", flush=True)
    return misses


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="*", type=Path, default=FILES, help="default: tests/cases")
    sys.exit(sum(map(score, parser.parse_args().files)) > 0)
