"""Binds a claim about a message: a toast, an alert, an error beside a field, or one of the browser's own dialogs."""

from msgspec import structs

from proofpass.grounding.claims.paraphrases import Said, Statements, has_the_words, is_qualified, paraphrase
from proofpass.grounding.claims.situation import Found, Situation, text_of, unbound
from proofpass.grounding.claims.texts import as_said
from proofpass.grounding.subjects import wording
from proofpass.grounding.subjects.controls import meaning
from proofpass.grounding.subjects.labels import fields_named
from proofpass.grounding.subjects.parts import find_scope
from proofpass.judge.checks.answers import quoted, whole
from proofpass.judge.checks.texts import holder_of, nearest
from proofpass.language.claims.words import WORDS
from proofpass.page import names, regions
from proofpass.page import wording as page_wording
from proofpass.page.difference import difference, lines
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.bindings import SOME, Aspect, Doubt, Exists, Part, Shows
from proofpass.record.checks import Message, Phrase, Tone, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.words import words

_WENT_WELL = WORDS.words("went_well")
_ANY_ERROR = ("validation", "form", "input", "general")
_NEUTRAL = (Tone.ANY, Tone.CONFIRMATION)
_FEWEST_WORDS = 2
_MOST_ROWS = 500


def message(check: Message, at: Situation) -> Found:
    page, name = at.page, check.about.removesuffix(" error")
    nodes = page.derived(regions.errors if check.tone is Tone.ERROR else regions.messages)
    nodes = list(filter(_tells_of_success, nodes)) if check.tone is Tone.SUCCESS else nodes
    if check.tone is Tone.CONFIRMATION:
        # With no words to go by, it must tell of success or ask.
        nodes = [node for node in nodes if not regions.is_error(node)]
        nodes = [node for node in nodes if check.words or _tells_of_success(node) or node.text.endswith("?")]
    fields = name and (fields_named(whole(page), name, exactly=True) or fields_named(whole(page), name, exactly=False))
    is_a_whole_form = words(name)[-1:] in (("form",), ("page",), ("screen",))
    if fields and (len(fields) == 1 or not is_a_whole_form):
        if len(fields) > 1:
            return unbound(
                Doubt.AMBIGUOUS, f"{len(fields)} fields are called {quote(name)}", name, map(names.label, fields)
            )
        box, check = _field_box(fields[0]), structs.replace(check, about=names.label(fields[0]))
        nodes = [node for node in nodes if box.contains(node) or occurs(node.text, check.about)]
        nodes += [node for node in regions.errors_of(fields[0]) if node not in nodes and check.tone is not Tone.SUCCESS]
    elif check.negated and not nodes and _had_one(check, at):
        # There was one, and now there is none, whatever it said.
        return _none(check, at)
    elif name and name == check.about and not is_a_whole_form:
        return _in_a_part(check, at)
    elif name:
        # "The login error" and "an error on the login form" may be any. "An invalid URL error" says so.
        is_of_the_page = is_a_whole_form or _names_the_occasion(name, at)
        said = check.words or (None if is_of_the_page else Phrase(name, Wording.PROSE))
        check = structs.replace(check, about="", words=said)
    if not check.negated and not check.words:
        nodes = [node for node in nodes if not regions.is_of_a_row(node)]
    # A message that the step brought is the one meant, before one that was there.
    new = set(_new_lines(at))
    shown = [
        (node.text, text_of(Region.of(node)))
        for node in sorted(nodes, key=lambda n: new.isdisjoint(n.text.split("\n")))
    ]
    shown += [
        (dialog.message, Part(aspect=Aspect.DIALOG, which=which))
        for which, dialog in enumerate(at.scene.dialogs)
        if _dialog_counts(check, dialog.kind, dialog.message)
    ]
    return _with_words(check, check.words, shown, at) if check.words else _any_message(check, shown, at)


def _had_one(check: Message, at: Situation) -> bool:
    """Words that are not quoted may describe the message that has gone."""
    kind = regions.errors if check.tone is Tone.ERROR else regions.messages
    is_described = not check.words or check.words.wording is Wording.PROSE
    before = {node.text for node in at.start.derived(kind)} if at.start and is_described else set()
    return bool(before) and not any(occurs(at.page.text, text) for text in before) and not at.scene.dialogs


def _names_the_occasion(name: str, at: Situation) -> bool:
    """Whether it is the name of the page, or of what was pressed."""
    pressed = (act.action.target.name for act in at.acts[:1] if act.action.target)
    return set(meaning(name)) <= {*meaning(" ".join([at.page.title, *pressed])), *_ANY_ERROR}


def _tells_of_success(node: Node) -> bool:
    marked = any(page_wording.marked_as(inner, "success") for inner in node.subtree())
    return not regions.is_error(node) and (marked or bool(page_wording.SUCCESS.search(fold(node.text))))


def _in_a_part(check: Message, at: Situation) -> Found:
    """It stands only where it does not matter whether a message outside the part is meant."""
    parts, found = find_scope(at.page, check.about), message(structs.replace(check, about=""), at)
    # A message is over a list, and not in it.
    if words(check.about)[-1:] in (("list",), ("table",)) and parts:
        return Found(found.test, True, found.looked_at)
    if not parts:
        return unbound(
            Doubt.NO_SUBJECT,
            f"no field or part is called {quote(check.about)}",
            check.about,
            map(names.label, at.page.fields),
        )
    if not isinstance(found.test, Exists | Shows) or not at.truth_of(found.test):
        return found
    inside = [
        s for s in found.test.subjects if isinstance(s, Part) and any(p.contains(at.page.nodes[s.first]) for p in parts)
    ]
    if inside and at.truth_of(test := structs.replace(found.test, subjects=tuple(inside))):
        return Found(test, found.likely, found.looked_at)
    return unbound(Doubt.NO_SUBJECT, f"such a message is shown, but not clearly in {quote(check.about)}")


def _dialog_counts(check: Message, kind: str, said: str) -> bool:
    is_error = kind == "validation" or bool(page_wording.FAILURE.search(fold(said)))
    about_it = not check.about or occurs(said, check.about)
    return about_it and (check.tone is Tone.ANY or is_error == (check.tone is Tone.ERROR))


def _field_box(field: Node) -> Node:
    """The largest part of the form that holds this field and no other."""
    box = field
    while box.parent and not any(other.has(Flag.FIELD) and not box.contains(other) for other in box.parent.subtree()):
        box = box.parent
    return box


def _new_lines(at: Situation) -> list[str]:
    return difference(at.start, at.page).appeared if at.start else lines(at.page)


def _none(check: Message, at: Situation, wanted: Phrase | None = None) -> Found:
    others = [node.text for node in at.page.derived(regions.messages)]
    seen = f"there is no {check.tone}" if not wanted else "" if others else nearest(at.page.text, wanted.text)
    seen = "; ".join(filter(None, [seen, f"the page says {quoted(others)}" * bool(others)]))
    return Found(Exists((), SOME, within=0, instead=seen), looked_at="the page's messages")


def _any_message(check: Message, shown: Statements, at: Situation) -> Found:
    page = at.page
    if shown:
        return Found(Exists(tuple(subject for _, subject in shown), SOME, within=0), looked_at=f"the {check.tone}")
    signs = {Tone.ERROR: page_wording.FAILURE, Tone.SUCCESS: page_wording.SUCCESS}.get(check.tone)
    is_same_page = at.start is not None and at.start.url == page.url
    # On another page every line is new. Only a sentence there may be the message that is missed.
    new = _new_lines(at) if is_same_page or (signs and not check.negated) else []
    fewest = 0 if is_same_page else _FEWEST_WORDS
    unmarked = [line for line in new if len(line.split()) >= fewest and (not signs or signs.search(fold(line)))]
    if check.about and page.derived(regions.errors):
        unmarked = []
    if check.tone in _NEUTRAL:
        unmarked += [dialog.text for dialog in page.derived(regions.dialogs)]
    if check.tone is not Tone.ANY and not check.negated and not check.about:
        neutral = (n.text for n in page.derived(regions.messages) if not (regions.is_error(n) or _tells_of_success(n)))
        unmarked += [said for said in neutral if set(_new_lines(at)) & set(said.split("\n"))]
    if unmarked or (check.tone is Tone.ERROR and not check.about and page.flagged(Flag.INVALID)):
        why = f"nothing is marked as a {check.tone}, but new text or a marked field may be one: {quoted(unmarked)}"
        return unbound(Doubt.NO_SUBJECT, why, "", unmarked)
    return _none(check, at)


def _with_words(check: Message, wanted: Phrase, shown: Statements, at: Situation) -> Found:
    page = at.page
    if wanted.wording is Wording.EARLIER:
        wanted = Phrase(at.typed() or wanted.text, Wording.PROSE)
    # Many messages have no markup that says so, but they are new.
    unmarked = [] if check.about else _unmarked(check, at)
    if check.tone is Tone.CONFIRMATION and wanted.wording is Wording.PROSE:
        unmarked = [(said, subject) for said, subject in unmarked if page_wording.SUCCESS.search(fold(said))]
    for said, subject in (*shown, *unmarked):
        is_plain = wanted.wording is Wording.EXACT or not is_qualified(said, wanted.text)
        if is_plain and presence(said, wanted.text) is Presence.PRESENT:
            subject = subject or text_of(Region.of(holder_of(whole(page), said)))
            return Found(Shows((subject,), expected=wanted, as_text=True), looked_at=f"the {check.tone}")
    statements = [*shown, *((said, text_of(whole(page))) for said, _ in unmarked)]
    if wanted.wording is not Wording.EXACT and (gist := _gist(statements, shown, wanted.text)):
        return as_said(gist, at)
    if fold(wanted.text) in _WENT_WELL:
        return _how_it_went(at)
    texts = [node.text for node in page.derived(regions.messages)]
    if occurs(page.root.doubtful_text, wanted.text) and not (check.about and page.derived(regions.errors)):
        return unbound(
            Doubt.NO_SUBJECT, f"those words are on the page, but not clearly as a {check.tone}", wanted.text, texts
        )
    refused = (
        check.tone is not Tone.ERROR and page.derived(regions.errors) and page_wording.SUCCESS.search(fold(wanted.text))
    )
    is_literal = wanted.wording is not Wording.PROSE and (not check.negated or at.is_witnessed(wanted))
    may_be_reworded = wanted.wording is not Wording.EXACT and has_the_words(shown, wanted.text)
    is_refused = refused and not check.negated and wording.NEGATION.isdisjoint(words(wanted.text))
    if not may_be_reworded and (is_literal or is_refused):
        return _none(check, at, wanted)
    why = f"the page says {quoted(texts)}; put the page's own words in quotes"
    return unbound(Doubt.WORDING, why, wanted.text, texts)


def _gist(statements: Statements, marked: Statements, wanted: str) -> Said | None:
    """ "The record was added" is said by any message that something was."""
    general = " ".join(word for word in wanted.split() if word.casefold() not in wording.ANY_ITEM)
    # "A message confirms the deletion".
    general = wording.DEEDS.get(" ".join(words(general)), general)
    return paraphrase(statements, wanted) or (paraphrase(marked, general) if general != wanted else None)


def _how_it_went(at: Situation) -> Found:
    """For words like "it worked", where the messages tell of success alone, or of an error alone."""
    messages = at.page.derived(regions.messages)
    good, bad = list(filter(_tells_of_success, messages)), list(filter(regions.is_error, messages))
    if bool(good) == bool(bad):
        return unbound(Doubt.WORDING, "no message tells clearly how it went")
    return Found(Exists(((good or bad)[0].index,), negated=not good), looked_at="the message")


def _unmarked(check: Message, at: Situation) -> list[tuple[str, int]]:
    """The lines that the step brought. Several quoted words that are no caption are a message even if it did not."""
    page, wanted = at.page, check.words or Phrase("")
    captions = {fold(names.display_name(node)) for node in page.controls}
    opposite = page.derived(regions.errors) if check.tone in (Tone.SUCCESS, Tone.CONFIRMATION) else []
    is_spelled_out = wanted.wording is Wording.EXACT and " " in wanted.text.strip() and not check.negated
    # Where errors are marked, a line that was always there is a hint.
    may_be_old = check.tone in _NEUTRAL or (is_spelled_out and not page.derived(regions.errors))
    new = _new_lines(at) if at.start or may_be_old else []
    candidates = (*new, *(lines(page) if is_spelled_out and check.tone in _NEUTRAL else ()))
    cells = (
        {fold(row.text) for row in page.with_role("row")[:_MOST_ROWS] if "\t" in row.text}
        if not is_spelled_out
        else set()
    )
    plain = (line for line in candidates if fold(line) not in captions and fold(line) not in cells)
    return [(line, 0) for line in plain if not any(occurs(node.text, line) for node in opposite)]
