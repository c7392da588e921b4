"""Whether a subject shows a text, an amount or a date."""

from dataclasses import replace
from functools import partial

from proofpass.judge.checks import texts
from proofpass.judge.checks.answers import Answer, Scene, unknown
from proofpass.judge.checks.comparison import ORDERINGS, compare
from proofpass.judge.checks.subjects import holder_of, of_subjects, part_of, region_of, said_by
from proofpass.page import figures, names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.bindings import Aspect, Doubt, Shows, Subject
from proofpass.record.checks import Relation, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import Notation, amounts_in, read_amount


def shows(test: Shows, scene: Scene) -> Answer:
    return of_subjects(test, scene, partial(_text if test.as_text else _value, test, scene))


def _text(test: Shows, scene: Scene, subject: Subject) -> Answer:
    part, wanted = part_of(subject), test.expected.text
    if test.relation is Relation.EQUALS:
        said = said_by(subject, scene)
        return Answer(
            fold(said) == fold(wanted), quote(said) if said else "it is empty", holder_of(subject, scene.page)
        )
    if part.aspect is Aspect.TEXT and not part.stretch:
        return texts.text_in(region_of(part, scene.page), wanted, scene.ignoring)
    return texts.contains(said_by(subject, scene), wanted, holder_of(subject, scene.page))


def _value(test: Shows, scene: Scene, subject: Subject) -> Answer:
    said, holder, part = said_by(subject, scene), holder_of(subject, scene.page), part_of(subject)
    node = holder if part.aspect is Aspect.CONTENT and not part.stretch else None
    is_an_amount = read_amount(test.expected.text) is not None
    # In "$40 $25" with the first struck out, the price is the second.
    standing = figures.said_by(node) if is_an_amount and node and node.holds(Flag.STRUCK) else ""
    current = standing if amounts_in(standing) else said
    figure = current.replace("-", "").replace("−", "") if test.unsigned else current
    notation = scene.page.derived(figures.notation) if is_an_amount else Notation.POINT
    truth = compare(figure, test.relation, test.expected, notation)
    if node and node.has(Flag.FIELD) and not truth:
        truth = _in_a_field(test, node, truth)
    if truth is False and current != said and compare(said, Relation.CONTAINS, test.expected):
        return unknown(f"{quote(test.expected.text)} is struck out, which neither matches nor rules it out")
    seen = quote(current) if current else "it is empty"
    if truth is None:
        return unknown(f"{seen}, which neither matches nor rules it out", Doubt.WORDING)
    answer = Answer(truth, seen, holder)
    # What is no figure is neither less than five nor five or more.
    is_no_figure = test.relation in ORDERINGS and not any(map(str.isdigit, current))
    return replace(answer, despite_negation=True) if is_no_figure else answer


def _in_a_field(test: Shows, field: Node, truth: bool | None) -> bool | None:
    """A field holds one whole value, so one that merely contains the words holds another."""
    wanted, held = fold(test.expected.text), names.values(field)
    if wanted in map(fold, held):
        return test.relation in (Relation.EQUALS, Relation.CONTAINS) or truth
    if test.relation is not Relation.EQUALS or field.has(Flag.MULTIPLE):
        return truth
    is_literal = test.expected.wording is not Wording.PROSE
    is_offered = any(fold(option.label) == wanted for option in field.raw.options)
    return False if is_offered or (is_literal and occurs(held[0], wanted)) else truth
