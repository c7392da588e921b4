"""Fits the ranker's weights: a conditional logit over a page's controls and "none of them", by Newton's method."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import proofpass.grounding.controls
from evaluation.decisions.labels import Decision
from proofpass.grounding.controls.ranking import Model, fits_of
from proofpass.grounding.controls.request import request_of
from proofpass.language.steps import next_clause
from proofpass.language.tokens import tokenize
from proofpass.pilot.builtin.pilot import page_words

WEIGHTS = Path(proofpass.grounding.controls.__file__).with_name("weights.toml")
_PULL_TO_ZERO = 1.0
_MOST_ROUNDS, _SMALLEST_GAIN = 40, 0.01


@dataclass(frozen=True)
class Table:
    """A row for each control of each decision, and a row of zeros for "none of them"."""

    names: list[str]
    rows: np.ndarray
    is_right: np.ndarray
    decision: np.ndarray
    app: np.ndarray


def table_of(decisions: Sequence[Decision]) -> Table:
    """Alike controls, which score alike, are all there: that they share the belief is what tells of ambiguity."""
    entries: list[tuple[dict[str, float], bool, int, str]] = []
    for at, each in enumerate(decisions):
        clause = next_clause(tokenize(each.step), each.page.derived(page_words))[0]
        fits = fits_of(request_of(clause), each.page) if clause and not each.is_ambiguous else []
        own = [(fit.features(), fit.control.node in each.right, at, each.app) for fit in fits]
        if own and (not each.right or any(entry[1] for entry in own)):
            entries += [*own, ({}, not each.right, at, each.app)]
    names = sorted({name for entry in entries for name in entry[0]})
    column, rows = {name: at for at, name in enumerate(names)}, np.zeros((len(entries), len(names)), np.float32)
    for at, entry in enumerate(entries):
        rows[at, [column[name] for name in entry[0]]] = list(entry[0].values())
    return Table(names, rows, *(np.array([entry[at] for entry in entries]) for at in (1, 2, 3)))


def fit(table: Table, *, without: str = "", start: dict[str, float] | None = None) -> dict[str, float]:
    """`start` only saves rounds."""
    kept = table.app != without
    rows, is_right = table.rows[kept], table.is_right[kept]
    _, firsts, decision = np.unique(table.decision[kept], return_index=True, return_inverse=True)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        scores = (rows @ weights.astype(np.float32)).astype(float)
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[decision]) + 1e-300
        whole, right = np.add.reduceat(odds, firsts), np.add.reduceat(odds * is_right, firsts)
        cost = np.log(whole / right).sum() + _PULL_TO_ZERO * weights @ weights / 2
        return cost, odds / whole[decision], odds * is_right / right[decision]

    weights = np.array([(start or {}).get(name, 0.0) for name in table.names])
    cost, belief, wanted = loss(weights)
    for _ in range(_MOST_ROUNDS):
        slope = rows.T @ (belief - wanted).astype(np.float32) + _PULL_TO_ZERO * weights
        # Rows that nobody believes in add nothing to the curvature, and are most of the work.
        some = (belief > 1e-4) | np.isin(np.arange(len(belief)), firsts)
        weighted = rows[some] * belief[some, None]
        means = np.add.reduceat(weighted, np.unique(decision[some], return_index=True)[1])
        curvature = rows[some].T @ weighted - means.T @ means + _PULL_TO_ZERO * np.eye(len(weights))
        step = np.linalg.solve(curvature, slope)
        while (tried := loss(weights - step))[0] > cost and np.abs(step).max() > 1e-6:
            step /= 2
        weights, gain, (cost, belief, wanted) = weights - step, cost - tried[0], tried
        if gain < _SMALLEST_GAIN:
            break
    return {name: round(float(weight), 2) for name, weight in zip(table.names, weights, strict=True)}


def write(model: Model) -> None:
    lines = ["# Written by `make fit-ranker`.", f"likely = {model.likely}", "", "[weights]"]
    WEIGHTS.write_text("\n".join([*lines, *(f'"{name}" = {weight}' for name, weight in model.weights.items()), ""]))
