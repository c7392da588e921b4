"""A record's events, gathered by step."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from proofpass.judge import wording
from proofpass.page.condition import PageKind, page_kind
from proofpass.page.tree import Page
from proofpass.record.actions import Dialog, Effect, Request, Verb
from proofpass.record.events import Acted, Ended, Observed, PlannedStep, StepEvent
from proofpass.record.log import Record
from proofpass.text.addresses import path_of, without_query
from proofpass.text.folding import fold

E = TypeVar("E", bound=StepEvent)


@dataclass(frozen=True)
class StepEvidence:
    record: Record
    position: int
    plan: PlannedStep
    events: list[StepEvent]
    previous: "StepEvidence | None"

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def acts(self) -> list[Acted]:
        return self.of(Acted)

    @property
    def observed(self) -> Observed | None:
        return next(reversed(self.of(Observed)), None)

    @property
    def ended(self) -> Ended | None:
        return next(reversed(self.of(Ended)), None)

    @property
    def page(self) -> Page | None:
        return self.record.page(self.observed.page) if self.observed else None

    @property
    def start(self) -> Page | None:
        return self.record.page(self.observed.start) if self.observed else None

    @property
    def before(self) -> Page | None:
        return self.record.page(self.observed.before) if self.observed else None

    @property
    def glimpses(self) -> list[Page]:
        return list(filter(None, map(self.record.page, self.observed.glimpses if self.observed else ())))

    @property
    def has_every_page(self) -> bool:
        seen = self.observed
        named = filter(None, (seen.page, seen.start, seen.before, *seen.glimpses)) if seen else ()
        return seen is not None and all(map(self.record.page, named))

    @property
    def effects(self) -> list[Effect]:
        return [*(act.effect for act in self.acts), *([self.observed.late] if self.observed else [])]

    @property
    def requests(self) -> list[Request]:
        """Each request in its last known state."""
        return list({request.id: request for effect in self.effects for request in effect.requests}.values())

    @property
    def dialogs(self) -> tuple[Dialog, ...]:
        return tuple(dialog for effect in self.effects for dialog in effect.dialogs)

    @property
    def words_so_far(self) -> str:
        return "\n".join(step.do for step in self.record.started.plan[: self.position + 1])

    @cached_property
    def unasked_page(self) -> PageKind:
        """The kind of page that the step ended on, or ORDINARY if the test meant to be there."""
        kind = self.page.derived(page_kind) if self.page else PageKind.ORDINARY
        return PageKind.ORDINARY if kind is PageKind.ORDINARY or self._asks_for(kind) else kind

    def _asks_for(self, kind: PageKind) -> bool:
        assert self.page
        if kind is PageKind.BLANK:
            return False
        asking = wording.ASKS_SIGN_IN if kind is PageKind.SIGN_IN else wording.ASKS_ERROR
        wanted = [text for text in self.plan.expectations if not text.startswith("no_text")]
        if asking.search(fold(" ".join([self.plan.do, path_of(self.plan.goto), *wanted]))):
            return True
        if kind is PageKind.SIGN_IN and without_query(self.plan.goto) == without_query(self.page.url):
            return True
        if self.plan.goto or self.previous is None or self.previous.page is None:
            return False
        if self.previous.page.derived(page_kind) is not kind:
            return False
        works_on_it = any(act.action.verb not in (Verb.RELOAD, Verb.WAIT) for act in self.acts)
        return self.previous.unasked_page is PageKind.ORDINARY or (works_on_it and kind is PageKind.SIGN_IN)


def steps_of(record: Record) -> list[StepEvidence]:
    grouped: dict[int, list[StepEvent]] = defaultdict(list)
    for event in record.events:
        if isinstance(event, StepEvent):
            grouped[event.step].append(event)
    steps: list[StepEvidence] = []
    for position, plan in enumerate(record.started.plan):
        steps.append(StepEvidence(record, position, plan, grouped[position], steps[-1] if steps else None))
    return steps
