"""What a secret looks like: by the name of its variable, or by its own shape."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

MARKER = "[handrail-masked"  # followed by `: what it was]`
SECRET_WORDS = {"TOKEN", "SECRET", "SECRETS", "PASSWORD", "PASSWD", "PASS", "PASSPHRASE", "PAT"}
SECRET_WORDS |= {"KEY", "APIKEY", "CREDENTIALS", "CREDENTIAL", "DSN", "AUTH"}
# A name that ends in one of these says something about a secret, and is not one.
ABOUT = {"FILE", "PATH", "DIR", "NAME", "ID", "URL", "URI", "HOST", "PORT", "SOCK", "TYPE", "TTL"}
ABOUT |= {"LIMIT", "COUNT", "LENGTH", "SIZE", "ENABLED", "MODE", "ARN", "EXPIRY", "USER", "DOMAIN"}
ABOUT |= {"PROVIDER", "METHOD", "ALGORITHM", "ENDPOINT", "PREFIX", "EMAIL", "USERNAME", "ISSUER"}
ABOUT |= {"AUDIENCE", "REGION", "VERSION", "DRIVER", "BACKEND", "MODEL", "SHA", "COMMIT", "ADDRESS"}
ABOUT |= {"RATE", "BUDGET", "TOTAL", "USAGE", "TIMEOUT", "SERVICE", "STATUS", "LEN", "NUM", "INDEX"}
NOT_SECRET = {"PUBLIC", "PUB", "PUBLISHABLE", "MAX", "HAS", "USE", "SKIP"}
# Just before KEY or TOKEN, these make it an ordinary one.
PLAIN_KINDS = {*"CACHE SORT PRIMARY PARTITION ISSUE OBJECT PROJECT PAGE NEXT".split()}
DATABASES = {"DATABASE", "DB", "POSTGRES", "MYSQL", "MONGO", "MONGODB", "REDIS"}

# Label, the texts that a match starts with, and the rest. A pattern is compiled only once one of
# its starts is seen, which is almost never.
SHAPES = [
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"[A-Za-z0-9]{36,255}"),
    ("GitHub token", "github_pat_", r"\w{50,255}"),
    ("GitLab token", "glpat- glrt- gldt-", r"[\w-]{20,255}"),
    ("AWS access key", "AKIA ASIA", r"[A-Z0-9]{16}\b"),
    ("Google key", "AIza GOCSPX- ya29.", r"[\w-]{28,400}"),
    ("API key", "sk-ant- sk-proj- sk-svcacct- sk-or-", r"[\w-]{32,400}"),
    ("API key", "sk- gsk_ xai- hf_ r8_", r"[A-Za-z0-9]{32,255}"),
    ("Stripe key", "sk_live_ rk_live_ sk_test_ whsec_", r"[A-Za-z0-9]{20,255}"),
    ("Slack token", "xoxb- xoxp- xoxa- xapp-", r"[A-Za-z0-9-]{24,255}"),
    ("Slack webhook", "hooks.slack.com/services/", r"T\w+/B\w+/\w{20,60}"),
    ("npm token", "npm_", r"[A-Za-z0-9]{36}\b"),
    ("PyPI token", "pypi-AgE", r"[\w-]{50,400}"),
    ("SendGrid key", "SG.", r"[\w-]{22}\.[\w-]{43}"),
    ("access token", "dop_v1_ shpat_ sbp_ dckr_pat_ hvs. lin_api_ dp.st.", r"[\w.-]{26,255}"),
    ("age key", "AGE-SECRET-KEY-1", r"[A-Z0-9]{58}"),
    (
        "private key",
        "-----BEGIN",
        r" [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\w+/=\s\\:,]|-(?!----)){60,16000}"
        r"(?:-----END [A-Z ]{1,40}-----)?",
    ),
]

# Where a command line holds a password: two sets of signs, of which it must show one each for the
# pattern to be worth compiling, and what stands before the VALUE.
NAME = r"(?:pass|pwd|secret|token|key|auth|credential)[\w-]{0,40})"
PLACES = [
    (
        "authorization cookie",
        ":",
        r"(?:authorization|cookie)\\?[\"']?: ?(?:(?:bearer|basic|token) )?",
    ),
    ("bearer", "bearer", r"\bbearer "),
    (
        "pass pwd secret token key auth credential",
        "= : -- aws_",
        r"(?<![\w-])(?P<name>(?:(?P<option>--|aws_)|)[\w-]{0,40}"
        + NAME
        + r"(?:\\?[\"']?(?:=| = |: ?)|(?(option) +(?!-)|(?!)))",
    ),
    ("password identified", "'", r"\b(?:password|identified by) (?=')"),
    ("curl", "-u", r"\bcurl\b[^|;&\n]{0,500}? (?:-u ?|--user[ =])[\"']?[^\s:]{0,80}:"),
    ("mysql mariadb", "-p", r"\b(?:mysql|mariadb)[^|;&\n]{0,500}? (?-i:-p)"),
    (
        "login sshpass mongo",
        "-p",
        r"\b(?:login|sshpass|mongo\w*)(?: [^|;&\n]{0,500}?)?? (?-i:-p) ?",
    ),
    ("redis-cli", "-a", r"\bredis-cli[^|;&\n]{0,500}? -a "),
]
VALUE = r"""(?P<value>\\?"[^"\n]+"|'[^'\n]+'|[^\s"'&;|]+)"""
KEPT = ("$", MARKER)  # a variable's name is no secret


def is_secret_name(name: str) -> bool:
    """`STRIPE_SECRET_KEY` and `DATABASE_URL` are; `SSH_KEY_PATH` and `CACHE_KEY` are not."""
    words = name.upper().split("_")
    if words[-1] in ("URL", "URI") and not DATABASES.isdisjoint(words):
        return True
    if words[-1] in ABOUT or words in (["KEY"], ["PASS"]) or not NOT_SECRET.isdisjoint(words):
        return False
    if any(a in PLAIN_KINDS and b in ("KEY", "TOKEN") for a, b in zip(words, words[1:])):
        return False
    endings = ("TOKEN", "SECRET", "PASSWORD", "SECRETKEY", "ACCOUNTKEY", "ACCESSKEY")
    is_password = words[-1] == "PWD" and len(words) > 1  # alone, it is the working folder
    return is_password or not SECRET_WORDS.isdisjoint(words) or words[-1].endswith(endings)


def is_random_value(name: str, value: str) -> bool:
    """Whether a variable looks like a key by its value, and its name does not say otherwise."""
    words = name.upper().split("_")
    if words[-1] in ABOUT or not NOT_SECRET.isdisjoint(words):
        return False
    if value.endswith("="):  # base64
        value = value.rstrip("=").replace("+", "").replace("/", "")
    pieces = (piece for piece in value.replace("-", "_").split("_") if len(piece) >= 20)
    return any(p.isalnum() and not p.isalpha() and _looks_random(p) for p in pieces)


def find_tokens(text: str) -> list[tuple[str, str]]:
    """The label and the text of each real-looking key. Placeholders are not keys."""
    return [(label, match[0]) for label, match in _matches(text)]


def _matches(text: str) -> list[tuple[str, Match[str]]]:
    found = []
    for label, starts, rest in SHAPES:
        for start in starts.split():
            if start in text:
                import re

                # The look-behind comes second so that the search can skip ahead to `start`.
                pattern = f"{re.escape(start)}(?<![A-Za-z0-9].{{{len(start)}}})({rest})"
                matches = re.finditer(pattern, text)
                found += [(label, match) for match in matches if _looks_random(match[1])]
    return found


def _looks_random(body: str) -> bool:
    made_up = ("EXAMPLE", "XXXXXX", "YOUR_", "YOUR-", "PLACEHOLDER", "REDACTED", "DUMMY", "000000")
    return len(set(body)) >= 10 and not any(word in body.upper() for word in made_up)


def marker(label: str) -> str:
    return f"{MARKER}: {label}]"


def mask(text: str, values: dict[str, str] | None = None) -> str:
    """`text` without its keys, or the `values` (each with its label). Line numbers stay right."""
    found = _matches(text)
    for value, label in (values or {}).items():
        if value in text:
            import re

            found += [(label, match) for match in re.finditer(re.escape(value), text)]
    pieces, end = [], 0
    for label, match in sorted(found, key=lambda each: (each[1].start(), -each[1].end())):
        if match.end() > end:
            line_ends = text.count("\n", max(end, match.start()), match.end())
            pieces += [text[end : match.start()], marker(label), "\n" * line_ends]
            end = match.end()
    return "".join(pieces) + text[end:]


def mask_passwords(command: str) -> str:
    """Also hides what is a secret only by where it stands. Too eager for anything but a log."""
    lowered = command.lower()
    for *sets, before in PLACES:
        if all(any(sign in lowered for sign in signs.split()) for signs in sets):
            import re

            command = re.sub(before + VALUE, _hide, command, flags=re.IGNORECASE)
    if "://" in command and "@" in command:
        import re

        command = re.sub(r"(://[^\s:/@]*:)[^\s/$][^\s/]*@", rf"\1{marker('password')}@", command)
    return command


def _hide(match: Match[str]) -> str:
    import re

    name = match.groupdict().get("name", "PASSWORD").strip("-")
    name = re.sub("-|(?<=[a-z])(?=[A-Z])", "_", name).upper()
    secret = is_secret_name(name) or name == "PASS"
    if not secret or name.endswith("STDIN") or match["value"].lstrip("\\\"'").startswith(KEPT):
        return match[0]
    return match[0].removesuffix(match["value"]) + marker("password")
