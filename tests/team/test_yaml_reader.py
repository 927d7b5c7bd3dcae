"""The YAML reader, held to PyYAML."""

import random

import pytest
import yaml as pyyaml

from handrail.syntax.tree import ParseError
from handrail.syntax.yaml import parse

WRITTEN = [
    "",
    "# only a comment\n",
    "---\n",
    "\ufeff---\r\na: b # note\r\nc:\r\n- d\r\n-   e\r\n...\r\n",
    "a:\n        - b: c\n          d: [e, 'f, g', \"h\\ti\",]\n        -\n          j: k\n",
    "a: [\n  b, # why\n  c\n]\nd: {e: f, 'g': [], h: }\n",
    '{"a":["b",1,true,null]}',
    "a: one\n  two\n\n  three\nb: 'it''s\n  long'\nc: \"x\\\n  y\\u00e9\"\n",
    "a: |\n  one\n    two\n\nb: >-\n  one\n  two\n\n  three\nc: |+2\n   x\n\nd: >\n",
    "url: http://example.com/a#b\nflag: -rf\nregex: \\bgit\\s+push\nempty:\n",
    "  a: b\n  c:\n   - - d\n     - e\n",
]
PIECES = [
    *"ab-:?,[]{}#'\"|>\\ \n\t*&!%+2é",
    ": ",
    "- ",
    "\n  ",
    "\n ",
    "\n    ",
    " #",
    "---",
    "...",
]


def theirs(text):
    return pyyaml.load(text, pyyaml.BaseLoader)


@pytest.mark.parametrize("text", WRITTEN)
def test_reads_what_people_write(text):
    assert parse(text) == theirs(text)


def test_whatever_it_accepts_pyyaml_reads_the_same():
    chance, accepted = random.Random(5), 0
    for _ in range(6000):
        text = chance.choice(WRITTEN)
        for _ in range(chance.randint(1, 4)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(PIECES) + text[at + chance.randint(0, 2) :]
        try:
            ours = parse(text)
        except ParseError as error:
            assert str(error).startswith("line ")
            continue
        assert ours == theirs(text), text
        accepted += 1
    assert accepted > 1000


def test_accepts_whatever_pyyaml_writes():
    chance = random.Random(7)

    def value(depth):
        if depth == 0 or chance.random() < 0.3:
            return "".join(chance.choices(PIECES, k=chance.randint(0, 12)))
        if chance.random() < 0.5:
            return [value(depth - 1) for _ in range(chance.randint(0, 3))]
        return {f"key {n}": value(depth - 1) for n in range(chance.randint(0, 3))}

    for _ in range(500):
        text = pyyaml.safe_dump(
            {"top": value(3)},
            default_flow_style=chance.choice([None, True, False]),
            default_style=chance.choice([None, "'", '"', "|", ">"]),
            indent=chance.randint(2, 6),
            width=chance.choice([20, 80]),
        )
        assert parse(text) == theirs(text), text


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("a:\n  - *.pem\n", 2, "single quotes"),
        ("a: [b, !c]\n", 1, "single quotes"),
        ("a: b\nc: d\na: e\n", 3, "already on line 1"),
        ('a:\n  - "rm\\s+"\n', 2, "single quotes"),
        ("a:\n\t- b\n", 2, "use spaces"),
        ("a: Note: this\n", 1, "single quotes"),
        ("a: [b,\nc: d\n", 2, "`[` on line 1"),
        ("a: 'b\nc: d\n", 1, "never closed"),
        ("a: 'b\nc: 'd'\n", 1, "check the quotes"),
        ("a:\n    - b\n  - c\n", 3, "indentation"),
        ("a: b\n  c: d\n", 2, "indentation"),
        ("a: b\nc:d\n", 2, "space after the colon"),
        ("a: b\n---\nc: d\n", 2, "one document"),
        ("a: caf\udce9\n", 1, "UTF-8"),
        ("[" * 5000, 1, "nested"),
        ("- " * 5000, 1, "nested"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistake_names_the_line_and_the_fix(text, line, fix):
    with pytest.raises(ParseError, match=f"^line {line}: ") as caught:
        parse(text)
    assert fix in str(caught.value)
