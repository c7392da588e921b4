"""Shares out the belief among a page's controls, and the chance that the step means none of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import exp

import msgspec

from proofpass.grounding.controls.features import Fit
from proofpass.grounding.controls.profiles import Profile, profiles
from proofpass.grounding.controls.request import Request
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.text.words import load_word_lists

_MOST_CONTROLS = 400
_LARGEST_WIDGET = 12


class Model(msgspec.Struct, frozen=True):
    likely: float
    """The least belief at which the first choice may be tried."""
    weights: Mapping[str, float]


@dataclass(frozen=True)
class Ranked:
    fit: Fit
    belief: float
    """From 0 to 1, with that of the controls that do the same."""

    @property
    def node(self) -> Node:
        return self.fit.control.node


@cache
def shipped_model() -> Model:
    return msgspec.convert(load_word_lists(__package__, "weights.toml"), Model)


def fits_of(request: Request, page: Page) -> list[Fit]:
    controls = page.derived(profiles)
    if len(controls) > _MOST_CONTROLS:
        controls = sorted(controls, key=lambda control: -_overlap(request, control))[:_MOST_CONTROLS]
    return [Fit(request, control) for control in controls]


def _overlap(request: Request, control: Profile) -> int:
    return sum(control.name.has(each.word) or control.row_words.has(each.word) for each in request.said)


def rank(request: Request, page: Page, model: Model) -> list[Ranked]:
    """The likeliest first. Meaning none of them has the score 0."""
    scored = [(_score(fit, model), fit) for fit in fits_of(request, page)]
    scored.sort(key=lambda entry: -entry[0])
    highest = max(scored[0][0], 0) if scored else 0
    total = exp(-highest) + sum(exp(score - highest) for score, _ in scored)
    groups: dict[object, Ranked] = {}
    for score, fit in scored:
        key = what_it_does(fit.control.node)
        best = groups.get(key, Ranked(fit, 0))
        groups[key] = Ranked(best.fit, best.belief + exp(score - highest) / total)
    return sorted(groups.values(), key=lambda ranked: -ranked.belief)


def _score(fit: Fit, model: Model) -> float:
    return sum(model.weights.get(name, 0) * amount for name, amount in fit.features().items())


def what_it_does(node: Node) -> object:
    """The same for links to one address, and for the nested parts of one widget."""
    if node.raw.href.startswith("http") and not node.raw.href.endswith("#"):
        return node.raw.href
    holders = [up for up in node.lineage() if up.size <= _LARGEST_WIDGET and up.has(Flag.CONTROL)]
    return next((up.index for up in reversed(holders) if up.text == node.text), node.index)
