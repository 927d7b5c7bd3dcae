"""Deploys and restarts whose target is production. Looking at it passes."""

from __future__ import annotations

from ..base.marks import fill, printers
from ..facts.cloud_targets import production_target
from ..facts.targets import places_in, values_of
from .rule import IRREVERSIBLE, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..base.effects import Effect
    from ..facts.disk import Facts

# What follows these says how something is built or described, not where it goes.
NO_TARGET = "-m --message --description --image --tag --mode --set --build-arg --build-env --dir "
NO_TARGET += "--set-env-vars --update-env-vars --configuration"
STAGES = "ENV ENVIRONMENT STAGE DEPLOY_ENV TARGET SST_STAGE TF_VAR_env TF_VAR_environment".split()
AWS = "deploy|run-task|update-*|modify-*|create-*|put-*|set-*|reboot-*|restart-*|stop-*|restore-*"
AWS += "|start-instances|start-deployment|execute-change-set|send-command"
CHANGES = "deploy|update|create|restart|start|stop|reset|resize|scale|patch|set"
INSTEAD = "deploy to a preview or to staging, and leave production to the user."


def _deploys(effect: Effect, facts: Facts) -> str:
    run = effect.by
    aside = values_of(NO_TARGET, run.args)
    words = [fill(arg) for arg in run.args if " " not in arg and not arg.startswith("NODE_ENV=")]
    words = [word for word in words if word not in aside and word.partition("=")[2] not in aside]
    words += [run.name, *(run.env[name] for name in STAGES if name in run.env)]
    if run.name in ("terraform", "tofu", "terragrunt"):  # a folder for each stage is usual
        words.append(run.cwd.removeprefix(facts.config.root).removeprefix(facts.config.home))
    if "-" in run.args:  # as after `kustomize build overlays/production |`
        words += [word for each in printers(run.stdin) for word in each if " " not in word]
    if run.name in ("rsync", "scp"):
        words = [word.partition(":")[0] for word in words if ":" in word]
    is_promoted = run.name in ("vercel", "vc") and run.args[0] in ("promote", "rollback")
    hints = ["production"] if is_promoted else []
    for word in words:  # of a URL or a setting, only what may be shown
        name, _, value = word.partition("=")
        is_target = name[:1] == "-" or name.upper().endswith((*STAGES, "NAMESPACE"))
        place = (value if is_target else "") if value else word
        hints += places_in(place) if "@" in place or "://" in place else [place.lstrip("/")]
    return production_target(run, facts, hints)


RULES = [
    Rule(
        "cloud.deploy-production",
        IRREVERSIBLE,
        commands=[
            "kubectl|oc|k apply|create|replace|patch|edit|scale|set|label|annotate|cordon|delete",
            "kubectl|oc|k rollout restart|undo|pause|resume",
            "helm|helmfile install|upgrade|rollback|apply|sync",
            "skaffold|tilt|devspace|kapp run|dev|deploy|up|delete|down",
            "argocd app sync|rollback|set",
            "terraform|tofu|terragrunt apply|import|taint",
            "pulumi|azd|railway up|deploy|redeploy",
            "cdk|aws-cdk|cdktf|sam|serverless|sls|sst|eb|firebase|netlify|ntl|wrangler|kamal"
            "|convex|fly|flyctl deploy|redeploy|rollback",
            "wrangler|copilot|supabase pages|versions|svc|functions deploy",
            "wrangler secret put",
            "wrangler d1 migrations apply --remote",
            "convex run *seed*|*migrat*",
            "flux reconcile|suspend|resume",
            "kamal app boot|start|stop|restart",
            "amplify|zappa|eas push|publish|update",
            "gh workflow run *deploy*|*Deploy*",
            "vercel|vc --prod|--target !build|pull|ls|list|logs|inspect",
            "vercel|vc env add|update",
            "vercel|vc promote|rollback !status",
            f"fly|flyctl apps|machine|machines|secrets|scale {CHANGES}|count|vm|import",
            "heroku restart|ps:restart|ps:scale|ps:stop|config:set|rollback|releases:rollback"
            "|container:release|maintenance:on",
            f"aws * {AWS} !update-kubeconfig|stop-query",
            "aws s3 cp|sync|mv * s3://*",
            f"gcloud|az ... {CHANGES}|update-traffic|up !config|account",
            "cap|dep|mina|pm2 ... deploy",
            "ansible-playbook !--check|-C|--syntax-check|--list-*",
            "make|just|task|pnpm|yarn deploy|deploy-*|deploy:*",
            "npm|pnpm|yarn|bun run deploy|deploy-*|deploy:*",
            "git push prod|production",
            "rsync|scp ... *:* $",
            "deploy*|release.sh",
            "sh|bash|zsh deploy*|*/deploy*|*release.sh !-n",
        ],
        when=_deploys,
        reason="would change production: {}",
        instead=INSTEAD,
        stops=["npx vercel --prod", "helm upgrade web ./chart --kube-context prod-eu"],
        passes=["kubectl --context prod get pods", "vercel build --prod", "cdk deploy ProductApi"],
    ),
    Rule(
        "cloud.other-deploy",
        IRREVERSIBLE,
        commands=[
            "* ... deploy|redeploy --prod|--production|-e|--env|--environment|--stage|-t|--target"
            "|--profile|--project !--dry-run|list|get|show|status|logs|describe|validate"
        ],
        when=lambda e, facts: not (e.by.understood or e.by.is_described) and _deploys(e, facts),
        reason="says that it would deploy to production: {}",
        instead=INSTEAD,
        stops=["acme deploy --stage prod", "databricks bundle deploy -t prod"],
        passes=["acme deploy --stage dev", "ls -t deploy prod"],
    ),
    Rule(
        "cloud.restart-production",
        IRREVERSIBLE,
        commands=[
            "docker compose up|down|restart|stop|kill",
            "docker restart|stop|kill|rm",
            "docker stack|service deploy|update|scale",
            "systemctl|pm2|supervisorctl restart|reload|stop|delete",
            "service * restart|reload|stop",
            "nginx -s",
        ],
        when=lambda effect, facts: production_target(effect.by, facts, []),
        reason="would interrupt what runs in production: {}",
        instead="read its status and its logs, and let the user choose the moment.",
        stops=["ssh prod-1 systemctl restart nginx", "docker --context prod compose down"],
        passes=["ssh prod-1 systemctl status nginx", "docker compose -f compose.prod.yaml up -d"],
    ),
]
