"""Takes an expectation out of a step's words, as in `Click Save, which should show "Saved"`, so that it is checked."""

import re
from collections.abc import Iterator
from dataclasses import replace

from proofpass.language.steps import Intent, clauses, is_other_verb
from proofpass.language.tokens import is_too_long
from proofpass.spec.errors import SpecError
from proofpass.spec.masking import masked
from proofpass.spec.model import Expectation, Step
from proofpass.text.words import load_word_lists

_WORDS = load_word_lists(__package__, "expectation_words.toml")
_PATTERNS = {
    name: re.compile(re.sub(r"\{([a-z]+)\}", lambda part: _WORDS[part[1]], text))
    for name, text in _WORDS["in_step"].items()
}
_JOIN = re.compile(r"\)?(?:[,;.](?= |and |then )| (?=and |then ))")
_NEXT = re.compile(r"^[\s),;.]*(?:(?:and|[Tt]hen),? )*")


def action_before_expectation(words: str) -> str:
    """Nothing where the words hold no expectation after their start."""
    found = next(_starts(words), None)
    return words[: found.start()] if found else ""


def with_inner_expectations(step: Step) -> Iterator[Step]:
    """The step, in two parts of one number where more actions follow such an expectation."""
    if step.problem or is_too_long(step.do):
        yield step
        return
    if address := _PATTERNS["address"].match(step.do):
        yield from _in_two(step, replace(step, do="", goto=address["address"]), step.do[address.end() :])
        return
    if (claim := _PATTERNS["claim"].match(masked(step.do))) and not step.optional:
        end = _end_of_expectation(step.do, claim.end())
        expected = Expectation(step.line, step.do[claim.end() : end].rstrip(" ."))
        yield from _in_two(step, replace(step, do=""), step.do[end:], expected)
        return
    for found in _starts(step.do):
        kind = str(found.lastgroup)
        end = _end_of_expectation(step.do, found.end())
        said, later = step.do[found.start(kind) : end].rstrip(" ."), _NEXT.sub("", step.do[end:])
        said = said.removesuffix(")") if "(" in found[0] else said
        rest = said[len(found[kind]) :].strip()
        if _only_explains(kind, said, rest, is_followed_up=bool(later or step.expectations)):
            continue
        expected = Expectation(step.line, _sentence(kind, said, rest))
        if later and step.optional:
            raise SpecError(f"an optional step expects `{said}` between its actions", "Make two steps.", step.line)
        yield from _in_two(step, replace(step, do=step.do[: found.start()]), later, expected)
        return
    yield step


def _in_two(step: Step, first: Step, words_left: str, *expected: Expectation) -> Iterator[Step]:
    if later := _NEXT.sub("", words_left):
        yield replace(first, expectations=expected, remember=())
        yield from with_inner_expectations(replace(step, do=later, control={}))
    else:
        yield replace(first, expectations=(*expected, *step.expectations))


def _starts(words: str) -> Iterator[re.Match[str]]:
    if not is_too_long(words):
        yield from (found for found in _PATTERNS["start"].finditer(masked(words)) if found.start())


def _end_of_expectation(words: str, start: int) -> int:
    for join in _JOIN.finditer(masked(words), start):
        after = _NEXT.sub("", words[join.start() :])
        for clause in clauses(after)[:1] if after[:1].islower() or "." in join[0] else ():
            is_named = clause.intent not in (Intent.OTHER, Intent.VERIFY) or is_other_verb(clause.verb)
            # In "should hide the form and show the list", "show" is still the app's doing.
            is_named = is_named and not clause.is_passive and clause.intent is not Intent.BE_AT
            if is_named and clause.verb.text.lower() != "show" and not re.search(" should ", clause.whole.source):
                return join.start()
    return len(words)


def _only_explains(kind: str, said: str, rest: str, *, is_followed_up: bool) -> bool:
    """Words that spell out nothing to look for: a purpose, or a gloss on what the step goes on to do or expect."""
    plain = masked(rest)
    spells_out = bool(re.search(r'["\d]', plain))
    if kind == "purpose":
        if _PATTERNS["ability"].match(plain):
            return True
        return not spells_out and not _PATTERNS["observable"].search(plain)
    names = re.search(r"\b(?!I\b)[A-Z]", plain)
    is_vague = not (spells_out or names or _PATTERNS["observable"].search(masked(said)))
    return kind == "promise" and is_vague and is_followed_up


def _sentence(kind: str, said: str, rest: str) -> str:
    for pattern, verb in (("showing", "see"), ("leading", "be on")):
        if found := _PATTERNS[pattern].fullmatch(said):
            return f"I should {'not ' * bool(found['negation'])}{verb} {found['what']}"
    if kind == "without":
        return f"I should not see {rest}"
    if kind == "expecting" or (kind == "purpose" and not said.startswith("so ")):
        return f"I should see {rest}"
    # No sentence that begins with "which" is read, since its subject is not known.
    return f"which {said}" if kind == "bare" else said if kind == "promise" else rest
