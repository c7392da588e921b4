"""Gates on the writes behind what a page shows."""

import re

from proofpass.judge import writes
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.page import regions, wording
from proofpass.page.condition import PageKind
from proofpass.page.difference import difference
from proofpass.record.actions import Request, Verb
from proofpass.record.events import Verdict
from proofpass.text.addresses import path_of
from proofpass.text.folding import fold, quote
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.patterns import deferred

_REPLY_TEXT = deferred(r'"((?:[^"\\]|\\.){12,})"')


def _named(request: Request) -> str:
    return f"{request.method} {path_of(request.url)}"


def _answer(request: Request) -> str:
    return str(request.status) if request.status >= 400 else quote(request.reply or "", 80)


def _shown_since(request: Request, step: StepEvidence) -> list[str]:
    """Every line that appeared from the action that sent this request onwards, however briefly."""
    effects = step.effects
    first = next(at for at, effect in enumerate(effects) if any(r.id == request.id for r in effect.requests))
    lines = [line for effect in effects[first:] for line in (*effect.appeared, *(d.message for d in effect.dialogs))]
    brief = [line for page in step.glimpses if step.before for line in difference(step.before, page).appeared]
    return list(dict.fromkeys([*lines, *brief]))


def _typed(step: StepEvidence) -> list[str]:
    """What the page may repeat of the step's input. It does not repeat a password."""
    fills = (act.action for act in step.acts if act.action.verb is Verb.FILL and fold(act.action.value))
    return [fill.value for fill in fills if not (fill.target and fill.target.type == "password")]


def _own_words(line: str, step: StepEvidence) -> str:
    """The line without what the test typed or picked: a task called "Fix the login error" reports no error."""
    targets = [act.action.target for act in step.acts if act.action.target]
    given = {*map(fold, _typed(step)), *(fold(target.row) for target in targets if target.row)}
    line = fold(line)
    for value in sorted(given, key=lambda text: (-len(text), text)):
        # A test that types "invalid" is answered with that very word.
        if not wording.FAILURE.fullmatch(value):
            line = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "…", line)
    return line


def _tells_of_failure(line: str, step: StepEvidence) -> bool:
    return bool(wording.FAILURE.search(_own_words(line, step)))


def _page_reports(request: Request, shown: list[str], step: StepEvidence) -> bool:
    typed = set(map(fold, _typed(step)))
    reasons = [text for text in _REPLY_TEXT.findall(request.reply or "") if fold(text) not in typed]
    if any(_tells_of_failure(line, step) or any(occurs(line, why) for why in reasons) for line in shown):
        return True
    errors = [node.text for page in filter(None, [step.page, *step.glimpses]) for node in page.derived(regions.errors)]
    # Saying the same refusal again adds no new line.
    return any(occurs(error, line) for error in errors for line in shown) or bool(errors and not shown)


def _success_claim(shown: list[str], step: StepEvidence) -> str:
    """A line that announces success, and is still there or merely went away."""
    any_failure = any(_tells_of_failure(line, step) for line in shown)
    for line in shown:
        word = wording.SUCCESS.search(_own_words(line, step))
        announces = word and not _tells_of_failure(line, step) and presence(line, word[0]) is Presence.PRESENT
        if announces and step.page and (occurs(step.page.text, line) or not any_failure):
            return line
    return ""


def _looks_done(request: Request, shown: list[str], step: StepEvidence) -> bool:
    """Whether the page moved on as if the write had worked. After a 4xx, new prose may be the refusal itself."""
    if step.page is None or step.start is None:
        return False
    lasting = difference(step.before or step.start, step.page)
    echoed = any(fold(line) == fold(value) for line in lasting.appeared for value in _typed(step))
    if 400 <= request.status < 500:
        prose = [line for line in lasting.appeared if not any(char.isdigit() for char in line)]
        return echoed or (lasting.in_text and not prose)
    return lasting.in_text or any(not wording.PROGRESS.search(fold(line)) for line in shown)


def success_over_failed_write(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if evidence.unasked_page in (PageKind.SIGN_IN, PageKind.ERROR):
        return None
    for request in writes.failed_writes(evidence):
        shown = _shown_since(request, evidence)
        if request.kind == "document" or (step.contradicted and not _success_claim(shown, evidence)):
            continue
        claim, reported = _success_claim(shown, evidence), _page_reports(request, shown, evidence)
        failure = f"{_named(request)} answered {_answer(request)}"
        if not reported and (claim or _looks_done(request, shown, evidence)):
            says = f"says {quote(claim or shown[0])}" if shown else "shows the change as made"
            advice = "Fix the write, and show success only once it has worked."
            return Finding("success-over-failed-write", f"The page {says}, but {failure}.", advice, Verdict.FAILED)
    return None


def write_not_confirmed(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if step.contradicted or success_over_failed_write(step) or evidence.unasked_page is not PageKind.ORDINARY:
        return None
    unsettled = evidence.observed is not None and not evidence.observed.settled and bool(step.checks)
    for request in writes.unknown_writes(evidence):
        if not (request.pending and unsettled):
            how = "never finished" if request.pending else f"lost its answer ({request.failure or 'unreadable'})"
            message = f"{_named(request)} {how}, so nothing shows that the write worked."
            return Finding("write-not-confirmed", message, "Check the server's log for this request.")
    for request in writes.failed_writes(evidence):
        shown = _shown_since(request, evidence)
        if request.kind != "document" and (not _page_reports(request, shown, evidence) or _mixed(shown, evidence)):
            message = f"{_named(request)} answered {_answer(request)}, and the page does not clearly report it."
            return Finding(
                "write-not-confirmed", message, "Check whether the app should have refused, and should say so."
            )
    return None


def _mixed(shown: list[str], step: StepEvidence) -> bool:
    """The page reports the failure and announces success as well, and the test relies on the success."""
    claim = _success_claim(shown, step)
    expected = (text.partition(": ")[2] or text for text in step.plan.expectations)
    return bool(claim) and any(occurs(claim, text) or occurs(text, claim) for text in expected)
