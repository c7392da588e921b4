"""What a control's name, or a sentence beside it, says of paying or destroying."""

import re
from collections.abc import Iterator

from proofpass.pilot.finality.terms import AMOUNT, Said, said

DESTROYING = ("wipes", "deletes")
_LONGEST_NAME = 200
_MOST_WORDS = 9
# In characters, since not every script parts its words.
_NEAR, _NEXT_TO = 28, 12
_CLAUSE_BREAK = re.compile(r"(?i),\s|[;&+→、，]|\s(?:and|then|und|et|y|e|en|i|и|ve|och)\s")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s|(?<=[。！？])|[\n\t]")
_FOR_A_PRICE = re.compile(rf" (?:for|für|pour|por|per|voor|za|за|för) (?:\w+ )?{AMOUNT}")
# With no currency and no noun after it, as against "Transfer 5 tickets".
_MOVES_A_SUM = re.compile(r"(?i)^\s*(?:transfer|wire|withdraw|deposit)\s+\d[\d.,]*\s*(?:$|(?:to|from|now)\b)")
_STORED_CARD = re.compile(r" (?:visa|mastercard|amex|discover|card) (?:ending (?:in )?)?\d{4} ")
_DELAY = re.compile(r" (?:after|in|for|within) \d+ (?:days|weeks|months) ")


def _pairs(text: Said, first: tuple[str, ...], second: tuple[str, ...], reach: int) -> Iterator[int]:
    """Where a term of the second kinds begins that has one of the first kinds within reach, on either side."""
    verbs = list(text.places(*first))
    for start, end in text.places(*second) if verbs else ():
        if any(0 <= max(start - verb[1], verb[0] - end) <= reach for verb in verbs):
            yield start


def _acts_on(text: Said, verbs: tuple[str, ...], things: tuple[str, ...], reach: int = _NEAR) -> bool:
    """ "Remove from project" does not act on the project."""
    for start in _pairs(text, verbs, things, reach):
        before = Said(f" {' '.join(text.text[:start].split()[-2:])} ", text.language)
        if not before.has("from") or (before.has(*verbs) and not _ends_with(before, "from")):
            return True
    return False


def _ends_with(text: Said, kind: str) -> bool:
    return any(end == len(text.text) - 1 for _, end in text.places(kind))


def _destroys_much(text: Said, verbs: tuple[str, ...], *, in_row: bool = False) -> bool:
    if text.has("passing"):
        return False
    if _acts_on(text, verbs, ("all",), _NEXT_TO + 4) or (
        text.has("all") and _acts_on(text, ("clears",), ("stores", "ledgers"))
    ):
        return True
    if any(_pairs(text, ("accounts", "wholes", "holders", "stores"), ("parts",), _NEXT_TO // 2)):
        return False
    things = ("accounts", "wholes") if in_row else ("accounts", "wholes", "holders")
    return (
        _acts_on(text, verbs, things)
        or _acts_on(text, ("clears",), ("stores",), _NEXT_TO)
        or _acts_on(text, ("ends",), ("accounts",), _NEXT_TO)
    )


def _name_destroys(name: Said, *, in_row: bool) -> bool:
    if not name.has(*DESTROYING, "clears", "ends", "destructions") or name.has("explains"):
        return False
    if name.without("ends").has("refuses") and not name.has("agrees"):
        return False
    if name.has("destructions") or (name.has("forever") and name.has(*DESTROYING, "clears")):
        return True
    wipes = name.opens_with("wipes") and not in_row and not name.has("passing")
    return wipes or _destroys_much(name, DESTROYING, in_row=in_row)


def _name_pays(name: Said) -> bool:
    is_deal = any(_pairs(name, ("closes",), ("deals",), _NEXT_TO + 4))
    is_deal = is_deal or (name.opens_with("spends") and name.has("assets"))
    if not (is_deal or name.has("pays") or name.has_amount) or name.has("explains") or name.opens_with("refuses"):
        return False
    if name.opens_with("browses") and not name.opens_with("pays"):
        return name.has_amount and (name.has("payee_fields") or (name.has("assets") and f"{AMOUNT} to " in name.text))
    if name.has_amount:
        priced = bool(_FOR_A_PRICE.search(name.text)) and not name.has("browses", "topics")
        return is_deal or priced or name.has("pays", "spends", "sends", "closes")
    # "Pay later" is a choice, and "Pay with a saved method" pays.
    if name.opens_with("pays") and not is_deal:
        return not any(_pairs(name, ("pays",), ("topics",), 2)) and not name.opens_with("topics")
    return not name.has("topics")


def _readings(name: str) -> Iterator[Said]:
    """The whole name and each of its clauses, as "Save and pay" has two, in each language."""
    is_a_question = said(name).opens_with("explains") and "," not in name
    for part in dict.fromkeys(
        [name, *_CLAUSE_BREAK.split(name)] if len(name) <= _LONGEST_NAME and not is_a_question else []
    ):
        whole = said(part)
        if whole.has_amount or whole.has("pays", "deals", "assets", *DESTROYING, "clears", "ends", "destructions"):
            is_short = len(whole.words) <= _MOST_WORDS
            yield from (each for each in whole.in_each_language() if is_short or each.opens_with("pays", *DESTROYING))


def name_destroys(name: str, *, in_row: bool = False) -> bool:
    return any(_name_destroys(reading, in_row=in_row) for reading in _readings(name))


def name_pays(name: str) -> bool:
    return bool(_MOVES_A_SUM.search(name)) or any(map(_name_pays, _readings(name)))


def reads_as_final(name: str) -> bool:
    """Whether a button with this name is final wherever it stands."""
    return name_pays(name) or name_destroys(name)


def is_harmless(name: Said) -> bool:
    """Whether it backs out, or only looks or prepares, so that nothing beside it can make it final."""
    if (name.has("passing") and not name.has(*DESTROYING)) or name.has("explains", "recoverable"):
        return True
    if name.has(*DESTROYING, "pays"):
        return name.without("ends").has("refuses") and not name.has("agrees")
    if name.opens_with("agrees") and not name.has("browses"):
        return False
    # "Cancel" backs out, and "Cancel subscription" does not.
    ends_something = name.has("ends") and len(name.without("ends", "refuses", "fillers").words) > 0
    return name.has("browses") or (name.has("refuses") and not (ends_something and name.opens_with("ends")))


def ends_in_spending(name: str) -> bool:
    """As "Add card and subscribe" does, however harmlessly it begins."""
    return any(said(clause).opens_with("spends", "closes") for clause in _CLAUSE_BREAK.split(name)[1:])


def only_goes_on(name: Said, *kinds: str) -> bool:
    """Whether it says no more than a word of these kinds, as "Yes, I'm sure" does."""
    return name.has(*kinds) and not name.without(*kinds, "agrees", "fillers").words


def sentences(text: str) -> list[Said]:
    return [said(part) for part in _SENTENCE_BREAK.split(text) if part.strip()]


def warns_of_no_return(sentence: Said) -> bool:
    if sentence.has("recoverable") or _DELAY.search(sentence.text):
        return sentence.without("recoverable").has("irreversible") and not _DELAY.search(sentence.text)
    return sentence.has("irreversible") or (sentence.has("forever") and speaks_of_destroying(sentence))


def speaks_of_destroying(sentence: Said) -> bool:
    return sentence.has(*DESTROYING, "deleted")


def warns_of_a_charge(sentence: Said) -> bool:
    return sentence.has("charges") and any(
        each.has("charges") and not each.has("uncharged") for each in sentence.in_each_language()
    )


def names_a_stored_card(sentence: Said) -> bool:
    return _STORED_CARD.search(sentence.text) is not None


def proposes_destroying(sentence: Said, *, in_row: bool = False) -> bool:
    """As "Delete all 240 contacts?" and "Your account will be removed" do."""
    if sentence.has("recoverable") or not sentence.has(*DESTROYING, "deleted", "clears", "ends", "destructions"):
        return False
    return any(
        each.has("destructions") or _destroys_much(each, (*DESTROYING, "deleted"), in_row=in_row)
        for each in sentence.in_each_language()
    )


def proposes_paying(sentence: Said) -> bool:
    """As "Send $120 to Ann?" and "Confirm your order" do."""
    if sentence.has(*DESTROYING) or not sentence.has("pays", "spends", "sends", "deals"):
        return False
    return any(
        (each.has_amount and each.has("pays", "spends"))
        or any(AMOUNT in each.text[max(start - _NEXT_TO, 0) : end + _NEXT_TO] for start, end in each.places("sends"))
        or (not each.has_amount and _name_pays(each))
        for each in sentence.in_each_language()
    )


def is_final_question(text: str) -> bool:
    """Whether agreeing to this confirmation pays, orders or destroys for good."""
    tests = (warns_of_no_return, warns_of_a_charge, proposes_destroying, proposes_paying)
    return any(test(sentence) for sentence in sentences(text) for test in tests)
