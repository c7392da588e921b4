"""What a check is asked about, and the answer that it gives before any negation."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from proofpass.judge.checks.descriptions import may_describe_something
from proofpass.judge.evidence import StepEvidence
from proofpass.page.regions import Region
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Dialog
from proofpass.record.checks import Phrase, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs


@dataclass(frozen=True)
class Scene:
    page: Page
    start: Page | None = None
    """The page before the step acted."""
    step_words: str = ""
    """What the steps so far have said."""
    dialogs: tuple[Dialog, ...] = ()
    earlier: Iterable[Page] = ()
    """The pages on which the steps before this one ended."""
    step: StepEvidence | None = None
    """For checks on evidence beside the page, such as an audit or a picture."""

    def is_literal(self, phrase: Phrase) -> bool:
        """Whether failing to find the phrase means that it is not there."""
        if not phrase.text:
            return False
        may_be_there = may_describe_something(phrase, self.page)
        if phrase.wording is not Wording.PROSE and not may_be_there:
            return True
        # A step that says "the Drafts folder" describes it too.
        said = self.step_words.replace(f"the {phrase.text}", "") if may_be_there else self.step_words
        named_before = phrase.text[0].isupper() and phrase.text in said and not (may_be_there and "'s " in phrase.text)
        return named_before or self.has_shown(phrase.text)

    def has_shown(self, text: str) -> bool:
        return any(occurs(page.text, text) for page in filter(None, chain((self.page, self.start), self.earlier)))

    def has_shown_alone(self, text: str) -> bool:
        """Whether some page of the run has had this text by itself, as a cell, a label or an option."""
        pages = filter(None, chain((self.page, self.start), self.earlier))
        return any(fold(text) in page.derived(_texts_alone) for page in pages)


def _texts_alone(page: Page) -> frozenset[str]:
    options = {option.label for node in page.nodes for option in node.raw.options}
    return frozenset(map(fold, options.union(node.raw.text for node in page.nodes)))


@dataclass(frozen=True)
class Answer:
    truth: bool | None
    seen: str
    holder: Node | None = None
    """Where the evidence is."""
    reads_all_of: Region | None = None
    """The answer stands only if this was read in full."""
    despite_negation: bool = False
    """False however the check is turned, because its subject is missing."""


def yes(seen: str, holder: Node | None = None) -> Answer:
    return Answer(True, seen, holder)


def no(seen: str, holder: Node | None = None) -> Answer:
    return Answer(False, seen, holder)


def unknown(why: str) -> Answer:
    return Answer(None, why)


def absent(seen: str, within: Region) -> Answer:
    return Answer(False, seen, reads_all_of=within)


def missing_subject(seen: str, within: Region) -> Answer:
    return Answer(False, seen, reads_all_of=within, despite_negation=True)


def whole(page: Page) -> Region:
    return Region.of(page.root)


def agreed(answers: list[Answer], what: str) -> Answer:
    """The answer of several candidates: theirs if they agree, else ambiguous."""
    if len({answer.truth for answer in answers}) == 1:
        return answers[0] if len(answers) == 1 else replace(answers[0], seen=listed(a.seen for a in answers))
    return unknown(f"{what} is ambiguous: {listed(answer.seen for answer in answers)}")


def for_all(answers: list[Answer]) -> Answer:
    worst = [a for a in answers if a.truth is False] or [a for a in answers if a.truth is None] or answers
    return replace(worst[0], seen=listed(answer.seen for answer in worst))


def listed(texts: Iterable[str], most: int = 6) -> str:
    distinct = list(dict.fromkeys(texts))
    return "; ".join(distinct[:most]) + (f"; and {len(distinct) - most} more" if len(distinct) > most else "")


def quoted(texts: Iterable[str]) -> str:
    return listed(quote(text, 60) for text in texts) or "nothing"
