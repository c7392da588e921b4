"""The Common Test Report Format. Readers show `other` as green, so all but a pass is `failed`, with a `rawStatus`."""

import json
import time

import proofpass
from proofpass.reports.printable import printable
from proofpass.reports.suite import Entry, Status, Suite

_CONTENT_TYPES = {
    "report": "text/html",
    "certificate": "application/json",
    "picture": "image/webp",
    "trace": "application/zip",
}


def ctrf(suite: Suite) -> bytes:
    spans = [_span(entry) for entry in suite.entries if entry.time] or list(map(_span, suite.entries))
    passed = suite.counts[Status.PASSED]
    summary = {
        "tests": len(suite.entries),
        "passed": passed,
        "failed": len(suite.entries) - passed,
        "skipped": 0,
        "pending": 0,
        "other": 0,
        "start": min(start for start, _ in spans),
        "stop": max(stop for _, stop in spans),
    }
    results = {
        "tool": {"name": "proofpass", "version": proofpass.__version__},
        "summary": summary,
        "tests": [_test(name, entry) for name, entry in suite.named()],
        **({"environment": {"buildId": printable(", ".join(suite.builds))}} if suite.builds else {}),
    }
    document = {"reportFormat": "CTRF", "specVersion": "0.0.0", "generatedBy": "proofpass", "results": results}
    return json.dumps(document, indent=2).encode() + b"\n"


def _span(entry: Entry) -> tuple[int, int]:
    start = round((entry.time.timestamp() if entry.time else time.time()) * 1000)
    return start, start + round(entry.seconds * 1000)


def _test(name: str, entry: Entry) -> dict[str, object]:
    # CTRF's own `flaky` means "passed on a retry", which is just what a retry does not mean here.
    extra = {
        "shadow": entry.shadow,
        "confidence": entry.confidence,
        "flaky": entry.flaky,
        "standing": entry.standing,
        "issue": entry.failure.issue if entry.failure else None,
    }
    account = list(map(printable, entry.account))
    told = {
        "message": printable(entry.message),
        **({"stdout": account} if entry.status is Status.PASSED else {"trace": "\n".join(account)}),
        "tags": list(map(printable, entry.tags)),
        "attachments": [
            {"name": kind, "contentType": _CONTENT_TYPES[kind], "path": printable(path)}
            for kind, path in entry.files.items()
        ],
    }
    return {
        "name": printable(name),
        "status": "passed" if entry.status is Status.PASSED else "failed",
        "rawStatus": entry.status,
        "duration": round(entry.seconds * 1000),
        **(dict(zip(("start", "stop"), _span(entry), strict=True)) if entry.time else {}),
        "filePath": printable(entry.spec),
        **{key: value for key, value in told.items() if value},
        "extra": extra,
    }
