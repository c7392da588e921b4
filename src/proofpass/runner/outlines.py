"""Finds the parts of the page that a step's checks looked at, to outline them on its picture."""

from collections.abc import Iterator

from proofpass.browser.outlining import boxes_of
from proofpass.browser.tab import Tab
from proofpass.judge.checks.deciding import ask, scene_of, test_of
from proofpass.judge.checks.elements import locate
from proofpass.judge.checks.subjects import part_of, region_of
from proofpass.judge.evidence import StepEvidence
from proofpass.page import figures
from proofpass.page.regions import Region
from proofpass.page.tables import tables
from proofpass.page.tree import Page
from proofpass.record import bindings, checks, operands
from proofpass.record.bindings import SOME, Aspect, Binding, Subject
from proofpass.record.remarks import Outline

_MOST_BOXES = 8
"""More get one box round them all."""


async def outlines_of(step: StepEvidence, tab: Tab) -> tuple[Outline, ...]:
    parts = [
        (expectation, check, part)
        for expectation, bound in (sorted(step.bound.items()) if step.ended and step.ended.carried_out else ())
        for check, binding in enumerate(bound.bindings)
        for part in looked_at(binding, step)
    ]
    boxes = await boxes_of(tab, [part for _, _, part in parts])
    return tuple(dict.fromkeys(Outline(*each[:2], box) for each, box in zip(parts, boxes, strict=True) if box))


def looked_at(binding: Binding, step: StepEvidence) -> list[Region]:
    """Nothing where that is the whole page, or is not on it."""
    found = _parts(test_of(binding), step, step.page) if step.page else []
    found = sorted((part for part in found if part.first.parent), key=lambda part: part.first.index)
    found = [part for part in found if part.first.tag != "body" or part.first.frame]
    return [Region(found[0].first, found[-1].final)] if len(found) > _MOST_BOXES else found


def _parts(test: bindings.Test | checks.Check, step: StepEvidence, page: Page) -> list[Region]:
    def drawn(*subjects: Subject) -> list[Region]:
        return [region_of(each, page) for each in subjects if part_of(each).aspect is not Aspect.DIALOG]

    match test:
        case checks.Text() | bindings.Exists() | bindings.Shows() | bindings.InState():
            answer = ask(test, scene_of(step, page))
            is_a_search = isinstance(test, checks.Text) or test.quantity == SOME
            if isinstance(test, checks.Text) or (is_a_search and answer.holder):
                return [Region.of(answer.holder)] if answer.holder else []
            parts = drawn(*test.subjects) if test.subjects else drawn(test.within or 0)
            # Of the whole page, only the place where it was found says anything.
            return [Region.of(answer.holder) if answer.holder and not part.first.parent else part for part in parts]
        case bindings.InOrder():
            return drawn(*(index for group in test.groups for index in group))
        case bindings.Differs():
            return drawn(*test.now)
        case checks.Element(locator=locator) | checks.Looks(part=checks.Locator() as locator):
            return list(map(Region.of, locate(locator, page)))
        case checks.Equation():
            return [part for operand in (test.result, *test.ways[:1]) for part in _figures(operand, page)]
        case checks.Ranked():
            return list(_figures(test.values, page))
    return []


def _figures(operand: operands.Operand, page: Page) -> Iterator[Region]:
    match operand:
        case operands.Formula(operands=inner) | operands.Series(items=inner):
            yield from (part for each in inner for part in _figures(each, page))
        case operands.Entry():
            yield Region.of(page.nodes[operand.node])
        case operands.Spot():
            yield Region.of(figures.run_at(page, operand.start))
        case operands.Column() if table := page.derived(tables).get(operand.table):
            cells = list(filter(None, figures.column_of(table, operand.column, operand.rows)))
            yield from [Region(cells[0], cells[-1])] if cells else []
