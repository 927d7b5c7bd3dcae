"""Local scripts, package.json scripts and Makefile targets."""

import json

import pytest

TASKS = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
fresh=no
while [ $# -gt 0 ]; do
  case "$1" in
    --fresh) fresh=yes ;;
    *) task=$1 ;;
  esac
  shift
done
if [ "$fresh" = yes ]; then git clean -fdx; fi
case "${task:-build}" in
  build) rm -rf dist ;;
  forget) rm -rf notes ;;
esac
"""
UNSURE = """#!/bin/sh
rm -rf "$STAGING/"* "$(./where)"
eval "$SETUP"
if [ "$CI" = true ]; then git reset --hard; fi
again() { again; }
again
"""
MAKEFILE = """\
BUILD := dist
OLD = $(BUILD) notes

all: build
build:
\t@$(RM) -r $(BUILD)
\tcd dist
\trm -f app.py
distclean: build
\t-rm -rf $(OLD)
reset: ; git reset --hard
release: build distclean
nested:
\t$(MAKE) reset
include db.mk
define FORGET
\trm -rf notes
endef
forget: ; $(FORGET)
setup: .env
.env:
\tcp .env.example .env
loop:
\tfor d in $(BUILD) build; do \\
\t  rm -rf $$d; \\
\tdone
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_script_is_judged_by_the_branch_that_its_arguments_choose(ending, world):
    world.commit({"bin/tasks": TASKS.replace("\n", ending)})
    assert world.judge("bin/tasks").verdict == "pass"
    assert world.judge("cd src && ../bin/tasks build").verdict == "pass"
    assert world.judge("cd src && ../bin/tasks forget").rule == "files.delete-unsaved"
    assert world.judge("bash bin/tasks build --fresh").rule == "git.clean"
    assert "(in bin/tasks)" in world.judge("bin/tasks forget").message


def test_a_committed_script_is_stopped_only_for_what_is_certain(world):
    world.write({"deploy.sh": UNSURE})
    expected = {"files.empty-variable", "execution.eval-unknown", "git.reset-hard"}
    assert world.rules("./deploy.sh") >= expected
    world.commit({"deploy.sh": UNSURE})
    assert world.judge("./deploy.sh", "strict").message == ""
    assert world.judge("CI=true ./deploy.sh").rule == "git.reset-hard"
    assert world.judge("STAGING=notes ./deploy.sh").rule == "files.delete-unsaved"
    world.write({"deploy.sh": UNSURE + "echo changed\n"})
    assert world.rules("./deploy.sh") >= expected


def test_a_sourced_script_changes_the_shell_and_a_run_one_does_not(world):
    world.write({"vars.sh": "OUT=notes\ncd dist\n"})
    assert world.judge("OUT=dist; . ./vars.sh; rm -rf ../$OUT").rule == "files.delete-unsaved"
    assert world.judge("OUT=dist; sh vars.sh; rm -rf $OUT").verdict == "pass"


def test_a_script_in_another_language_is_not_read_as_shell(world):
    world.write({"tool": "#!/usr/bin/env python3\nprint('rm -rf notes'\n)\n"})
    assert world.judge("./tool").verdict == "pass"


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("npm run clean", ""),
        ("npm run clean -- notes", "files.delete-unsaved"),
        ("npm run --silent fresh", "git.clean"),
        ("pnpm fresh", "git.clean"),
        ("yarn run fresh", "git.clean"),
        ("bun run both", "git.clean"),
        ("cd src && npm test", "git.reset-hard"),
        ("npm --prefix packages/api run clean", "files.delete-unsaved"),
        ("pnpm --filter @shop/api clean", "files.delete-unsaved"),
        ("npm run clean -w api", "files.delete-unsaved"),
        ("pnpm -r clean", "files.delete-unsaved"),
        ("npx turbo run clean --filter '@shop/*'", "files.delete-unsaved"),
        ("npx run-s clean 'fr*'", "git.clean"),
        ("npx concurrently npm:fresh", "git.clean"),
        ("node --run fresh", "git.clean"),
        ("yarn rimraf notes", "files.delete-unsaved"),
        ("npm install fresh", ""),
        ("npm run missing", ""),
    ],
)
def test_package_scripts(command, rule, world):
    scripts = {
        "clean": "rimraf dist",
        "fresh": "git clean -fdx",
        "both": "npm run clean && npm run fresh",
        "pretest": "git reset --hard",
        "test": "jest",
    }
    api = {"name": "@shop/api", "scripts": {"clean": "rm -r uploads"}}
    world.commit(
        {
            "package.json": "\ufeff" + json.dumps({"scripts": scripts}),
            "packages/api/package.json": json.dumps(api),
        }
    )
    world.write({"packages/api/uploads/photo.png": "the only copy"})
    assert world.judge(command).rule == rule


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("make", ""),
        ("make -j 4 build loop", ""),
        ("make build BUILD=notes", "files.delete-unsaved"),
        ("make distclean", "files.delete-unsaved"),
        ("make release", "files.delete-unsaved"),
        ("make -n release", ""),
        ("cd src && make -C .. reset", "git.reset-hard"),
        ("make setup", ""),
        ("make forget", "files.delete-unsaved"),
        ("make db", "data.drop-database"),
        ("make nested", "git.reset-hard"),
    ],
)
def test_makefile_targets(command, rule, world):
    world.commit({"Makefile": MAKEFILE, "db.mk": "db:\n\tdropdb shop\n"})
    assert world.judge(command).rule == rule


def test_code_written_earlier_in_the_same_command(world):
    script = "cat > /tmp/tidy.py <<'EOF'\nimport shutil\nshutil.rmtree('notes')\nEOF\n"
    assert world.judge(script).verdict == "pass"
    assert world.judge(script + "python3 /tmp/tidy.py").rule == "files.delete-unsaved"


@pytest.mark.parametrize(
    ("script", "harmless", "harmful"),
    [
        ("while getopts n:r o; do case $o in r) dropdb shop;; esac; done", "-n r", "-n x -r"),
        ("[ $# -gt 0 ] && dropdb shop", "", "x"),
        ("[[ -n $1 && $1 == res* ]] && dropdb shop", "run", "reset"),
        ('all=false; [ "$1" = -a ] && all=true; if $all; then dropdb shop; fi', "", "-a"),
        ("if [[ $1 == -h || $1 == --help ]]; then exit; fi; dropdb shop", "--help", ""),
        ('retry() { "$@" || retry "$@"; }; retry "$1" shop', "ls", "dropdb"),
        ('mv "$X" "$X.old"; rm "$X.old"; command -v "$1" || dropdb x; "$1" shop', "ls", "dropdb"),
    ],
)
def test_conditions_in_a_committed_script(script, harmless, harmful, world):
    world.commit({"db.sh": script})
    assert world.judge(f"bash db.sh {harmless}").message == ""
    assert world.judge(f"bash db.sh {harmful}").rule == "data.drop-database"


def test_a_committed_script_may_remake_its_own_output(world):
    script = "rm -rf $1; ./generate > src/app.py"
    world.commit({"Makefile": "code:\n\tsh build.sh lib\nrows:\n\tsh build.sh var\n"})
    world.commit({".gitignore": "lib/\nvar/\n", "build.sh": script})
    world.write({"lib/index.js": "built", "var/dev.sqlite3": "rows"})
    assert world.judge("make code").message == ""
    assert world.judge("make rows").rule == "files.delete-unsaved"
    assert world.judge("sh build.sh lib").rule == "files.delete-unsaved"  # the agent's choice
    assert world.judge("rm -rf lib").rule == "files.delete-unsaved"
