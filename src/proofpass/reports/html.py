"""One self-contained page for a run.

Text from a page, a spec or an agent is escaped, and the page's policy would let nothing run or load if any were not.
"""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from proofpass.files import write_atomically
from proofpass.judge.judgement import Judgement, StepJudgement
from proofpass.record.events import Claimed, Verdict
from proofpass.reports.printable import printable
from proofpass.reports.timeline import final_picture, timeline
from proofpass.reports.usage import usage_of
from proofpass.runner.results import RunFinished

_QUOTATION = re.compile(r"(“[^”]*”)")
_CODE = re.compile(r"`([^`]+)`")


def write_report(finished: RunFinished) -> Path:
    """Writes report.html beside the run's certificate."""
    path = finished.certificate.with_name("report.html")
    write_atomically(path, render_report(finished).encode())
    return path


def render_report(finished: RunFinished) -> str:
    record, judgement = finished.record, finished.judgement
    page = _environment().get_template("report.html")
    return page.render(
        started=record.started,
        judgement=judgement,
        ringed=judgement.verdict is Verdict.PASSED and judgement.disputed_pass,
        deciding=_deciding_step(judgement),
        stories=timeline(record, judgement),
        checks=[result for step in judgement.steps if step.plan.number for result in step.checks],
        claim=next((event for event in reversed(record.events) if isinstance(event, Claimed)), None),
        final_picture=final_picture(record),
        usage=usage_of(record.events),
        seconds=finished.seconds,
        certificate=finished.certificate.name,
    )


def _deciding_step(judgement: Judgement) -> StepJudgement | None:
    # The opening page and every setup step share the number 0.
    stopped = (step for step in judgement.steps if step.plan.number == judgement.stopped_at)
    return next((step for step in stopped if step.verdict not in (Verdict.PASSED, None)), None)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("proofpass.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_legible,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    style = (files("proofpass.reports") / "templates" / "report.css").read_text(encoding="utf-8")
    environment.globals.update(style=Markup(style), style_hash=_base64(hashlib.sha256(style.encode()).digest()))
    environment.filters.update(base64=_base64, split_at_quotations=_QUOTATION.split, split_at_code=_CODE.split)
    return environment


def _legible(value: object) -> str:
    """Spells out the characters that escaping leaves alone, and that could hide or reorder what a reader sees."""
    return value if isinstance(value, Markup) else "\n".join(map(printable, str(value).split("\n")))


def _base64(data: bytes) -> Markup:
    return Markup(base64.b64encode(data).decode())
