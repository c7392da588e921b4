"""Whether the runs' certificates verify, resist alteration, suit other tools and stay small."""

import json
from collections.abc import Sequence
from statistics import median

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import VerificationError
from securesystemslib.signer import SSlibKey  # type: ignore[attr-defined]

from evaluation.alterations import ALTERATIONS, Alteration, Forger, NothingToAlter, flip_every_verdict, forge
from evaluation.figures import Figure, all_of
from evaluation.shop_runs import Trial, label
from proofpass.certificate.verification import Refused, verify

MEDIAN_LIMIT_BYTES = 70_000

Named = Sequence[tuple[str, bytes]]


def certificate_figures(trials: Sequence[Trial], key: Ed25519PrivateKey) -> list[Figure]:
    certificates, total = _certificates(trials), len(trials)
    # A forger who changes nothing must get through, or a refusal would say nothing about the alteration.
    untouched = [(name, forge(data, lambda _: None, forger, key)) for name, data in certificates for forger in Forger]
    flipped = _not_refused(certificates, flip_every_verdict, Forger.REBUILDS, key)
    foreign = [name for name, data in certificates if not _securesystemslib_accepts(data, key)]
    sizes = [len(data) for _, data in certificates]
    too_large = ["the median certificate is too large"] if median(sizes) >= MEDIAN_LIMIT_BYTES else []
    size = f"{median(sizes) / 1000:.1f} KB (largest {max(sizes) / 1000:.1f} KB)"
    return [
        all_of("verified as issued", total, _refusals(certificates, key)),
        all_of("verified after a forger changed nothing", len(untouched), _refusals(untouched, key)),
        all_of("accepted by securesystemslib", total, [f"securesystemslib refuses {name}" for name in foreign]),
        all_of("flipped verdict, valid key: refused", total, [f"verdict flipped: {miss}" for miss in flipped]),
        Figure(f"median size, under {MEDIAN_LIMIT_BYTES // 1000} KB", size, too_large),
    ]


def alteration_figures(trials: Sequence[Trial], key: Ed25519PrivateKey) -> list[Figure]:
    """The last forger has no target: who holds the key can sign any record that is consistent with its verdict."""
    certificates = _certificates(trials)
    figures = [Figure("", "  ".join(Forger))]
    for name, alter in ALTERATIONS.items():
        passed = {forger: _not_refused(certificates, alter, forger, key) for forger in Forger}
        row = "  ".join(f"{len(certificates) - len(passed[forger]):>{len(forger)}}" for forger in Forger)
        misses = [f"{name}, {forger}: {miss}" for forger in (Forger.EDITS, Forger.SIGNS) for miss in passed[forger]]
        figures.append(Figure(name, row, misses))
    return figures


def _certificates(trials: Sequence[Trial]) -> Named:
    return [(label(trial.case), trial.run.certificate.read_bytes()) for trial in trials]


def _refusal(certificate: bytes, key: Ed25519PrivateKey) -> Refused | None:
    try:
        verify(certificate, key.public_key())
    except Refused as refusal:
        return refusal
    return None


def _refusals(certificates: Named, key: Ed25519PrivateKey) -> list[str]:
    return [f"{name} was refused: {refusal}" for name, data in certificates if (refusal := _refusal(data, key))]


def _not_refused(certificates: Named, alter: Alteration, forger: Forger, key: Ed25519PrivateKey) -> list[str]:
    misses = []
    for name, data in certificates:
        try:
            if not _refusal(forge(data, alter, forger, key), key):
                misses.append(f"{name} was accepted")
        except NothingToAlter as error:
            misses.append(f"{name} could not be altered, since {error}")
    return misses


def _securesystemslib_accepts(certificate: bytes, key: Ed25519PrivateKey) -> bool:
    try:
        Envelope.from_dict(json.loads(certificate)).verify([SSlibKey.from_crypto(key.public_key())], 1)
    except VerificationError:
        return False
    return True
