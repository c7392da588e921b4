"""The checks that an expectation becomes. They are data: `grounding/` binds them to a page."""

from enum import StrEnum

from msgspec import Struct

from proofpass.record.operands import Column, Operand, Series, Spot


class Wording(StrEnum):
    """How surely a phrase is meant to be found on the page as it stands."""

    EXACT = "exact"
    """Quoted, a variable, or written in a structured check."""
    NAME = "name"
    """Unquoted, but capitalised or a number."""
    PROSE = "prose"
    """It may be a paraphrase, so failing to find it proves nothing."""
    GONE = "gone"
    """Quoted, and said to have gone: a message may still name what has left its list."""
    EARLIER = "earlier"
    """It stands for what a step typed or acted on. The text is the noun that the sentence has for that."""


class Phrase(Struct, frozen=True, omit_defaults=True):
    text: str
    wording: Wording = Wording.EXACT


class Row(Struct, frozen=True, omit_defaults=True):
    """A row or item, by name or by position (1 is the first, -1 the last). With neither, the only one."""

    name: Phrase | None = None
    position: int = 0
    noun: str = ""
    """What the position counts, where the sentence says more than "row"."""


class Relation(StrEnum):
    EQUALS = "equals"
    CONTAINS = "contains"
    STARTS_WITH = "starts with"
    ENDS_WITH = "ends with"
    MORE_THAN = "more than"
    LESS_THAN = "less than"
    AT_LEAST = "at least"
    AT_MOST = "at most"


class Condition(StrEnum):
    VISIBLE = "visible"
    ENABLED = "enabled"
    CHECKED = "checked"
    SELECTED = "selected"
    EXPANDED = "expanded"
    EMPTY = "empty"
    FOCUSED = "focused"
    REQUIRED = "required"
    READONLY = "read-only"
    EDITABLE = "editable"


class Tone(StrEnum):
    ANY = "message"
    ERROR = "error"
    SUCCESS = "success message"
    CONFIRMATION = "confirmation"
    """Any that is no error."""


class _Check(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    negated: bool = False


class Text(_Check, frozen=True):
    """A person can read this on the page, or in the part that `scope` names."""

    text: Phrase
    scope: str = ""


class Url(_Check, frozen=True):
    text: str
    whole_path: bool = False


class Title(_Check, frozen=True):
    text: str


class Unchanged(_Check, frozen=True):
    """The step's input arrived, and the address and the readable text stayed as they were."""


class Locator(Struct, frozen=True, omit_defaults=True):
    css: str = ""
    testid: str = ""
    role: str = ""
    name: str = ""
    label: str = ""

    @property
    def selector(self) -> str:
        """The CSS that the browser must try for this locator, if any."""
        if not self.testid:
            return self.css
        escaped = "".join(char if char.isalnum() or char in "-_" else f"\\{ord(char):x} " for char in self.testid)
        return ",".join(f'[data-{name}="{escaped}"]' for name in ("testid", "test", "test-id", "cy", "qa"))


class Test(StrEnum):
    EQUALS = "equals"
    CONTAINS = "contains"
    MATCHES = "matches"
    VALUE = "value"
    COUNT = "count"
    VISIBLE = "visible"
    ENABLED = "enabled"
    CHECKED = "checked"
    FOCUSED = "focused"


YES_OR_NO_TESTS = (Test.VISIBLE, Test.ENABLED, Test.CHECKED, Test.FOCUSED)


class Element(_Check, frozen=True):
    """A locator with one test. The yes-or-no tests have no `expected`; `negated` says no."""

    locator: Locator
    test: Test
    expected: str = ""


class Place(_Check, frozen=True):
    """The title or a main heading names this page."""

    name: Phrase
    is_about: bool = False
    """The name is that of the one thing which the page shows or edits."""


class Listed(_Check, frozen=True):
    """A row or item of a list has this name. A message that mentions it does not count."""

    item: Phrase
    scope: str = ""


IN_TOTAL = " in total"
"""Ends the noun of a count that is of all pages of a list."""


class Count(_Check, frozen=True):
    """How many rows or items there are, or how many of them are in `condition`."""

    number: int
    relation: Relation = Relation.EQUALS
    noun: str = ""
    scope: str = ""
    condition: Condition | None = None
    shown: bool = False
    """It is of those that are shown, whatever number the page states."""


ANY_FIELD = "a field"
"""The label of a value that may be in any one."""


class Value(_Check, frozen=True):
    """What a field, a labelled value, a cell or a row holds.

    `names` are the wordings of its label or column, best first. With none, it is the whole row.
    """

    expected: Phrase
    relation: Relation = Relation.EQUALS
    names: tuple[str, ...] = ()
    row: Row | None = None
    every_row: bool = False
    scope: str = ""
    in_rows: int | None = None
    """It is so in exactly this many rows."""


SIGN_IN_FORM = "sign-in form"
"""A `kind_of` that needs no subject."""


class State(_Check, frozen=True):
    """The state of a control, or of the tick box in a row. `kind_of` is a role such as button."""

    condition: Condition
    subject: Phrase | None = None
    kind_of: str = ""
    row: Row | None = None
    every_row: bool = False
    scope: str = ""


class Order(_Check, frozen=True):
    """These items come in this order, perhaps with others between them."""

    items: tuple[Phrase, ...]
    scope: str = ""
    next_to: bool = False
    """With none between them."""
    across: bool = False
    """On one line, from left to right."""


class Only(_Check, frozen=True):
    """The list holds these items and no other."""

    items: tuple[Phrase, ...]
    scope: str = ""


class Sorted(_Check, frozen=True):
    column: str
    descending: bool = False


class Message(_Check, frozen=True):
    """A message is shown, with these words if given, beside the field `about` if given."""

    tone: Tone = Tone.ANY
    words: Phrase | None = None
    about: str = ""


class Changed(_Check, frozen=True):
    """A value against `than`, or else against what it was before the step acted.

    The value is the number of `noun`s listed, or what a locator or a label holds.
    """

    relation: Relation = Relation.EQUALS
    by: str = ""
    """By exactly how much it is more or less."""
    than: str = ""
    noun: str = ""
    locator: Locator | None = None
    names: tuple[str, ...] = ()
    row: Row | None = None
    scope: str = ""


class Status(_Check, frozen=True):
    """The HTTP status of the page. An x stands for any digit."""

    code: str


class Requested(_Check, frozen=True):
    """The step made a request with this method, with this in its address, that got this status. Empty is any."""

    method: str = ""
    address: str = ""
    status: str = ""


class Downloaded(_Check, frozen=True):
    """The step downloaded a file of this name, in which `*` is any text.

    It has `expected` in its text, or in the cell of `row` and `column`; or it has `rows` rows under its headings.
    """

    name: str = ""
    expected: str = ""
    relation: Relation = Relation.CONTAINS
    row: str = ""
    column: str = ""
    rows: int | None = None


class Copied(_Check, frozen=True):
    """The step put this on the run's clipboard; with nothing expected, anything at all."""

    expected: str = ""
    relation: Relation = Relation.CONTAINS
    described: str = ""
    """Words that say what is copied, and not what it reads. They can show only that nothing was."""


class Topic(StrEnum):
    """What the consistency and claims oracles look at. The first two are all of each."""

    DATA = "data"
    CLAIMS = "claims"
    TOTALS = "totals"
    RESPONSES = "responses"
    SAVED = "saved"
    COUNT = "count"
    ORDER = "order"
    DISCOUNT = "discount"
    BADGE = "badge"


class Equation(_Check, frozen=True):
    """A figure is a sum, a product, a ratio or a count of others, by any one of `ways`. A column is so in each row."""

    result: Operand
    ways: tuple[Operand, ...]
    topic: Topic = Topic.TOTALS
    roundings: int = 0
    """By how many units of its last place it may differ, because its parts were rounded one by one."""
    doubt: str = ""
    """Why a difference would prove nothing."""


class Ranked(_Check, frozen=True):
    """These values are in order; in either direction, where none is given."""

    values: Column | Series
    descending: bool | None = None
    doubt: str = ""


class Delivered(_Check, frozen=True):
    """A figure shown is the one in a reply: `member` is a position in that request's `members`."""

    shown: Spot
    request: int
    member: int
    doubt: str = ""


class Holds(_Check, frozen=True):
    """An oracle found something of this topic to check on the page, and all of it held."""

    topic: Topic


class Wcag(StrEnum):
    A = "A"
    AA = "AA"
    AAA = "AAA"


class Impact(StrEnum):
    """From the least to the worst."""

    MINOR = "minor"
    MODERATE = "moderate"
    SERIOUS = "serious"
    CRITICAL = "critical"


class Accessible(_Check, frozen=True):
    """axe-core finds no violation of this impact or worse that the baseline does not hold."""

    part: Locator | str = ""
    """A locator, or the words for a part of the page. Empty for the whole page."""
    wcag: Wcag | None = None
    """None for the project's level."""
    impact: Impact = Impact.MINOR


class Looks(_Check, frozen=True):
    """The page, or a part of it, looks like its approved picture."""

    part: Locator | str = ""
    name: str = ""
    """Empty for a picture that is named after its step."""
    masks: tuple[str, ...] = ()


class Sort(StrEnum):
    """What can be pointed at. Each comes before those that it may hold."""

    PAGE = "page"
    DIALOG = "dialog"
    PART = "part"
    LIST = "list"
    COLUMN = "column"
    ROW = "row"
    CELL = "cell"
    MESSAGE = "message"
    HEADING = "heading"
    CONTROL = "control"
    TEXT = "text"


class Mark(Struct, frozen=True, omit_defaults=True):
    """How something that was pointed at is found again. It does not hold the value that is expected of it."""

    sort: Sort
    name: str = ""
    """Its label, its column's heading or its title."""
    role: str = ""
    row: str = ""
    position: int = 0
    """Of its row: 1 is the first, -1 the last."""
    in_any_row: bool = False
    """Its list had one row."""
    section: str = ""
    markup: str = ""
    place: tuple[int, int] | None = None
    """Which of the things that all else fits, from 0, and how many there are."""


class Pointed(_Check, frozen=True):
    """What a model or an agent pointed at is in `condition`, or else holds `expected`, or has that many rows."""

    subject: Mark
    expected: str = ""
    relation: Relation = Relation.EQUALS
    counts: bool = False
    condition: Condition | None = None


Check = (
    Text
    | Pointed
    | Url
    | Title
    | Unchanged
    | Element
    | Place
    | Listed
    | Count
    | Value
    | State
    | Order
    | Only
    | Sorted
    | Message
    | Changed
    | Status
    | Requested
    | Downloaded
    | Copied
    | Equation
    | Ranked
    | Delivered
    | Holds
    | Accessible
    | Looks
)


def is_an_absence(check: Check) -> bool:
    counts_none = isinstance(check, Element) and check.test is Test.COUNT and check.expected == "0"
    return check.negated or counts_none or (isinstance(check, Count) and check.number == 0)
