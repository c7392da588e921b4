"""Eleven ways to alter a certificate, each by three forgers of growing means."""

import json
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from proofpass.certificate.encoding import from_base64, to_base64
from proofpass.certificate.envelope import wrap
from proofpass.record.chain import Link, head, seal, text_bytes
from proofpass.record.log import digest

Predicate = dict[str, Any]
Alteration = Callable[[Predicate], None]


class Forger(StrEnum):
    EDITS = "plain edit"
    """Has no key, and leaves the signature as it is."""
    SIGNS = "signed again"
    """Signs the edit with the issuer's own key."""
    REBUILDS = "rehashed and signed"
    """Also works out every hash again, so that only judging the record can object."""


class NothingToAlter(Exception):
    pass


def _last(predicate: Predicate, event: str, having: str = "event") -> Link:
    links: list[Link] = [link for link in predicate["record"] if link["event"] == event and link.get(having)]
    if not links:
        raise NothingToAlter(f"the record has no `{event}` event")
    return links[-1]


def _other_verdict(verdict: str) -> str:
    return "failed" if verdict == "passed" else "passed"


def flip_assertion(predicate: Predicate) -> None:
    checked = _last(predicate, "checked")
    checked["outcome"] = "contradicted" if checked["outcome"] == "held" else "held"


def edit_value_read(predicate: Predicate) -> None:
    _last(predicate, "checked")["seen"] = "“$0.01”"


def swap_assertion_kind(predicate: Predicate) -> None:
    checks = _last(predicate, "compiled", having="checks")["checks"]
    checks[0] = {"kind": "title" if checks[0]["kind"] == "url" else "url", "text": "http"}


def delete_assertion(predicate: Predicate) -> None:
    compiled = _last(predicate, "compiled")
    place = (compiled["step"], compiled["expectation"])
    predicate["record"] = [link for link in predicate["record"] if (link.get("step"), link.get("expectation")) != place]


def flip_step_result(predicate: Predicate) -> None:
    ended = _last(predicate, "ended")
    ended["carried_out"] = not ended["carried_out"]


def flip_verdict_entry(predicate: Predicate) -> None:
    judged = _last(predicate, "judged")
    judged["verdict"] = _other_verdict(judged["verdict"])


def flip_statement_verdict(predicate: Predicate) -> None:
    predicate["verdict"] = _other_verdict(predicate["verdict"])


def edit_build(predicate: Predicate) -> None:
    predicate["build"] = _last(predicate, "started")["build"] = "another-build"


def edit_spec_text(predicate: Predicate) -> None:
    _last(predicate, "started")["spec_text"] += "  - expect: {text: Never checked}\n"


def edit_decision(predicate: Predicate) -> None:
    _last(predicate, "decided")["text"] = "click another button"


def replace_final_screenshot(predicate: Predicate) -> None:
    predicate["blobs"][_last(predicate, "pictured", having="final")["picture"]] = to_base64(b"another picture")


def flip_every_verdict(predicate: Predicate) -> None:
    """The claim, the shadow verdict and the verdict, in the statement and in the record, so that all agree."""
    verdict = _other_verdict(predicate["verdict"])
    predicate.update(verdict=verdict, claimed=verdict, shadow=verdict)
    _last(predicate, "claimed")["verdict"] = verdict
    stopped_at = None if verdict == "passed" else 1
    _last(predicate, "judged").update(verdict=verdict, shadow=verdict, gates=[], stopped_at=stopped_at)


ALTERATIONS: dict[str, Alteration] = {
    "assertion flipped": flip_assertion,
    "value read edited": edit_value_read,
    "assertion kind swapped": swap_assertion_kind,
    "assertion deleted": delete_assertion,
    "step result flipped": flip_step_result,
    "verdict entry flipped": flip_verdict_entry,
    "statement's verdict flipped": flip_statement_verdict,
    "build id": edit_build,
    "spec text": edit_spec_text,
    "decision text": edit_decision,
    "final screenshot": replace_final_screenshot,
}


def forge(certificate: bytes, alter: Alteration, forger: Forger, key: Ed25519PrivateKey) -> bytes:
    envelope = json.loads(certificate)
    statement = json.loads(from_base64(envelope["payload"], "the payload"))
    alter(statement["predicate"])
    if forger is Forger.REBUILDS:
        _rehash(statement)
    # Written as the signer writes it, so that the alteration is the only difference.
    payload = text_bytes(json.dumps(statement, separators=(",", ":"), ensure_ascii=False))
    if forger is Forger.EDITS:
        return json.dumps(envelope | {"payload": to_base64(payload)}).encode()
    return wrap(payload, key)


def _rehash(statement: dict[str, Any]) -> None:
    predicate = statement["predicate"]
    renamed = {name: digest(from_base64(blob, "a blob")) for name, blob in predicate["blobs"].items()}
    predicate["blobs"] = {renamed[name]: blob for name, blob in predicate["blobs"].items()}
    links = predicate["record"] = seal(
        link | {"picture": renamed[link["picture"]]} if "picture" in link else link for link in predicate["record"]
    )
    digests = {"spec": digest(text_bytes(links[0]["spec_text"])), "record": head(links)}
    for subject in statement["subject"]:
        subject["digest"]["sha256"] = digests[subject["name"]]
