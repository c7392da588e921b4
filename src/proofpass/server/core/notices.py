"""Decides what a project's webhook is told, and words it as Slack's incoming webhooks take it."""

import html
import json
from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from proofpass.history.issues import diagnose
from proofpass.history.runs import PastRun
from proofpass.history.standing import Standing, assess
from proofpass.record.chain import text_bytes
from proofpass.record.events import Verdict
from proofpass.record.log import digest
from proofpass.reports.printable import printable
from proofpass.server.core.models import Case, Run, Status, Webhook
from proofpass.text.folding import shorten

_REGRESSIONS = (Standing.SUSPECTED_REGRESSION, Standing.REGRESSION)
_STILL_NEWS = timedelta(days=1)
_LONGEST_LINE = 300


def note_change(case: Case, inputs: tuple[str, ...], history: Mapping[Run, PastRun]) -> None:
    """Tells of a regression once, and of its end once. The caller has locked the case, and saves it.

    Each set of inputs goes by itself, so that a pass on staging is no recovery of production.
    """
    telling = [run for run, past in history.items() if past.inputs == inputs and not past.excuse]
    if not telling or case.is_gone:
        return
    run, every = telling[-1], list(history.values())
    past, mark = history[run], digest(text_bytes(json.dumps(inputs)))[:16]
    assessment = assess(past, every)
    lines = [f"{assessment.reason[:1].upper()}{assessment.reason[1:]}.", *(f"With {each}" for each in inputs[:3])]
    if mark in case.regressed and past.verdict is Verdict.PASSED and assessment.standing is not Standing.FLAKY:
        edited = ["Its spec was edited in between."] if case.regressed.pop(mark) != past.version else []
        _tell(case, run, "recovery", "Recovered", [*lines, *edited])
    elif mark not in case.regressed and assessment.standing in _REGRESSIONS and run.status != Status.DISPUTED:
        case.regressed[mark] = past.version
        cause = [diagnosis.cause] if (diagnosis := diagnose(past, every)) else []
        _tell(case, run, "regression", assessment.standing.capitalize(), [*cause, *lines])


def _tell(case: Case, run: Run, event: str, label: str, lines: list[str]) -> None:
    webhook = Webhook.objects.filter(project=case.project).first()
    # Old runs that are pushed together may hold many a regression that is long over.
    if webhook and timezone.now() - run.seen_at < _STILL_NEWS:
        facts = {"test": case.key, "name": case.name, "run": run.public_id, "build": run.build, "status": run.status}
        _queue(webhook, event, f"{label}: {case.name}", lines, f"runs/{run.public_id}/", facts)


def send_trial(webhook: Webhook, by: str) -> None:
    _queue(webhook, "trial", "A test message", [f"{by} sent it, to see that the webhook works."], "", {})


def _queue(webhook: Webhook, event: str, headline: str, lines: list[str], path: str, facts: dict[str, str]) -> None:
    project, url = webhook.project, webhook.project_url + path
    headline, *lines = (shorten(printable(line), _LONGEST_LINE) for line in (headline, *lines))
    words = "\n".join([f"{headline} ({printable(project.name)})", *lines])
    link = f"<{_escaped(url)}|Open in proofpass>"
    # A page's words go where Slack reads no markup, so that they can mention nobody and link nowhere.
    body = {
        "text": f"{_escaped(words)}\n{link}",
        "blocks": [
            {"type": "section", "text": {"type": "plain_text", "text": words, "emoji": False}},
            {"type": "section", "text": {"type": "mrkdwn", "text": link, "verbatim": True}},
        ],
        "unfurl_links": False,
        "metadata": {
            "event_type": f"proofpass_{event}",
            "event_payload": {"project": project.slug, **facts, "url": url},
        },
    }
    webhook.notices.create(headline=headline, body=json.dumps(body))


def _escaped(text: str) -> str:
    """Slack's control characters are &, < and >."""
    return html.escape(text, quote=False)
