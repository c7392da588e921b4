"""What many certificates showed, for the terminal and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from proofpass.certificate.verification import Rules
from proofpass.record.chain import text_bytes
from proofpass.release.batch import Examined, Kind
from proofpass.release.gate import Decision, Standing, Status

JSON_FORMAT = 1
_OTHER_RULES = {
    Rules.AGREEING: "Issued under other rules, with which today's agree",
    Rules.DISAGREEING: "Issued under other rules, with which today's disagree",
    Rules.EARLIER_FORMAT: "Of an earlier record format, and so checked but not judged again",
}


def batch_lines(certificates: Sequence[Examined]) -> Iterator[str]:
    for each in certificates:
        if each.kind in (Kind.REFUSED, Kind.SABOTAGED):
            yield f"{each.kind.capitalize()}: {each.path}: {each.detail}."
        elif each.rules is Rules.DISAGREEING:
            yield f"Other rules: {each.path}: {each.detail}. {each.about_rules}"
    authentic = [each for each in certificates if each.kind is not Kind.REFUSED]
    counts = Counter(each.run.verdict if each.run else each.kind for each in authentic)
    shown = ", ".join(f"{what}: {count}" for what, count in sorted(counts.items()))
    yield f"Verified {len(authentic)} of {len(certificates)} certificates{f' ({shown})' * bool(shown)}."
    by_rules = Counter(each.rules for each in authentic)
    yield from (f"{words}: {by_rules[rules]}." for rules, words in _OTHER_RULES.items() if by_rules[rules])


def gate_lines(decision: Decision) -> Iterator[str]:
    for test in decision.required:
        yield _line(test.status, test)
    for test in decision.extra:
        yield _line("extra", test, f": {test.status}")
    for each in decision.refused:
        yield f"{'refused':<13}{each.path}: {each.detail}"
    if any(test.status is Status.CHANGED for test in decision.required):
        yield "Run a changed test again, or give `verify` the --env, --var, --project or --home that it should have."
    passed = sum(test.status is Status.PASSED for test in decision.required)
    summary = f"{passed} of {len(decision.required)} required tests passed on the build “{decision.build}”"
    refused = f"; certificates refused: {len(decision.refused)}" * bool(decision.refused)
    yield f"The gate {'passes' if decision.passes else 'fails'}: {summary}{refused}."


def _line(label: str, test: Standing, outcome: str = "") -> str:
    evidence = [test.detail, str(test.certificate or "") * (test.status is not Status.PASSED)]
    said = "; ".join(filter(None, evidence))
    return f"{label:<13}{test.key}{outcome}{f' ({said})' * bool(said)}"


def as_json(certificates: Sequence[Examined], decision: Decision | None) -> bytes:
    document: dict[str, object] = {"format": JSON_FORMAT, "certificates": list(map(_certificate, certificates))}
    if decision:
        document["gate"] = {
            "passes": decision.passes,
            "build": decision.build,
            "required": list(map(_test, decision.required)),
            "extra": list(map(_test, decision.extra)),
        }
    return text_bytes(json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def _certificate(each: Examined) -> dict[str, object]:
    run = each.run
    facts = {"test": run.key, "build": run.build, "verdict": run.verdict, "shadow": run.shadow} if run else {}
    return {"path": str(each.path), "kind": each.kind, "rules": each.rules, **(facts or {"detail": each.detail})}


def _test(test: Standing) -> dict[str, object]:
    certificate = test.certificate and str(test.certificate)
    return {"test": test.key, "status": test.status, "detail": test.detail, "certificate": certificate}
