"""The events of a record that a verdict may rest on. `remarks.py` has the others.

`step` is a position in `Started.plan`. Position 0 opens the spec's page; setup steps follow, then the test's own,
then teardown.
"""

from enum import StrEnum

from msgspec import Struct, field

from proofpass.record.actions import Action, Delivery, Effect, Target
from proofpass.record.audits import Audit
from proofpass.record.bindings import Binding
from proofpass.record.checks import Check, Locator
from proofpass.record.comparisons import Comparison
from proofpass.record.policy import Oracle, Policy

RECORD_FORMAT = 3
BY_SPEC = "spec"
"""The maker of a structured check."""
BY_PERSON = "person"
"""The maker of a binding that was pointed at in the studio."""


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    INCOMPLETE = "incomplete"


class Outcome(StrEnum):
    HELD = "held"
    CONTRADICTED = "contradicted"
    UNDECIDED = "undecided"


class PlannedStep(Struct, frozen=True, omit_defaults=True):
    """A step of the spec, with its variables filled in."""

    number: int
    """From 1; 0 for the opening page, setup and teardown."""
    do: str = ""
    goto: str = ""
    expectations: tuple[str, ...] = ()
    allow_final: bool = False
    variables: tuple[str, ...] = ()
    """The values that were filled into its words and sentences."""
    optional: bool = False
    teardown: bool = False
    user: str = ""
    """Whose browser it runs in, where the spec has several."""
    flow: str = ""
    """The flow that it came from."""
    remembers: tuple[str, ...] = ()
    """The variables that it reads from the page."""
    mail: str = ""
    """The e-mail that it waits for, in words."""
    has_locator: bool = False
    """Beside its words, for the control of its first clause. `do` ends with it."""
    phrases: tuple[str, ...] = ()
    """The author's own words, where it or its expectations are what a phrase of the project stands for."""


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    """A new kind must be added to `chain.StoredEvent`, or it cannot be read back."""


class Started(Event, frozen=True):
    format: int
    ruleset: str
    tool: str
    run_id: str
    time: str
    name: str
    spec_path: str
    spec_text: str
    plan: tuple[PlannedStep, ...]
    policy: Policy
    build: str = ""
    browser: str = ""
    case: str = ""
    """Which of its file's tests this is: a data row, a document or a scenario. Empty where the file has one."""
    feature: str = ""
    tags: tuple[str, ...] = ()
    included: tuple[str, ...] = ()
    """The texts that the spec draws on: its flows and its data row."""
    uid: str = ""
    """This run's `${uid}`, so that it can be left out when two runs are compared."""
    inputs: tuple[str, ...] = ()
    """What else makes it the case that it is, as `name=value`: the base URL, variables and browser settings."""
    conditions: tuple[str, ...] = ()
    """What the release gate compares with a checkout, as `name=value`. No base URL or secret is among them."""
    expected_digits: tuple[tuple[str, str], ...] = ()
    """Each group of digits that the spec expects and a secret number holds, with that secret's token."""
    call: str = ""
    """The same for the runs that one command or request started, which met one build whether or not it has an id."""


class StepEvent(Event, frozen=True):
    step: int


class Approval(Struct, frozen=True):
    """A person's word that what was taught is what the spec's words mean."""

    by: str
    time: str


class Compiled(StepEvent, frozen=True):
    """The likeliest checks for one expectation, made before the step acts. `problem` names words that have none."""

    expectation: int
    checks: tuple[Check, ...]
    by: str
    problem: str = ""
    taught: bool = False
    """Written by an outside pilot, after the step's actions and before their results showed."""
    defines: bool = False
    """The sentence gives no value, and these checks are what the pilot proposes that it means."""
    approved: Approval | None = None
    has_passed: bool = False
    """An earlier run passed with them."""
    pointed_at: tuple[str, ...] = ()
    """The things that the pilot pointed at in this run, as it was shown them."""


class Bound(StepEvent, frozen=True):
    """What an expectation means on the page that the step ended on. `problem` names the words that have no check."""

    expectation: int
    bindings: tuple[Binding, ...]
    problem: str = ""
    taught_by: str = ""
    """The outside pilot whose checks stand in for the parser's."""


class Asked(StepEvent, frozen=True):
    """The step's words or expectations ask for a page that would otherwise stop it. Fixed before it acts."""

    sign_in: bool = False
    statuses: tuple[int, ...] = ()
    errors: tuple[str, ...] = ()
    """How they speak of an error page, in the lexicon's words."""
    any_error: bool = False
    provider: bool = False
    """A sign-in page will do if it is at another origin than the one that the step acted on."""
    signs_in: bool = False
    """Its own action signs in, so it asks for no refusal afterwards."""


class Gate(StrEnum):
    """Those that admission's objections belong to."""

    FOREIGN_VALUE = "value-not-in-step"
    UNSERVED = "step-words-unserved"
    STRAY = "action-not-in-step"
    DICTATED = "page-instruction-followed"
    NOT_SINGLED_OUT = "target-not-singled-out"
    OTHER_CHECKS = "checks-not-the-sentence"
    AWAITING = "awaiting-approval"


class Objection(Struct, frozen=True, omit_defaults=True):
    gate: Gate
    message: str
    advice: str
    expectation: int | None = None
    """The one whose offered checks it is about."""
    only_if_false: bool = False
    """The doubt matters only where the app would be blamed, and until a run has passed with the binding."""


class Admitted(StepEvent, frozen=True):
    """What came of holding the step's actions and offered checks to its words. No pilot has a say in it."""

    objections: tuple[Objection, ...] = ()


class Delegated(StepEvent, frozen=True):
    """The step's remaining actions were chosen by a model or an agent, now or when they were saved."""

    by: str
    reason: str = ""
    """Why the built-in pilot declined."""
    approved: Approval | None = None
    has_passed: bool = False
    """An earlier run passed with these actions."""


class Repaired(StepEvent, frozen=True):
    """A saved target had changed, and was found again."""

    before: Target
    after: Target

    def sides(self) -> tuple[str, str]:
        """Both in words, with their places where nothing else differs."""
        before, after = (
            f"{each} under “{each.card or each.section}”"
            if str(self.before) == str(self.after) and (each.card or each.section)
            else str(each)
            for each in (self.before, self.after)
        )
        return before, after


class Acted(StepEvent, frozen=True):
    action: Action
    delivery: Delivery
    effect: Effect = Effect()
    detail: str = ""
    """Why it was not delivered."""
    attempts: int = 1
    kept: str | None = None
    """What the field held after a fill, a choice or a tick. For a click: the field that it took the cursor from."""
    milliseconds: int = 0
    page: str = ""
    """The digest of the page on which the action was chosen."""
    element: tuple[str, int] | None = None
    """The identity of its target on that page."""
    built_in: bool = False
    """The built-in pilot chose it, now or when it was saved."""
    locator: Locator | None = None
    """The spec's own, where that found the control."""
    guess: bool = False
    """The step's words made its control likely, and not sure. Once a run has passed with it, its replay is none."""
    reworded: bool = False
    """The step does not have every word of what was pressed, filled or chosen."""


class Cause(StrEnum):
    """Why a step was not carried out."""

    UNREADABLE = "unreadable"
    MISSING = "missing"
    AMBIGUOUS = "ambiguous"
    FINAL = "final control"
    ACTION_LIMIT = "action limit"
    ORIGIN = "origin"
    BUDGET = "budget"
    NO_VALUE = "no value"
    UNAPPROVED = "not approved"


class Candidate(Struct, frozen=True, omit_defaults=True):
    """A control that a step may have meant."""

    control: Target
    belief: float
    """The ranker's, from 0 to 1."""
    wording: str = field(name="suggestion", default="")
    """A step that was found to resolve to this very control, or nothing. Under its own name it would not be masked."""


class Declined(StepEvent, frozen=True):
    cause: Cause
    message: str
    unplaced: str = ""
    """The words that nothing on the page explained."""
    nearest: tuple[str, ...] = ()
    suggestion: str = ""
    candidates: tuple[Candidate, ...] = ()
    """The likeliest first. `nearest` then has the same controls, in words."""


class Observed(StepEvent, frozen=True):
    """The pages on which a step's checks are decided. Each is the digest of a blob."""

    page: str
    settled: bool
    start: str = ""
    """The page before the step's first action."""
    before: str = ""
    """The page before its last action."""
    glimpses: tuple[str, ...] = ()
    """What showed between the last action and `page`, and then went away."""
    waiting_for: tuple[str, ...] = ()
    """What had not finished. On a settled page: requests left over from loading it."""
    late: Effect = Effect()
    """What changed while the expectations were awaited."""
    drawn: tuple[tuple[str, int], ...] = ()
    """The identities of the short texts of `start` that the step drew again."""


class Forwarded(StepEvent, frozen=True):
    """What came of running the page's pending timers forward, after a user's last step."""

    effect: Effect
    page: str = ""
    """The page once the steps' own timers had run, where they changed it."""


class Remembered(StepEvent, frozen=True):
    """A value read from the step's page, for later steps. With none, `problem` says why."""

    name: str
    value: str = ""
    problem: str = ""


class Mailed(StepEvent, frozen=True):
    """The e-mail that the step waited for, and what it took from it. If it could not, `problem` says why."""

    subject: str = ""
    sender: str = ""
    link: str = ""
    code: str = ""
    problem: str = ""


class Proposed(StepEvent, frozen=True):
    """The checks that an oracle found to apply to the step's page. The judge decides them like any others."""

    oracle: Oracle
    checks: tuple[Check, ...]
    bindings: tuple[Binding, ...] = ()
    """Of those that name their subject in words."""


class Audited(StepEvent, frozen=True):
    audit: Audit


class Compared(StepEvent, frozen=True):
    comparison: Comparison


class Trouble(StrEnum):
    DROPPED_INPUT = "dropped input"
    TIMED_OUT = "action timed out"
    SLOW_READ = "slow page read"
    LOGIN_EXPIRED = "login expired"
    LOAD_FAILED = "page did not load"
    BROWSER_LOST = "browser lost"
    REPLAY_FILE = "replay file"
    PILOT = "pilot unavailable"
    REFUSED = "address refused"
    LOGIN_FAILED = "login failed"
    LOGIN_RENEWED = "login renewed"
    MAILBOX = "mailbox unavailable"
    TEST_STOPPED = "test stopped"
    TOO_LARGE = "too large"
    UNDECLARED_SECRET = "undeclared secret"
    INTERNAL = "internal error"


class Troubled(StepEvent, frozen=True):
    """A problem of the test environment, never of the application."""

    trouble: Trouble
    message: str
    advice: str = ""


class Ended(StepEvent, frozen=True):
    carried_out: bool
    actions: int
    """How many `Acted` events the step has, so that a missing one shows."""
    milliseconds: int = 0
    has_sequel: bool = False
    """A `Forwarded` event belongs to the step, which proves nothing without it."""


class Claimed(Event, frozen=True):
    """The agent's own verdict and account."""

    verdict: Verdict
    by: str
    report: str = ""
