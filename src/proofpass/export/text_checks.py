"""Assertions on readable text, the browser's dialogs, the address and the title."""

from urllib.parse import quote, quote_plus

from proofpass.export.asserting import NONE, VISIBLE, Case, containing, opposite
from proofpass.export.calls import PAGE, Chain, Gap, Matching, call, source
from proofpass.export.patterns import phrase, whole_path
from proofpass.grounding.subjects.parts import region_kind
from proofpass.judge.checks.texts import holder_of
from proofpass.page import wording
from proofpass.page.regions import Region
from proofpass.page.tree import Node
from proofpass.record import checks
from proofpass.text.folding import fold
from proofpass.text.matching import occurs

_BODY = PAGE.then("locator", "body")


async def url(test: checks.Url, case: Case) -> list[str]:
    if test.whole_path or test != case.reading:
        return await case.first([(PAGE, opposite(call("to_have_url", Matching(test.text, whole_path)), test.negated))])
    forms = dict.fromkeys((test.text, quote(test.text, "/?=&#"), quote_plus(test.text, "/?=&#")))
    matchers = [opposite(call("to_have_url", Matching(form)), test.negated) for form in forms]
    if test.negated:
        return [line for matcher in matchers for line in await case.first([(PAGE, matcher)])]
    return await case.first((PAGE, matcher) for matcher in matchers)


async def title(test: checks.Title, case: Case) -> list[str]:
    wanted = Matching(test.text) if test == case.reading else case.pattern(test.text)
    return await case.first([(PAGE, opposite(call("to_have_title", wanted), test.negated))])


async def text(test: checks.Text, case: Case) -> list[str]:
    wanted = test.text.text
    return await (absent(wanted, case) if test.negated else present(wanted, Region.of(case.at.page.root), case))


async def present(wanted: str, part: Region, case: Case) -> list[str]:
    holder, lines = holder_of(part, wanted), list[str]()
    if part.first.parent is None:
        within = await case.locating.frame_of(holder)
        box = within.then("locator", "body")
    else:
        box, lines = await case.locate(_box_of(part) if _box_of(part).text == part.text else holder, wanted)
        within = box = box.shown
    shown = Matching(wanted) if wanted == case.name else case.pattern(wanted)
    found = within.then("get_by_text", shown).shown
    by_text = found.then("first"), VISIBLE
    # The browser counts the options of a closed drop-down as text, and a person does not.
    is_offered = any(occurs(option.label, wanted) for node in part.nodes for option in node.raw.options)
    lines += await case.first([by_text] if is_offered else [(box, containing(shown)), by_text])
    return [*lines, opaque(found, case)]


def _box_of(part: Region) -> Node:
    return part.first.closest(lambda up: up.contains(part.final)) or part.first


def opaque(found: Chain, case: Case) -> str:
    return f"expect_opaque({source(found, case.words)})"


async def absent(wanted: str, case: Case, parts: list[Region] | None = None) -> list[str]:
    """From these parts, or from the whole page."""
    kind, lines = region_kind(case.scope), list[str]()
    # Another day may bring a message or a dialog that is not among today's.
    if not parts or parts[0].first.parent is None or (kind and not occurs(case.at.page.text, wanted)):
        lines = await case.first([(PAGE.then("get_by_text", Matching(wanted)).shown, NONE)])
        if await case.locating.holds(_BODY, opposite(containing(wanted))):
            lines = [f"expect_no_text(page, {case.words(wanted)}{', wait=True' * _may_linger(wanted, case)})"]
    for part in () if lines else parts or ():
        box, own = await case.locate(_box_of(part))
        lines += own + await case.first([(box, opposite(containing(wanted)))])
    if kind != "dialog" and not isinstance(case.reading, checks.Message):
        return lines
    if any(phrase(wanted).search(dialog.message) for dialog in case.at.scene.dialogs):
        raise Gap("Playwright cannot tell one kind of dialog from another")
    return [*lines, f"assert not watch.saw_dialog(phrase({case.words(wanted)})), watch.dialogs"]


def never_waits(line: str) -> bool:
    return line.startswith("expect_no_text(") and not line.endswith(", wait=True)")


def _may_linger(wanted: str, case: Case) -> bool:
    """Whether the healthy app shows it too: earlier, or while it works."""
    pages = (*case.at.earlier, *(case.at.step.glimpses if case.at.step else ()))
    is_progress = wording.PROGRESS.search(fold(wanted)) or wording.NOTHING.search(fold(wanted))
    return bool(is_progress) or any(occurs(page.text, wanted) for page in pages)


def in_a_dialog(which: int, wanted: str, case: Case) -> list[str]:
    dialog = case.at.scene.dialogs[which]
    if dialog.kind == "validation" or not dialog.message.strip():
        raise Gap("Playwright cannot read the browser's own message")
    found = case.pattern(wanted if wanted and phrase(wanted).search(dialog.message) else dialog.message)
    return [f"assert watch.saw_dialog({source(found, case.words)}), watch.dialogs"]


def briefly(case: Case) -> list[str]:
    """For a message that had gone again, and so cannot be tried."""
    is_anywhere = not (case.scope or getattr(case.reading, "about", ""))
    glimpses = case.at.step.glimpses if case.at.step else ()
    if is_anywhere and case.name and any(occurs(page.text, case.name) for page in glimpses):
        return [case.line(_BODY, containing(case.name))]
    raise Gap("it held only for a moment")
