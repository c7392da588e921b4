"""Binds a claim that some text can be read."""

import re

from msgspec import structs

from proofpass.grounding.claims import items
from proofpass.grounding.claims.paraphrases import Said, Statements, is_qualified, paraphrase
from proofpass.grounding.claims.situation import Found, Situation, text_of, unbound
from proofpass.grounding.subjects import wording
from proofpass.grounding.subjects.labels import best_values
from proofpass.grounding.subjects.parts import every_part, find_scope, is_a_hint, region_kind
from proofpass.judge.checks.answers import whole
from proofpass.judge.checks.texts import nearest
from proofpass.language.claims.phrases import is_a_figure, is_a_proper_name
from proofpass.language.selectors import is_selector
from proofpass.page import regions
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.bindings import SOME, Aspect, Doubt, Part, Shows, Subject
from proofpass.record.checks import Listed, Phrase, Relation, Text, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.ranges import RANGE, read_range
from proofpass.text.whole_names import Fit, fit_in
from proofpass.text.words import written_words


def text(check: Text, at: Situation) -> Found:
    wanted, page, kind = check.text, at.page, region_kind(check.scope)
    if wanted.wording is Wording.EARLIER:
        if not (typed := at.typed()):
            return unbound(Doubt.NO_SUBJECT, f"no step has typed what {quote(wanted.text)} could mean")
        runs = _runs_with(typed, [whole(page)])
        told = [run for run in runs if regions.in_message(run)]
        if told and not kind and not check.negated and not any(fold(run.raw.text) == fold(typed) for run in runs):
            return unbound(Doubt.NO_SUBJECT, f"only a message has what was typed, {quote(typed)}")
        found = text(structs.replace(check, text=Phrase(typed)), at)
        return Found(found.test, True, f"what was typed, {quote(typed)}")
    if wanted.wording is Wording.NAME and read_range(wanted.text):
        return _range(wanted, at)
    is_an_item = wanted.wording in (Wording.NAME, Wording.GONE) and check.negated and items.was_listed(at, wanted)
    if is_an_item and not kind:
        return items.listed(Listed(wanted, check.scope, negated=True), at)
    if (
        at.sentence
        and (offered := items.in_a_drop_down(Listed(wanted, check.scope), page))
        and "selected" not in at.sentence
        and ("available" in at.sentence or "include" in at.sentence)
    ):
        return offered
    parts = find_scope(page, check.scope) if check.scope else [whole(page)]
    dialogs = [Part(aspect=Aspect.DIALOG, which=n) for n in range(len(at.scene.dialogs))] if kind == "dialog" else []
    if kind == "heading" and not check.negated:
        # "A heading X" may be of any rank.
        parts += [Region.of(node) for node in page.with_role("heading") if occurs(node.text, wanted.text)]
    if not parts and not dialogs:
        return _without_its_part(check, at)
    # A page has several headings, messages or menus, and any of them may be the one meant.
    is_any = bool(kind) or len(parts) == 1
    subjects = (*map(text_of, parts), *dialogs)
    plain = Shows(subjects, SOME if is_any else None, expected=wanted, as_text=True, within=_extent(parts))
    looked_at = quote(check.scope) if check.scope else "the page"
    truth = at.truth_of(plain)
    runs = _runs_with(wanted.text, parts) if truth and check.scope and not kind and not is_selector(check.scope) else []
    if (
        runs
        and all(regions.in_message(run) and occurs(run.raw.text, check.scope) for run in runs)
        and not check.negated
    ):
        # "Socks added to cart" puts nothing in the cart.
        return unbound(Doubt.NO_SUBJECT, f"only a message about {quote(check.scope)} has those words")
    if wanted.wording is Wording.EXACT or (truth is None and wanted.wording is not Wording.PROSE):
        return Found(plain, looked_at=looked_at)
    if truth:
        return _if_meant_so(check, parts) or Found(plain, looked_at=looked_at)
    if is_a_figure(wanted.text) and not check.negated:
        lines = tuple(
            run.index for part in parts for run in part.nodes if not run.tag and any(map(str.isdigit, run.raw.text))
        )
        if at.truth_of(as_value := Shows(lines, SOME, expected=wanted)):
            return Found(as_value, True, looked_at)
    figure, _, noun = wanted.text.partition(" ")
    stated = (
        [each for part in parts for each in best_values(part, [noun])] if figure.isdecimal() and noun.islower() else []
    )
    if len(stated) == 1 and stated[0].certain and stated[0].text.isdecimal() and not stated[0].node.has(Flag.FIELD):
        return Found(Shows((stated[0].subject,), expected=Phrase(figure), relation=Relation.EQUALS), True, quote(noun))
    statements = [*_statements(parts), *((at.scene.dialogs[each.which].message, each) for each in dialogs)]
    if wanted.wording is Wording.PROSE and (said := paraphrase(statements, wanted.text)):
        return as_said(said, at)
    if truth is False and _is_absent(check, parts, at):
        return Found(plain, looked_at=looked_at)
    seen = nearest("\n".join(part.text for part in parts), wanted.text)
    doubt = Doubt.NO_WITNESS if check.negated else Doubt.WORDING
    return unbound(doubt, f"{seen}; put the page's own words in quotes", wanted.text, (line for line, _ in statements))


def _range(wanted: Phrase, at: Situation) -> Found:
    """The pager may word it otherwise. With none, nothing shows that these are not the rows."""
    shown = {found[0] for found in RANGE.finditer(at.page.text)}
    if len(set(map(read_range, shown))) != 1:
        return unbound(Doubt.NO_SUBJECT, "no single pager says which rows are shown", wanted.text, shown)
    own = min(shown)
    test = _saying(text_of(whole(at.page)), own)
    return Found(structs.replace(test, negated=read_range(own) != read_range(wanted.text)), looked_at="the pager")


def _extent(parts: list[Region]) -> Subject | None:
    return text_of(Region(parts[0].first, parts[-1].final)) if parts else None


def _without_its_part(check: Text, at: Situation) -> Found:
    """What is nowhere on the page is not in that part either. Its absence still needs the part to have been there."""
    anywhere = text(structs.replace(check, scope=""), at)
    went = at.start is not None and at.start.url == at.page.url and bool(find_scope(at.start, check.scope))
    is_of_a_kind = region_kind(check.scope) in ("dialog", "message")
    if at.truth_of(anywhere.test) is False and (not check.negated or went or is_of_a_kind):
        return anywhere
    if is_a_hint(check.scope) and at.sentence and at.truth_of(anywhere.test) is (not check.negated):
        return Found(anywhere.test, not check.negated, anywhere.looked_at)
    why = f"no part of the page is called {quote(check.scope)}"
    return unbound(Doubt.NO_SUBJECT, why, check.scope, every_part(at.page))


def _if_meant_so(check: Text, parts: list[Region]) -> Found | None:
    """Unquoted words may be on the page in another sense. None where they are not."""
    wanted = check.text.text
    holders = _runs_with(wanted, parts)
    if all(is_qualified(part.text, wanted) for part in parts if occurs(part.text, wanted)):
        return unbound(Doubt.WORDING, f"{quote(wanted)} is there only in another sense")
    is_a_name = check.text.wording is not Wording.PROSE or wanted[:1].isupper()
    loosest = Fit.AMONG_WORDS if " " in wanted and not check.scope else Fit.QUALIFIED
    if is_a_name and holders and all(loosest < fit_in(run.raw.text, wanted) < Fit.ABSENT for run in holders):
        others = (run.raw.text for run in holders)
        return unbound(Doubt.WORDING, f"{quote(wanted)} is there only as a part of another name", wanted, others)
    if not is_a_name and not check.scope and holders and all(map(_is_furniture, holders)):
        return unbound(Doubt.WORDING, f"{quote(wanted)} is only in a menu or on a button")
    return None


def _runs_with(text: str, parts: list[Region]) -> list[Node]:
    return [run for part in parts for run in part.nodes if not run.tag and occurs(run.raw.text, text)]


def _is_furniture(run: Node) -> bool:
    return run.closest(lambda up: up.has(Flag.CONTROL) and (up.role == "button" or regions.in_chrome(up))) is not None


def _statements(parts: list[Region]) -> Statements:
    """The lines and cells that say something, as against the captions of controls."""
    found = []
    for part in parts:
        captions = {fold(node.text) for node in part.nodes if node.has(Flag.CONTROL)}
        lines = (line for line in part.text.replace("\t", "\n").split("\n") if fold(line) not in captions)
        found += [(line, text_of(part)) for line in lines]
    return found


def as_a_whole(clause: str, at: Situation) -> Found | None:
    """Where a sentence of the page is these words, but for its articles and its "is"."""
    wanted = _without_fillers(clause)
    lines = (line for line, _ in _statements([whole(at.page)]) if wanted and wanted[-1] in line.casefold())
    sentences = (sentence for line in lines for sentence in re.split(r"(?<=[.!?:]) ", line))
    said = next((sentence for sentence in sentences if _without_fillers(sentence) == wanted), "")
    return Found(_saying(text_of(whole(at.page)), said), True) if said and not said.endswith("?") else None


def _without_fillers(text: str) -> tuple[str, ...]:
    return tuple(word for word in written_words(text) if word not in wording.FILLERS)


def as_said(said: Said, at: Situation) -> Found:
    """The page's own sentence stands for the claim, or for its opposite."""
    sentence = (
        said.sentence.rpartition(": ")[2] if not at.truth_of(_saying(said.subject, said.sentence)) else said.sentence
    )
    test = structs.replace(_saying(said.subject, sentence), negated=not said.agrees)
    return Found(test, said.agrees, quote(sentence))


def _saying(subject: Subject, sentence: str) -> Shows:
    return Shows((subject,), expected=Phrase(sentence), as_text=True)


def _is_absent(check: Text, parts: list[Region], at: Situation) -> bool:
    """Whether not finding these unquoted words means that what they name is not there."""
    wanted = check.text
    if at.is_witnessed(wanted):
        return True
    if wanted.wording is not Wording.NAME:
        return False
    if check.negated:
        return is_a_proper_name(wanted.text)
    # The Order Total may be what the page calls Total.
    last = wanted.text.rpartition(" ")[2]
    return not (
        last != wanted.text and last.istitle() and any(each.certain for each in best_values(parts[0], [last]) if parts)
    )
