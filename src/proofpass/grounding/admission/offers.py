"""Whether the checks that a model or an agent offers say what their sentence says: all of it, and nothing else.

- Every value, name, number, negation and comparison is used, and none is added.
- One claim has one subject.
- Each check could be false.
"""

from collections.abc import Iterator, Sequence

from proofpass.grounding.admission import definitions, pointed
from proofpass.grounding.admission.alike import (
    WORDS,
    gives,
    is_part_of_same_date,
    left_over,
    pattern,
    positions_in,
    shared,
    stems,
)
from proofpass.grounding.admission.demands import spelling
from proofpass.grounding.admission.doubts import Reason, Unsure, refusals
from proofpass.grounding.admission.mixing import shared_out
from proofpass.grounding.admission.offered import IMPLIED, Offered, read
from proofpass.grounding.admission.sentences import FRAME, Sentence, negations, plain, topic_of
from proofpass.grounding.admission.subjects import taken_apart
from proofpass.grounding.admission.written import doubts_about
from proofpass.judge.checks.elements import locate
from proofpass.judge.checks.phrasing import describe
from proofpass.judge.evidence import StepEvidence
from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, LEXICON, NUMBERS, ROW_NOUNS
from proofpass.language.tokens import Span, is_too_long
from proofpass.page import names, regions
from proofpass.page.tree import Page
from proofpass.record import checks
from proofpass.record.checks import Check, Relation, Test
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import any_of, singular, written_words

_LISTING, _IN_A_LIST, _EXACT, _CONTAINING, _REVERSING = map(
    pattern, ("listing", "in_a_list", "exact", "containing", "reversing")
)
_DIRECTIONS = LEXICON.section("claims").table("directions")
_ASCENDING = any_of(", ".join(_DIRECTIONS["ascending"]))
_DESCENDING = any_of(", ".join(["reverse", *_DIRECTIONS["descending"]]))
_STRICT = WORDS.words("qualifiers") | set(NUMBERS)
_KINDS = WORDS.words("kinds") | set(CONTROL_NOUNS) | ROW_NOUNS
_MEASURES, _OPENING = WORDS.words("measures"), WORDS.words("arriving")
_MOST_CHECKS = 12
_MOST_WORDS_FOR_A_LABEL = 2


def sentence_of(step: StepEvidence, at: int) -> Sentence:
    pages, earlier = [step.page, *step.glimpses], step.previous
    while earlier:
        pages, earlier = [*pages, earlier.page], earlier.previous
    return Sentence(
        step.plan.expectations[at], step.plan.variables, step.words_so_far, tuple(filter(None, pages)), step
    )


def objection(sentence: Sentence, offer: Sequence[Check], *, defines: bool = False) -> str:
    """Why the checks are refused for the sentence; empty if they are not."""
    return next(iter(refusals(reasons_against(sentence, offer, defines=defines))), "")


def reasons_against(sentence: Sentence, offer: Sequence[Check], *, defines: bool = False) -> Iterator[Reason]:
    points = [check for check in offer if isinstance(check, checks.Pointed)]
    offered = [each for check in offer if (each := read(check))]
    if not 0 < len(offer) <= _MOST_CHECKS:
        yield f"a sentence takes from 1 to {_MOST_CHECKS} checks"
    elif is_too_long(sentence.text):
        yield "the sentence is too long to compare with checks"
    elif len(offered) + len(points) < len(offer):
        yield (
            "`css`, `testid` and `matches`, and checks on anything but the page's words, cannot be compared with a "
            "sentence; use the words that a person sees"
        )
    elif defines:
        yield from definitions.reasons_against(sentence, offer)
    elif points and offered and (sides := shared_out(sentence, points, offered)):
        yield from pointed.reasons_against(sides[0], points)
        yield from _against_written(sides[1], offered)
    elif points and offered:
        yield from definitions.values_left_out(sentence, offer)
        yield from (reason for check in points for reason in pointed.value_not_given(check, sentence, points))
        yield from (
            reason for rule in (_never_false, _brought_in) for each in offered for reason in rule(sentence, each)
        )
        yield Unsure("points and written checks together cannot be compared with its words")
    elif points:
        yield from pointed.reasons_against(sentence, points)
    else:
        yield from _against_written(sentence, offered)


def _against_written(sentence: Sentence, offered: list[Offered]) -> Iterator[Reason]:
    alone = (_never_false, _brought_in, _of_another_kind)
    yield from (reason for rule in alone for each in offered for reason in rule(sentence, each))
    yield from (reason for rule in (_left_out, _turned_round, taken_apart) for reason in rule(sentence, offered))
    yield from (doubt for each in offered if sentence.pages for doubt in doubts_about(sentence, each, offered))


def _about(offered: Offered, text: str) -> frozenset[str]:
    """The words of the text that the check speaks of."""
    numbers = {word for word in written_words(text) if str(NUMBERS.get(word)) in offered.expected}
    dated = {text} if any(gives(text, value) for value in offered.expected) else set()
    return (shared(text, f"{offered.words} {offered.implied}") | numbers) or frozenset(dated)


def _never_false(sentence: Sentence, offered: Offered) -> Iterator[str]:
    check = offered.check
    boundless = isinstance(check, checks.Count) and (check.relation, check.number) == (Relation.AT_LEAST, 0)
    says_nothing = any(not stems(text) and not sentence.spells_out(text) for text in offered.expected)
    if boundless or says_nothing or not (_about(offered, sentence.text) or isinstance(check, checks.Count)):
        yield f"“{describe(check)}” would hold whether or not the sentence is true"
    for text in offered.expected if offered.denies and sentence.pages else ():
        is_known = sentence.spells_out(text) or any(occurs(page.text, text) for page in sentence.pages)
        if not is_known and not _has_none_by_any_name(check, sentence.pages[0]):
            yield f"{quote(text)} has been on no page of this run, so its absence could not be false"


def _has_none_by_any_name(check: Check, page: Page) -> bool:
    """ "No button to confirm it" names no button, but is settled by a page whose content has no button at all."""
    if not isinstance(check, checks.Element) or check.locator.role not in ("button", "link", "checkbox"):
        return False
    of_that_role = page.with_role(check.locator.role)
    return all(regions.in_chrome(n) and not shared(check.locator.name, names.display_name(n)) for n in of_that_role)


def _brought_in(sentence: Sentence, offered: Offered) -> Iterator[str]:
    check, said = offered.check, plain(sentence.tokens)
    for text in offered.expected:
        numbers = (word for word in written_words(text) if any(map(str.isdigit, word)))
        is_reworded = not left_over(text, sentence.text) and all(gives(sentence.text, word) for word in numbers)
        if not (gives(sentence.text, text) or is_reworded):
            yield f"the sentence does not say {quote(text)}; an expected value may not come from the page"
    if offered.row and not gives(f"{sentence.text}\n{sentence.words_so_far}", offered.row):
        yield f"neither the sentence nor a step names the row {quote(offered.row)}"
    position = check.row.position if isinstance(check, checks.Value) and check.row else 0
    if position and position not in positions_in(sentence.tokens.keys):
        yield "the sentence does not give that row's position"
    if isinstance(check, checks.Element) and sentence.pages and not locate(check.locator, sentence.pages[0]):
        # A label that the pilot got wrong must not be blamed on the app.
        yield from (f"no field is called {quote(t)}" for t in offered.labels if not sentence.spells_out(t))
    if (scope := getattr(check, "scope", "")) and not shared(sentence.text, scope):
        yield f"the sentence does not speak of a part called {quote(scope)}"
    if offered.relation not in (Relation.EQUALS, Relation.CONTAINS) and not shared(said, IMPLIED[offered.relation]):
        yield f"the sentence does not say “{offered.relation}”"


def _of_another_kind(sentence: Sentence, offered: Offered) -> Iterator[Reason]:
    """Anything is absent from the wrong place, and a weaker test holds where the sentence is false."""
    said = plain(sentence.tokens)
    match check := offered.check:
        case checks.Listed(negated=True) if not _LISTING.search(said):
            yield "the sentence does not speak of a list, so use `no_text`"
        case checks.Text(negated=False, scope="") if _IN_A_LIST.search(said):
            yield "a message that mentions it would satisfy `text`, so use `listed`"
        case checks.Element(test=Test.VISIBLE | Test.COUNT) if offered.denies:
            role = check.locator.role or "textbox"
            if not shared(said, f"{role} {IMPLIED.get(role, '')}"):
                yield f"the sentence does not speak of a {role}, so use `no_text`"
        case checks.Order():
            places = [fold(sentence.text).find(fold(item.text)) for item in check.items]
            if places != sorted(places, reverse=bool(_REVERSING.search(said))):
                yield "the order is not the sentence's"
        case checks.Sorted() if check.descending != bool(_DESCENDING.search(said)):
            turned = "the direction is not the sentence's"
            yield turned if _DESCENDING.search(said) or _ASCENDING.search(said) else Unsure(turned)
    is_weaker = offered.relation is Relation.CONTAINS and offered.labels and not offered.denies
    if is_weaker and _EXACT.search(said) and not _CONTAINING.search(said):
        yield "the sentence says what the value is, so use `equals` and not `contains`"


def _left_out(sentence: Sentence, offer: list[Offered]) -> Iterator[Reason]:
    texts = [text for each in offer for text in (*each.expected, each.row, *each.labels)]
    texts += ["0" for each in offer if each.denies and isinstance(each.check, checks.Count)]
    texts += ["A" for each in offer if isinstance(each.check, checks.Sorted)]
    tokens, implied = sentence.tokens, ", ".join(each.implied for each in offer)
    for token in tokens:
        value = spelling(token)
        is_used = (gives(text, value) or is_part_of_same_date(value, sentence.text, text) for text in texts)
        if value and not any(is_used) and (token.quoted or not shared(value, implied)):
            yield f"no check has {quote(value)}"
    unused = left_over(plain(tokens), " ".join([*texts, implied]))
    dropped = [
        token.key
        for at, token in enumerate(tokens)
        if stems(token.key) & unused and not _may_go(tokens, at, unused, sentence, offer, texts)
    ]
    if dropped and (_STRICT.intersection(dropped) or not _may_be_a_label(dropped, sentence, offer)):
        yield f"no check accounts for {quote(' '.join(dropped))}"
    elif dropped and sentence.pages:
        yield Unsure(f"nothing on the page shows that {quote(' '.join(dropped))} is what the checks look at")
    for key, following in zip(tokens.keys, (*tokens.keys[1:], ""), strict=True):
        is_a_state = key == "on" and following in ("", ".", ",", ";", "and", "but", "now", "again")
        if is_a_state and not shared("ticked", implied) and not any(occurs(text, key) for text in texts):
            yield "no check accounts for “on”"
        is_a_number = key == "one" and following not in ("", "of") and not positions_in(tokens.keys)
        if is_a_number and "1" not in texts and "only" not in tokens.keys:
            yield "no check has the number one"


def _may_go(
    tokens: Span, at: int, unused: frozenset[str], sentence: Sentence, offer: list[Offered], texts: list[str]
) -> bool:
    """Whether a word that no check has carries no meaning of its own."""
    key, before, after = tokens.keys[at], tokens[max(at - 1, 0) : at], tokens[at + 1 : at + 3]
    if key in _STRICT:
        return str(NUMBERS.get(key)) in texts
    if (
        key in FRAME
        or (key in _OPENING and any(map(_is_of_a_dialog, offer)))
        or spelling(tokens[at])
        or any(key in each.split() for each in negations(tokens[at : at + 2]))
    ):
        return True
    counts = any(isinstance(each.check, checks.Count | checks.Only) for each in offer)
    if counts and before and (before.keys[0].isdigit() or before.keys[0] in (*NUMBERS, "no", "only")):
        return True
    # "The Inbox tab" and "a count of 7" have a name or a value. In "The badge shows 7" the badge is the subject.
    beside = [*before, *(after[1:] if after.words[:1] == ("of",) else after[:1])]
    is_named = any(token.is_literal or (stems(token.key) - unused and token.key not in FRAME) for token in beside)
    has_value = any(each.labels or any(map(str.isdigit, each.words)) for each in offer if each.expected)
    is_a_kind = singular(key) in _KINDS or (has_value and singular(key) in _MEASURES)
    if is_named and is_a_kind and not any(map(_needs_its_kind, offer)):
        return True
    # "The order", on the page of an order, is that page. With no page, that is decided when there is one.
    is_a_noun = before.is_one_of(DETERMINERS) or any(token.is_literal for token in after[:1])
    return is_a_noun and (not sentence.pages or bool(shared(key, sentence.pages[0].derived(topic_of))))


def _is_of_a_dialog(offered: Offered) -> bool:
    return isinstance(offered.check, checks.Element) and offered.check.locator.role == "dialog"


def _needs_its_kind(offered: Offered) -> bool:
    """A bare number is somewhere on any page, and a word that should be absent may be there for another reason."""
    is_anywhere = isinstance(offered.check, checks.Text) and not offered.check.scope
    return is_anywhere and (offered.denies or not any(map(str.isalpha, offered.expected[0])))


def _may_be_a_label(dropped: list[str], sentence: Sentence, offer: list[Offered]) -> bool:
    """The words may describe a label of the page's own, unless the page has them too."""
    labelled = [each for each in offer if each.labels]
    on_page = bool(sentence.pages) and bool(shared(" ".join(dropped), sentence.pages[0].text))
    return len(set(dropped)) <= _MOST_WORDS_FOR_A_LABEL * len(labelled) and not on_page


def _turned_round(sentence: Sentence, offer: list[Offered]) -> Iterator[str]:
    claims, signs = sentence.claims, list[tuple[list[Offered], list[str] | None]]()
    best = [max((len(_about(each, claim.text)) for claim in claims), default=0) for each in offer]
    for claim in claims:
        fitting = (e for e, most in zip(offer, best, strict=True) if 0 < len(_about(e, claim.text)) == most)
        own = offer if len(claims) == 1 else list(fitting)
        # The "not" of "Not found" belongs to the text that is looked for.
        looked_for = " ".join(text for each in own for text in each.expected)
        denials = [word for word in negations(claim) if not occurs(looked_for, word)]
        if denials and not own:
            yield f"no check has the negation {quote(denials[0])}"
        has_verb = denials or claim.has(FRAME) or _EXACT.search(plain(claim)) or _CONTAINING.search(plain(claim))
        signs.append((own, denials if has_verb else None))
    for at, (own, _) in enumerate(signs):
        # A bare name in a list shares the verb that follows it, or else the one before it.
        denials = next((found for _, found in (*signs[at:], *signs[at::-1]) if found is not None), []) if own else []
        for each in own:
            if each.denies != len(denials) % 2 and not isinstance(each.check, checks.Unchanged):
                lost = f"drops the negation {quote(denials[0])}" if denials else "turns the sentence round"
                yield f"“{describe(each.check)}” {lost}"
