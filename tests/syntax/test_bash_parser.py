"""The bash parser, checked against bash for validity and against shfmt for structure."""

import json
import random
import re
import subprocess

import pytest
from outlines import ShfmtOutline, outline

from handrail.syntax import bash
from handrail.syntax.tree import ParseError
from handrail.syntax.words import MAX_NESTING

VALID = [
    "",
    "a b  c # d",
    "a#b $# $ a$ ~/x {a,b} *.c",
    'a \'b c\' "d $e" f\\ g \'\' "" "\\$x \\a \\"" $\'a\\tb\' $"c"',
    "a \\\n  b &&\n  c ||\n\n  d",
    "a | b |& c; ! d | e & f",
    "a=1 b+=$c d e=2",
    "a=(1 'b c' # d\n $e) f+=(g)",
    "export A=1 B; local -r c=(1 2) d",
    "a <b >c >>d 2>&1 <&- &>e &>>f >|g <>h <<<i {fd}>j",
    ">a b",
    'a $(b "$(c)") "`d \\`e\\``" <(f) >(g)',
    "a $(case b in c) d;; esac) $(e # )\n)",
    'a ${b} ${#c} ${d:-$(e)} "${f%%"}"}" ${g[$(h)]} ${i/j/k} ${!l} ${10} $10 "$@"',
    "a $((1 + (2 * $(b)))) $[1 + 2]; ((c <<= 1))",
    "a @(b|c) !(d).e",
    "a <<E\nb $c \\$d \"e\" 'f' $(g)\nE\nh",
    "a <<'E'\n$(b) `\nE",
    "a <<\\E\n$b\nE",
    "a <<-E\n\tb\n\tE\nc",
    "a <<A <<B | b <<C && c\n1\nA\n2\nB\n3\nC\nd",
    "a \"$(b <<'E'\nit's ) \"\nE\n)\" c",
    "{ a; b; } >c; (d; e) | f; { (g) }",
    "if a; then b; elif c; then d; else e; fi <f",
    "while a; do b; done; until c\ndo d\ndone &",
    "for a in b c; do d; done; for e; do f; done; for g in; do h; done",
    "for ((i = 0; i < $(a); i++)); do b; done; select c in d; do e; done",
    "case $a in (b|c) d;; e) ;& *) f;;& g) h\nesac",
    "a() { b; }; function c { d; }; function e() (f); g-h ()\n{ i; } >j",
    "time a | b; time -p { c; }",
    "coproc a b; coproc c { d; }",
    "[[ -f $(a) && ( b < c || ! d == e* ) ]]",
    "[[ $a =~ ^(b|c d)+[0-9]$ ]] && e",
    "a if then fi { } done",
]

INVALID = [
    *["a 'b", 'a "b', "a `b", "a $(b", "a ${b", "a $((1", "a $'b", "a=(b", "a <(b"],
    *["a |", "a &&", "| a", "; a", "a;;", "a & ; b", "a >", "a <<", "a > ; b", "a | ! b"],
    *["(a", "a)", "()", "(a) b", "{ a", "{ a }", "}", "{ }", "a (b)", "a() b", "a b() { c; }"],
    *["if a; then b", "if a; fi", "if a; then fi", "fi", "while a; do b", "do a", "in"],
    *["for a in b do c; done", "for; do a; done", "case a in b) c", "case a in b c) ;; esac"],
]

# What shfmt reads differently or the notation hides, so the expected tree is spelled out.
OUTLINES = {
    "a\\\nb 'c'\\\n'd'": "[ab «cd»]",
    "if a; then\\\n b; fi": "[if [a] then [b]]",
    "((a); b) && c $((d) | e)": "[subshell [subshell [a]]; [b]] && [c $([subshell [d]] | [e])]",
    "a <<E\nb": "[a <<«b\n»]",
    "a <<E": "[a <<]",
    "a <<E\nb\\\nE\nE\nc": "[a <<«bE\n»]; [c]",
    "a $(b <<E\nc\nE) d": "[a $([b <<«c\n»]) d]",
    "a <<E $(b\n)\nc\nE": "[a $([b]) <<«c\n»]",
    "a <<$E\nb\n$E\nc": "[a <<«b\n»]; [c]",
    "a[1]=b c[$(d)]=e": "[<a+=(b)> <c+=(e $(($([d]))))>]",
    "a[bc] d": "[a[bc] d]",
    "a $'\\x41\\101\\u00e9\\xc3\\xa9\\cA\\q\\'' $'b\\0c'": "[a «AAéé\x01\\q'» «b»]",
    "a\ufdd0b \ufdd1": "[a\ufdd0b \ufdd1]",
    "for a in b; { c; }": "[for a b do [c]]",
    "a *.b(N) app/(c)/d &!": "[subshell [a *.b(N) app/(c)/d]]",
    "a ${(f)$(b)}": "[a ${ $([b])}]",
}


def generated(rng, depth=3):
    """A random valid script, made of programs that do not exist."""

    def fill(template):
        pieces = template.split("%")
        return pieces[0] + "".join(makers[piece[0]]() + piece[1:] for piece in pieces[1:])

    words = ["a", "-b", "'c d'", '"e $f"', "$g", "h\\ i", "*.j", "${k:-l}", "'#)'", "m=n"]
    commands = ["p %w", "q %w%w %w", "v=%w p", "p %w >%w 2>&1", "p <<<%w", "v=(a 'b')"]
    if depth:
        words += ["$( %l )", '"a$( %l )"', "${v:-$( %l )}", "$((1 + $( %l )))"]
        commands += ["{ %l; }", "( %l )", "if %l; then %l; else %l; fi", "while %l\ndo %l; done"]
        commands += ["for v in %w %w; do %l; done", "case %w in a|b) %l;; *) %l;; esac"]
        commands += ["{ p <<E\n$v ' )\nE\n}", "{ f() { %l; }; }", "p <( %l )", "[[ -n a%w ]]"]
    makers = {"w": lambda: fill(rng.choice(words)), "c": lambda: fill(rng.choice(commands))}
    makers["l"] = lambda: generated(rng, depth - 1)
    return fill(rng.choice(["%c", "%c", "%c | %c", "%c && %c", "%c ||\n%c", "%c\n%c", "%c & %c"]))


def bash_accepts(text):
    check = ["bash", "--norc", "-O", "extglob", "-n"]
    return subprocess.run(check, input=text.encode(), capture_output=True).returncode == 0


def parses(text):
    try:
        bash.parse(text)
    except ParseError:
        return False
    return True


@pytest.mark.parametrize(
    "text", VALID + [generated(random.Random(n), 2) for n in range(60)], ids=len
)
def test_structure_agrees_with_shfmt(text, shfmt):
    assert bash_accepts(text)
    theirs = subprocess.run(
        [shfmt, "--to-json"], input=text.encode(), capture_output=True, check=True
    )
    assert outline(bash.parse(text)) == ShfmtOutline(text).statements(json.loads(theirs.stdout))


@pytest.mark.parametrize("text", INVALID)
def test_invalid_text_is_refused_as_bash_refuses_it(text):
    assert not bash_accepts(text)
    assert not parses(text)


def test_validity_of_shuffled_tokens_agrees_with_bash():
    rng = random.Random(0)
    for _ in range(300):
        tokens = generated(rng, 1).replace("[[", "p").split(" ")
        tokens.insert(rng.randrange(len(tokens)), tokens.pop(rng.randrange(len(tokens))))
        text = " ".join(tokens)
        # Bash leaves the inside of the first two unchecked, and the third may be a zsh glob.
        is_zsh_loop = re.search(r"for \w+ (?!in |do )[\w(]", text)
        if not is_zsh_loop and not any(loose in text for loose in ("$((", "<<E", "=(")):
            assert parses(text) == bash_accepts(text), text


@pytest.mark.parametrize("text", OUTLINES)
def test_outline(text):
    assert outline(bash.parse(text)) == OUTLINES[text]


@pytest.mark.parametrize(
    ("text", "name", "op", "argument"),
    [
        ("${a:-b c}", "a", ":-", [("b c", False)]),
        ('"${a:-*}"', "a", ":-", [("*", True)]),
        ('"${a%%.*}"', "a", "%%", [(".*", False)]),
        ("${a//b/'c'}", "a", "//", [("b/", False), ("c", True)]),
        ("${a:1:2}", "a", ":", [("1:2", False)]),
        ("${#a}", "a", "length", []),
        ("${#}", "#", "", []),
        ("${!a}", "a", "!", []),
    ],
)
def test_parameter_operators(text, name, op, argument):
    [[param]] = bash.parse(text)[0].words
    assert (param.name, param.op) == (name, op)
    assert [(part.text, part.quoted) for part in param.argument] == argument


def test_only_empty_quotes_leave_an_empty_text():
    empty, arguments = bash.parse('"" "$@"')[0].words
    assert [(part.text, part.quoted) for part in empty] == [("", True)]
    assert [part.name for part in arguments] == ["@"]


@pytest.mark.parametrize("text", VALID)
def test_crlf_reads_like_lf(text):
    assert outline(bash.parse(text.replace("\n", "\r\n"))) == outline(bash.parse(text))


def test_source_is_as_typed_without_heredoc_bodies():
    nodes = bash.parse("A=1  a 'b' >c # d\ne \"$(f <<E\nprivate\nE\n)\" <<F\nprivate\nF")
    assert [node.source for node in nodes] == ["A=1  a 'b' >c", 'e "$(f <<E\n…\nE\n)" <<F']


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a '<<E'\nb", "a '<<E'\nb"),
        ("a <<A <<B\n1\n2\nA\n3\nB\nb", "a <<A <<B\n…\nA\n…\nB\nb"),
        ("a <<E\nprivate", "a <<E\n…"),
        ("a `b <<E\nprivate\nE\n` c", "a `b <<E\n…\nE\n` c"),
        ("if a <<E\nprivate\nE", "if a <<E\n…"),
    ],
)
def test_without_heredocs(text, shown):
    assert bash.without_heredocs(text) == shown


def test_errors_give_the_line_and_the_cause():
    with pytest.raises(ParseError, match="line 2: ' is never closed"):
        bash.parse("a\nb 'c\nd")
    with pytest.raises(ParseError, match="line 3: expected `fi`, found `done`"):
        bash.parse("if a\nthen b\ndone")


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ('a "$(', ')"'),
        ("( ", " )"),
        ("{ ", "; }"),
        ("${a:-", "}"),
        ("$((", "))"),
        ("f() { ", "; }"),
    ],
)
def test_nesting_has_a_limit(opener, closer):
    assert parses(opener * (MAX_NESTING - 1) + "a" + closer * (MAX_NESTING - 1))
    with pytest.raises(ParseError, match="nested more than"):
        bash.parse(opener * 2000 + "a" + closer * 2000)


def test_ambiguous_parentheses_are_not_reread_without_end():
    with pytest.raises(ParseError, match="ambiguous"):
        bash.parse("$((" * 30 + "a" + ") )" * 30)


def test_large_input():
    body = "a line with a $variable\n" * 22_000
    assert len(bash.parse(f"a <<E\n{body}E")[0].redirects[0].target) == 44_001
    assert len(bash.parse(" && ".join(["((a); b)"] * 2000))[0].steps) == 2000
