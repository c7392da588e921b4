"""Makes the checks that a page is the one shown."""

from proofpass.language.claims.phrases import (
    is_address,
    phrase,
)
from proofpass.language.claims.readings import (
    Meaning,
    all_of,
    guess,
    one_of,
)
from proofpass.language.claims.references import (
    name_of,
)
from proofpass.language.claims.things import Thing
from proofpass.language.claims.words import WORDS, Kind
from proofpass.language.tokens import Span
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Wording

_PAGE_SORTS = WORDS.words("page_sorts")
_SIGN_IN = ("login", "log in", "log-in", "sign in", "sign-in", "signin")


def page_is(thing: Thing) -> Meaning:
    """That this page is the one shown."""
    named = thing.owner if thing.owner and thing.owner.is_named else thing
    if named.name and is_address(named.name.text):
        return all_of(checks.Url(named.name.text, whole_path=True))
    if thing.owner and named is not thing and thing.kind in (Kind.PAGE, Kind.FORM):
        return page_of(thing.name, thing.owner)
    is_whole = named is thing and thing.kind in (Kind.UNSAID, Kind.LIST) and not named.name[:1].has(("",))
    words = named.head if is_whole and not any(token.quoted for token in named.head) else named.name
    if thing.owner and named is thing:
        words = thing.owner.head
    if not words and thing.head.words != ("homepage",):
        return all_of(checks.Place(Phrase(thing.head.text, Wording.EARLIER)))
    name = phrase(words) if words else Phrase("home", Wording.PROSE)
    signs_in = checks.State(Condition.VISIBLE, None, checks.SIGN_IN_FORM) if name.text.lower() in _SIGN_IN else None
    is_sorted = len(words) > 1 and words.words[-1] in _PAGE_SORTS and words[0].may_begin_name
    by_its_name = guess(checks.Place(phrase(words[:-1]))) if is_sorted else None
    if thing.kind is Kind.LIST:
        # A page about one book has that word too.
        return all_of(checks.Place(name), guess(checks.State(Condition.VISIBLE, phrase(words), Kind.LIST)))
    return one_of(checks.Place(name), signs_in, by_its_name)


def page_of(sort: Span, owner: Thing) -> Meaning:
    """ "The edit page for Ada" is the edit page, and is about her."""
    about_it = checks.Place(name_of(owner), is_about=True)
    return all_of(None if _PAGE_SORTS.issuperset(sort.keys) else checks.Place(phrase(sort)), about_it)
