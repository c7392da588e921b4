"""Has a person point at what one sentence of the last step is about."""

from proofpass.browser.hitting import Hit
from proofpass.grounding.admission.offered import read
from proofpass.grounding.admission.offers import sentence_of
from proofpass.grounding.claims.expectations import is_open_to_teaching, may_be_pointed_at
from proofpass.grounding.pointing.things import Thing, every_thing, things_of
from proofpass.judge.checks.deciding import decide
from proofpass.judge.evidence import StepEvidence
from proofpass.page.tree import Node, Page
from proofpass.pilot.person.asking import MOST_CANDIDATES
from proofpass.pilot.subject_table import SubjectTable
from proofpass.record.checks import Sort
from proofpass.record.events import Outcome
from proofpass.spec.model import Step
from proofpass.studio.readings import Reader, Reading, has_a_default
from proofpass.studio.screen import Outlined

_MOST_THINGS_A_PICK = 5


def can_be_pointed_at(step: Step, evidence: StepEvidence, at: int) -> bool:
    is_over = evidence.ended is not None and evidence.ended.carried_out and at in evidence.bound
    return is_over and bool(step.expectations[at].sentence) and may_be_pointed_at(evidence.bound[at])


def first_unresolved(step: Step, evidence: StepEvidence) -> int | None:
    """Which of its sentences is undecided for its words alone."""
    sentences = (at for at in range(len(step.expectations)) if can_be_pointed_at(step, evidence, at))
    return next((at for at in sentences if is_open_to_teaching(evidence.bound[at], evidence)), None)


def things_at(node: Node) -> list[Thing]:
    """Innermost first, but a message before the words in it. A cell stands for its column too."""

    def size(thing: Thing) -> float:
        if thing.sort is Sort.COLUMN and thing.listing:
            return thing.listing.node.size - 0.5
        return len(thing.region.nodes)

    def holds_it(thing: Thing) -> bool:
        is_only_layout = thing.sort is Sort.PAGE or (thing.sort is Sort.PART and not thing.name)
        return not is_only_layout and (thing.region.contains(node) or any(cell.contains(node) for cell in thing.cells))

    around = filter(holds_it, node.page.derived(every_thing)[::-1])
    ranked = sorted(around, key=lambda thing: (thing.sort is not Sort.MESSAGE, size(thing), thing.sort is Sort.TEXT))
    return ranked[:_MOST_THINGS_A_PICK]


class SentenceQuestion:
    def __init__(self, step: StepEvidence, at: int) -> None:
        self.at, self._sentence = at, sentence_of(step, at)
        self._table = SubjectTable(self._sentence)
        bound = step.bound[at]
        own = bound.bindings if is_open_to_teaching(bound, step) and not bound.taught_by else ()
        settled = (each.check for each in own if read(each.check) and decide(each, step).outcome is Outcome.HELD)
        self._reader = Reader(self._sentence, tuple(settled))
        self.candidates: list[Thing] = []
        self.picks: list[list[Thing]] = []
        self.readings: list[Reading] = []
        self.refusal = ""
        self.find("")

    @property
    def page(self) -> Page:
        """As the step left it."""
        return self._sentence.pages[0]

    def described(self, thing: Thing) -> str:
        return self._table.described(thing)

    def find(self, sought: str) -> None:
        """The candidates become the likeliest things with those words, each part of the page once."""
        things = filter(
            None, (self._table.thing(number) for number, _ in self._table.shown(3 * MOST_CANDIDATES, sought)[0])
        )
        by_part: dict[object, Thing] = {}
        for thing in (each for each in things if each.sort is not Sort.PAGE):
            by_part.setdefault((thing.node, thing.region.final), thing)
        self.candidates = list(by_part.values())[:MOST_CANDIDATES]

    def under(self, hit: Hit) -> list[Thing]:
        node = hit.field_on(self.page) or hit.node_on(self.page)
        return things_at(node) if node else []

    @property
    def whole_page(self) -> list[Thing]:
        return things_of(Sort.PAGE, self.page)

    def around(self, thing: Thing) -> list[Thing]:
        """Itself, and what holds it."""
        around = things_at(thing.node) if thing.node.page is self.page else []
        return [thing, *(each for each in around if each is not thing and each.region.contains(thing.region.final))]

    def pick(self, things: list[Thing], *, adds: bool) -> None:
        self.picks = [*self.picks * adds, things]
        self.read("")

    def read(self, words: str) -> None:
        """`words` are what the person says that the last thing should show."""
        self.readings, self.refusal = self._reader.readings(self.picks, words), self._reader.refusal

    @property
    def has_a_default(self) -> bool:
        return has_a_default(self.readings, self._sentence)

    @property
    def outlined(self) -> list[Outlined]:
        def is_drawn(thing: Thing) -> bool:
            return thing.node.page is self.page and thing.sort is not Sort.PAGE

        picked = [Outlined(pick[0].region, "picked") for pick in self.picks if is_drawn(pick[0])]
        numbered = enumerate(self.candidates, 1)
        return picked or [Outlined(thing.region, "candidate", str(n)) for n, thing in numbered if is_drawn(thing)]
