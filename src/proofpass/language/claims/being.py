"""Makes checks from a clause whose verb is "be": its subject is there, in a state, in an order, or has a value."""

from dataclasses import replace

from msgspec import structs

from proofpass.language.claims import outcomes
from proofpass.language.claims.arrangements import arrangement, sorted_by
from proofpass.language.claims.clauses import Clause
from proofpass.language.claims.conditions import in_condition
from proofpass.language.claims.facts import pieces_of, told_of
from proofpass.language.claims.identities import attribute, identity
from proofpass.language.claims.phrases import is_a_figure, is_spelled_out, phrase
from proofpass.language.claims.presence import all_exist, exists, have_gone
from proofpass.language.claims.readings import Meaning, NoClaim, Unreadable, all_of, denied, guess, one_of, with_each
from proofpass.language.claims.references import Setting, name_of, setting_of
from proofpass.language.claims.things import Thing, said_of_each, thing, things
from proofpass.language.claims.words import (
    COMPLEMENTS,
    CONDITIONS,
    LINKS,
    MESSAGES,
    OF_A_STATUS,
    PLACINGS,
    WITH_A_DOER,
    Kind,
)
from proofpass.language.tokens import Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Wording

_ARTICLES = frozenset({"the", "a", "an", "her", "his", "their", "my"})
_MARKS = ("chips", "tags", "badges", "pills")


def without_verb(words: Span, setting: Setting) -> Meaning:
    """A result may be no more than its subject: "6 rows", "Error: wrong password"."""
    found = things(words)
    if all(labelled := [_label_and_value(each, setting) for each in found]):
        return all_of(*labelled)
    if len(found) > 2 and not words.has(("and",)) and all(each.is_named and not each.kind for each in found):
        # "Ada, Sales, Leeds" is one row, or else several in their order.
        of_one = told_of(found[0], words[words.words.index(",") + 1 :], setting)
        return guess(one_of(of_one, checks.Order(tuple(map(name_of, found)), setting.scope)))
    if any(map(_hides_a_verb, found)):
        return NoClaim(words.source)
    if not all(
        each.is_named
        or each.quantity
        or each.says
        or each.kind in MESSAGES
        or each.is_denied
        or (each.kind and any(fact.is_named for fact in each.facts))
        for each in found
    ):
        return NoClaim(words.source, gives_no_value=True)
    return all_exist(found, setting)


def _hides_a_verb(said: Thing) -> bool:
    """What follows the name in "Ada won the vote" or "Ada quit" does not say what kind of thing Ada is."""
    after = said.category.words if said.category and said.head[0] is said.name[0] else ()
    if not after or said.quantity or is_a_figure(said.name.text):
        return False
    return not (said.determiner or said.kind) or not _ARTICLES.isdisjoint(after[1:])


def _label_and_value(said: Thing, setting: Setting) -> Meaning | None:
    """In "Version 3.2" the first word is a label, and may not be dropped."""
    if len(said.name) == 2 and said.name[0].is_name and is_a_figure(said.name[1].text):
        said = replace(said, name=said.name[1:])
    label = said.head[: len(said.head) - len(said.name)]
    is_bare = not (said.determiner or said.is_denied or said.kind or said.has_content or said.owner or said.quantity)
    if not (is_bare and said.is_named and label and said.head[-1] is said.name[-1]):
        return None
    inside = setting_of(said, setting)
    as_text = guess(checks.Text(Phrase(said.head.text, Wording.PROSE), inside.scope))
    return one_of(attribute(thing(label), phrase(said.name), Relation.EQUALS, inside), as_text)


def be(clause: Clause, setting: Setting) -> Meaning:
    if not clause.rest:
        raise Unreadable(clause.whole)
    loosely = None if clause.negated else _of_a_row(clause, setting)
    try:
        return one_of(_by_what_follows(clause, setting), loosely)
    except Unreadable:
        if loosely:
            return loosely
        raise


def _of_a_row(clause: Clause, setting: Setting) -> Meaning | None:
    """ "Ada is listed as an admin in Leeds, hired by Bob" tells one thing after another of her row."""
    found = clause.rest.starts(COMPLEMENTS)
    tail = found[1] if found and found[0] in ("listed", "shown") else clause.rest
    tail = tail[1:] if tail.words[:1] in (("added",), ("created",), ("saved",)) else tail
    try:
        subjects = things(clause.subject)
        (subject,) = subjects if len(subjects) == 1 else (None,)
        if not subject or subject.kind not in (Kind.UNSAID, Kind.ROW) or subject.has_content or subject.places:
            return None
        is_one = (subject.is_named or subject.is_earlier) and not (subject.is_denied or subject.is_only)
        has_several = len(tail) > 2 and len(pieces_of(tail)) > 1
        made = told_of(subject, tail, setting) if is_one and has_several else None
        # "Ada is first, aged 30" is plain enough to be wrong.
        return made if not made or pieces_of(tail)[0].is_one_of(PLACINGS) else guess(made)
    except Unreadable:
        return None


def _by_what_follows(clause: Clause, setting: Setting) -> Meaning:
    subject, rest = clause.subject, clause.rest
    if made := outcomes.of(clause, setting):
        return made
    if rest.words[0] in ("at", "on") and len(rest) > 1 and is_a_figure(rest[1:].text) and not thing(subject).is_named:
        clause = replace(clause, rest=(rest := rest[1:]))
    found = None if rest.words[0] in WITH_A_DOER and rest.words[1:2] == ("by",) else rest.starts(COMPLEMENTS)
    is_a_status = not OF_A_STATUS.isdisjoint(subject.keys)
    condition = rest.starts(CONDITIONS)
    is_longer = found and condition and len(found[1]) < len(condition[1])
    if condition and not is_a_status and not is_longer and _is_all_said(rest, condition[1]):
        return in_condition(clause, condition[0], condition[1], setting)
    if found and not (is_a_status and len(rest) == 1 and found[0] != "shown"):
        return _by_complement(clause, *found, setting)
    return denied(arrangement(clause, setting) or identity(clause, setting), rest, when=clause.negated)


def _is_all_said(rest: Span, after: Span) -> bool:
    """ "On" is a state in "is on", and not in "is on the list"."""
    if after.words in (("in",), ("out",)):
        return False
    return not after or (rest.words[0] != "on" and (after.starts(LINKS) is not None or after.words[0] in ("as", ",")))


def _by_complement(clause: Clause, meaning: str, after: Span, setting: Setting) -> Meaning:
    subject, negated = clause.subject, clause.negated != (meaning == "gone")
    if meaning == "become" and after.keys == ("required",):
        return in_condition(replace(clause, rest=after), "required", Span(), setting)
    if meaning == "become" and thing(subject).kind is Kind.FORM and after:
        return denied(all_exist(said_of_each(subject, tokenize("with") + after), setting), after, when=negated)
    if meaning == "become" and after.words[-1:] and after.words[0] in _MARKS and after.has(("in",)):
        # "A and B are shown as chips in the Services field".
        return _by_complement(clause, "shown", after[after.words.index("in") :], setting)
    if meaning == "become":
        return denied(identity(replace(clause, rest=after), setting), after, when=negated)
    if meaning == "kept" and not after:
        return denied(
            guess(attribute(thing(subject), Phrase("value", Wording.EARLIER), Relation.EQUALS, setting)),
            subject,
            when=negated,
        )
    if meaning == "replaced":
        old = thing(subject)
        gone = denied(exists(old, setting), subject) if old.is_named else None
        new = all_exist(things(after), setting)
        return denied(all_of(gone, new), after, when=negated)
    if meaning == "sorted":
        return denied(sorted_by(subject, after), after, when=negated)
    after = after[1:] if after.words[:1] == (",",) else after
    if after and (made := arrangement(replace(clause, rest=after), setting, shown=True)):
        return denied(made, after, when=negated)
    if after and not after.starts(LINKS):
        # "One row is returned, Ginkgo" names what it counted.
        if negated or not is_spelled_out(after[0]):
            raise Unreadable(after)
        after = tokenize("with") + after if thing(subject).kind in MESSAGES else after
        if not after.starts(LINKS):
            listed = replace(setting, in_list=True)
            return all_of(all_exist(things(subject), listed), all_exist(things(after), listed))
    found = said_of_each(subject, after)
    setting = replace(setting, in_list=setting.in_list or meaning == "listed" or bool(found[0].quantity))
    if negated and (fewer := have_gone(found, setting)):
        return fewer if meaning == "gone" else NoClaim(clause.whole.source)
    if clause.rest.words == ("suggested",):
        setting = replace(setting, scope="suggestions")
    if meaning == "opened" and found[0].kind is Kind.UNSAID:
        as_page = exists(
            replace(found[0], kind=Kind.PAGE, name=found[0].name if found[0].is_named else found[0].head), setting
        )
        as_part = checks.State(Condition.EXPANDED, phrase(found[0].name)) if found[0].name and not after else None
        return denied(one_of(as_page, as_part), subject, when=negated)
    made = all_exist(found, setting)
    if (left := found[0].quantity) and clause.rest.words in (("left",), ("remaining",)):
        # The page's own "2 items left" need not count its rows.
        made = one_of(checks.Count(left.number, left.relation, f"{found[0].head.text} {clause.rest.text}"), made)
    if clause.rest.words == ("offered",) and len(found) == 1 and found[0].is_named and not found[0].kind:
        made = one_of(made, checks.State(Condition.VISIBLE, phrase(found[0].name), scope=setting.scope))
    elif clause.rest.words == ("offered",) and all(each.is_named and not each.kind for each in found):
        made = all_of(
            *(
                _by_complement(replace(clause, subject=each.source, negated=False), meaning, after, setting)
                for each in found
            ),
            is_a_list=True,
        )
    if meaning == "gone":
        made = with_each(made, lambda each: replace(each, check=_as_a_name(each.check)))
    return denied(made, subject + after, when=negated)


def _as_a_name(check: checks.Check) -> checks.Check:
    """What has gone from a list may well be named by the message that says so."""
    is_quoted = isinstance(check, checks.Text) and check.text.wording is Wording.EXACT
    return (
        structs.replace(check, text=Phrase(check.text.text, Wording.GONE))
        if is_quoted and isinstance(check, checks.Text)
        else check
    )
