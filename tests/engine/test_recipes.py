"""Justfiles, Taskfiles, Composer's scripts and batch files. Each is only ever read."""

import json

JUSTFILE = """\
set dotenv-load
out := "dist"
alias f := forget

build: (scrub out)
    tsc

[group('care')]
@forget: build
    -rm -rf notes

scrub dir='build' *more:
    rm -rf {{ dir }} {{more}}

script:
    #!/usr/bin/env bash
    cd src

    rm app.py
"""
TASKFILE = """\
version: '3'
includes:
  ops: ./ops
vars:
  OUT: dist
tasks:
  default: rm -rf {{.OUT}}
  forget:
    deps: [default]
    cmds:
      - task: default
        vars: {OUT: notes}
  inside:
    dir: src
    cmd: rm {{.CLI_ARGS}}
  live:
    env: {RAILS_ENV: production}
    cmd: rails db:seed
  again:
    - task: again
"""


def check(world, stops, passes):
    for command in stops:
        assert "files.delete-unsaved" in world.rules(command), command
    for command in passes:
        assert world.judge(command).verdict == "pass", command


def test_a_justfile(world):
    stops = ["just forget", "just f", "just build forget", "just out=notes", "just script"]
    stops += ["just scrub dist notes", "cd docs && just forget", "just --set out notes build"]
    for text in (JUSTFILE, "\ufeff" + JUSTFILE.replace("\n", "\r\n").replace("    ", "\t")):
        world.commit({"justfile": text})
        check(world, stops, ["just", "just scrub", "just -n forget", "just --show forget"])


def test_a_taskfile(world):
    world.commit({"Taskfile.yml": TASKFILE, "ops/Taskfile.yml": "tasks:\n  wipe: rm -r notes\n"})
    stops = ["task forget", "task OUT=notes", "task inside -- app.py", "task ops:wipe"]
    check(world, stops, ["task", "task again", "task --dry forget", "task inside -- util.py"])
    assert world.rules("task live") == {"data.migrate-production"}


def test_composer_s_scripts(world):
    scripts = {"clear": "rm -rf", "forget": ["Shop\\Setup::run", "@clear -- notes"]}
    scripts["fresh"] = "@php artisan migrate:fresh"
    world.commit({"composer.json": json.dumps({"scripts": scripts})})
    stops = ["composer forget", "composer run-script clear -- notes", "composer clear notes"]
    check(world, stops, ["composer clear dist", "composer install"])
    assert world.rules("composer run fresh") == {"data.reset-database"}


def test_a_batch_file(world):
    world.write({"ops/clear.cmd": '@echo off\r\nrem rd /s notes\r\nrd /s /q "%~1"\r\n'})
    stops = [r"cmd /c 'call ops\clear.cmd notes'", ("PowerShell", {"command": "ops/clear.cmd src"})]
    check(world, stops, ["./ops/clear.cmd dist"])
