"""Finds the SQL statements that destroy data, in Postgres, MySQL, SQLite and SQL Server text.

It is no validator: it reads tokens, skips what is only defined or explained, and cuts the rest into
statements at each verb, since SQL Server needs no semicolons.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

_NAME = r"""(?:[\w#@\ufdd0\ufdd1]+|"[^"]*"|`[^`]*`|\[[\w #$-]+\])"""
_PLAIN_STRING = r"'[^']*(?:''[^']*)*"
_ESCAPED_STRING = r"'[^'\\]*(?:(?:''|\\.)[^'\\]*)*"
_TOKEN = r"""
    (?P<skip> \s+ | (?:--|\#(?![\w#>-]))[^\n]* | /\*!\d* | \*/ | /\*.*?(?:\*/|\Z) )
  | (?P<client> \\g\b | \\[^\n]* )
  | ^delimiter[ ]+(?P<delimiter>\S{1,8})
  | (?P<dollars> \$(?:[a-z_]\w*)?\$ )
  | (?P<string> (?: e%s | n?%s ) (?P<closed>'(?!\w))? '? )
  | %s(?:\.%s)* | <> | != | .
"""

VERBS = {"DROP", "TRUNCATE", "DELETE", "UPDATE", "ALTER", "CREATE", "INSERT", "SELECT", "EXEC"}
VERBS |= {"EXECUTE", "PRINT", "DECLARE", "BEGIN", "START", "COMMIT", "ROLLBACK"}
# After these a verb is part of a clause or is a column's name: ON DELETE, FOR UPDATE, DO UPDATE.
NOT_BEFORE_A_VERB = {"ON", "FOR", "DO", "KEY", "SELECT", "AS", "BY", "SET", "WHERE", "AND", "OR"}
NOT_BEFORE_A_VERB |= {",", "="}
NOT_AFTER_A_VERB = {"=", ",", "WHEN", "ROWS", "RETURNING", "OUTPUT"}
ROUTINES = {"FUNCTION", "PROCEDURE", "PROC", "TRIGGER", "RULE", "POLICY", "EVENT"}
HOLDS_DATA = {"TABLE", "TABLES", "DATABASE", "SCHEMA", "KEYSPACE", "OWNED", "TABLESPACE"}
# What ALTER TABLE can drop without losing data. Anything else is a column or a partition.
HOLDS_NO_DATA = {"CONSTRAINT", "INDEX", "KEY", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "DEFAULT"}
HOLDS_NO_DATA |= {"NOT", "IDENTITY", "EXPRESSION"}
MODIFIERS = {"TABLE", "FROM", "ONLY", "IF", "EXISTS", "IGNORE", "LOW_PRIORITY", "QUICK"}
TRANSACTION = {"TRANSACTION", "TRAN", "WORK", "ISOLATION", "DEFERRED", "IMMEDIATE", "EXCLUSIVE"}
TEMPORARY = ("#", "@", "PG_TEMP.", "TEMPDB.")  # how such a table's name starts
GROUP = "(…)"
ROLLED_BACK, CREATED = "rolled back", "created"  # the excuses


@lru_cache(maxsize=1)  # the rule and its exemptions each ask
def destructive(text: str) -> list[tuple[str, str, str]]:
    """Each destructive statement's kind (drop, truncate, delete-all, update-all), its head, and
    what in the text may excuse it. Whether that does depends on the database and its client."""
    # `\'` ends a string in Postgres but not in MySQL. Trust the readings whose strings end cleanly.
    strings = [_PLAIN_STRING, _ESCAPED_STRING] if "\\'" in text else [_PLAIN_STRING]
    readings = [_tokens(text, string) for string in strings]
    trusted = [reading for reading in readings if reading[1]] or readings
    return list(dict.fromkeys(each for tokens, _ in trusted for each in _findings(tokens)))


def _tokens(text: str, string: str) -> tuple[list[str], bool]:
    """The tokens, with GO for whatever ends a batch, and whether every string ended cleanly."""
    token_pattern = _TOKEN % (_ESCAPED_STRING, string, _NAME, _NAME)
    pattern = re.compile(token_pattern, re.I | re.X | re.S | re.M)
    tokens: list[str] = []
    pos, clean, delimiter, do_quote = 0, True, ";", ""
    while match := pattern.match(text, pos):
        token, kind, pos = match[0], match.lastgroup, match.end()
        if delimiter != ";" and text.startswith(delimiter, match.start()):
            token, pos = "GO", match.start() + len(delimiter)
        elif kind in ("client", "delimiter"):
            token, delimiter = "GO", match["delimiter"] or delimiter
        elif kind == "dollars" and (token == do_quote or _after_do(tokens)):
            do_quote = "" if token == do_quote else token
            token = ";"  # a DO block's body runs
        elif kind == "dollars":
            end = text.find(token, pos)
            token, pos = "''", len(text) if end < 0 else end + len(token)
        elif kind == "string" and not match["closed"]:
            clean = False
        if kind != "skip":
            tokens.append(token)
    return tokens, clean


def _after_do(tokens: list[str]) -> bool:
    return _upper(tokens[-1:]) == ["DO"] or _upper(tokens[-3:-1]) == ["DO", "LANGUAGE"]


def _upper(tokens: list[str]) -> list[str]:
    return [token.upper() for token in tokens]


def _executed(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Each token and the next, leaving out privileges, plain EXPLAINs and routines' definitions."""
    words, i = [*_upper(tokens), "GO"], 0
    while i < len(tokens):
        word = words[i]
        if word in ("GRANT", "REVOKE", "DENY"):
            while words[i] not in ("TO", "FROM", ";", "GO"):
                i += 1
        elif _only_describes(words[i : i + 10]):
            blocks = 0
            while words[i] != "GO" and (words[i] != ";" or blocks > 0):
                if words[i] in ("BEGIN", "CASE") and words[i - 1] != "END":
                    blocks += 0 if words[i + 1] in TRANSACTION else 1
                elif words[i] == "END" and words[i + 1] not in ("IF", "LOOP", "WHILE", "REPEAT"):
                    blocks -= 1
                i += 1
        else:
            yield tokens[i], words[i + 1]
            i += 1


def _only_describes(words: list[str]) -> bool:
    if words[0] == "EXPLAIN":
        return {"ANALYZE", "ANALYSE"}.isdisjoint(takewhile(lambda word: word != ";", words))
    head = takewhile(lambda word: word not in ("(", ";", "TABLE", "INDEX", "AS", "GO"), words)
    return words[0] in ("CREATE", "ALTER") and not ROUTINES.isdisjoint(head)


def _statements(tokens: list[str]) -> Iterator[list[str]]:
    """Parentheses hold statements of their own, and stand in the outer one as a single token."""
    stack: list[list[str]] = [[]]
    for token, following in _executed(tokens):
        word = token.upper()
        if word in (";", "GO"):
            yield from stack
            stack = [[]]
        elif word == "(":
            stack.append([])
        elif word == ")" and len(stack) > 1:
            inner = stack.pop()
            yield inner
            stack[-1].append("TRUE" if _always_true(_upper(inner)) else GROUP)
        elif word in VERBS and _starts_statement(stack[-1], word, following):
            yield stack[-1]
            stack[-1] = [token]
        else:
            stack[-1].append(token)
        if token.endswith("'") and _upper(stack[0][:1]) in (["EXEC"], ["EXECUTE"]):
            yield from _dynamic(token)
    yield from stack


def _dynamic(string: str) -> Iterator[list[str]]:
    """A string given to EXECUTE. Its WHERE may be joined on later, so only drops count."""
    words = string.partition("'")[2][:-1].split()
    if _upper(words[:1]) in (["DROP"], ["TRUNCATE"]):
        yield [*words, "…"]


def _starts_statement(current: list[str], verb: str, following: str) -> bool:
    before = _upper(current[-3:])
    if following in NOT_AFTER_A_VERB or (verb, following) == ("TRUNCATE", "("):
        return False
    if verb == "START":
        return following == "TRANSACTION"
    if verb in ("DROP", "ALTER") and _upper(current[:1]) == ["ALTER"]:
        return following in HOLDS_DATA
    after_setting = before[::2] == ["SET", "ON"]  # SET NOCOUNT ON
    return not before or before[-1] not in NOT_BEFORE_A_VERB or after_setting


def _findings(tokens: list[str]) -> list[tuple[str, str, str]]:
    found: list[tuple[str, str, str]] = []
    undone: set[int] = set()
    latest = range(0)  # what the last ROLLBACK undid
    created: dict[str, bool] = {}  # whether each is temporary
    begun: int | None = None
    for statement in filter(None, _statements(tokens)):
        words = _upper(statement)
        if words == ["BEGIN"] or (words[0] in ("BEGIN", "START") and TRANSACTION & {*words[1:2]}):
            begun, latest = len(found), range(0)
        elif words[0] == "ROLLBACK" and "TO" not in words and begun is not None:
            latest = range(begun, len(found))
            begun = None
            undone.update(latest)
        elif words[0] in ("COMMIT", "END"):  # after a ROLLBACK, it shows that that was conditional
            undone.difference_update(latest)
            begun = None
        elif words[0] == "CREATE" and "TABLE" in words[:4]:
            # With IF NOT EXISTS, a lasting table may have been there already.
            is_temporary = bool({"TEMP", "TEMPORARY"} & {*words[:3]})
            if is_temporary or "EXISTS" not in words[:7]:
                tables = _tables([w for w in words[words.index("TABLE") :] if w != "NOT"])
                created.update(dict.fromkeys(tables, is_temporary))
        elif kind := _kind(words):
            tables = _tables(words[1:]) or [""]
            lasting = {t for t in tables if not (created.get(t) or t.startswith(TEMPORARY))}
            if lasting:
                found.append((kind, _head(statement), CREATED if lasting <= {*created} else ""))
    return [(*f[:2], ROLLED_BACK) if at in undone else f for at, f in enumerate(found)]


def _head(statement: list[str]) -> str:
    """Its start, short of any values, which may be private."""
    head = takewhile(lambda t: t.upper() not in ("SET", "WHERE") and "'" not in t, statement)
    return " ".join(head).replace(" ,", ",")[:80]


def _kind(words: list[str]) -> str:
    verb = words[0]
    if len(words) < 2:
        return ""
    if verb == "DROP" and words[1] in HOLDS_DATA:
        return "drop"
    if verb == "ALTER" and words[1] == "TABLE":
        pairs = zip(words, words[1:])
        return "drop" if any(a == "DROP" and b not in HOLDS_NO_DATA for a, b in pairs) else ""
    if verb == "TRUNCATE" and words[1] not in (GROUP, "TRUE"):
        return "truncate"
    if verb == "DELETE" or (verb == "UPDATE" and "SET" in words[2:]):
        condition = words[words.index("WHERE") + 1 :] if "WHERE" in words else ["TRUE"]
        return f"{verb.lower()}-all" if _always_true(condition) else ""
    return ""


def _tables(words: list[str]) -> list[str]:
    """The comma-separated names that the words start with."""
    rest = [word for word in words if word not in MODIFIERS]
    count = 1 + len(list(takewhile(lambda word: word == ",", rest[1::2])))
    return [re.sub(r'["`\[\]]', "", name) for name in rest[: 2 * count : 2]]


def _always_true(words: list[str]) -> bool:
    alternatives: list[list[list[str]]] = [[[]]]
    for word in takewhile(lambda word: word not in ("RETURNING", "ORDER", "LIMIT", "END"), words):
        if word == "OR":
            alternatives.append([[]])
        elif word == "AND":
            alternatives[-1].append([])
        else:
            alternatives[-1][-1].append(word)
    return any(all(map(_is_truism, terms)) for terms in alternatives)


def _is_truism(term: list[str]) -> bool:
    if len(term) != 3:
        return term in (["TRUE"], ["1"], ["NOT", "FALSE"])
    left, op, right = term
    if op == "=":
        return left == right and left not in (GROUP, "?")
    if op in ("<>", "!="):
        return left.isdigit() and right.isdigit() and left != right
    return term == ["1", ">", "0"] or (op in ("LIKE", "ILIKE") and right == "'%'")
