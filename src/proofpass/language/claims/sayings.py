"""Makes the checks of what a text, a message, a field or the address says."""

from dataclasses import replace

from proofpass.language.claims.phrases import (
    is_address,
    labels,
    phrase,
    said,
)
from proofpass.language.claims.readings import (
    Meaning,
    all_of,
    guess,
    one_of,
)
from proofpass.language.claims.references import (
    Setting,
    name_of,
)
from proofpass.language.claims.things import Thing, things
from proofpass.language.claims.words import KINDS, MESSAGES, Kind
from proofpass.language.tokens import Span
from proofpass.record import checks
from proofpass.record.checks import Phrase, Relation, Tone

_TONES = {Kind.MESSAGE: Tone.ANY, Kind.ERROR: Tone.ERROR, Kind.SUCCESS: Tone.SUCCESS}


def text_said(words: Span, scope: str) -> Meaning:
    return all_of(checks.Text(said(words), scope), *(checks.Text(each, scope) for each in _quoted_inside(words)))


def _quoted_inside(words: Span) -> list[Phrase]:
    """A paraphrase cannot contradict, but a name that it spells out can."""
    return [Phrase(token.text) for token in words if token.quoted or token.variable] if len(words) > 1 else []


def message(thing: Thing, setting: Setting) -> Meaning:
    tone, near = _TONES[thing.kind], setting.holder or thing.beside or thing.owner
    if tone is Tone.ANY and any(key.startswith("confirm") for key in thing.source.keys[: len(thing.head) + 2]):
        tone = Tone.CONFIRMATION
    if near and near is thing.owner and len(several := things(near.source)) > 1:
        return all_of(*(message(replace(thing, owner=each), setting) for each in several))
    about = near.head.text if near and (near.kind in (Kind.FIELD, Kind.UNSAID) or near.is_named) else setting.scope
    if near and near.kind in (Kind.BUTTON, Kind.LINK):
        about = ""
    if not thing.says and not (thing.name and (thing.is_named or tone is not Tone.ERROR)):
        plain = checks.Message(tone, None, about or f"{thing.name.text} error" * bool(thing.name))
        # "A success message for Ada" names her.
        names_it = near and near is thing.owner and near.is_named and not near.kind and tone is not Tone.ERROR
        return one_of(guess(checks.Message(tone, name_of(near))) if near and names_it else None, plain)
    if not thing.says:
        is_whose = tone is Tone.ERROR and not thing.name[0].quoted and not about
        whose = checks.Message(tone, None, thing.name.text) if is_whose else None
        return one_of(whose, checks.Message(tone, phrase(thing.name), about))
    about = about or f"{thing.name.text} error" * bool(thing.name and tone is Tone.ERROR)
    texts = thing.says.split(("and", ",")) if all(t.quoted or t.word in ("and", ",") for t in thing.says) else []
    if len(texts) > 1:
        return all_of(*(checks.Message(tone, phrase(text), about) for text in texts), is_a_list=True)
    named = (checks.Message(Tone.ANY, each, about) for each in _quoted_inside(thing.says[thing.says.words[0] != "" :]))
    return all_of(checks.Message(tone, said(thing.says), about), *(() if thing.is_denied else named))


def held_by(holder: Thing, value: Phrase, relation: Relation, setting: Setting) -> Meaning:
    """That a column, a field, a message, the address or the title has this value."""
    if holder.kind is Kind.URL:
        return all_of(checks.Url(value.text, whole_path=relation is Relation.EQUALS and is_address(value.text)))
    if holder.kind is Kind.TITLE:
        # People call its heading a page's title too.
        as_heading = checks.Text(value, "heading") if holder.head.words[0] == "page" else None
        in_a_field = checks.Value(value, relation, ("title",)) if as_heading else None
        return one_of(checks.Title(value.text), *(guess(each) for each in (as_heading, in_a_field) if each))
    if holder.kind in MESSAGES:
        return all_of(checks.Message(_TONES[holder.kind], value))
    is_renamed = holder.name and holder.name.text not in holder.head.text
    names = labels(holder.name if is_renamed or (holder.head[0].word in KINDS and holder.is_named) else holder.head)
    return all_of(checks.Value(value, relation, names, setting.row, setting.every_row, setting.scope))
