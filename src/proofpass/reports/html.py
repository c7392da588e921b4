"""One self-contained page for a run.

Text from a page, a spec or an agent is escaped, and the page's policy would let nothing run or load if any were not.
"""

import base64
import hashlib
import re
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from proofpass.certificate.rules import TODAYS_RULES
from proofpass.files import write_atomically
from proofpass.history.failures import deciding_step, words_of
from proofpass.history.issues import Diagnosis
from proofpass.history.runs import PastRun
from proofpass.history.standing import Assessment
from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import Judgement
from proofpass.record.events import Claimed, Verdict
from proofpass.record.log import Record
from proofpass.record.remarks import PICTURE_UNITS
from proofpass.reports import wording
from proofpass.reports.examined import examined
from proofpass.reports.printable import printable
from proofpass.reports.server_advice import on_a_server, reworded
from proofpass.reports.summary import PICTURE, REPORT, TRACE, RunSummary, summarise
from proofpass.reports.teachers import grade_of
from proofpass.reports.timeline import final_picture, timeline, weakest_of
from proofpass.reports.usage import usage_of
from proofpass.runner.results import RunFinished
from proofpass.text.folding import shorten

_QUOTATION = re.compile(r"(“[^”]*”)")
_CODE = re.compile(r"`([^`]+)`")


def write_report(finished: RunFinished, run: RunSummary | None = None) -> Path:
    """Writes it beside the run's certificate, with the picture of a failure. `run` adds what the history says."""
    run = run or summarise(finished, None)
    if picture := failure_picture(finished.record, run.past):
        write_atomically(finished.certificate.with_name(PICTURE), picture)
    path = finished.certificate.with_name(REPORT)
    write_atomically(path, render_report(finished, run).encode())
    return path


def render_report(finished: RunFinished, run: RunSummary | None = None) -> str:
    run = run or summarise(finished, None)
    values = _story(finished.record, finished.judgement, finished.seconds, run.diagnosis, run.assessment)
    values["examined"] = examined(finished.record, finished.judgement)
    return render("report.html", **values, certificate=finished.certificate.name, trace=run.beside(TRACE))


def render_story(record: Record, judgement: Judgement, seconds: float) -> Markup:
    """The report's content, for a server's page that has report.css. It links to no file."""
    seen = examined(record, judgement)
    seen = replace(seen, pictures=tuple(replace(view, seen=reworded(view.seen)) for view in seen.pictures))
    return Markup(render("story.html", **_story(*on_a_server(record, judgement), seconds, None, None), examined=seen))


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)


def failure_picture(record: Record, run: PastRun) -> bytes:
    return (record.blobs.get(run.failure.picture) or final_picture(record)) if run.failure else b""


def _story(
    record: Record, judgement: Judgement, seconds: float, diagnosis: Diagnosis | None, assessment: Assessment | None
) -> dict[str, object]:
    return {
        "started": record.started,
        "judgement": judgement,
        "has_other_rules": record.started.ruleset != TODAYS_RULES,
        "ringed": judgement.verdict is Verdict.PASSED and judgement.disputed_pass,
        "deciding": deciding_step(judgement),
        "stories": timeline(record, judgement),
        "grade_of": partial(grade_of, steps=steps_of(record)),
        "checks": [result for step in judgement.steps if step.plan.number for result in step.checks],
        "claim": next((event for event in reversed(record.events) if isinstance(event, Claimed)), None),
        "final_picture": final_picture(record),
        "usage": usage_of(record.events),
        "seconds": seconds,
        "diagnosis": diagnosis,
        "assessment": assessment,
    }


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("proofpass.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=legible,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    style = (files("proofpass.reports") / "templates" / "report.css").read_text(encoding="utf-8")
    environment.globals.update(style=Markup(style), style_hash=_base64(hashlib.sha256(style.encode()).digest()))
    environment.globals.update(wording=wording, weakest_of=weakest_of, words_of=words_of, picture_units=PICTURE_UNITS)
    environment.filters.update(printable=printable, shorten=shorten)
    environment.filters.update(base64=_base64, split_at_quotations=_QUOTATION.split, split_at_code=_CODE.split)
    return environment


def legible(value: object) -> str:
    """Spells out the characters that escaping leaves alone, and that could hide or reorder what a reader sees."""
    return value if isinstance(value, Markup) else "\n".join(map(printable, str(value).split("\n")))


def _base64(data: bytes) -> Markup:
    return Markup(base64.b64encode(data).decode())
