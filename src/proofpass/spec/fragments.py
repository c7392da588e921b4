"""Completes an expectation such as `And "Tea"` from the one before it. Alone, it would mean that "Tea" is shown."""

import re

from proofpass.language.claims.sentences import has_verb, read_sentence
from proofpass.spec.errors import SpecError
from proofpass.spec.masking import masked
from proofpass.spec.model import Expectation
from proofpass.text.words import load_word_lists

_WORDS = load_word_lists(__package__, "expectation_words.toml")["after_and"]
_PATTERNS = {name: re.compile(text, re.IGNORECASE) for name, text in _WORDS.items()}
_QUOTED = re.compile('"+')
_LEADS = {"text": "I should see", "no_text": "I should not see"}


def continued(written: Expectation, before: Expectation) -> Expectation:
    """For an entry of a list, which goes on from the one before only if its first word says so."""
    opener = _PATTERNS["opener"].match(written.sentence)
    whole = opener and completed(written.sentence[opener.end() :], before, contrasts=opener["word"].lower() == "but")
    return Expectation(written.line, whole) if whole else written


def completed(words: str, before: Expectation, *, contrasts: bool) -> str:
    """Nothing for words that stand on their own. `contrasts` is for those after "But"."""
    if has_verb(words):
        return ""
    is_negative, thing = _is_negative(before), _PATTERNS["thing"].fullmatch(masked(words))
    if thing and not (contrasts and not thing["negation"]):
        what = words[thing.start("what") : thing.end("what")]
        if thing["negation"] and not is_negative:
            return _negated(what, before)
        if whole := _said_of(what, before, is_negative=is_negative):
            return whole
    if is_negative and not _PATTERNS["negative"].match(words):
        advice = f"Write it out: `I should not see {words}`, or `I should see {words}`."
        raise SpecError(f"`{words}` follows an absence, and does not say whether it is one too", advice)
    return ""


def _is_negative(expectation: Expectation) -> bool:
    if not expectation.sentence:
        return expectation.negated != any(key.startswith(("no_", "not_")) for key in expectation.keys)
    is_worded_so = bool(_PATTERNS["negative"].search(masked(expectation.sentence)))
    return is_worded_so or any(check.negated for check in read_sentence(expectation.sentence).checks)


def _said_of(what: str, before: Expectation, *, is_negative: bool) -> str:
    if not before.sentence:
        opening = _LEADS.get(" ".join(before.keys))
        return f"{opening} {what}" if opening and not before.negated else ""
    sentence, plain = before.sentence, masked(before.sentence)
    if len({check.negated for check in read_sentence(sentence).checks}) > 1:
        return ""
    lead, quoted = _PATTERNS["lead"].fullmatch(plain), list(_QUOTED.finditer(plain))
    is_its_thing = len(quoted) == 1 and (quoted[0].start() == lead.end("lead") + 1 if lead else plain[0] == '"')
    if is_its_thing and _QUOTED.fullmatch(masked(what)) and (lead or is_negative):
        return sentence[: quoted[0].start()] + what + sentence[quoted[0].end() :]
    # The "no" of "I see no error" comes after the verb.
    if lead and bool(_PATTERNS["negative"].search(lead["lead"])) == is_negative:
        return f"{sentence[: lead.end('lead')]} {what}"
    return ""


def _negated(what: str, before: Expectation) -> str:
    """For `But not "Tea"`, where the sentence before it has a place for the "not"."""
    whole = _said_of(what, before, is_negative=False)
    modal = re.search(r"\b(?:should|must) ", masked(whole))
    if modal:
        return f"{whole[: modal.end()]}not {whole[modal.end() :]}"
    return f"I should not see {whole[6:]}" if whole.startswith("I see ") else ""
