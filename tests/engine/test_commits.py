"""What a commit takes, where the same call first copies, removes or unstages a file."""

import pytest

from handrail.guards.leaks import MADE_UP_KEY
from world import World, write_files

KEYS = f"KEY = '{MADE_UP_KEY}'\n"


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    """The key is outside the project, in a new file, in a staged one, or in a staged edit."""
    made = {name: World(tmp_path_factory.mktemp(name)) for name in STOPS}
    write_files(made["outside"].home, {"kit/keys.py": KEYS, "kit/plain.py": "1\n"})
    write_files(made["outside"].home, {"logs/run.log": KEYS})
    made["new"].write({"src/keys.py": KEYS})
    made["staged"].write({"src/keys.py": KEYS})
    made["ignored"].write({"keys.log": KEYS})
    made["edit"].write({"src/util.py": KEYS})
    made["staged"].git("add", "src/keys.py")
    made["ignored"].git("add", "-f", "keys.log")
    made["edit"].git("add", "src/util.py")
    return made


STOPS = {
    "outside": [
        "cp ~/kit/keys.py src/ && git add -A && git commit -m Keys",
        "cp -r ~/kit lib && git add lib/keys.py && git commit -m Keys",
        "cat ~/kit/keys.py >> src/util.py; git commit -am Keys",
        "cp ~/kit/keys.py dist/ && git add -f dist && git commit -m Keys",
    ],
    "new": [
        "git add -A && git commit -m Keys src",
        "git add -A && git commit -m Keys '*.py'",
        "git add -A && git commit -i -m Keys README.md",
        "git add -A && rm src/keys.py && git commit -m Keys",
        "mv src/keys.py docs/ && git add -A && git commit -m Keys",
        "mv src lib && git add -A && git commit -m Keys",
        "git reset src/keys.py && git add -A && git commit -m Keys",
        "git reset && git add src && git commit -m Keys",
        "test -f done && rm src/keys.py; git add -A && git commit -m Keys",
    ],
    "staged": [
        "rm src/keys.py && git commit -m Keys",
        "rm src/keys.py && git add docs && git commit -m Keys",
        "git mv src/keys.py docs/ && git commit -am Keys",
        "git mv src/keys.py docs/ && git add src && git commit -m Keys",
        "rm src/keys.py && ./generate && git add -A && git commit -m Keys",
        "git reset --soft && git commit -m Keys",
        "git reset docs && git commit -m Keys",
        "git reset src/keys.py || git commit -m Keys",
        "git rm --cached src/keys.py && git add . && git commit -m Keys",
        "git reset && git add '*.py' && git commit -m Keys",
        "git stash && git reset && git stash pop --index && git commit -m Keys",
    ],
    "ignored": ["git rm --cached keys.log && git add -f . && git commit -m Keys"],
    "edit": [
        "git reset && git commit -am Keys",
        "git reset && git add -u src && git commit -m Keys",
        "git reset src/util.py && git commit -m Keys src",
    ],
}
PASSES = {
    "outside": [
        "cp ~/kit/plain.py src/ && git add -A && git commit -m Plain",
        "cp ~/kit/keys.py dist/ && git add -A && git commit -m Plain",
        "cp ~/kit/keys.py src/ && git commit -am Plain",
        "cp -r ~/kit lib && git add lib/plain.py && git commit -m Plain",
        "cp -r ~/logs old && git add -A && git commit -m Plain",
        "ln -s ~/kit/keys.py src/keys.py && git add -A && git commit -m Plain",
        "cut -d= -f1 ~/kit/keys.py > names.txt && git add -A && git commit -m Plain",
    ],
    "new": [
        "git add -A && git commit -m Plain README.md",
        "rm src/keys.py && git add -A && git commit -m Plain",
        "mv src/keys.py /tmp/ && git add -A && git commit -m Plain",
        "git add -A && git reset src/keys.py && git commit -m Plain",
    ],
    "staged": [
        "git restore --staged src/keys.py && git commit -m Plain",
        "git reset HEAD -- src/keys.py && git add docs && git commit -m Plain",
        "git reset && git add src/app.py && git commit -m Plain",
        "git rm --cached src/keys.py && git commit -am Plain",
        "git rm -f src/keys.py && git add -A && git commit -m Plain",
        "rm src/keys.py && git commit -am Plain",
    ],
    "ignored": ["git rm --cached keys.log && git add -A && git commit -m Plain"],
    "edit": [
        "git reset src/util.py && git commit -m Plain",
        "git add -A && git commit -m Plain docs",
    ],
}


def cases(table):
    return [(name, command) for name, commands in table.items() for command in commands]


@pytest.mark.parametrize(("name", "command"), cases(STOPS))
def test_a_key_that_reaches_the_commit_is_stopped(name, command, worlds):
    assert "secrets.commit" in worlds[name].rules(command)


@pytest.mark.parametrize(("name", "command"), cases(PASSES))
def test_a_key_that_stays_out_of_the_commit_passes(name, command, worlds):
    assert "secrets.commit" not in worlds[name].rules(command)
