"""What a secret looks like: by the name of its variable, or by its own shape."""

from __future__ import annotations

import re

MARKER = "[handrail-masked"  # followed by `: what it was]`
SECRET_WORDS = {"TOKEN", "SECRET", "SECRETS", "PASSWORD", "PASSWD", "PASS", "PASSPHRASE", "PAT"}
SECRET_WORDS |= {"KEY", "APIKEY", "CREDENTIALS", "CREDENTIAL", "DSN", "PGPASSWORD", "AUTH"}
# A name that ends in one of these says something about a secret, and is not one.
ABOUT = {"FILE", "PATH", "DIR", "NAME", "ID", "URL", "URI", "HOST", "PORT", "SOCK", "TYPE", "TTL"}
ABOUT |= {"LIMIT", "COUNT", "LENGTH", "SIZE", "ENABLED", "MODE", "ARN", "EXPIRY", "USER", "DOMAIN"}
NOT_SECRET = {"PUBLIC", "PUB", "PUBLISHABLE", "CACHE", "SORT", "PRIMARY", "PARTITION", "ISSUE"}
NOT_SECRET |= {"OBJECT", "PROJECT", "MAX", "PAGE", "NEXT", "HAS", "USE", "SKIP"}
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


def is_secret_name(name: str) -> bool:
    """`STRIPE_SECRET_KEY` and `DATABASE_URL` are; `SSH_KEY_PATH` and `CACHE_KEY` are not."""
    words = name.upper().split("_")
    if words[-1] in ("URL", "URI") and not DATABASES.isdisjoint(words):
        return True
    if words[-1] in ABOUT or words in (["KEY"], ["PASS"]) or not NOT_SECRET.isdisjoint(words):
        return False
    return not SECRET_WORDS.isdisjoint(words) or words[-1].endswith(("TOKEN", "SECRET", "PASSWORD"))


def find_tokens(text: str) -> list[tuple[str, str]]:
    """The label and the text of each real-looking key. Placeholders are not keys."""
    found = []
    for label, starts, rest in SHAPES:
        for start in starts.split():
            if start in text:
                # The look-behind comes second so that the search can skip ahead to `start`.
                pattern = f"{re.escape(start)}(?<![A-Za-z0-9].{{{len(start)}}})({rest})"
                matches = re.finditer(pattern, text)
                found += [(label, match[0]) for match in matches if _looks_random(match[1])]
    return found


def _looks_random(body: str) -> bool:
    made_up = ("EXAMPLE", "XXXXXX", "YOUR_", "YOUR-", "PLACEHOLDER", "REDACTED", "DUMMY", "000000")
    return len(set(body)) >= 10 and not any(word in body.upper() for word in made_up)


def mask(text: str) -> str:
    for label, token in dict.fromkeys(find_tokens(text)):
        text = text.replace(token, f"{MARKER}: {label}]")
    return text
