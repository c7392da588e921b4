"""What a claim is bound in: a page, and what the run has shown and done before it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import dropwhile, islice, takewhile

from proofpass.grounding.subjects import rows, wording
from proofpass.judge.checks import spans
from proofpass.judge.checks.answers import Scene
from proofpass.judge.checks.deciding import ask, scene_of
from proofpass.judge.evidence import StepEvidence
from proofpass.language.claims.names import as_name, as_written
from proofpass.page import names
from proofpass.page.listings import item_name, items_around, listing_of
from proofpass.page.regions import Region
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Action, Verb
from proofpass.record.bindings import Aspect, Doubt, Part, Test, Unbound
from proofpass.record.checks import Phrase, Wording
from proofpass.record.events import Acted
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.whole_names import Fit, fit_in
from proofpass.text.words import words

_PAGES_REMEMBERED = 12
_MOST_CANDIDATES, _MOST_COMPARED = 3, 400
_LONGEST_NAME = 160
_LOOKS = (Verb.SCROLL, Verb.HOVER, Verb.WAIT)
_ENTRIES = (Verb.FILL, Verb.CHOOSE)


@dataclass(frozen=True)
class Found:
    """A reading's test on one page, before the reading's own negation."""

    test: Test
    likely: bool = False
    looked_at: str = ""


def unbound(doubt: Doubt, why: str, said: str = "", among: Iterable[str] = ()) -> Found:
    """`among` are the names that `said` might have meant."""
    wanted, distinct = set(words(said)), islice(dict.fromkeys(filter(None, among)), _MOST_COMPARED)

    def likeness(name: str) -> float:
        return len(wanted.intersection(words(name))) + SequenceMatcher(None, fold(said), fold(name)[:80]).ratio()

    return Found(Unbound(doubt, why, tuple(sorted(distinct, key=likeness, reverse=True)[:_MOST_CANDIDATES])))


def text_of(region: Region) -> Part:
    return Part(region.first.index, 0 if region.first is region.final else region.final.index, Aspect.TEXT)


@dataclass(frozen=True)
class Situation:
    page: Page
    step: StepEvidence | None = None
    sentence: str = ""
    """The free words that the checks were read from. Empty for those that were written or taught as checks."""

    def reading(self, sentence: str) -> "Situation":
        """The same, with all that has been worked out about it."""
        other = replace(self, sentence=fold(sentence).rstrip("."))
        vars(other).update({name: value for name, value in vars(self).items() if name != "sentence"})
        return other

    @cached_property
    def everything(self) -> str:
        """All that the page shows in any way, its fields' values too."""
        values = (value for field in self.page.fields for value in (*names.values(field), field.raw.placeholder))
        return "\n".join([self.page.title, self.page.root.doubtful_text, *values])

    @cached_property
    def scene(self) -> Scene:
        return scene_of(self.step, self.page) if self.step else Scene(self.page)

    def truth_of(self, test: Test) -> bool | None:
        return ask(test, self.scene).truth

    @cached_property
    def start(self) -> Page | None:
        """The page before the last action of the step's user."""
        return spans.page_before(self.step) if self.step and self.acts else None

    @cached_property
    def acts(self) -> list[Acted]:
        """Those of the run so far, the last first."""
        every = (act for step in spans.back_from(self.step) for act in reversed(step.acts) if step.position)
        return [act for act in every if not act.action.incidental]

    @cached_property
    def earlier(self) -> list[Page]:
        def pages(step: StepEvidence) -> Iterator[Page | None]:
            yield from (step.before, step.start) if step is self.step else (step.page, *step.glimpses, step.before)

        found = dict.fromkeys(
            page for step in islice(spans.back_from(self.step), _PAGES_REMEMBERED) for page in pages(step)
        )
        return [page for page in found if page and page is not self.page][:_PAGES_REMEMBERED]

    @cached_property
    def names(self) -> frozenset[str]:
        """Every whole text that the app has shown or been given."""
        typed = (as_name(act.action.value) for act in self.acts)
        return frozenset(typed).union(*(page.derived(_texts_alone) for page in (self.page, *self.earlier[:3])))

    def has_shown_alone(self, text: str) -> bool:
        """As a cell, a label or an option, so that it is one of the app's own words."""
        return any(as_name(text) in page.derived(_texts_alone) for page in (self.page, *self.earlier))

    def is_witnessed(self, phrase: Phrase) -> bool:
        """Whether the app is known to word it just so, which alone lets its absence mean anything."""
        if phrase.wording in (Wording.EXACT, Wording.GONE):
            return True
        typed = (act.action.value for act in self.acts if act.action.verb is Verb.FILL)
        return any(occurs(text, phrase.text) for text in (*typed, *(page.text for page in self.earlier)))

    def typed(self, field: Node | None = None) -> str:
        """What was last entered in that field, or else in any."""
        entries = [act for act in self.acts if act.action.verb in (Verb.FILL, Verb.CHOOSE) and act.action.target]
        own = (act for act in entries if field and act.action.target and act.action.target.name == names.label(field))
        last = next(own, None) if field else next(iter(entries), None)
        return last.action.value if last else ""

    def referents(self) -> Iterator[str]:
        """The names of what the steps made or acted on, the last first: what "it" and "the new record" may mean."""
        yield from filter(None, [self.topic])
        form: list[Acted] = []
        for act in self.acts:
            target = act.action.target
            if act.action.verb is Verb.FILL and target and target.type != "password" and not _is_a_search(act):
                form.append(act)
            elif act.action.verb not in (Verb.CHOOSE, Verb.TICK, Verb.UNTICK) or not form:
                yield from _name_given_in(form)
                form = []
                yield from filter(None, [self._row_acted_on(act)])
        yield from _name_given_in(form)

    @cached_property
    def has_acted(self) -> bool:
        """Whether the step did more than look."""
        return self.step is not None and any(act.action.verb not in _LOOKS for act in self.step.acts)

    @cached_property
    def topic(self) -> str:
        """The one row that a step names, where it only looks: "Find T-122"."""
        step = self.step
        if not step or not step.plan.do or self.has_acted:
            return ""
        items = (item for each in rows.listings_in(self.page, "") or () for item in each.items[:_MOST_COMPARED])
        named = {name for name in map(item_name, items) if name and fit_in(step.plan.do, name) <= Fit.EXTENDED}
        named = {name for name in named if name in step.plan.do and not any(name in other for other in named - {name})}
        return named.pop() if len(named) == 1 else ""

    def entered(self) -> list[Action]:
        """What was typed or chosen in the form that was last filled in."""
        acts = dropwhile(lambda act: act.action.verb not in _ENTRIES, self.acts)
        form = [
            act.action for act in takewhile(lambda act: act.action.verb in (*_ENTRIES, Verb.TICK, Verb.UNTICK), acts)
        ]
        last = {action.target.name: action for action in reversed(form) if action.target and action.verb in _ENTRIES}
        return [
            action for action in last.values() if action.value and action.target and action.target.type != "password"
        ]

    def _row_acted_on(self, act: Acted) -> str:
        page = self.step.record.page(act.page) if self.step and act.page else None
        node = page.find(act.element) if page and act.element else None
        items = [item for item in items_around(node) if (home := listing_of(item)) and home.is_content] if node else []
        return item_name(items[0]) if items else act.action.target.row if act.action.target else ""

    def last_pressed(self) -> Node | None:
        """Or the one field that a step names, where it only looks."""
        if self.step and self.step.plan.do and not self.has_acted:
            said = self.step.plan.do
            named = [field for field in self.page.fields if (label := names.label(field)) and occurs(said, label)]
            if len(named) == 1:
                return named[0]
        act = next((act for act in self.acts if act.element), None)
        return self.page.find(act.element) if act and act.element else None


def _is_a_search(act: Acted) -> bool:
    target = act.action.target
    return (
        bool(target)
        and target is not None
        and (target.role == "searchbox" or bool({"search", "filter"} & set(words(target.name))))
    )


def _name_given_in(form: list[Acted]) -> list[str]:
    """Of all that was typed into a form, the value that names its record."""
    in_order = [act.action for act in reversed(form) if act.action.value]
    named = (a for a in in_order if a.target and not wording.NAMING_LABELS.isdisjoint(words(a.target.name)))
    return [(next(named, None) or in_order[0]).value] if in_order else []


def _texts_alone(page: Page) -> frozenset[str]:
    texts = {piece for line in page.text.split("\n") for piece in line.split("\t")} | {page.title}
    for node in page.nodes:
        raw = node.raw
        texts.add(raw.text or raw.name or raw.placeholder)
        if raw.value or raw.options:
            texts.update((raw.value, *(option.label for option in raw.options)))
    short = [text for text in texts if text and len(text) < _LONGEST_NAME]
    # "tide-table: ^3.2.0" has a name and a value, and "In progress (2)" a name and a count.
    short += [
        text.rpartition(" (")[0] for text in short if text.endswith(")") and text[-2:-1].isdigit() and " (" in text
    ]
    short += [piece for text in short if ": " in text for piece in text.split(": ", 1)]
    return frozenset(
        [
            *map(as_name, short),
            *(as_written(text) for text in short if text.islower() and text.replace("-", "").isalpha()),
        ]
    )
