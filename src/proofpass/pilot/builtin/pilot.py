"""Carries out a step clause by clause. Each clause is read against the page as the earlier ones left it."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

from proofpass.language.lexicon import DETERMINERS
from proofpass.language.step_joins import PageWords
from proofpass.language.steps import Clause, Intent, answer_in, clauses, is_other_verb, next_clause
from proofpass.language.terms import terms_in
from proofpass.language.tokens import Span, tokenize
from proofpass.language.verbs import REACH
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Page
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin import (
    candidates,
    cells,
    choosing,
    closing,
    exactly,
    forms,
    hints,
    likely,
    listing,
    looking,
    naming,
    navigation,
    picking,
    pointing,
    records,
    scrolling,
    signing_in,
    sliding,
    submitting,
    ticking,
    uploading,
    wants,
)
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.row_menus import (
    after_hovering,
    choose_in_menus,
    entry_of_row_menu,
    hover_on,
    through_row_menu,
)
from proofpass.pilot.hands import Hands
from proofpass.pilot.memory import Memory
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.words import has_run, words

NAME = "built-in"

Skill = Callable[[Driver, Clause], Plan | None]

_MOST_NAMES = 400
_PAGE_WORDS = frozenset({"the", "page", "browser", "whole", "it", "tab", "window", "in", "to", "previous", "a", "one"})


def _on_tab(verb: Verb) -> Skill:
    return lambda driver, clause: (lambda: driver.do(verb)) if _PAGE_WORDS.issuperset(clause.rest.keys) else None


def _turn_page(driver: Driver, clause: Clause) -> Plan | None:
    return navigation.turn_page(driver, clause.whole) or navigation.turn_page(driver, clause.rest)


def _turn_page_by_one(driver: Driver, clause: Clause) -> Plan | None:
    """ "Go forward a page" is about a pager, where the page has one."""
    return navigation.turn_page(driver, clause.whole[1:]) if clause.rest.has(("page",)) else None


def _is_an_expectation(driver: Driver, clause: Clause) -> Plan:
    message = "it states a result, and a step can only act"
    raise Decline(Cause.UNREADABLE, message, clause.whole.source, suggestion=f"expect: {clause.rest.source}")


def _without_verb(driver: Driver, clause: Clause) -> Plan | None:
    """Terse steps: "Title = Hello", "Settings > Billing", or just a control's name."""
    whole = Span([replace(token, opens_sentence=False) for token in clause.whole])
    if whole.has(("=", ":")):
        return forms.fill(driver, Clause(Intent.FILL, Span(), whole, clause.place))
    if path := navigation.along_path(driver, whole):
        return path
    is_name = all(token.is_literal for token in whole)
    # "Remove Dunlin" is no press on Dunlin, though a Remove stands nearby.
    if is_name and len(whole) > 1 and is_other_verb(clause.verb):
        is_name = bool(driver.finder.best(whole + clause.place, replace(wants.CLICKABLE, has_verb=True)))
    found = driver.finder.best(whole + clause.place, wants.CLICKABLE) if is_name else []
    if not is_name or any(driver.leaves_out_a_value(driver.terms, match.node) for match in found):
        return None
    return pointing.click(driver, Clause(Intent.CLICK, Span(), whole, clause.place))


def _by_its_label(driver: Driver, clause: Clause) -> Plan | None:
    label = clause.verb + clause.rest[: clause.rest.words.index(":")]
    is_a_label = any(words(label.text) in map(words, naming.names_of(field)) for field in driver.page.fields)
    return _without_verb(driver, clause) if is_a_label else None


def _by_its_path(driver: Driver, clause: Clause) -> Plan | None:
    return navigation.along_path(driver, clause.whole + clause.place)


def _with_credentials(driver: Driver, clause: Clause) -> Plan | None:
    """Whatever the verb, "as NAME with password WORD" before a password field is a sign-in."""
    asks_password = any(field.raw.type == "password" for field in driver.page.fields)
    names_both = clause.rest.has(("as",)) and clause.rest.has(("password", "using", "with"))
    start = clause.rest.words.index("as") if names_both else 0
    if not (asks_password and names_both):
        return None
    may_join = signing_in.speaks_of_joining((clause.verb + clause.rest[:start]).text)
    return signing_in.sign_in(driver, replace(clause, rest=clause.rest[start:]), may_join=may_join)


def _tick_by_particle(driver: Driver, clause: Clause) -> Plan | None:
    """ "Turn dark mode on"."""
    turns = clause.verb.keys[:1] in (("turn",), ("switch",)) and clause.rest.words[-1:] in (("on",), ("off",))
    return ticking.tick(driver, clause) if turns else None


def _switch_to_value(driver: Driver, clause: Clause) -> Plan | None:
    """ "Switch the language to French"."""
    sets = clause.verb.keys == ("switch",) and clause.rest[1:].has(("to",))
    return forms.fill(driver, replace(clause, intent=Intent.SET, verb=tokenize("set"))) if sets else None


def _by_its_noun(driver: Driver, clause: Clause) -> Plan | None:
    """ "Run the search" is a press on Search."""
    noun = clause.rest[1:] if clause.rest.starts(DETERMINERS) and clause.verb.text.lower() in vocabulary.DOING else None
    return pointing.named_action(driver, replace(clause, verb=Span(), rest=noun)) if noun else None


def _by_clearing(driver: Driver, clause: Clause) -> Plan | None:
    """ "Get rid of the finished ones" is "Clear completed"."""
    deletes = vocabulary.canonical(clause.verb.keys) == ("delete",) and clause.rest.words[-1:] in (
        ("ones",),
        ("items",),
    )
    return pointing.named_action(driver, replace(clause, verb=tokenize("clear"))) if deletes else None


def _named_way_in(driver: Driver, clause: Clause) -> Plan | None:
    """ "Sign in with Google" is a button. "Sign in with a wrong password" is not, though the page has the word."""
    return None if clause.rest.has(("password", "username", "credentials")) else pointing.named_action(driver, clause)


_named = pointing.named_action
# The readings of each kind of clause, best first. The first that the page explains is carried out.
_SKILLS: dict[Intent, tuple[Skill, ...]] = {
    Intent.CLICK: (
        picking.pick_day,
        picking.click_outside,
        uploading.upload_by_a_press,
        forms.use,
        choosing.transfer,
        pointing.click,
        closing.answer_dialog,
        after_hovering,
        entry_of_row_menu,
    ),
    Intent.PRESS: (pointing.press,),
    Intent.DOUBLE_CLICK: (pointing.click,),
    Intent.RIGHT_CLICK: (pointing.click,),
    Intent.HOVER: (pointing.hover,),
    Intent.FOCUS: (pointing.focus, pointing.click),
    Intent.TYPE: (signing_in.enter_credentials, cells.edit, forms.fill, _named),
    Intent.FILL: (signing_in.enter_credentials, forms.fill_by_verb, forms.fill),
    Intent.SET: (sliding.to_an_end, cells.edit, forms.fill, _named, forms.fill_and_press),
    Intent.CHOOSE: (
        picking.pick_day,
        picking.tick_in_a_list,
        uploading.chosen_already,
        choose_in_menus,
        entry_of_row_menu,
    ),
    Intent.TICK: (ticking.tick, picking.tick_in_a_list, _named, looking.look_instead, forms.fill_and_press),
    Intent.UNTICK: (ticking.tick, picking.tick_in_a_list, _named),
    Intent.TOGGLE: (ticking.tick, _named, pointing.click),
    Intent.MARK: (_named, ticking.mark, through_row_menu, forms.choose_value),
    Intent.LEAVE: (_named, looking.leave, forms.fill_and_press),
    Intent.LOOK: (looking.look,),
    Intent.VERIFY: (_named, forms.fill_and_press, _is_an_expectation),
    Intent.CLEAR: (_named, listing.clear_search, forms.clear, listing.clear_all),
    Intent.BE_AT: (looking.be_at, navigation.open_, navigation.go_home),
    Intent.OPEN: (
        looking.open_already,
        _named,
        looking.look_instead,
        navigation.open_,
        navigation.go_home,
        forms.choose_value,
    ),
    Intent.EXPAND: (_named, pointing.expand),
    Intent.COLLAPSE: (_named, pointing.expand),
    Intent.SEARCH: (looking.find_on_the_page, listing.search, _named, forms.fill_and_press),
    Intent.FILTER: (listing.filter_, _named),
    Intent.SORT: (listing.sort, _named, listing.sort_by_choice),
    Intent.PAGE: (_turn_page, _named),
    Intent.SIGN_IN: (_named_way_in, signing_in.sign_in),
    Intent.CREATE: (
        choosing.transfer,
        _named,
        pointing.named_action_on_each,
        records.add_a_line,
        records.create,
        forms.fill_and_press,
        forms.put,
    ),
    Intent.RETRY: (_named, forms.try_again),
    Intent.RENAME: (_named, records.rename),
    Intent.EDIT: (cells.edit, _named, through_row_menu, pointing.edit),
    Intent.SUBMIT: (
        _named,
        closing.answer_dialog,
        submitting.save_and_stay,
        choosing.run_action,
        submitting.submit,
        pointing.by_its_means,
        listing.apply_filter,
        forms.fill_and_press,
    ),
    Intent.UPLOAD: (uploading.upload, _named),
    Intent.DRAG: (_named, sliding.to_an_end, choosing.transfer, pointing.drag, forms.fill),
    Intent.SCROLL: (scrolling.scroll,),
    Intent.RELOAD: (lambda d, c: _on_tab(Verb.RELOAD)(d, c) if c.rest else None, _named, _on_tab(Verb.RELOAD)),
    Intent.BACK: (_turn_page_by_one, _on_tab(Verb.BACK)),
    Intent.FORWARD: (_turn_page_by_one, _on_tab(Verb.FORWARD)),
    Intent.WAIT: (looking.wait,),
    Intent.CLOSE: (closing.close_list, closing.answer_dialog, pointing.by_its_means, closing.close),
    Intent.ACCEPT: (_named, closing.answer_dialog, pointing.by_its_means, ticking.tick),
    Intent.OTHER: (
        hover_on,
        choosing.transfer,
        _named,
        pointing.named_action_on_each,
        choosing.run_action,
        looking.look_instead,
        _tick_by_particle,
        _switch_to_value,
        _turn_page,
        closing.answer_dialog,
        closing.discard,
        _with_credentials,
        _without_verb,
        forms.fill_and_press,
        picking.tick_in_a_list,
        forms.fill_by_labels,
        forms.fill_by_verb,
        _by_its_noun,
        _by_clearing,
        listing.reverse_sort,
        records.create_by_any_verb,
        through_row_menu,
        after_hovering,
    ),
}


def plan_clause(driver: Driver, clause: Clause) -> Plan:
    """Chooses what to do, without acting."""
    if located := exactly.plan_clause(driver, clause, plan_clause):
        return located
    declined = None
    # In "Edit summary: typo" the first word is no verb.
    is_labelled = clause.rest[:3].has((":",)) and clause.intent not in (Intent.OTHER, Intent.SIGN_IN, Intent.FILL)
    # Nor is it in "View > Zoom in".
    is_a_path = len(clause.rest) > 1 and clause.rest[:1].has(navigation.ARROWS) and clause.intent is not Intent.CLICK
    for skill in (*(_by_its_label,) * is_labelled, *(_by_its_path,) * is_a_path, *_SKILLS[clause.intent]):
        try:
            if plan := skill(driver, clause):
                return plan
        except Decline as decline:
            if decline.cause is Cause.AMBIGUOUS or skill is _is_an_expectation:
                raise
            declined = declined or decline
    raise declined or hints.missing(driver.page, clause.whole, "control")


def _plan_in_place(driver: Driver, clause: Clause, earlier: Span) -> Plan:
    """An opening "In the second row," still holds for a later clause that is ambiguous without it."""
    try:
        return plan_clause(driver, clause)
    except Decline as decline:
        if decline.cause is not Cause.AMBIGUOUS or clause.place or not earlier:
            raise
        with suppress(Decline):
            return plan_clause(driver, replace(clause, place=earlier))
        raise


def page_words(page: Page) -> PageWords:
    names = {words(name) for node in page.controls[:_MOST_NAMES] for name in naming.names_of(node)}
    names |= {words(option.label) for field in page.fields[:_MOST_NAMES] for option in field.raw.options[:50]}
    buttons = (node for node in page.controls[:_MOST_NAMES] if node.role == "button" and not node.has(Flag.FIELD))
    verbs = {said[0] for node in buttons for name in naming.names_of(node) if (said := words(name))}
    labels = {
        word for field in page.fields[:_MOST_NAMES] for name in naming.names_of(field) for word in words(name)[:1]
    }

    by_pair: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
    for name in names:
        for pair in pairwise(name[:REACH]):
            by_pair[pair].append(name)

    def in_a_name(span: Span, at: int) -> bool:
        """Whether a control's name, all of which the step says, runs across this position."""
        before, after = words(span[max(at - REACH, 0) : at].text), words(span[at : at + REACH].text)
        crossing = by_pair.get((*before[-1:], *after[:1]), ())
        return any(has_run((*before[1 - len(name) :], *after[: len(name) - 1]), name) for name in crossing)

    lists = (field for field in page.fields[:_MOST_NAMES] if field.role in ("combobox", "listbox"))
    of_lists = {words(name) for field in lists if not field.has(Flag.EDITABLE) for name in naming.names_of(field)}
    return PageWords(lambda word: word in verbs - labels, in_a_name, names_a_list=lambda text: words(text) in of_lists)


def _with_what_was_looked_at(clause: Clause, seen: Span) -> Clause:
    """ "Locate the Edit link and click it". Without an "it", what was looked at says whose control is meant."""
    rest = clause.rest
    for at, word in enumerate(rest.words if seen else ()):
        size = 2 if rest.words[at : at + 2] in (("that", "one"), ("this", "one")) else int(word in ("it", "them"))
        if size:
            return replace(clause, rest=rest[:at] + seen + rest[at + size :], refers_back=True)
    return replace(clause, hint=clause.hint + seen)


def remember_subject(memory: Memory, span: Span) -> None:
    """The last name in these words is what a later "it" means."""
    end = next((at + 1 for at in range(len(span) - 1, 0, -1) if span[at].is_literal), 0)
    start = end - 1
    while start > 1 and not span[start].quoted and span[start - 1].is_literal and not span[start - 1].quoted:
        start -= 1
    if end:
        memory.subject = span[start:end]


async def carry_out(hands: Hands, first_clause: int = 0) -> None:
    """Raises `Decline` or `Undelivered` where it cannot. A replay may already have done the first clauses."""
    driver = Driver(hands)
    try:
        await follow_clauses(driver, first_clause)
    except Decline as decline:
        raise candidates.added_to(decline, driver, follow_clauses) from None


async def follow_clauses(driver: Driver, first_clause: int = 0) -> None:
    hands = driver.hands
    hands.pilot, hands.clause = NAME, 0
    memory, rest = hands.memory, tokenize(hands.step.words)
    following_step = next(iter(clauses(hands.step.next_words)), None)
    acted, is_first, place = False, True, Span()
    while rest:
        known = replace(hands.page.derived(page_words), last_made=memory.last_made)
        (clause, rest), is_first = next_clause(rest, known, is_first=is_first), False
        if clause is None:
            continue
        if clause.intent is Intent.REMARK:
            memory.subject, memory.row, memory.last_target = clause.rest, "", None
            continue
        acted, hands.clause = True, hands.clause + 1
        following = next_clause(rest, PageWords(), is_first=False)[0] if rest else None
        if hands.clause <= first_clause:
            continue
        if memory.answered_ahead and answer_in(clause):
            memory.answered_ahead = False
            if hands.clause == 1:
                hands.already_so(Verb.CLICK, None, "the confirmation was answered when it opened")
            continue
        driver.answer = answer_in(following if rest else following_step)
        driver.next_closes = closing.closes_a_list(following if rest else following_step)
        driver.is_last_clause = following is None
        driver.next_submits = following is not None and following.intent in (Intent.SUBMIT, Intent.CLICK, Intent.PRESS)
        driver.terms = terms_in(clause)
        memory.fits.clear()
        place = tokenize("in") + memory.looked_at if memory.looked_at else place
        clause = _with_what_was_looked_at(clause, memory.looked_at)
        hands.repeatable &= not (clause.refers_back or memory.looked_at)
        memory.hint, driver.clause = clause.hint, clause
        for _ in range(clause.times):
            await likely.carry_out(driver, clause, partial(_plan_in_place, clause=clause, earlier=place))
        driver.clause = None
        # The next clause may send the form.
        if following:
            driver.refuse_to_lose(driver.terms)
        place = clause.place or place
        if clause.intent is not Intent.SEARCH:
            remember_subject(hands.memory, clause.whole)
    if not acted:
        raise hints.unreadable(tokenize(hands.step.words), 'Click "NAME"')
