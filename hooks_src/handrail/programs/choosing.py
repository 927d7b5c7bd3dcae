"""Commands that choose the cluster, workspace or account on which later ones act."""

from __future__ import annotations

from ..match.options import read_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .context import Context

# The words before the name, and what it names in facts/cloud_targets.py.
CHOOSES = {
    "kubectl config use-context": "context",
    "kubectx": "context",
    "kubens": "namespace",
    "terraform workspace select": "workspace",
    "tofu workspace select": "workspace",
    "gcloud config set project": "project",
    "az account set": "subscription",
    "pulumi stack select": "stack",
    "firebase use": "Firebase project",
    "docker context use": "Docker host",
}


def note_choice(context: Context) -> None:
    *words, name = [context.run.name, *read_options(context.run.args).operands]
    if what := CHOOSES.get(" ".join(words)):
        context.change().chosen[what] = (name,)
