"""Makes checks from a clause whose verb is "be": its subject is there, in a state, in an order, or has a value."""

from dataclasses import replace

from msgspec import structs

from proofpass.language.claims import outcomes
from proofpass.language.claims.arrangements import arrangement, sorted_by
from proofpass.language.claims.clauses import Clause
from proofpass.language.claims.conditions import in_condition
from proofpass.language.claims.facts import facts_of
from proofpass.language.claims.identities import identity
from proofpass.language.claims.phrases import is_spelled_out, phrase
from proofpass.language.claims.presence import all_exist, exists
from proofpass.language.claims.readings import Meaning, NoClaim, Unreadable, all_of, denied, one_of, with_each
from proofpass.language.claims.references import Setting, row_of
from proofpass.language.claims.things import said_of_each, thing, things
from proofpass.language.claims.words import (
    COMPLEMENTS,
    CONDITIONS,
    LINKS,
    MESSAGES,
    WORDS,
    Kind,
)
from proofpass.language.lexicon import ORDINALS
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Wording

_OF_A_STATUS = WORDS.words("of_a_status")
_PLACINGS = Phrases(dict.fromkeys(ORDINALS, ""))
_BEFORE_A_PLACING = Phrases(dict.fromkeys(("on", "at", "the"), ""))


def without_verb(words: Span, setting: Setting) -> Meaning:
    """A result may be no more than its subject: "6 rows", "Error: wrong password", "Ada on top, age 30"."""
    first, *others = words.split((",",))
    for at in range(1, len(first)):
        if first[at:].without_leading(_BEFORE_A_PLACING).is_one_of(_PLACINGS):
            facts = [facts_of(row_of(thing(first[:at])), things(each), setting) for each in others]
            return all_of(be(Clause(first[:at], "be", first[at:]), setting), *facts)
    found = things(words)
    if not all(
        each.is_named or each.quantity or each.says or each.kind in MESSAGES or each.is_denied for each in found
    ):
        return NoClaim(words.source, gives_no_value=True)
    return all_exist(found, setting)


def be(clause: Clause, setting: Setting) -> Meaning:
    subject, rest = clause.subject, clause.rest
    if not rest:
        raise Unreadable(clause.whole)
    if made := outcomes.of(clause, setting):
        return made
    found = rest.starts(COMPLEMENTS)
    is_a_status = not _OF_A_STATUS.isdisjoint(subject.keys)
    condition = rest.starts(CONDITIONS)
    is_longer = found and condition and len(found[1]) < len(condition[1])
    if condition and not is_a_status and not is_longer and _is_all_said(rest, condition[1]):
        return in_condition(clause, condition[0], condition[1], setting)
    if found and not (is_a_status and len(rest) == 1 and found[0] != "shown"):
        return _by_complement(clause, *found, setting)
    return denied(arrangement(clause, setting) or identity(clause, setting), rest, when=clause.negated)


def _is_all_said(rest: Span, after: Span) -> bool:
    """ "On" is a state in "is on", and not in "is on the list"."""
    return not after or (rest.words[0] != "on" and (after.starts(LINKS) is not None or after.words[0] in ("as", ",")))


def _by_complement(clause: Clause, meaning: str, after: Span, setting: Setting) -> Meaning:
    subject, negated = clause.subject, clause.negated != (meaning == "gone")
    if meaning == "become":
        return denied(identity(replace(clause, rest=after), setting), after, when=negated)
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
