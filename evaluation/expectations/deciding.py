"""Puts each labelled sentence to the parser, the grounding step and the judge."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from evaluation.expectations import labels, runs
from proofpass.grounding.claims.expectations import bound
from proofpass.judge.checks.deciding import decide
from proofpass.judge.evidence import step_at
from proofpass.judge.judgement import ExpectationResult


def results_of(claims: Iterable[labels.Claim]) -> Iterator[tuple[labels.Claim, ExpectationResult]]:
    for (app, name), of_the_run in groupby(claims, key=lambda claim: (claim.app, claim.run)):
        record = runs.load(app, name).record()
        for claim in of_the_run:
            step = step_at(runs.expecting(record, claim.position, claim.sentence), claim.position)
            (event,) = bound(step, [claim.sentence])
            checks = tuple(decide(binding, step) for binding in event.bindings)
            yield claim, ExpectationResult(claim.sentence, checks, event.problem)
