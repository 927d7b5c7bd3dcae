"""The resolver, held to real bash on generated scripts. See bash_scripts.py."""

import pytest
from bash_scripts import Bench, compare_many

SCRIPTS = 500
# Scripts that the resolver once had wrong.
SHRUNK = [
    "cd nope; cd a; probe 0",
    "set -e; cd nope; probe 0",
    'f() { cd nope || return; probe 0; }; f; cd nope || return; probe 1 "$v"',
    'for v in $(ok); do exit; done; probe 0 "$v"',
    'local v=b || probe 0 "$v"',
    "cd a; pushd - && probe 0",
    "while again; do cd ..; done; probe 0",
    """unset v; v=b; bash -c 'probe 0 "$v"'""",
    'v=a; g() { unset v; v=b; }; v=b g; probe 0 "$v"',
    'while again && [ -d a ]; do ok && v=b; cd a/b || cd ..; done; probe 0 "${v:+a}"',
    "save x fails; probe 0; save y fails || probe 1",
]


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    return compare_many(tmp_path_factory.mktemp("bash").resolve(), range(SCRIPTS))


def test_no_real_run_is_missed_and_what_is_held_saved_is_saved(compared):
    faults, counts = compared
    assert faults == []
    assert counts["real runs"] > 2000


def test_precision_does_not_fall(compared):
    """Otherwise "everything is unknown, and nothing is saved" would pass. When a change betters a
    count, write the new one here."""
    _, counts = compared
    assert counts["exact"] >= 2228
    assert counts["proved saved"] >= 48
    assert counts["never made"] <= 7565


@pytest.mark.parametrize("script", SHRUNK)
def test_a_shrunk_failure(script, tmp_path):
    faults, counts = Bench(tmp_path.resolve()).compare(script)
    assert faults == []
    assert counts["real runs"]
