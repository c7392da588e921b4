"""Leaves a blank in a replay file for each undeclared secret, and fills it in again from the spec's own words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from proofpass.pilot.replay.files import Lessons, SavedStep, with_texts
from proofpass.pilot.replay.namesakes import marked_part, uses_in
from proofpass.pilot.replay.numbering import S, marked, renumbered, unmarked
from proofpass.record.actions import Verb
from proofpass.record.masking import texts_of
from proofpass.record.redaction import ANY_ALTERED
from proofpass.record.undeclared import Undeclared
from proofpass.spec.loading import SUFFIXES
from proofpass.spec.model import Spec
from proofpass.text.matching import occurs
from proofpass.text.passwords import given_in, is_plain

_BLANK = re.compile(rf"(⟦hidden-\d+(?:x\d+)?⟧|{ANY_ALTERED})")
_ANY_MARK = re.compile(r"⟦[^⟧]*⟧")
_VARIABLE = re.compile(r"\$\{[^{}]*\}")
_CLOSING = dict(zip("\"“„«`'‘", "\"”“»`'’", strict=True))


def _fillings(blanked: str, words: str) -> dict[str, str] | None:
    """None unless the words differ in their secrets alone. A blank takes as many words as it was made of."""
    first, *rest = _BLANK.split(blanked)
    pattern, before = re.escape(first), first
    for blank, after in zip(rest[::2], rest[1::2], strict=True):
        more = int(blank[:-1].partition("x")[2] or 1) - 1
        is_quoted = after and _CLOSING.get(before[-1:]) == after[0]
        bare = rf"(?![{''.join(_CLOSING)}])\S+?(?:\s+\S+?){{{more}}}(?<![,;])"
        pattern += f"({f'[^{after[0]}]+' if is_quoted else bare}){re.escape(after)}"
        before = after
    if (match := re.fullmatch(pattern, words)) is None:
        return None
    found = dict(zip(rest[::2], match.groups(), strict=True))
    agree = all(found[blank].lower() == text.lower() for blank, text in zip(rest[::2], match.groups(), strict=True))
    return found if agree else None


def filled(saved: S, blanked: str, words: str) -> S | None:
    """With what `words` has in the blanks of `blanked`; None where they are other words."""
    if "⟦" not in blanked:
        return saved if blanked == words else None
    if (found := _fillings(blanked, words)) is None:
        return None
    return with_texts(saved, lambda text: _BLANK.sub(lambda blank: found.get(blank[0], blank[0]), text))


def has_blank_value(saved: SavedStep) -> bool:
    actions = (entry.action for entry in saved.actions)
    return any(_BLANK.search(action.value + (action.answer.text if action.answer else "")) for action in actions)


def words_of(spec: Spec) -> list[str]:
    return [step.do for step in spec.steps if step.do]


def for_spec(stored: Lessons, spec: Spec) -> Lessons:
    """The entries whose words the spec has, filled in, and in its order and numbering."""
    if spec.path.suffix.lower() not in SUFFIXES or not stored.has_teaching:
        # A live test's later steps are not known yet.
        return _filled_for(stored, spec)
    steps, sentences = uses_in(spec)
    own = _filled_for(Lessons(renumbered(stored.steps, steps), renumbered(stored.sentences, sentences)), spec)
    return Lessons(marked(own.steps, steps), marked(own.sentences, sentences))


def _filled_for(stored: Lessons, spec: Spec) -> Lessons:
    lessons, steps, seen = Lessons(), words_of(spec), Counter[str]()
    blanked = [entry for entry in stored.steps.values() if "⟦" in entry.words]
    for at, words in enumerate(steps):
        seen[words] += 1
        key = words, seen[words]
        fitting = (entry for entry in blanked if entry.occurrence == _occurrence(entry.words, steps, at))
        if (entry := stored.steps.get(key) or next(fitting, None)) and (entry := filled(entry, entry.words, words)):
            lessons.steps[key] = structs.replace(entry, words=words, occurrence=key[1])
    with_blanks = [each for each in stored.sentences.values() if "⟦" in each.words]
    seen.clear()
    for words in (each.sentence for step in spec.steps for each in step.expectations if each.sentence):
        seen[words] += 1
        key = words, seen[words]
        alike = (filled(each, each.words, words) for each in with_blanks if each.occurrence == key[1])
        if sentence := stored.sentences.get(key) or next(filter(None, alike), None):
            lessons.sentences[key] = structs.replace(sentence, words=words)
    return lessons


def _occurrence(blanked: str, steps: Sequence[str], at: int) -> int:
    """Which of the steps that differ only in their secrets this is; 0 if it is none of them."""
    if _fillings(blanked, steps[at]) is None:
        return 0
    return sum(_fillings(blanked, words) is not None for words in steps[: at + 1])


def without_secrets(lessons: Lessons, steps: Sequence[str], known: Undeclared) -> Lessons:
    """`steps` are the words of the spec's steps. The entries themselves tell of most secrets, so no run is needed."""
    secrets = _secrets_in(lessons, known)
    if not secrets:
        return lessons
    if any(occurs(marked_part(words), value) for words in steps for value in secrets.secrets):
        # Only a field told that a plain word is a password, so the marks have it.
        lessons = Lessons(unmarked(lessons.steps), unmarked(lessons.sentences))
    hidden = Lessons()
    for (words, occurrence), step in lessons.steps.items():
        entry, places = _blanked(step, secrets), [at for at, other in enumerate(steps) if other == words]
        if entry.words != words and len(places) >= occurrence:
            entry = structs.replace(entry, occurrence=_occurrence(entry.words, steps, places[occurrence - 1]))
        hidden.steps[entry.words, entry.occurrence] = entry
    for sentence in (_blanked(each, secrets) for each in lessons.sentences.values()):
        hidden.sentences[sentence.words, sentence.occurrence] = sentence
    return hidden


def _secrets_in(lessons: Lessons, known: Undeclared) -> Undeclared:
    # A control that is named by such a word must still be found.
    secrets = known.with_only(
        [replace(each, is_ordinary=each.is_password and is_plain(each.value)) for each in known.secrets.values()]
    )
    for step in lessons.steps.values():
        for start, end in given_in(step.words):
            if not _VARIABLE.fullmatch(step.words[start:end]):
                secrets.foresee(step.words[start:end])
        for action in (entry.action for entry in step.actions if entry.action.verb is Verb.FILL):
            if action.target and action.target.type == "password" and not _VARIABLE.fullmatch(action.value):
                secrets.foresee(action.value, action.target.name)
                secrets.pin(action.value, step.words, step.only_for)
    secrets.notice(texts_of([*lessons.steps.values(), *lessons.sentences.values()]))
    return secrets


def _blanked(saved: S, secrets: Undeclared) -> S:
    """Numbered within the entry, so that it is written alike on every run."""
    sizes = {secret.token: len(secret.value.split()) for secret in secrets.secrets.values()}
    hidden, blanks = secrets.struct(saved), dict[str, str]()

    def blank(mark: re.Match[str]) -> str:
        if mark[0] not in sizes and not mark[0].startswith("⟦hidden-"):
            return mark[0]
        size = sizes.get(mark[0]) or int(mark[0][:-1].partition("x")[2] or 1)
        return blanks.setdefault(mark[0], f"⟦hidden-{len(blanks) + 1}{f'x{size}' * (size > 1)}⟧")

    return with_texts(hidden, lambda text: _ANY_MARK.sub(blank, text))
