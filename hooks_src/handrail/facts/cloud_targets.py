"""The cluster, account, workspace, app or host that a run would act on."""

from __future__ import annotations

from ..base.choices import AS_BEFORE
from ..match.options import read_options
from .targets import is_production, values_of, with_starters, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..base.effects import Run
    from .disk import Facts

KUBE = "kubectl oc k helm helmfile skaffold tilt flux kapp devspace istioctl"
TERRAFORM = "terraform tofu terragrunt"
AWS = f"aws sam cdk aws-cdk serverless sls sst eb copilot eksctl amplify pulumi {TERRAFORM}"
# What is chosen, for which programs, and then what chooses it, the strongest first: options,
# variables, and a file with its key. For commands that do, see programs/choosing.py.
CHOICES = {
    "context": (KUBE, "--context --kube-context", "", "~/.kube/config current-context"),
    "profile": (AWS, "--profile --aws-profile", "AWS_PROFILE AWS_DEFAULT_PROFILE AWS_VAULT", ""),
    "workspace": (TERRAFORM, "", "TF_WORKSPACE", ".terraform/environment"),
    "project": ("gcloud", "--project", "CLOUDSDK_CORE_PROJECT", "~/.config/gcloud/ project"),
    "subscription": ("az", "--subscription", "", "~/.azure/azureProfile.json name"),
    "stack": ("pulumi", "-s --stack", "PULUMI_STACK", ""),
    "Fly app": ("fly flyctl", "-a --app -c --config", "FLY_APP", "fly.toml app"),
    "Heroku app": ("heroku", "-a --app -r --remote", "HEROKU_APP", ""),
    "Firebase project": ("firebase", "-P --project", "", ".firebaserc default"),
    "Docker host": (
        "docker",
        "--context -H --host",
        "DOCKER_HOST DOCKER_CONTEXT",
        "~/.docker/config.json currentContext",
    ),
    "namespace": (KUBE, "-n --namespace", "HELM_NAMESPACE", "~/.kube/config namespace"),
    "environment": (
        "railway vercel infisical doppler",
        "-e --env --environment -c --config",
        "",
        "",
    ),
}
LOCAL_CONTEXTS = ("kind-", "k3d-", "minikube", "docker-desktop", "rancher-desktop", "orbstack")
OTHER_STAGES = {*"dev development staging test qa sandbox preview local nonprod preprod".split()}
SSH = "".join(f"-{letter}= " for letter in "BbcDEeFIiJLlmOoPpQRSWw")


def _setting(text: str, key: str) -> str:
    """From YAML, TOML, INI or JSON. With no key, the whole text is the value."""
    for line in text.replace(",", "\n").replace("{", "\n").splitlines() if key else ():
        name, _, value = line.replace("=", ":", 1).partition(":")
        if name.strip(" \t\"'-") == key:
            return value.partition(" #")[0].strip(" \t\"'}]")
    return "" if key else text.strip()


def _from_file(source: str, chosen: dict[str, str], run: Run, facts: Facts) -> str:
    name, _, key = source.partition(" ")
    variables = {**facts.config.environ, **run.env}
    folder = facts.absolute("".join(values_of("-chdir", run.args)), run.cwd)
    names = [name.replace("~", facts.config.home)]
    if ".kube" in name:
        names = values_of("--kubeconfig", run.args) or variables.get("KUBECONFIG", names[0]).split(
            ":"
        )
    elif "gcloud" in name:
        active = variables.get("CLOUDSDK_ACTIVE_CONFIG_NAME", "")
        active = active or facts.head_of(names[0] + "active_config", 200).strip() or "default"
        names = [f"{names[0]}configurations/config_{active}"]
    text = "\n".join(facts.head_of(facts.absolute(each, folder), 1_000_000) for each in names)
    if key == "namespace":  # that of the context
        entries = text.replace("  - ", "- ").split("\n- ")
        text = "".join(each for each in entries if _setting(each, "name") == chosen.get("context"))
    elif ".azure" in name:
        text = "".join(each for each in text.split('"id"') if _setting(each, "isDefault") == "true")
    return _setting(text, key)


def _chosen_for(run: Run, facts: Facts) -> Iterator[tuple[str, str]]:
    variables = {**({} if run.remote else facts.config.environ), **run.env}
    chosen: dict[str, str] = {}
    for what, (programs, options, names, source) in CHOICES.items():
        if run.name not in programs.split():
            continue
        given = values_of(options, run.args)[-1:]
        given = given or [variables[name] for name in names.split() if variables.get(name)][:1]
        for name in given or run.chosen.get(what, [AS_BEFORE]):
            if name == AS_BEFORE:
                name = _from_file(source, chosen, run, facts) if source and not run.remote else ""
            chosen[what] = name
            if not chosen.get("context", "").startswith(LOCAL_CONTEXTS):
                yield what, name
            elif what == "context":
                yield what, "local"
    if run.name in ("ssh", "aws-vault"):
        operands = read_options(run.args, SSH if run.name == "ssh" else "").operands
        for name in operands[:1] if run.name == "ssh" else operands[1:2]:
            yield "host" if run.name == "ssh" else "profile", name.rpartition("@")[2]


def production_target(run: Run, facts: Facts, hints: list[str]) -> str:
    """How to name the target of a run, or of what started it, if that is production. `hints` are
    names that say so unless the target is plainly another stage."""
    targets = [target for each in with_starters(run) for target in _chosen_for(each, facts)]
    for what, name in targets:
        if is_production(name, facts):
            return f"the {what} {name}"
    if any(OTHER_STAGES.intersection(words_in(name)) for _, name in targets):
        return ""
    return next((name for name in hints if is_production(name, facts)), "")
