"""Proving the open test: a fresh, unattended run for its certificate, and a challenge."""

from dataclasses import dataclass, replace

from msgspec import Struct

from proofpass.certificate.keys import load_or_create_key
from proofpass.challenge import report
from proofpass.challenge.campaign import Challenged
from proofpass.challenge.challenger import Challenger
from proofpass.challenge.listing import VALUES_A_STEP
from proofpass.challenge.suggesting import Suggestion
from proofpass.reports.explanation import explain
from proofpass.reports.summary import summarise
from proofpass.runner.results import RunFinished
from proofpass.runner.sessions import KnownSessions
from proofpass.studio.panel import Panel, Refusal
from proofpass.studio.proofs import BlindSpot, Proof
from proofpass.studio.studio import Studio


class Challenge(Struct):
    allow_final: bool = False


class Spot(Struct):
    step: str
    """As it was shown."""


async def certify(studio: Studio) -> None:
    proof = _proof_to_make(studio)

    async def work() -> None:
        proof.run = None
        proof.run = await studio.runs.run(proof.spec)

    proof.begin("run", work, studio.changed)


async def challenge(studio: Studio, asked: Challenge) -> None:
    proof, options = _proof_to_make(studio), replace(studio.options, sessions=KnownSessions())

    def say(line: str) -> None:
        proof.progress += filter(None, [line.strip()])
        studio.changed()

    async def work() -> None:
        proof.challenged, proof.progress, proof.added = None, [], []
        key = load_or_create_key(options.home)
        challenger = Challenger(options, key, say, values=VALUES_A_STEP, allow_final=asked.allow_final)
        proof.challenged = await challenger.challenge(proof.spec, studio.chromium)

    proof.begin("challenge", work, studio.changed)


async def stop(studio: Studio) -> None:
    if studio.proof:
        await studio.proof.stop()


async def add_step(studio: Studio, asked: Spot) -> None:
    proof = _proof_of_open_test(studio)
    offered = (spot.suggestion for spot in (proof.blind_spots if proof else ()) if spot.suggestion)
    suggestion = next(
        (each for each in offered if proof and each not in proof.added and _name(each) == asked.step), None
    )
    if proof is None or proof.at_work or suggestion is None:
        raise Refusal("That step was suggested for another version of the test. Challenge it again.")
    await studio.save_open_test(proof.with_step_of(suggestion, studio.file_of_open_test().text))
    proof.spec, proof.run, proof.added = studio.opened.spec, None, [*proof.added, suggestion]


def _name(suggestion: Suggestion) -> str:
    return f"{suggestion.position} {suggestion.yaml}"


def _proof_of_open_test(studio: Studio) -> Proof | None:
    """One that is still being made is shown whatever test is open, so that it can be stopped."""
    proof, session = studio.proof, studio.session
    return proof if proof and (proof.at_work or (session and session.spec == proof.spec)) else None


def _proof_to_make(studio: Studio) -> Proof:
    if studio.recording:
        raise Refusal("Save or discard the steps that are recorded first.")
    studio.proof = _proof_of_open_test(studio) or Proof(studio.suite.test(studio.opened.spec.key))
    return studio.proof


@dataclass(frozen=True)
class _Spot:
    faults: list[str]
    name: str
    step: str
    is_confirmed: bool
    is_added: bool


def _spot(spot: BlindSpot, proof: Proof) -> _Spot:
    name, step = (_name(spot.suggestion), spot.suggestion.yaml) if spot.suggestion else ("", "")
    faults = [f"{report.step_named(trial.result.step)}: {trial.result.fault}" for trial in spot.trials]
    is_confirmed = all(trial.remedy and trial.remedy.confirmed for trial in spot.trials)
    return _Spot(faults, name, step, is_confirmed, spot.suggestion in proof.added)


def _run(run: RunFinished) -> object:
    lines = [" ".join(filter(None, [line.label, line.text])) for line in explain(summarise(run, None))]
    return {"verdict": run.judgement.verdict, "lines": lines, "certificate": str(run.certificate)}


def _challenge(done: Challenged, proof: Proof) -> object:
    return {
        "score": str(done.score or ""),
        "problem": done.problem,
        "certificate": str(done.certificate or ""),
        "spots": [_spot(spot, proof) for spot in proof.blind_spots],
    }


def _state(studio: Studio) -> object:
    has_final_steps = bool(studio.session and any(step.allow_final for step in studio.session.spec.steps))
    proof = _proof_of_open_test(studio)
    return {
        "has_final_steps": has_final_steps,
        "at_work": proof.at_work if proof else "",
        "trouble": proof.trouble if proof else "",
        "progress": proof.progress[1:] if proof else [],
        "run": _run(proof.run) if proof and proof.run else None,
        "challenge": _challenge(proof.challenged, proof) if proof and proof.challenged else None,
    }


PANEL = Panel("prove", (certify, challenge, stop, add_step), _state)
