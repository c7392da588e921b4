"""What a test is asked about, and the answer that it gives before any negation."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from proofpass.judge.evidence import StepEvidence
from proofpass.page.regions import Region
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Dialog
from proofpass.record.bindings import Doubt
from proofpass.text.folding import quote


@dataclass(frozen=True)
class Scene:
    page: Page
    step: StepEvidence | None = None
    """For tests of evidence beside the page, such as a request or a picture."""
    dialogs: tuple[Dialog, ...] = ()
    ignoring: tuple[Node, ...] = ()
    """The page is read as if these were not on it."""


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
    doubt: Doubt = Doubt.EVIDENCE
    """Why it is undecided, if it is."""


def yes(seen: str, holder: Node | None = None) -> Answer:
    return Answer(True, seen, holder)


def no(seen: str, holder: Node | None = None) -> Answer:
    return Answer(False, seen, holder)


def unknown(why: str, doubt: Doubt = Doubt.EVIDENCE) -> Answer:
    return Answer(None, why, doubt=doubt)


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
    return unknown(f"{what} is ambiguous: {listed(answer.seen for answer in answers)}", Doubt.AMBIGUOUS)


def listed(texts: Iterable[str], most: int = 6) -> str:
    distinct = list(dict.fromkeys(texts))
    return "; ".join(distinct[:most]) + (f"; and {len(distinct) - most} more" if len(distinct) > most else "")


def quoted(texts: Iterable[str]) -> str:
    return listed(quote(text, 60) for text in texts) or "nothing"
