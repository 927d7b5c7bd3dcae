"""The readings of a command line, for a made-up program."""

import itertools

import pytest

from handrail.match.options import MOST_READINGS, read_options, readings


def shown(options):
    flags = [f"{name}={value}" if value else name for name, value in options.flags]
    return " ".join([*flags, "|", *options.operands])


# A spec, the arguments, and every reading: its options, then its operands.
READINGS = [
    ("", "", ["|"]),
    ("", "a - b", ["| a - b"]),
    ("-m=", "-m x a", ["-m=x | a"]),
    ("-m=", "-mx a", ["-m=x | a"]),
    ("-m=", "-m -n", ["-m=-n |"]),
    ("-m=", "-m -- a", ["-m=-- | a"]),
    ("-m=", "a -m", ["-m | a"]),
    ("-[rf] -m=", "-rfm x a", ["-r -f -m=x | a"]),
    ("-i?", "-i a", ["-i | a"]),
    ("-i?", "-i.bak a", ["-i=.bak | a"]),
    ("--arg==", "--arg x y a", ["--arg=x | a"]),
    ("-in= -noout", "-in x -noout a", ["-in=x -noout | a"]),
    ("-* --*", "-xy a --z b", ["-x -y --z | a b"]),
    ("-* +*", "+e a", ["+e | a"]),
    ("-*", "+e a", ["| +e a"]),
    ("--force abbreviates", "--for a", ["--force | a"]),
    ("--force --format= abbreviates", "--for=x", ["--for=x |"]),
    ("-f", "a -- -f", ["| a -f"]),
    # Options that the spec leaves out.
    ("", "--new a b", ["--new=a | b", "--new | a b"]),
    ("-*", "--new a", ["--new=a |", "--new | a"]),
    ("--force", "--for a", ["--for=a |", "--for | a"]),
    ("", "--new=x a", ["--new=x | a"]),
    ("", "--no-new a", ["--no-new | a"]),
    ("-f", "--new -f a", ["--new -f | a"]),
    ("", "a --new", ["--new | a"]),
    ("-f", "-xf a", ["-x=f | a", "-x -f | a"]),
    ("", "-xy a", ["-x=y | a", "-x -y=a |", "-x -y | a"]),
    ("", "-x a -y b", ["-x=a -y=b |", "-x -y=b | a", "-x=a -y | b", "-x -y | a b"]),
]


@pytest.mark.parametrize(("spec", "args", "expected"), READINGS)
def test_each_reading_is_given_once(spec, args, expected):
    assert sorted(map(shown, readings(args.split(), spec))) == sorted(expected)
    assert shown(read_options(args.split(), spec)) == expected[-1]


def test_a_wrapper_s_options_end_at_its_command():
    found = readings("--new a b -f".split(), "-f", stop=True)
    assert sorted(map(shown, found)) == ["--new | a b -f", "--new=a | b -f"]


def test_the_true_reading_is_there_whatever_the_unknown_options_take():
    args = "-xy a --p b c --q d".split()
    for stop in (False, True):
        found = {shown(each) for each in readings(args, stop=stop)}
        for takes in itertools.product(("", "="), repeat=4):
            spec = " ".join(name + sign for name, sign in zip(("-x", "-y", "--p", "--q"), takes))
            assert shown(read_options(args, spec, stop)) in found


def test_past_the_limit_both_extremes_are_kept():
    args = [word for number in range(40) for word in (f"--new{number}", "a")]
    counts = [len(each.operands) for each in readings(args)]
    assert (len(counts), min(counts), max(counts)) == (MOST_READINGS + 1, 0, 40)


def test_readings_share_nothing():
    args = ["--new", "a", "--", "b"]
    first, second = readings(args)
    first.operands.clear()
    first.after_dashes.clear()
    assert (second.operands, second.after_dashes, len(args)) == (["a", "b"], ["b"], 4)
