"""Which files hold credentials."""

from __future__ import annotations

from posixpath import basename

from ..match.globs import fits_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .disk import Facts

# Below a home folder. Everything in these is secret, but for PUBLIC.
STORES = """
    .ssh .aws .gnupg .azure .kube .oci .password-store .netrc _netrc .git-credentials .npmrc .pypirc
    .yarnrc.yml .pgpass .my.cnf .mylogin.cnf .s3cfg .boto .vault-token .terraformrc .databrickscfg
    .sentryclirc .docker/config.json .config/credentials .config/gcloud .config/gh/hosts.yml
    .config/hub .config/glab-cli .config/git/credentials .config/op .config/doctl .config/rclone
    .config/sops .config/stripe .config/netlify .config/containers/auth.json .config/hcloud
    .config/github-copilot .config/pypoetry/auth.toml .config/composer/auth.json .config/.wrangler
    .config/configstore/firebase-tools.json .cargo/credentials .cargo/credentials.toml
    .gem/credentials .bundle/config .m2/settings.xml .m2/settings-security.xml .composer/auth.json
    .gradle/gradle.properties .nuget/nuget/nuget.config .terraform.d/credentials.tfrc.json
    .pulumi/credentials.json .fly/config.yml .doppler .railway/config.json .wrangler/config
    .supabase/access-token .kaggle/kaggle.json .huggingface/token .cache/huggingface/token
    .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json .local/share/keyrings
    .local/share/com.vercel.cli library/keychains
""".split()
PUBLIC = ("*.pub", ".ssh/known_hosts*", ".ssh/config", ".aws/config", ".gnupg/*.conf")
NAMES = """
    .env .envrc .dev.vars .netrc .pgpass .git-credentials .htpasswd .vault-token .vault_pass .pypirc
    id_rsa id_dsa id_ecdsa id_ed25519 credentials.json secrets.json secrets.yml secrets.yaml
    secrets.toml kubeconfig terraform.tfstate terraform.tfstate.backup serviceaccountkey.json
""".split()
ENDINGS = (".env", ".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".p8", ".kdbx")
KEY_FILES = ("service-account", "service_account", "client_secret")  # with .json
TEMPLATES = {"example", "examples", "sample", "template", "tpl", "tmpl", "dist", "defaults"}
TEMPLATES |= {"schema", "vault", "enc", "md", "ts", "js", "mjs", "py"}
SYSTEM = ("/etc/shadow", "/etc/gshadow", "/proc/*/environ", "/etc/ssh/*_key", "*/run/secrets/*")


def is_secret_file(path: str, facts: Facts) -> bool:
    """A name alone is no reason where the file is committed, a dependency's, or plainly public."""
    if is_store(path, facts) or fits_any(SYSTEM, path):
        return True
    name = basename(path).lower()
    if name == ".npmrc":  # a project's usually holds settings alone
        lines = facts.head_of(path, 20_000).splitlines()
        return any("_auth" in line and "${" not in line for line in lines)
    if not has_secret_name(name):
        return False
    built = facts.disposable_part(path).rpartition("/")[2] not in ("", "tmp", ".tmp", "temp")
    if built or facts.is_folder(path) or facts.is_tracked(path):
        return False
    start = facts.head_of(path, 100_000) if name.endswith((".pem", ".key")) else ""
    return "PRIVATE" in start or not ("CERTIFICATE" in start or "PUBLIC KEY" in start)


def has_secret_name(name: str) -> bool:
    if name in NAMES:
        return True
    named = name.startswith((".env.", ".env-", ".env_")) or name.endswith(ENDINGS)
    named = named or (name.endswith(".json") and name.startswith(KEY_FILES))
    return named and TEMPLATES.isdisjoint(name.replace("-", ".").replace("_", ".").split("."))


def is_store(path: str, facts: Facts) -> bool:
    """Whether `path` is a tool's credential store, lies in one, or is the home that holds them."""
    if path == facts.config.home:
        return True
    below = below_home(path, facts).lower()
    if not below.startswith((".", "_", "library/")) or fits_any(PUBLIC, below):
        return False
    return any((below + "/").startswith(store + "/") for store in STORES)


def below_home(path: str, facts: Facts) -> str:
    """`path` relative to this user's home, or to what looks like anyone's. Empty if in none."""
    if path.startswith(facts.config.home + "/"):
        return path[len(facts.config.home) + 1 :]
    parts = path.split("/")[1:]
    if parts[:1] == ["root"]:
        return "/".join(parts[1:])
    parts = parts[1:] if parts and len(parts[0]) == 1 else parts  # a drive, as Git Bash has it
    return "/".join(parts[2:]) if parts[:1] in (["home"], ["Users"]) else ""
