"""Finds certificates, and verifies them on every core."""

import gc
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from proofpass.certificate.errors import Refused
from proofpass.certificate.sizes import read_certificate
from proofpass.certificate.verification import Rules
from proofpass.challenge.certificate import VerifiedChallenge
from proofpass.record.events import Verdict
from proofpass.record.identity import key_of, version_of
from proofpass.record.redaction import has_token
from proofpass.release.differences import Circumstances, circumstances_of
from proofpass.release.reading import about_rules_of, verify_any

# Fewer are done before a process has started.
_FEWEST_A_PROCESS = 25
_MOST_PROCESSES = 32
_CHUNK = 10


class Kind(StrEnum):
    RUN = "run"
    SABOTAGED = "sabotaged run"
    CHALLENGE = "challenge"
    REFUSED = "refused"


@dataclass(frozen=True)
class Run:
    """What the gate needs to know of a verified run."""

    run_id: str
    spec_path: str
    case: str
    version: str
    build: str
    verdict: Verdict
    shadow: Verdict
    has_todays_rules: bool
    circumstances: Circumstances | None
    """None in record format 1, which did not hold them."""
    redacted_texts: tuple[str, ...] = ()
    """Only where a secret's value happened to be in the spec, so that `version` is not that of the file."""

    @property
    def key(self) -> str:
        return key_of(self.spec_path, self.case)


@dataclass(frozen=True)
class Examined:
    path: Path
    kind: Kind
    detail: str
    run: Run | None = None
    """Only for a test of the app."""
    rules: Rules | None = None
    """None for one that is refused."""
    about_rules: str = ""


def certificates_in(paths: Sequence[Path]) -> list[Path]:
    """Each file once. Raises `OSError` for what cannot be read, since it might hold a failure."""
    found: dict[object, Path] = {}
    for path in paths:
        for file in _in_folder(path, set()) if path.is_dir() else [path]:
            found.setdefault(_identity(file), file)
    return list(found.values())


def _identity(path: Path) -> object:
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _in_folder(folder: Path, above: set[object]) -> Iterator[Path]:
    if (identity := _identity(folder)) in above:
        return
    for path in sorted(folder.iterdir()):
        if path.is_dir():
            yield from _in_folder(path, above | {identity})
        # A damaged certificate is still one, and a folder may hold other JSON, like results or replay files.
        elif path.name == "certificate.json" or (path.suffix.lower() == ".json" and _is_envelope(path)):
            yield path


def _is_envelope(path: Path) -> bool:
    return b'"payloadType"' in read_certificate(path)


def examine_all(files: Sequence[Path], key: Ed25519PublicKey, gateway: Ed25519PublicKey | None) -> list[Examined]:
    # A key object cannot be sent to another process.
    examine = partial(_examine, key.public_bytes_raw(), gateway.public_bytes_raw() if gateway else None)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, len(files) // _FEWEST_A_PROCESS, _MOST_PROCESSES)
    if processes < 2:
        return list(map(examine, files))
    with ProcessPoolExecutor(processes, initializer=_collect_seldom) as pool:
        return list(pool.map(examine, files, chunksize=_CHUNK))


def _collect_seldom() -> None:
    """A page is thousands of small objects, and the collector would go over them again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def _examine(key: bytes, gateway: bytes | None, path: Path) -> Examined:
    # The last certificate's pages are cheapest to free now, while the processor still has them in its cache.
    gc.collect(0)
    as_key = Ed25519PublicKey.from_public_bytes
    try:
        verified = verify_any(read_certificate(path), as_key(key), as_key(gateway) if gateway else None)
    except Refused as error:
        return Examined(path, Kind.REFUSED, str(error))
    except OSError as error:
        return Examined(path, Kind.REFUSED, f"it cannot be read: {error.strerror or error}")
    authentic = partial(Examined, path, rules=verified.rules, about_rules=about_rules_of(verified))
    if isinstance(verified, VerifiedChallenge):
        return authentic(Kind.CHALLENGE, str(verified.score))
    if verified.fault:
        return authentic(Kind.SABOTAGED, "it is part of a challenge, and says nothing about the app")
    started, judgement = verified.record.started, verified.judgement
    version = version_of(started.spec_text, started.included)
    facts = (started.run_id, started.spec_path, started.case, version, started.build)
    texts = (started.spec_text, *started.included)
    judged = (judgement.verdict, judgement.shadow, verified.rules is Rules.TODAYS)
    circumstances = None if started.format == 1 else circumstances_of(verified.record)
    run = Run(*facts, *judged, circumstances, texts if any(map(has_token, texts)) else ())
    return authentic(Kind.RUN, judgement.verdict, run)
