"""Programs that download, or that send local data away."""

from __future__ import annotations

from ..base.effects import HOST
from ..base.marks import DOWNLOAD, OUTPUT, fill, mark, only_marks
from ..match.globs import wildcard
from ..match.options import Options, read_options, taking_values
from .table import printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Run
    from ..shell.walk import Shell

CURL_BODIES = "-d --data --data-binary --data-ascii --data-urlencode --json -F --form"
CURL = taking_values(CURL_BODIES)
CURL += "-o= -T= -H= -X= -u= -A= -b= -c= -e= -m= -w= -x= -K= -E= -D= -r= --output= --upload-file= "
CURL += "--header= --request= --user= --data-raw= --url= --max-time= --connect-timeout= --retry= "
CURL += "--cert= --key= --cacert= --write-out= --proto= --output-dir= --resolve="
WGET = "-O= -o= -P= -T= -t= --output-document= --post-file= --body-file= --post-data= --header="
RSYNC = "-e= -f= --exclude= --include= --exclude-from= --filter= --rsh= --chmod="
SCP = RSYNC + " -i= -P= -o= -F="
UPLOAD = "-F= -d= --body-file= --notes-file= --desc= --profile= --region="
KEEPS_SECRETS = ("secret", "variable", "auth", "ssh-key")  # verbs of gh and glab
COPIES = {"cp", "mv", "sync", "rsync", "copy", "copyto"}


def host_of(address: str) -> str:
    authority = fill(address).rpartition("://")[2].partition("/")[0].rpartition("@")[2]
    return "localhost" if authority.startswith((":", "[::1]")) else authority.partition(":")[0]


def send(text: str, address: str, run: Run, shell: Shell) -> None:
    host = host_of(address)
    if text and host not in ("localhost", "0.0.0.0") and not host.startswith("127."):
        shell.trace.emit("send", run, how=host, text=text)


def _download(url: str, file: str, run: Run, shell: Shell) -> str:
    content = mark(DOWNLOAD, host_of(url))
    if file in ("", "-"):
        return content
    shell.trace.write(run, file, "replace", content)
    return ""


def _file_name(url: str) -> str:
    return url.partition("?")[0].rpartition("://")[2].partition("/")[2].rpartition("/")[2]


def _url(operands: list[str]) -> str:
    last = operands[-1] if operands else ""
    return next((word for word in operands if "://" in word), last)


def _curl_body(value: str, run: Run, shell: Shell) -> str:
    """The text itself, or the file in `@file`, `field=@file` or `field=<file`."""
    name, _, content = value.partition("=")
    is_field = name.isidentifier() or "[" in name
    if value.startswith("@"):
        return shell.trace.read(run, value[1:].partition(";")[0])
    if is_field and content.startswith(("@", "<")):
        return shell.trace.read(run, content[1:].partition(";")[0])
    return value


def curl(run: Run, shell: Shell) -> str:
    options = read_options(run.args, CURL)
    url = _url(options.values("--url") + options.operands)
    body = "".join(options.values("--data-raw"))
    body += "".join(_curl_body(value, run, shell) for value in options.values(CURL_BODIES))
    body += shell.trace.read_all(run, options.values("-T --upload-file"))
    send(body + only_marks(url), url, run, shell)
    if options.has("-v --verbose") and not shell.captured:  # it prints the request's headers
        shell.trace.show(run, "".join(options.values("-H --header")))
    file = _file_name(url) if options.has("-O --remote-name") else options.value("-o --output")
    folder = options.value("--output-dir")
    return _download(url, f"{folder}/{file}" if folder and file else file, run, shell)


def wget(run: Run, shell: Shell) -> str:
    options = read_options(run.args, WGET)
    url = _url(options.operands)
    files = options.values("--post-file --body-file")
    body = options.value("--post-data") + shell.trace.read_all(run, files)
    send(body, url, run, shell)
    if options.has("-O --output-document"):
        return _download(url, options.value("-O --output-document"), run, shell)
    # By itself wget never overwrites a file, but what it saves may be run next.
    path = shell.facts.absolute(f"{options.value('-P') or '.'}/{_file_name(url)}", run.cwd)
    shell.trace.written[shell.trace.locate(run, path)] = _download(url, "", run, shell)
    return ""


def httpie(run: Run, shell: Shell) -> str:
    operands = [word for word in read_options(run.args, "-a= -o=").operands if not word.isupper()]
    url, *items = operands or [""]
    files = [item.partition("@")[2] for item in items if "=" not in item.partition("@")[0][:-1]]
    send(run.stdin + "".join(shell.trace.read(run, f) for f in files if f), url, run, shell)
    return _download(url, "", run, shell)


def netcat(run: Run, shell: Shell) -> str:
    address = read_options(run.args, "-w= -p= -q= -i=").operand(1 if run.name == "socat" else 0)
    send(run.stdin, address.split(":")[-2] if address.count(":") > 1 else address, run, shell)
    return mark(DOWNLOAD, host_of(address))


def upload(run: Run, shell: Shell) -> str:
    """Copies to a bucket, and text posted to a forge. A secret store is a fit place for secrets."""
    options = read_options(run.args, UPLOAD)
    words, files, text = options.operands, [], ""
    if options.operand(1) == "checkout":  # of a pull request, whose branch is not known
        from .git import root_of

        shell.trace.branches[root_of(run, shell)] = ""
    if run.name in ("gh", "glab") and options.operand(0) not in KEEPS_SECRETS:
        files, text = _posted_files(options), only_marks(" ".join(run.args))
    elif COPIES.intersection(words[:2]) and _is_remote(words[-1]):
        files = [word for word in words[-2:-1] if not _is_remote(word)]
    send(text + shell.trace.read_all(run, files), run.name, run, shell)
    return printed(run)


def _posted_files(options: Options) -> list[str]:
    files = options.values("--body-file --notes-file")
    if options.operands[:2] == ["gist", "create"]:
        files += options.operands[2:]
    for value in options.values("-F"):  # a file, or a field of `gh api`
        if "=" not in value or "=@" in value:
            files.append(value.partition("=@")[2] or value)
    return files


def _is_remote(word: str) -> bool:
    return word.find(":") > 1 and "/" not in word.partition(":")[0]


def sync(run: Run, shell: Shell) -> str:
    """`scp` and `rsync`."""
    from .files import copy_path, pairs

    is_rsync = run.name == "rsync"
    options = read_options(run.args, RSYNC if is_rsync else SCP)
    if len(options.operands) < 2 or options.has("-n --dry-run --list-only"):
        return mark(OUTPUT)
    *sources, target = options.operands
    mirrors = any(
        name.startswith("--del") and not name.startswith("--dela") for name, _ in options.flags
    )
    local = [word for word in sources if not _is_remote(word)]
    if _is_remote(target):
        send(only_marks(shell.trace.read_all(run, local)), target, run, shell)
        if mirrors:
            elsewhere = shell.new_run(run.name, run.args, run.source)
            elsewhere.remote = HOST
            shell.trace.emit("mirror", elsewhere, target)
        return ""
    for word in sources:
        merges = is_rsync and word.endswith("/")
        named = word if word in local else f"/{mark(OUTPUT)}/{word.rpartition(':')[2]}"
        for source, destination in pairs([named], target, target.endswith("/"), run, shell, merges):
            if mirrors:
                _mirror(source, destination, options.values("--exclude"), run, shell)
            if not (merges and word not in local):
                copy_path(source, destination, run, shell)
    return ""


def _mirror(source: str, destination: str, excluded: list[str], run: Run, shell: Shell) -> None:
    """Whatever the destination has and the source has not, goes."""
    facts = shell.facts
    if not facts.exists(destination):
        return
    for name in facts.names_in(destination):
        path = f"{destination}/{name}"
        if any(wildcard(pattern.strip("/"), name) for pattern in excluded):
            continue
        if not facts.exists(f"{source}/{name}"):
            shell.trace.emit("mirror", run, facts.resolve(path, follow=False))
        elif facts.is_folder(path) and not facts.is_link(path) and not facts.disposable_part(path):
            _mirror(f"{source}/{name}", path, excluded, run, shell)
