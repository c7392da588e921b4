"""Reads what an action is said to have brought about: something is saved or deleted, or somebody is signed in."""

from dataclasses import replace

from proofpass.language.claims.clauses import Clause
from proofpass.language.claims.facts import by_participle
from proofpass.language.claims.phrases import phrase
from proofpass.language.claims.presence import all_exist, have_gone
from proofpass.language.claims.readings import Meaning, NoClaim, Reading, Standing, all_of, denied, guess, one_of
from proofpass.language.claims.references import Setting, name_of
from proofpass.language.claims.things import thing, things
from proofpass.language.claims.words import COMPLEMENTS, LINKS, OF_A_STATUS, WORDS, Kind
from proofpass.language.tokens import Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Tone, Wording

_OUTCOMES, _REMOVALS, _ANNOUNCED = map(WORDS.words, ("outcomes", "removals", "announced"))
_NO_ERROR = checks.Message(Tone.ERROR, negated=True)


def of(clause: Clause, setting: Setting) -> Meaning | None:
    """None for a clause that tells of no outcome."""
    word, after = clause.rest.words[0], clause.rest[1:]
    meaning, who = clause.rest.starts(COMPLEMENTS) or ("", after)
    if meaning in ("signed_in", "signed_out"):
        who = tokenize("as") + clause.subject if not who and thing(clause.subject).is_named else who
        return _signed_in(who) if (meaning == "signed_in") != clause.negated else _signed_out(clause)
    is_one = word in _OUTCOMES | _REMOVALS | _ANNOUNCED and meaning != "become"
    if not is_one or not OF_A_STATUS.isdisjoint(clause.subject.keys) or (after and not after.starts(LINKS)):
        return None
    said = Phrase(" ".join([clause.subject.text, *["not"] * clause.negated, clause.rest.text]), Wording.PROSE)
    announced = checks.Message(words=said)
    is_placed = bool(after) and (after.starts(LINKS) or ("",))[0] in ("place", "facts")
    if word in _REMOVALS or (is_placed and word in ("added", "created")):
        found = things(clause.subject + after)
        if word in _REMOVALS and (fewer := have_gone(found, setting)):
            return NoClaim(clause.whole.source) if clause.negated else one_of(fewer, guess(announced))
        is_an_item = found[0].kind in (Kind.UNSAID, Kind.ROW)
        there = all_exist(found, replace(setting, in_list=is_an_item))
        there = denied(there, clause.whole, when=clause.negated != (word in _REMOVALS))
        return one_of(
            there,
            guess(announced),
            _untroubled(clause) if not (after or found[0].is_named or found[0].is_every) else None,
        )
    subject = thing(clause.subject)
    if subject.is_denied and word in ("added", "created") and not subject.is_named and not after:
        return one_of(announced, guess(checks.Changed(noun=subject.head.text)))
    if subject.quantity or subject.is_every or subject.is_denied or subject.is_only or len(things(clause.subject)) > 1:
        return one_of(
            guess(announced),
            _untroubled(clause) if word in _OUTCOMES and not subject.quantity and not subject.is_denied else None,
        )
    if after:
        return one_of(guess(announced), *(_by_its_label(clause, setting)))
    row = checks.Row(name_of(subject))
    as_status = checks.Value(phrase(clause.rest), row=row, scope=setting.scope, negated=clause.negated)
    is_new = word in ("added", "created") and not clause.negated
    listed = guess(checks.Listed(name_of(subject if subject.is_named else replace(subject, is_earlier=True))))
    if is_new and subject.is_named and subject.kind not in (Kind.UNSAID, Kind.ROW):
        listed = guess(all_exist([subject], setting))
    beside = _untroubled(clause) if word in _OUTCOMES or (clause.negated and not subject.is_named) else None
    return one_of(announced, guess(as_status) if not clause.negated else None, listed if is_new else None, beside)


def _by_its_label(clause: Clause, setting: Setting) -> list[Meaning]:
    """ "The post was created by Ada"."""
    verb, value = clause.rest[:2], clause.rest[2:]
    if not value or not thing(value).is_named or value.has(("to", "from")):
        return []
    return [denied(by_participle(thing(clause.subject), verb, value, setting), value, when=clause.negated)]


def _untroubled(clause: Clause) -> Meaning:
    """That the app refused nothing; or, for what is said not to have happened, that it did refuse."""
    if clause.negated:
        return guess(all_of(checks.Message(Tone.ERROR), checks.Message(Tone.SUCCESS, negated=True)))
    return Reading(_NO_ERROR, Standing.BESIDE_OTHERS, of=thing(clause.subject).head.text)


def _signed_in(after: Span) -> Meaning:
    no_form = checks.State(Condition.VISIBLE, None, checks.SIGN_IN_FORM, negated=True)
    if after.words[:1] == ("as",) and len(after) > 1:
        return all_of(no_form, guess(checks.Text(Phrase(name_of(thing(after[1:])).text, Wording.NAME))))
    can_leave = guess(checks.State(Condition.VISIBLE, Phrase("log out", Wording.PROSE)))
    cannot_enter = checks.State(Condition.VISIBLE, Phrase("log in"), negated=True)
    return all_of(no_form, one_of(can_leave, guess(all_of(cannot_enter, _NO_ERROR), Standing.BESIDE_OTHERS)))


def _signed_out(clause: Clause) -> Meaning:
    can_leave = checks.State(Condition.VISIBLE, Phrase("log out", Wording.PROSE), negated=True)
    return one_of(
        guess(checks.State(Condition.VISIBLE, None, checks.SIGN_IN_FORM)),
        guess(checks.State(Condition.VISIBLE, Phrase("log in", Wording.PROSE))),
        None if clause.negated else guess(checks.Text(Phrase("logged out", Wording.PROSE))),
        can_leave,
    )
