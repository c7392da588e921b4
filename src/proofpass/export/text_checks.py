"""Assertions on readable text, messages, the address and the title."""

from urllib.parse import quote, quote_plus

from proofpass.export.asserting import NONE, VISIBLE, Case, containing, opposite
from proofpass.export.calls import PAGE, Chain, Gap, Like, Matching, call, source
from proofpass.export.patterns import phrase, whole_path
from proofpass.export.steady import steady
from proofpass.grounding.subjects.parts import find_scope, region_kind
from proofpass.page import wording
from proofpass.page.regions import Region
from proofpass.record import checks
from proofpass.text.folding import fold
from proofpass.text.matching import occurs

_BODY = PAGE.then("locator", "body")


async def url(check: checks.Url, case: Case) -> list[str]:
    if check.whole_path:
        at_path = call("to_have_url", Matching(check.text, by=whole_path))
        return await case.first([(PAGE, opposite(at_path, check.negated))])
    forms = dict.fromkeys((check.text, quote(check.text, "/?=&#"), quote_plus(check.text, "/?=&#")))
    matchers = [opposite(call("to_have_url", Matching(form)), check.negated) for form in forms]
    if check.negated:
        return [line for matcher in matchers for line in await case.first([(PAGE, matcher)])]
    return await case.first((PAGE, matcher) for matcher in matchers)


async def title(check: checks.Title, case: Case) -> list[str]:
    return await case.first([(PAGE, opposite(call("to_have_title", Matching(check.text)), check.negated))])


async def place(check: checks.Place, case: Case) -> list[str]:
    if check.negated:
        raise Gap("it rules out a page by a loose name")
    named = [Matching(check.name.text), steady(case.answer.seen.strip("“”"), check.name.text)]
    return await case.first(
        assertion
        for name in named
        for assertion in (
            (PAGE, call("to_have_title", name)),
            (PAGE.then("get_by_role", "heading", name=name).then("first"), VISIBLE),
        )
    )


async def column(name: checks.Phrase, negated: bool, case: Case) -> list[str]:
    """Nothing where the words are not about a table's column."""
    if not name.text.endswith(" column"):
        return []
    headings = PAGE.then("locator", "th, [role=columnheader]")
    named = headings.then("filter", has_text=Matching(name.text.removesuffix(" column"))).shown
    return await case.first([(named, NONE) if negated else (named.then("first"), VISIBLE)])


async def text(check: checks.Text, case: Case) -> list[str]:
    wanted = check.text.text
    if headed := await column(check.text, check.negated, case):
        return headed
    if not check.negated and case.answer.holder is None:
        return in_a_dialog(wanted, case)
    if not check.scope:
        return await (absent(wanted, case) if check.negated else present(wanted, case, _as_shown(wanted, case)))
    parts = find_scope(case.scene.page, check.scope)
    if check.negated:
        boxes = [await _box_round(part, case) for part in parts] or [_BODY]
        lines = [line for box in boxes for line in await case.first([(box, opposite(containing(wanted)))])]
        return lines + (_in_no_dialog(wanted, case) if region_kind(check.scope) == "dialog" else [])
    whole = next((part for part in parts if part.contains(case.holder) and part.first is part.final), None)
    box = await case.locating.element(whole.first if whole else case.holder)
    return await _showing(box.shown, box.shown, wanted, _as_shown(wanted, case), case)


async def _box_round(part: Region, case: Case) -> Chain:
    return await case.locating.element(part.first if part.first is part.final else part.first.parent or part.first)


def _as_shown(wanted: str, case: Case) -> Matching | Like:
    """Where the sentence paraphrased the page, the test expects the page's own line."""
    shown = case.answer.seen.strip("“”")
    is_paraphrase = not occurs(case.scene.page.text, wanted) and occurs(case.scene.page.text, shown)
    return steady(shown, wanted) if is_paraphrase else Matching(wanted)


async def present(wanted: str, case: Case, shown: Matching | Like | None = None) -> list[str]:
    holder = case.answer.holder
    frame = await case.locating.frame_of(holder) if holder else PAGE
    return await _showing(frame.then("locator", "body"), frame, wanted, shown or Matching(wanted), case)


async def _showing(box: Chain, within: Chain, wanted: str, shown: Matching | Like, case: Case) -> list[str]:
    found = within.then("get_by_text", shown).shown
    by_text = found.then("first"), VISIBLE
    # The browser counts the options of a closed drop-down as text, and a person does not.
    is_offered = any(occurs(option.label, wanted) for field in case.scene.page.fields for option in field.raw.options)
    return [*await case.first([by_text] if is_offered else [(box, containing(shown)), by_text]), _opaque(found, case)]


def _opaque(found: Chain, case: Case) -> str:
    return f"expect_opaque({source(found, case.words)})"


async def absent(wanted: str, case: Case) -> list[str]:
    by_text = await case.first([(PAGE.then("get_by_text", Matching(wanted)).shown, NONE)])
    if await case.locating.holds(_BODY, opposite(containing(wanted))):
        return [f"expect_no_text(page, {case.words(wanted)}{', wait=True' * _may_linger(wanted, case)})"]
    return by_text


def never_waits(line: str) -> bool:
    return line.startswith("expect_no_text(") and not line.endswith(", wait=True)")


def _may_linger(wanted: str, case: Case) -> bool:
    """Whether the healthy app shows it too: earlier, or while it works."""
    step = case.scene.step
    pages = (*case.scene.earlier, *(step.glimpses if step else ()))
    is_progress = wording.PROGRESS.search(fold(wanted)) or wording.NOTHING.search(fold(wanted))
    return bool(is_progress) or any(occurs(page.text, wanted) for page in pages)


def _in_no_dialog(wanted: str, case: Case) -> list[str]:
    if any(phrase(wanted).search(dialog.message) for dialog in case.scene.scene.dialogs):
        raise Gap("Playwright cannot tell one kind of dialog from another")
    return [f"assert not watch.saw_dialog(phrase({case.words(wanted)})), watch.dialogs"]


def in_a_dialog(wanted: str, case: Case) -> list[str]:
    asked = [
        dialog.message for dialog in case.scene.scene.dialogs if dialog.kind != "validation" and dialog.message.strip()
    ]
    if not asked:
        raise Gap("Playwright cannot read the browser's own message")
    found = Matching(wanted) if wanted and any(map(phrase(wanted).search, asked)) else steady(asked[-1], wanted)
    return [f"assert watch.saw_dialog({source(found, case.words)}), watch.dialogs"]


async def message(check: checks.Message, case: Case) -> list[str]:
    wanted = check.words.text if check.words else ""
    if check.negated:
        if not wanted:
            raise Gap("Playwright cannot tell a message from other text")
        return await absent(wanted, case) + _in_no_dialog(wanted, case)
    if case.answer.holder is None:
        return in_a_dialog(wanted, case)
    own = case.holder.text
    shown = wanted if wanted and occurs(own, wanted) else steady(own.split("\n")[0], wanted)
    holder = (await case.locating.element(case.holder)).shown
    return [*await case.first([(holder, containing(shown))]), _opaque(holder, case)]


def briefly(check: checks.Check, case: Case) -> list[str]:
    """For a message that had gone again, and so cannot be tried."""
    match check:
        case checks.Text(text=wanted, scope="") | checks.Message(words=checks.Phrase() as wanted, about=""):
            return [case.line(_BODY, containing(wanted.text))]
    raise Gap("it held only for a moment")
