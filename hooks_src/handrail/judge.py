"""The whole pipeline for one tool call: effects, then findings, then a verdict."""

from __future__ import annotations

from .base.calls import Call, RunShell
from .base.effects import Effect, Run, Unreadable
from .base.limits import PAST_A_LIMIT, why_unreadable
from .facts.disk import Facts
from .guards import index as guards
from .shell.calls import effects_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .base.config import Config
    from .guards.rule import Finding
    from .team.files import Team

STARTER_SIZE = 100_000  # a longer rules file is not searched for a rule, but taken to have one


class Judgement:
    """`lifted` has each finding that does not count, and what lifts it."""

    def __init__(
        self,
        effects: list[Effect],
        findings: list[Finding],
        lifted: list[tuple[Finding, str]],
        config: Config,
    ) -> None:
        self.effects, self.findings, self.lifted, self.config = effects, findings, lifted, config
        self.verdict, self.rule, self.message = "pass", "", ""
        self.decisive: list[Finding] = []
        if findings:
            from . import policy

            self.verdict, self.decisive = policy.decide(findings, config.tier)
            if self.decisive:
                self.rule = self.decisive[0].rule.id
                self.message = policy.message(self.verdict, self.decisive, config.root)

    def unless_kept(self) -> set[str]:
        """The files that would be no loss if a snapshot held them as the session's own."""
        return {found.file for found in self.findings if found.file and found.rule.unless_kept}

    def less_kept(self, kept: set[str]) -> Judgement:
        covered = [f for f in self.findings if f.rule.unless_kept and f.file in kept]
        standing = [f for f in self.findings if not (f.rule.unless_kept and f.file in kept)]
        lifted = self.lifted + [(finding, "a snapshot") for finding in covered]
        return Judgement(self.effects, standing, lifted, self.config)


def judge(call: Call, facts: Facts, team: Team | None = None) -> Judgement:
    """Judging runs nothing of the call. The team's rules are read anew unless they are given."""
    if team is None and _may_have_rules(facts):
        from .team.files import load

        team = load(facts.config)
    if team:
        disposable = team.paths["disposable"]
        facts.declared_disposable = lambda path: disposable.find(path, facts) is not None
    facts.start_clock()
    effects = effects_of(call, facts)
    whole = Run(call.tool, [], call.cwd, call.text if isinstance(call, RunShell) else "")
    culprit = effects[0].by if effects and not whole.source else whole
    built_in = (found for effect in effects for found in guards.check(effect, facts))
    found = _gather(built_in, culprit, facts)
    findings = [finding for finding in found if not finding.lifted_by]
    lifted = [(f, f"{f.lifted_by.name}: {f.lifted_by.because}") for f in found if f.lifted_by]
    if team:
        from .team.review import Review

        review, built_in = Review(team, whole, effects, facts), (each for each in findings)
        findings = []
        for source in (built_in, review.findings()):
            findings += _gather(filter(None, map(review.still_standing, source)), culprit, facts)
        lifted += review.lifted
    return Judgement(effects, findings, lifted, facts.config)


def _gather(findings: Iterable[Finding], call: Run, facts: Facts) -> list[Finding]:
    """Past a limit, what was found until then still counts."""
    gathered = []
    try:
        facts.resume_alarm()
        try:
            for finding in findings:
                if _counts(finding, facts):
                    gathered.append(finding)
        finally:
            facts.pause_alarm()
    except PAST_A_LIMIT as error:
        gathered += guards.check(Unreadable(call, why_unreadable(error)), facts)
    return gathered


def _counts(finding: Finding, facts: Facts) -> bool:
    """In a script that the team has committed, only what is certain is a reason to stop."""
    from .guards.rule import CAUTIOUS

    rule, run = finding.rule, finding.effect.by
    unsure = rule.guess or run.doubtful or rule.severity == CAUTIOUS
    return not (unsure and facts.is_settled(run.script))


def _may_have_rules(facts: Facts) -> bool:
    """Most teams have only the starter file's comments, and then the team package stays unloaded.
    Whatever cannot be read here is left to it to report."""
    folder = facts.config.claude_dir
    facts.start_clock()
    packs = [f"guards.d/{name}" for name in facts.names_in(folder + "/guards.d")]
    for name in ["guards.yaml", "guards.yml", *(packs or ["guards.d"])]:
        if facts.exists(f"{folder}/{name}"):
            text = facts.text_of(f"{folder}/{name}", STARTER_SIZE)
            if text is None or len(text) > STARTER_SIZE // 4:
                return True
            if any(line.lstrip()[:1] not in ("", "#") for line in text.splitlines()):
                return True
    return False
