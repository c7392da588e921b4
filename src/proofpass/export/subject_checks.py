"""Assertions on the subjects of a bound test: that they are there, what they show, and their state."""

from msgspec import structs

from proofpass.export import list_checks, text_checks
from proofpass.export.asserting import NONE, VISIBLE, Assertion, Case, containing, element_of, opposite, saying
from proofpass.export.calls import PAGE, Chain, Gap, Like, Matching, Regex, Words, call
from proofpass.export.element_checks import STATES, box_in, holding
from proofpass.judge.checks.subjects import part_of, region_of, said_by
from proofpass.page import names, regions
from proofpass.page.listings import listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record import checks
from proofpass.record.bindings import SOME, Aspect, Exists, InState, Part, Shows
from proofpass.record.checks import Condition, Relation
from proofpass.text.folding import tidy
from proofpass.text.matching import occurs

_ROLES_OF_KINDS = {"button": ("button", "link"), "link": ("link", "button"), "dialog": ("dialog", "alertdialog")}


def _parts(test: Exists | Shows | InState, case: Case) -> list[Part]:
    """Those that the answer rests on."""
    if test.every or test.quantity not in (None, SOME):
        raise Gap("it speaks of every row")
    if test.negated or not test.quantity:
        return list(map(part_of, test.subjects))
    return [part_of(next(s for s in test.subjects if case.at.truth_of(structs.replace(test, subjects=(s,)))))]


async def _option(part: Part, case: Case) -> Chain:
    field, _ = await case.locate(case.at.page.nodes[part.first])
    return field.then("get_by_text", Words(said_by(part, case.at.scene)), exact=True)


async def exists(test: Exists, case: Case) -> list[str]:
    if isinstance(case.reading, checks.Count | checks.Only):
        return await list_checks.counted(test, case)
    parts, name = _parts(test, case), case.name
    if test.negated:
        return await _not_there(case.at.page.nodes[part_of(test.within or 0).first], case)
    if parts[0].aspect is Aspect.DIALOG:
        return text_checks.in_a_dialog(parts[0].which, name, case)
    if parts[0].aspect is Aspect.OPTION:
        return await case.first([(await _option(parts[0], case), call("to_have_count", 1))])
    node, is_an_item = element_of(case.at.page.nodes[parts[0].first]), isinstance(case.reading, checks.Listed)
    if is_an_item and (listing := listing_of(node)):
        return await list_checks.has_row(name, [node], listing, case)
    is_a_column = getattr(case.reading, "kind_of", "") == "column"
    if is_a_column and occurs(node.text, name):
        return await case.first([(_column(name).then("first"), VISIBLE)])
    is_a_control = node.has(Flag.CONTROL)
    chain, lines = await case.locate(node, by_text=not node.has(Flag.FIELD) and (is_a_control or is_an_item))
    is_named = bool(name) and occurs(node.text, name)
    is_reworded = isinstance(case.reading, checks.Message) or (name and not is_a_control and not node.holds(Flag.FIELD))
    if not is_named and not (is_reworded and names.has_words(node.text)):
        return lines + await case.first([(chain, VISIBLE)])
    shown = Matching(name) if is_named else case.pattern(node.text.split("\n")[0])
    lines += await case.first([(chain.shown, containing(shown)), *[(chain, VISIBLE)] * (node.tag == "input")])
    return lines + [text_checks.opaque(chain.shown, case)] * (not is_a_control)


def _column(name: str) -> Chain:
    return PAGE.then("locator", "th, [role=columnheader]").then("filter", has_text=Matching(name)).shown


async def _not_there(within: Node, case: Case) -> list[str]:
    """There is no subject, so the reading says what to rule out."""
    reading, name = case.reading, case.name
    if isinstance(reading, checks.Message) and name:
        return await text_checks.absent(name, case)
    if isinstance(reading, checks.Listed) and within.raw.options:
        options = (await case.locating.element(within)).then("get_by_text", Matching(name))
        return await case.first([(options, NONE)])
    if isinstance(reading, checks.Listed | checks.Text):
        return await list_checks.not_listed(name, case)
    if not isinstance(reading, checks.State):
        raise Gap("Playwright cannot tell a message from other text")
    if reading.kind_of == "column":
        return await case.first([(_column(name), NONE)])
    if reading.kind_of == checks.SIGN_IN_FORM:
        return await case.first([(PAGE.then("locator", "input[type=password]").shown, NONE)])
    roles, is_a_dialog = _ROLES_OF_KINDS.get(reading.kind_of), reading.kind_of == "dialog"
    earlier = (node for page in case.at.earlier for node in page.derived(regions.dialogs)) if is_a_dialog else ()
    if not roles or any(node.role not in roles for node in earlier):
        raise Gap(f"it rules out a {reading.kind_of or 'control'} that has no one role")
    box, lines = PAGE, list[str]()
    if reading.row and within.parent:
        box, lines = await case.locate(within)
        lines += await case.first([(box, VISIBLE)])
    first, second = (box.then("get_by_role", role, **{} if is_a_dialog else {"name": Matching(name)}) for role in roles)
    return lines + await case.first([(first.then("or_", second), NONE)])


async def shows(test: Shows, case: Case) -> list[str]:
    parts, wanted, page = _parts(test, case), test.expected.text, case.at.page
    if test.relation not in (Relation.EQUALS, Relation.CONTAINS):
        raise Gap(f"Playwright has no assertion for “{test.relation}”")
    drawn = [region_of(part, page) for part in parts if part.aspect is not Aspect.DIALOG]
    is_of_text = test.as_text and test.relation is Relation.CONTAINS and all(_is_text(part, case) for part in parts)
    if test.negated and is_of_text:
        return await text_checks.absent(wanted, case, drawn)
    if test.negated and test.quantity:
        raise Gap("it speaks of every row")
    lines = []
    for part in parts:
        if part.aspect is Aspect.DIALOG:
            lines += text_checks.in_a_dialog(part.which, wanted, case)
        elif is_of_text:
            lines += await text_checks.present(wanted, region_of(part, page), case)
        else:
            lines += await _value(test, part, case)
    return lines


def _is_text(part: Part, case: Case) -> bool:
    node = case.at.page.nodes[part.first]
    return not part.stretch and (part.aspect is not Aspect.CONTENT or bool(node.tag and not node.holds(Flag.FIELD)))


async def _value(test: Shows, part: Part, case: Case) -> list[str]:
    subject, wanted = case.at.page.nodes[part.first], test.expected.text
    fields = [each for each in subject.subtree() if each.has(Flag.FIELD) and not each.has(Flag.CHECKABLE)]
    node = fields[0] if len(fields) == 1 and part.aspect is Aspect.CONTENT and not part.stretch else element_of(subject)
    chain, lines = await case.locate(node, wanted)
    chain = chain.shown
    if test.negated:
        if node.has(Flag.FIELD) or part.aspect is Aspect.LABEL or any(map(str.isdigit, wanted)):
            raise Gap("the value that it rules out may be written in several ways")
        return lines + await case.first([(chain, opposite(containing(wanted)))])
    if part.aspect is Aspect.LABEL:
        return lines + await case.first([(chain, call("to_have_accessible_name", Words(names.display_name(node))))])
    if node.has(Flag.FIELD):
        return lines + await case.first(holding(node, chain, wanted) + holding(node, chain, names.values(node)[0]))
    # Words beside a value may belong to another, so where it shares its element they are asserted too.
    is_alone = not part.stretch and not part.last and subject.text == node.text
    matchers = [containing(wanted)] if test.relation is Relation.CONTAINS and is_alone else saying(wanted)
    as_it_is = _as_it_is(node, chain, case, loosely=occurs(node.text, wanted) and occurs(case.sentence, wanted))
    return lines + await case.first([*((chain, matcher) for matcher in matchers), *as_it_is])


def _as_it_is(node: Node, chain: Chain, case: Case, *, loosely: bool) -> list[Assertion]:
    """The page's own wording of what the judge accepted, which is stricter than the sentence.

    Not `loosely` where a number or a date of the page's may be what the sentence says in words.
    """
    if loosely and isinstance(pattern := case.pattern(tidy(node.text)), Like):
        return [(chain, containing(pattern))]
    if names.has_words(node.text):
        return [(chain, matcher) for matcher in saying(tidy(node.text))]
    pictured = names.content_name(node)
    return [(chain.then("get_by_role", "img", name=Words(pictured), exact=True), VISIBLE)] if pictured else []


async def in_state(test: InState, case: Case) -> list[str]:
    if isinstance(case.reading, checks.Count):
        return await list_checks.counted(test, case)
    return [line for part in _parts(test, case) for line in await _state(test, part, case)]


async def _state(test: InState, part: Part, case: Case) -> list[str]:
    if part.aspect is Aspect.OPTION:
        name, value = ("disabled", False) if test.condition is Condition.ENABLED else ("selected", True)
        return await case.first([(await _option(part, case), call("to_have_js_property", name, value != test.negated))])
    node = element_of(case.at.page.nodes[part.first])
    by_text = node.has(Flag.CONTROL) and not node.has(Flag.FIELD) and not listing_of(node)
    chain, lines = await case.locate(node, by_text=by_text)
    if not (candidates := _signs_of(test.condition, node, chain)):
        return lines + await case.first(_as_it_is(node, chain.shown, case, loosely=True))
    if not test.negated:
        return lines + await case.first(candidates)
    return lines + [line for each, matcher in candidates for line in await case.first([(each, opposite(matcher))])]


def _signs_of(condition: Condition, node: Node, chain: Chain) -> list[Assertion]:
    """None where a word or an icon shows the state."""
    if condition is Condition.EXPANDED and node.tag == "summary":
        return [(chain.then("locator", ".."), call("to_have_js_property", "open", True))]
    if condition in STATES:
        return [(chain, STATES[condition])]
    if condition is Condition.EMPTY:
        is_field = node.tag in ("input", "textarea", "select")
        return [(chain, call("to_have_value", "") if is_field else call("to_be_empty"))]
    if node.holds(Flag.CHECKABLE):
        return [(box_in(node, chain), call("to_be_checked"))]
    if condition is Condition.CHECKED:
        if listing_of(node):
            raise Gap("only the row's style shows it")
        return []
    marks = [call("to_have_attribute", f"aria-{name}", "true") for name in ("selected", "pressed")]
    marks.append(call("to_have_attribute", "aria-current", Regex("^(?!false)")))
    by_class = call("to_have_class", Regex(r"\b(active|checked|current|selected)\b"))
    return [*((chain, mark) for mark in (*marks, by_class)), (chain.then("locator", ".."), by_class)]
