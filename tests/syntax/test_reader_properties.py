"""A quick, seeded cousin of the fuzzer: whatever the text, a reader answers or refuses cleanly."""

import random

import pytest
from outlines import outline

from fragments import FRAGMENTS
from handrail.syntax import bash, cmd, powershell, sql
from handrail.syntax.tree import ParseError


def spliced(language, count=3000):
    rng = random.Random(language)
    for _ in range(count):
        yield "".join(rng.choices(FRAGMENTS[language], k=rng.randint(1, 12)))


@pytest.mark.parametrize(
    ("language", "parse"),
    [("bash", bash.parse), ("powershell", powershell.parse), ("powershell", cmd.parse)],
    ids=["bash", "powershell", "cmd"],
)
def test_a_shell_reader_gives_a_whole_tree_or_names_the_line(language, parse):
    trees = 0
    for text in spliced(language):
        try:
            trees += bool(outline(parse(text)))
        except ParseError as error:
            assert str(error).startswith("line "), text
    assert trees > 300


def test_any_text_can_be_quoted_for_bash():
    for text in spliced("bash", 500):
        text = text.replace("\r\n", "\n")
        single = "'" + text.replace("'", "'\\''") + "'"
        double = '"' + "".join("\\" * (char in '\\"$`') + char for char in text) + '"'
        [node] = bash.parse(f"{single} {double} <<'END'\n{text}\nEND")
        words = [*node.words, node.redirects[0].target]
        assert ["".join(part.text for part in word) for word in words] == [text, text, text + "\n"]


def test_nothing_in_a_sql_string_is_a_statement():
    for text in spliced("sql", 1000):
        assert {kind for kind, _, _ in sql.destructive(text)} <= {
            "drop",
            "truncate",
            "delete-all",
            "update-all",
        }
        escaped = text.replace("\\", "\\\\").replace("'", "''")
        assert sql.destructive(f"SELECT '{escaped}'; DROP TABLE t") == [
            ("drop", "DROP TABLE t", "")
        ]
