"""Assertions on one element: a locator's test, a value, or a control's state."""

import re

from proofpass.export.asserting import NONE, VISIBLE, Assertion, Case, containing, opposite, saying
from proofpass.export.calls import PAGE, Call, Chain, Gap, Like, Matching, Regex, Words, call
from proofpass.export.steady import steady
from proofpass.export.text_checks import present
from proofpass.judge.checks.elements import locate
from proofpass.page import names
from proofpass.page.listings import listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record import checks
from proofpass.record.checks import Condition, Locator, Relation, Test
from proofpass.text.folding import tidy
from proofpass.text.matching import occurs
from proofpass.text.numbers import read_amount

_STATES = {
    Condition.VISIBLE: VISIBLE,
    Condition.ENABLED: call("to_be_enabled"),
    Condition.FOCUSED: call("to_be_focused"),
    Condition.EXPANDED: call("to_have_attribute", "aria-expanded", "true"),
    Condition.REQUIRED: call("to_have_js_property", "required", True),
    Condition.READONLY: call("to_have_js_property", "readOnly", True),
}
_ROLES_OF_KINDS = {"button": ("button", "link"), "link": ("link", "button"), "dialog": ("dialog", "alertdialog")}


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
    firsts = {node.frame: node for node in reversed(case.scene.page.elements)}
    return [await case.locating.frame_of(node) for _, node in sorted(firsts.items())]


async def element(check: checks.Element, case: Case) -> list[str]:
    nodes = locate(check.locator, case.scene.page)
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
            return [(chain, _STATES[Condition.FOCUSED])]
        case Test.ENABLED:
            return [(chain, _STATES[Condition.ENABLED])]
        case Test.CHECKED:
            return [(_box_in(node, chain), call("to_be_checked"))]
        case Test.VALUE:
            # Only the first can be negated: another reading of the value would differ anyway.
            return _holding(node, chain, check.expected)[: 1 if check.negated else None]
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


def _box_in(node: Node, chain: Chain) -> Chain:
    box = next((inner for inner in node.subtree() if inner.has(Flag.CHECKABLE)), node)
    return chain if box is node else chain.then("get_by_role", box.role or "checkbox")


def _holding(field: Node, chain: Chain, text: str) -> list[Assertion]:
    by_value = [(chain, call("to_have_value", Words(text)))]
    if field.tag == "select":
        return [(chain.then("locator", "option:checked"), saying(text)[0]), *by_value]
    return by_value if field.tag in ("input", "textarea") else [(chain, matcher) for matcher in saying(text)]


async def value(check: checks.Value, case: Case) -> list[str]:
    if check.every_row or check.in_rows is not None:
        raise Gap("it speaks of a whole column")
    if check.relation not in (Relation.EQUALS, Relation.CONTAINS):
        raise Gap(f"Playwright has no assertion for “{check.relation}”")
    node, wanted, row = case.holder, check.expected.text, check.row
    said = row.name.text if row and row.name else case.sentence.replace(wanted, "")
    is_row = listing_of(node) is not None
    fields = [part for part in node.subtree() if part.has(Flag.FIELD) and not part.has(Flag.CHECKABLE)]
    node = fields[0] if len(fields) == 1 and not is_row else node
    chain = (await case.locating.element(node, said, position=row.position if row else 0)).shown
    if check.negated:
        if node.has(Flag.FIELD) or read_amount(wanted):
            raise Gap("the value that it rules out may be written in several ways")
        return await case.first([(chain, opposite(containing(wanted)))])
    if node.has(Flag.FIELD):
        return await case.first(_holding(node, chain, wanted) + _holding(node, chain, names.values(node)[0]))
    candidates: list[Assertion] = []
    if is_row:
        candidates.append((chain.then("get_by_text", Words(wanted), exact=True).then("first"), VISIBLE))
    elif check.relation is Relation.EQUALS:
        candidates += [(chain, matcher) for matcher in saying(wanted)]
    if is_row or check.relation is Relation.CONTAINS:
        candidates.append((chain, containing(wanted)))
    return await case.first(candidates + _as_it_is(node, chain, wanted, loosely=occurs(node.text, wanted)))


def _as_it_is(node: Node, chain: Chain, said: str, *, loosely: bool) -> list[Assertion]:
    """The page's own wording of what the judge accepted, which is stricter than the sentence.

    Not `loosely` where a number or a date of the page's may be what the sentence says in words.
    """
    if loosely and isinstance(pattern := steady(tidy(node.text), said), Like):
        return [(chain, containing(pattern))]
    if names.has_words(node.text):
        return [(chain, matcher) for matcher in saying(tidy(node.text))]
    pictured = names.content_name(node)
    return [(chain.then("get_by_role", "img", name=Words(pictured), exact=True), VISIBLE)] if pictured else []


async def state(check: checks.State, case: Case) -> list[str]:
    if check.every_row:
        raise Gap("it speaks of every row")
    if check.condition is Condition.VISIBLE and check.negated:
        return await _not_there(check, case)
    node, row = case.holder, check.row
    said = row.name.text if row and row.name else case.sentence
    by_text = node.has(Flag.CONTROL) and not node.has(Flag.FIELD) and not listing_of(node)
    chain = await case.locating.element(node, said, by_text=by_text, position=row.position if row else 0)
    if check.kind_of == "dialog" and check.subject and occurs(node.text, check.subject.text):
        return await case.first([(chain, VISIBLE)]) + await present(check.subject.text, case)
    if node.tag == "select" and check.condition is Condition.SELECTED and check.subject:
        candidates = _holding(node, chain, check.subject.text)[:1]
    elif not (candidates := _in_state(node, chain, check.condition)):
        return await case.first(_as_it_is(node, chain.shown, case.sentence, loosely=True))
    if check.negated and len(candidates) > 1:
        return [line for each, matcher in candidates for line in await case.first([(each, opposite(matcher))])]
    return await case.first((subject, opposite(matcher, check.negated)) for subject, matcher in candidates)


def _in_state(node: Node, chain: Chain, condition: Condition) -> list[Assertion]:
    """None where a word or an icon shows the state."""
    if condition is Condition.EXPANDED and node.tag == "summary":
        return [(chain.then("locator", ".."), call("to_have_js_property", "open", True))]
    if condition in _STATES:
        return [(chain, _STATES[condition])]
    if condition is Condition.EMPTY:
        is_field = node.tag in ("input", "textarea", "select")
        return [(chain, call("to_have_value", "") if is_field else call("to_be_empty"))]
    if any(inner.has(Flag.CHECKABLE) for inner in node.subtree()):
        return [(_box_in(node, chain), call("to_be_checked"))]
    if condition is Condition.CHECKED:
        if listing_of(node):
            raise Gap("only the row's style shows it")
        return []
    marks: list[Call] = [call("to_have_attribute", f"aria-{name}", "true") for name in ("selected", "pressed")]
    marks.append(call("to_have_attribute", "aria-current", Regex("^(?!false)")))
    by_class = call("to_have_class", Regex(r"\b(active|checked|current|selected)\b"))
    return [*((chain, mark) for mark in (*marks, by_class)), (chain.then("locator", ".."), by_class)]


async def _not_there(check: checks.State, case: Case) -> list[str]:
    roles = _ROLES_OF_KINDS.get(check.kind_of)
    if not roles or check.row:
        raise Gap(f"it rules out a {check.kind_of or 'control'} that has no one role")
    named = {"name": Matching(check.subject.text)} if check.subject and check.kind_of != "dialog" else {}
    chains = [PAGE.then("get_by_role", role, **named) for role in roles]
    return await case.first([(chains[0].then("or_", chains[1]), NONE)])
