"""Gates on where a step ended up."""

from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.judge.writes import is_analytics
from proofpass.page.condition import PageKind
from proofpass.record.actions import Delivery, Origin
from proofpass.record.events import Acted, Trouble, Troubled
from proofpass.text.addresses import origin_of

AFTER_REFUSAL = "Verify the domain, or ask the server's admin to allow the address."
_BAD_CERTIFICATE = "net::ERR_CERT_"


def page_did_not_load(step: StepCase) -> Finding | None:
    evidence = step.evidence
    failed = next((act for act in evidence.acts if act.delivery is Delivery.LOAD_FAILED), None)
    if refused := _refused_for_tls(step, failed):
        message = (
            f"The TLS certificate of {origin_of(refused[0])} was refused ({refused[1]}), and neither `ca_file` nor "
            "`ignore_https_errors` allows it."
        )
        advice = "Name its issuer in `ca_file`, if it is valid for that host, or else set `ignore_https_errors: true`."
        return Finding("page-did-not-load", message, advice, excuses_app=True)
    if failed:
        why = f"{failed.action.value or 'The page'} did not load: {failed.detail}."
        was_refused = any(event.trouble is Trouble.REFUSED for event in evidence.of(Troubled))
        advice = AFTER_REFUSAL if was_refused else "Check that the app is running at that address."
        return Finding("page-did-not-load", why, advice, excuses_app=True)
    if evidence.page is None or evidence.unasked_page is not PageKind.ERROR or _next_step_decides(step):
        return None
    status = f" ({evidence.page.status})" if evidence.page.status >= 400 else ""
    message = f"The step ended on an error page{status} that it did not ask for: {evidence.page.url}."
    advice = "Check the server; if the error is what you test, name it in an expectation."
    return Finding("page-did-not-load", message, advice, excuses_app=True)


def _refused_for_tls(step: StepCase, failed: Acted | None) -> tuple[str, str] | None:
    """The address and the error, where a page, or data that the step then missed, did not come for that reason."""
    evidence = step.evidence
    is_amiss = failed or step.contradicted or evidence.unasked_page is not PageKind.ORDINARY
    # What a page asks for as it loads may be missed only by the next step.
    loading = [r for r in evidence.previous.requests if r.origin is Origin.LOAD] if evidence.previous else []
    needed = (r for r in (*evidence.requests, *loading) if not is_analytics(r, evidence.address))
    faults = [(r.url, r.failure) for r in needed] + ([(failed.action.value, failed.detail)] if failed else [])
    return next((fault for fault in faults if _BAD_CERTIFICATE in fault[1]), None) if is_amiss else None


def sent_to_sign_in(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if evidence.page is None or evidence.unasked_page is not PageKind.SIGN_IN or _next_step_decides(step):
        return None
    message = f"The step ended on a sign-in page that it did not ask for: {evidence.page.url}."
    advice = "Sign in under `setup`; if the sign-in page is what you test, name it in an expectation."
    return Finding("sent-to-sign-in", message, advice, excuses_app=True)


def login_expired(step: StepCase) -> Finding | None:
    expired = next((event for event in step.evidence.of(Troubled) if event.trouble is Trouble.LOGIN_EXPIRED), None)
    if expired is None:
        return None
    advice = "Run the test again. A test that signs out needs a login of its own, under `setup`."
    return Finding("login-expired", f"The step ran signed out: {expired.message}.", advice, excuses_app=True)


def _next_step_decides(step: StepCase) -> bool:
    """The opening page has no words of its own: the first step says whether it was wanted."""
    if step.evidence.position:
        return False
    following = step.evidence.record.started.plan[1:2]
    return step.evidence.unasked_page is PageKind.SIGN_IN or any(not p.do or p.goto for p in following)
