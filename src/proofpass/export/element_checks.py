"""Assertions on what a locator finds."""

import re

from proofpass.export.asserting import NONE, VISIBLE, Assertion, Case, containing, opposite, saying
from proofpass.export.calls import Chain, Gap, Matching, Regex, Words, call
from proofpass.judge.checks.elements import locate
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record import checks
from proofpass.record.checks import Condition, Locator, Test

STATES = {
    Condition.VISIBLE: VISIBLE,
    Condition.ENABLED: call("to_be_enabled"),
    Condition.FOCUSED: call("to_be_focused"),
    Condition.EXPANDED: call("to_have_attribute", "aria-expanded", "true"),
    Condition.REQUIRED: call("to_have_js_property", "required", True),
    Condition.EDITABLE: call("to_be_editable"),
    Condition.READONLY: call("to_have_js_property", "readOnly", True),
}


def spellings(locator: Locator, frame: Chain) -> list[Chain]:
    """The narrowest first."""
    if locator.selector:
        by_id = [frame.then("get_by_test_id", Words(locator.testid))] if locator.testid else []
        return [chain.shown for chain in (*by_id, frame.then("locator", Words(locator.selector)))]
    if locator.label:
        exact = frame.then("get_by_label", Words(locator.label), exact=True)
        return [exact.shown, frame.then("get_by_label", Matching(locator.label)).shown]
    if not locator.name:
        return [frame.then("get_by_role", locator.role)]
    exact = frame.then("get_by_role", locator.role, name=Words(locator.name), exact=True)
    return [exact, frame.then("get_by_role", locator.role, name=Matching(locator.name))]


async def located(locator: Locator, nodes: list[Node], case: Case, *, as_written: bool = False) -> Chain:
    """Unless it must be `as_written`, another locator may stand in for one that finds a single element."""
    found = await case.locating.first_matching(spellings(locator, await case.locating.frame_of(nodes[0])), nodes)
    if found is None and (as_written or len(nodes) > 1):
        raise Gap("Playwright's locator finds other elements than proofpass's does")
    return found or (await case.locating.element(nodes[0], locator.name, by_text=bool(locator.name))).shown


async def _frames(case: Case) -> list[Chain]:
    firsts = {node.frame: node for node in reversed(case.at.page.elements)}
    return [await case.locating.frame_of(node) for _, node in sorted(firsts.items())]


async def element(check: checks.Element, case: Case) -> list[str]:
    nodes = locate(check.locator, case.at.page)
    if not nodes:
        counted = opposite(call("to_have_count", int(check.expected)), check.negated) if check.expected else NONE
        everywhere = [spellings(check.locator, frame)[-1] for frame in await _frames(case)]
        return [line for chain in everywhere for line in await case.first([(chain, counted)])]
    chain = await located(check.locator, nodes, case, as_written=check.test is Test.COUNT)
    if check.test is Test.COUNT:
        return await case.first([(chain, opposite(call("to_have_count", int(check.expected)), check.negated))])
    if check.test is Test.VISIBLE:
        return await case.first([(chain.then("first"), VISIBLE)])
    lines = await case.first([(chain, call("to_have_count", len(nodes)))]) if len(nodes) > 1 else []
    for at, node in enumerate(nodes):
        candidates = _tests(check, node, chain.then("nth", at) if len(nodes) > 1 else chain)
        lines += await case.first((subject, opposite(matcher, check.negated)) for subject, matcher in candidates)
    return lines


def _tests(check: checks.Element, node: Node, chain: Chain) -> list[Assertion]:
    # To the browser, the text of a closed drop-down is that of all its options.
    read = chain.then("locator", "option:checked") if node.tag == "select" and node.role == "combobox" else chain
    match check.test:
        case Test.FOCUSED if not any(inner.has(Flag.CONTROL) for inner in node.subtree() if inner is not node):
            return [(chain, STATES[Condition.FOCUSED])]
        case Test.ENABLED:
            return [(chain, STATES[Condition.ENABLED])]
        case Test.CHECKED:
            return [(box_in(node, chain), call("to_be_checked"))]
        case Test.VALUE:
            # Only the first can be negated: another reading of the value would differ anyway.
            return holding(node, chain, check.expected)[: 1 if check.negated else None]
        case Test.CONTAINS:
            return [(read, containing(check.expected))]
        case Test.MATCHES:
            try:
                re.compile(check.expected)
            except re.error:
                raise Gap("Python cannot read its pattern") from None
            return [(read, call("to_have_text", Regex(Words(check.expected)), use_inner_text=True))]
        case Test.EQUALS:
            return [(read, matcher) for matcher in saying(check.expected)]
    raise Gap(f"Playwright has no assertion for `{check.test}` on this element")


def box_in(node: Node, chain: Chain) -> Chain:
    box = next((inner for inner in node.subtree() if inner.has(Flag.CHECKABLE)), node)
    return chain if box is node else chain.then("get_by_role", box.role or "checkbox")


def holding(field: Node, chain: Chain, text: str) -> list[Assertion]:
    by_value = [(chain, call("to_have_value", Words(text)))]
    if field.tag == "select":
        return [(chain.then("locator", "option:checked"), saying(text)[0]), *by_value]
    return by_value if field.tag in ("input", "textarea") else [(chain, matcher) for matcher in saying(text)]
