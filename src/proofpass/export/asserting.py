"""What the translation of a check works with. An assertion is kept only if it holds on the page that passed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from proofpass.export.calls import Call, Chain, Gap, Like, Matching, Words, call, source
from proofpass.export.locating import Locating
from proofpass.grounding.claims.situation import Situation
from proofpass.judge.checks.answers import Answer
from proofpass.page.tree import Node

Assertion = tuple[Chain, Call]
VISIBLE, NONE = call("to_be_visible"), call("to_have_count", 0)


def containing(text: str | Matching | Like) -> Call:
    return call("to_contain_text", Matching(text) if isinstance(text, str) else text, use_inner_text=True)


def saying(text: str) -> list[Call]:
    """As written, or as shown."""
    return [call("to_have_text", Words(text)), call("to_have_text", Words(text), use_inner_text=True)]


def opposite(matcher: Call, negated: bool = True) -> Call:
    return Call(f"not_{matcher.name}", matcher.arguments, matcher.options) if negated else matcher


@dataclass(frozen=True)
class Case:
    scene: Situation
    answer: Answer
    """The judge's, on the settled page."""
    sentence: str
    locating: Locating
    words: Callable[[str], str]

    def line(self, subject: Chain, matcher: Call) -> str:
        return f"expect({source(subject, self.words)}).{source(matcher, self.words)}"

    async def first(self, candidates: Iterable[Assertion]) -> list[str]:
        for subject, matcher in candidates:
            if await self.locating.holds(subject, matcher):
                return [self.line(subject, matcher)]
        raise Gap("no Playwright assertion that says as much holds on this page")

    @property
    def holder(self) -> Node:
        if (node := self.answer.holder) is None or node.parent is None:
            raise Gap("no one element shows it")
        return node if node.tag else node.parent
