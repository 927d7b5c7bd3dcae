"""The examples in the README, the threat model and the architecture page, and every link."""

import json
import re

import pytest

import rendered

PAGES = sorted([*rendered.REPOSITORY.glob("*.md"), *rendered.REPOSITORY.glob("docs/*.md")])


def page(name):
    return (rendered.REPOSITORY / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.S)[1]


def test_the_block_in_the_readme_is_what_the_hook_prints(project):
    typed, _, printed = block("README.md", "console").partition("\n")
    payload = re.search(r"'(.*)' \| python3 .claude/hooks/guard.py", typed)[1]
    done = project.command(stdin=payload)
    assert (done.returncode, done.stderr) == (2, printed)


def test_the_limits_in_the_threat_model_are_real(project):
    rows = re.findall(r"^\| `(.*?)` \| (pass|ask|deny) \|", page("docs/threat-model.md"), re.M)
    assert len(rows) > 5
    assert [(command, project.bash(command).verdict) for command, _ in rows] == rows


def test_a_rule_is_one_declaration_in_one_file(project):
    declaration = block("docs/architecture.md", "python")
    stops, passes = map(json.loads, re.findall(r"(?:stops|passes)=(\[.*\])", declaration))
    assert project.bash(stops[0]).verdict == "pass"
    module = project.claude_dir / "hooks/handrail/guards/cloud.py"
    module.write_text(module.read_text().replace("RULES = [", f"RULES = [{declaration},"))
    assert "cloud.delete-tenant" in project.bash(stops[0]).text
    assert {project.bash(command).verdict for command in passes} == {"pass"}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    text = path.read_text(encoding="utf-8")
    assert text.startswith("# ")
    for name, anchor in re.findall(r"\]\(([\w/.-]*\.md)?(?:#([\w-]+))?\)", text):
        target = (path.parent / name if name else path).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", target.lower(), re.M)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings
        ]
