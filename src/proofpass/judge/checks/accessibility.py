"""Decides from a recorded audit whether a page has new accessibility violations."""

from collections import Counter

from proofpass.judge.checks.answers import Answer, Scene, listed, missing_subject, no, unknown, whole, yes
from proofpass.page.condition import PageKind
from proofpass.record.audits import Audit, Violation
from proofpass.record.checks import Accessible, Impact
from proofpass.record.events import Audited


def counted(audit: Audit) -> list[Violation]:
    """Those of the check's impact or worse, the worst first."""
    rank = list(Impact).index
    grave = (found for found in audit.violations if rank(found.impact) >= rank(audit.check.impact))
    return sorted(grave, key=lambda found: -rank(found.impact))


def new_violations(audit: Audit) -> list[Violation]:
    allowed = Counter({(known.rule, known.element): known.count for known in audit.known})
    new = []
    for found in counted(audit):
        allowed[found.rule, found.element] -= 1
        if allowed[found.rule, found.element] < 0:
            new.append(found)
    return new


def _told(of_one_rule: list[Violation]) -> str:
    first, others = of_one_rule[0], len(of_one_rule) - 1
    element = " > ".join(first.selector.split(" > ")[-3:]) + f" and {others} more" * bool(others)
    return f"{first.rule} ({first.impact}) at {element}: {first.help}"


def accessible(check: Accessible, scene: Scene) -> Answer:
    step = scene.step
    audits = (event.audit for event in step.of(Audited)) if step and step.page is scene.page else ()
    audit = next((audit for audit in audits if audit.check == check), None)
    if step is None or audit is None or check.wcag not in (None, audit.wcag):
        return unknown("the record has no audit of this page")
    if audit.missing:
        return missing_subject(audit.problem, whole(scene.page))
    if audit.problem or not audit.engine:
        return unknown(f"the audit does not count, because {audit.problem or 'axe-core did not run'}")
    if new := new_violations(audit):
        named = (_told([found for found in new if found.rule == rule]) for rule in dict.fromkeys(v.rule for v in new))
        return no(f"{len(new)} new violation{'s' * (len(new) > 1)} of WCAG {audit.wcag}: {listed(named, 4)}")
    if audit.gaps:
        return unknown(f"nothing new was found, but {listed(audit.gaps)}")
    if step.unasked_page is not PageKind.ORDINARY:
        return unknown(f"nothing was found, but on a {step.unasked_page}".replace("a error", "an error"))
    known, lesser = len(counted(audit)), len(audit.violations) - len(counted(audit))
    asides = [f"{known} in the baseline"] * bool(known) + [f"{lesser} of less impact"] * bool(lesser)
    asides += [f"for a person to review: {', '.join(audit.to_review)}"] * bool(audit.to_review)
    return yes("; ".join([f"{audit.engine} found no{' new' * bool(known)} violation of WCAG {audit.wcag}", *asides]))
