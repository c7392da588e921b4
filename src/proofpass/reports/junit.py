"""JUnit XML. CI systems show `skipped` as green, so whatever is neither passed nor failed is an `error`."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from proofpass.reports.printable import printable
from proofpass.reports.suite import Entry, Status, Suite


def junit(suite: Suite) -> bytes:
    root = Element("testsuites", name="proofpass", attrib=_totals(suite.entries))
    for spec, together in groupby(sorted(suite.named(), key=lambda named: named[1].spec), lambda named: named[1].spec):
        named = list(together)
        file = SubElement(root, "testsuite", name=printable(spec), attrib=_totals([entry for _, entry in named]))
        file.set("skipped", "0")
        if began := named[0][1].time:
            file.set("timestamp", f"{began:%Y-%m-%dT%H:%M:%S}")
        file.extend(_test_case(name, entry) for name, entry in named)
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _totals(entries: Sequence[Entry]) -> dict[str, str]:
    failures, passes = (sum(entry.status is status for entry in entries) for status in (Status.FAILED, Status.PASSED))
    return {
        "tests": str(len(entries)),
        "failures": str(failures),
        "errors": str(len(entries) - failures - passes),
        "time": f"{sum(entry.seconds for entry in entries):.3f}",
    }


def _test_case(name: str, entry: Entry) -> Element:
    spec = printable(entry.spec)
    case = Element("testcase", name=printable(name), classname=spec, file=spec, time=f"{entry.seconds:.3f}")
    facts = {
        "verdict": entry.verdict,
        "shadow": entry.shadow,
        "confidence": entry.confidence,
        "standing": entry.verdict and entry.standing,
        "issue": entry.failure and entry.failure.issue,
        "build": entry.build or None,
        "tags": ", ".join(entry.tags) or None,
    }
    if known := {name: value for name, value in facts.items() if value is not None}:
        properties = SubElement(case, "properties")
        properties.extend(Element("property", name=name, value=printable(str(value))) for name, value in known.items())
    output = [f"{name.capitalize()}: {path}" for name, path in entry.files.items()]
    if entry.status is Status.PASSED:
        output[:0] = entry.account
    else:
        tag = "failure" if entry.status is Status.FAILED else "error"
        problem = SubElement(case, tag, type=entry.status.value, message=printable(entry.message))
        problem.text = _text(entry.account or [entry.message])
    if output:
        attachment = f"\n[[ATTACHMENT|{printable(_from_here(entry.picture))}]]" if entry.picture else ""
        SubElement(case, "system-out").text = _text(output) + attachment
    return case


def _from_here(file: str) -> str:
    """GitLab finds an attachment only by its path from the project's folder, which is where a job starts."""
    path, here = Path(file), Path.cwd()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else file


def _text(lines: Iterable[str]) -> str:
    # GitLab and Jenkins would publish any file that a page's text named in this form.
    return "\n".join(map(printable, lines)).replace("[[ATTACHMENT", "[ [ATTACHMENT")
