"""Deletes in infrastructure tools, clusters, clouds and hosted services, and through their APIs."""

from __future__ import annotations

import re

from ..base.effects import HOST, Effect
from ..base.marks import fill, known
from ..match.commands import matches
from .rule import CAUTIOUS, IRREVERSIBLE, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..facts.disk import Facts

TERRAFORM = "terraform|tofu|terragrunt"
KUBECTL = "kubectl|oc|k"
# A cluster on this machine is made to be thrown away.
NOT_LOCAL = "!--context=kind-*|--context=k3d-*|--context=minikube|--context=docker-desktop"
# The tools of these services all put the verb after the resource, or before it.
PLATFORMS = "fly|flyctl|vercel|vc|railway|render|wrangler|doctl|hcloud|linode-cli|vultr-cli|scw|"
PLATFORMS += "civo|oci|ibmcloud|openstack|neon|neonctl|pscale|turso|atlas|upstash|koyeb|fastly|"
PLATFORMS += "databricks|confluent|stripe|auth0|amplify"
DELETES = "delete|destroy|remove|rm|terminate|purge"
# The same verbs in another command or a query, or on a cache or this machine's own settings.
NOT_HOSTED = [
    f"* ... run|exec|ssh|docs|search|kubeconfig ... {DELETES}",
    "fly|flyctl mcp remove",
    "atlas|hcloud config|context delete",
    "vercel|vc cache purge",
    "heroku accounts:remove|apps:favorites:remove|buildpacks:remove",
]
LOCAL_URL = r"""(?x) (\w+://)? ([^/@]*@)? ( localhost | 127\.[\d.]+ | 0\.0\.0\.0 | \[::1\]
    | host\.docker\.internal | [\w.-]+\.(localhost|test) | (?=:) ) (:[^/]*)? ([/?].*)?"""
# What a review leaves on a forge, and takes back as a matter of course.
SMALL_THINGS = "comment|reaction|label|review|assignee|cache|subscription"


def _deletes_some_pods(effect: Effect, facts: Facts) -> bool:
    """A controller starts another pod, and a job can be run again. Forcing can corrupt data."""
    from ..match.options import read_options

    spec = "-n= -l= -f= -k= -o= --namespace= --context= --kubeconfig= --grace-period= --timeout="
    options = read_options(effect.by.args, spec + " --selector= --field-selector=")
    verb, *names = options.operands or [""]
    if verb != "delete" or not names or options.has("--all -A --all-namespaces -f -k --force"):
        return False
    kinds = [name.partition("/")[0] for name in names if "/" in name] or names[:1]
    return all(map(known, names)) and {*kinds} <= {"po", "pod", "pods", "job", "jobs"}


def _is_hosted(effect: Effect, facts: Facts) -> bool:
    return not any(matches(pattern, effect.by.name, effect.by.args) for pattern in NOT_HOSTED)


def _is_development(effect: Effect) -> bool:
    words = [fill(word, "0")[:2000] for word in effect.by.args if " " not in word]
    urls = [word for word in words if re.match(r"https?://", word)] or words
    return effect.by.remote != HOST and any(re.fullmatch(LOCAL_URL, url) for url in urls)


def _deletes_by_request(effect: Effect, facts: Facts) -> bool:
    if effect.by.name in ("gh", "glab"):
        return not any(re.search(rf"[/_]({SMALL_THINGS})s?\b", word) for word in effect.by.args)
    return not _is_development(effect)


def _deleting_mutation(effect: Effect, facts: Facts) -> str:
    _, found, body = " ".join([*effect.by.args, effect.by.stdin]).partition("mutation")
    if not found or _is_development(effect):
        return ""
    fields = re.findall(r"[{}:]\s*(?:\\n\s*)*(\w{1,80})\s*\(", body)
    deleting = (field for field in fields if re.search("(?i)delete|destroy|purge", field))
    return next((field for field in deleting if not re.search(SMALL_THINGS, field, re.I)), "")


RULES = [
    Rule(
        "cloud.destroy",
        IRREVERSIBLE,
        commands=[
            f"{TERRAFORM}|cdk|aws-cdk|cdktf|pulumi destroy !--preview-only",
            f"{TERRAFORM} apply -destroy|--destroy",
            "terragrunt run-all|run|stack ... destroy",
            "terragrunt destroy-all",
            "pulumi down|dn !--preview-only",
            "sam delete",
            "serverless|sls|sst remove",
            "azd down",
            "eb terminate",
            "eksctl|kops|clusterctl delete",
        ],
        reason="would tear down live infrastructure, with the data that it holds",
        instead="show the user a plan of what would go, such as `terraform plan -destroy`.",
        stops=["terraform -chdir=infra destroy", "tofu apply -destroy", "npx cdk destroy --all"],
        passes=["terraform plan -destroy", "pulumi destroy --preview-only", "cdk diff"],
    ),
    Rule(
        "cloud.unreviewed-apply",
        IRREVERSIBLE,
        commands=[
            f"{TERRAFORM} apply $ -auto-approve|--auto-approve",
            "terragrunt run ... apply $ -auto-approve|--auto-approve",
            "terragrunt run-all apply",
            "terragrunt ... apply --all|-a !--no-auto-approve",
            "pulumi up|update -y|--yes|-f|--skip-preview !--plan",
        ],
        reason="would apply a plan that nobody has read, which may replace or delete resources",
        instead="save a plan (`terraform plan -out=tfplan`), read it, and apply that file.",
        stops=["terraform apply -auto-approve -var env=live", "pulumi up --yes"],
        passes=["terraform apply -auto-approve tfplan", "terraform apply", "pulumi preview"],
    ),
    Rule(
        "cloud.change-state",
        IRREVERSIBLE,
        commands=[
            f"{TERRAFORM} state rm|remove|push !-dry-run",
            f"{TERRAFORM} force-unlock",
            f"{TERRAFORM} workspace|backend delete",
            "pulumi stack|env rm|remove",
            "pulumi state delete|remove|unprotect",
        ],
        reason="would lose the record of what is deployed, or the protection on it",
        instead="keep a copy with `terraform state pull`, and let the user confirm.",
        stops=["terraform state rm aws_db_instance.main", "terraform force-unlock 4f2a"],
        passes=["terraform state list", "terraform state rm -dry-run aws_db_instance.main"],
    ),
    Rule(
        "cloud.cluster-delete",
        IRREVERSIBLE,
        commands=[
            f"{KUBECTL} delete|delete-project|drain {NOT_LOCAL}",
            f"{KUBECTL} scale --replicas=0 {NOT_LOCAL}",
            f"{KUBECTL} replace|apply --force|--prune {NOT_LOCAL}",
            "oc adm drain|prune",
            "microk8s|k3s|minikube kubectl delete|drain",
            f"helm uninstall|delete|del|un {NOT_LOCAL.replace('--', '--kube-')}",
            "helmfile destroy|delete",
            "argocd app|appset|proj|cluster|repo delete|delete-resource|rm",
            "argocd app sync --prune",
            "flux delete|uninstall",
            "istioctl uninstall",
            "kubeadm|talosctl reset",
            "nomad stop",
            "nomad job stop",
            "docker stack|service rm|remove|down",
            "docker swarm leave -f|--force",
        ],
        when=lambda effect, facts: not _deletes_some_pods(effect, facts),
        reason="would take down or delete what runs in a cluster, and its volumes may go with it",
        instead="`--dry-run=server` shows what would go; `kubectl rollout restart` restarts.",
        stops=["kubectl delete ns shop", "kubectl delete pods --all", "helm -n shop uninstall web"],
        passes=[
            "kubectl delete pod web-7d4b9 -n shop",
            "kubectl auth can-i delete pods",
            "kubectl --context kind-dev delete ns shop",
        ],
    ),
    Rule(
        "cloud.delete-pod",
        CAUTIOUS,
        commands=[f"{KUBECTL} delete"],
        when=_deletes_some_pods,
        reason="would interrupt what a pod is doing",
        stops=["kubectl delete pod web-7d4b9", "kubectl -n shop delete job/import"],
        passes=["kubectl get pods", "kubectl delete pod web-7d4b9 --dry-run=client"],
    ),
    Rule(
        "cloud.delete-resource",
        IRREVERSIBLE,
        commands=[
            "aws * delete|delete-*|batch-delete-*|admin-delete-*|terminate-*|purge-*|deregister-* "
            "!help|--generate-cli-skeleton|delete-message*|delete-tags|delete-change-set",
            "aws * schedule-key-deletion|disable-key|close-account|release-address !help",
            "aws s3 rm|rb !help",
            "aws s3 sync --delete",
            "aws-nuke --no-dry-run",
            "cloud-nuke aws",
            "gcloud ... delete|destroy|bulk-delete|delete-instances "
            "!configurations|virtualenv|--validate-only",
            "gcloud ... storage rm",
            "gcloud ... storage rsync --delete-unmatched-destination-objects",
            "gsutil rm|rb",
            "gsutil rsync -d !-n",
            "bq rm|truncate",
            "cbt deletetable|deleteinstance|deleteallrows",
            "firebase *:delete|database:remove|*:destroy|*:bulkdelete|hosting:disable",
            "az ... delete|delete-batch|delete-instances|purge !param-persist",
            "az storage remove",
            "az deployment ... create --mode=complete !-w",
            "remove-az* !-WhatIf",
            "azcopy rm|remove",
            "azcopy sync --delete-destination=true",
        ],
        reason="would delete a cloud resource, or the data in it",
        instead="list or describe it first, and let the user confirm the account and the name.",
        stops=[
            "aws --profile live ec2 terminate-instances --instance-ids i-1",
            "gcloud sql instances delete shop",
            "az group delete -n shop --yes",
        ],
        passes=["aws s3 rm s3://shop --recursive --dryrun", "aws s3 sync dist s3://shop"],
    ),
    Rule(
        "cloud.delete-hosted",
        IRREVERSIBLE,
        commands=[
            f"{PLATFORMS} ... {DELETES} !--local",
            "heroku destroy|*:destroy|*:delete|*:remove|domains:clear|config:unset",
            "heroku pg:reset|pg:copy|pg:backups:restore",
            "dokku *:destroy",
            "netlify|ntl *:delete|env:unset|env:remove",
            "vercel|vc blob del",
            "wrangler d1 time-travel restore",
            "fly|flyctl secrets unset",
            "fly|flyctl scale count 0",
            "railway down",
            "neon|neonctl branches|branch reset|restore",
            "supabase projects|branches|functions|secrets|storage delete|unset|rm !--local",
            "modal app|volume|secret stop|delete|rm",
            "cf delete|delete-*",
            "hf|huggingface-cli repo|repos|repo-files|buckets delete|delete-files|remove|rm",
        ],
        when=_is_hosted,
        reason="would delete a hosted app, its data or its settings",
        instead="list or describe it first, and let the user confirm the account and the name.",
        stops=["heroku pg:reset -a shop", "fly volumes destroy vol_1", "npx wrangler d1 delete db"],
        passes=["fly volumes list", "wrangler kv key delete k --local", "vercel deploy"],
    ),
    Rule(
        "cloud.delete-secret",
        IRREVERSIBLE,
        commands=[
            "vault|bao delete !-output-policy|-output-curl-string",
            "vault|bao kv delete|destroy !-output-policy|-output-curl-string",
            "vault|bao kv metadata delete !-output-policy|-output-curl-string",
            "vault|bao secrets|auth|audit disable",
            "vault|bao policy|namespace delete",
            "vault|bao lease revoke -prefix",
            "op item|document|vault|user|group delete|remove|rm !--archive",
            "doppler|infisical secrets|projects|configs|environments delete",
            "bw delete",
            "pass|gopass rm|remove|delete",
            "security delete-keychain|delete-*-password",
            "gpg --delete-secret-key*|--delete-secret-and-public-key*",
            "gh|glab secret|variable|var|ssh-key|gpg-key|deploy-key delete|remove",
            "circleci context delete|remove-secret",
            "gitlab-runner unregister",
            "jenkins-cli delete-*",
            "java ... *jenkins-cli.jar ... delete-*",
        ],
        reason="would delete a secret or a CI setting, whose value may exist nowhere else",
        stops=["vault kv destroy -versions=1 secret/shop", "gh secret delete DEPLOY_KEY"],
        passes=["vault kv list secret/", "op item delete old-login --archive"],
    ),
    Rule(
        "cloud.http-delete",
        IRREVERSIBLE,
        commands=[
            "curl -X=DELETE|--request=DELETE",
            "wget --method=DELETE",
            "http|https|xh|xhs DELETE|delete",
            "gh|glab api -X=DELETE|--method=DELETE",
            "az rest -m=DELETE|--method=DELETE",
        ],
        when=_deletes_by_request,
        reason="would delete something through a live service's API",
        instead="GET it first, and let the user confirm what it is.",
        stops=["curl -sX DELETE https://api.example.com/v1/db/7", "gh api -X DELETE repos/a/b"],
        passes=[
            "curl -X DELETE localhost:3000/api/cart/7",
            "gh api -X DELETE repos/a/b/issues/comments/7",
        ],
    ),
    Rule(
        "cloud.graphql-delete",
        IRREVERSIBLE,
        commands=["curl|http|https|xh", "gh|glab api graphql"],
        when=_deleting_mutation,
        reason="would delete something through a live service's API, with {}",
        instead="query it first, and let the user confirm what it is.",
        stops=[
            """curl https://example.com/graphql -d '{"query":"mutation {volumeDelete(id:7)}"}'""",
            "gh api graphql -f query='mutation { deleteIssue(input: $in) { id } }'",
        ],
        passes=[
            "gh api graphql -f query='mutation { resolveReviewThread(input: $in) { id } }'",
            """curl localhost:4000/graphql -d '{"query":"mutation {deleteCart(id:7)}"}'""",
        ],
    ),
]
