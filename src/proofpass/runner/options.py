"""How a set of specs is to be run."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import StrEnum

from proofpass.browser.witness import Witness
from proofpass.home import Home
from proofpass.pilot.outside import OutsidePilot
from proofpass.pilot.person.picks import Picked
from proofpass.record.events import StepEvent
from proofpass.record.policy import Mode
from proofpass.runner.sessions import KnownSessions
from proofpass.runner.sharing import Loan
from proofpass.spec.model import Spec

Saboteur = Callable[[Witness, int, Callable[[StepEvent], None]], Awaitable[None]]
"""Called before each step, with its position and a way to write into the record."""


class ReplayUse(StrEnum):
    LEARN = "learn"
    """Read the replay files, and update them."""
    FROZEN = "frozen"
    """Read them, and change none."""
    AFRESH = "afresh"
    """Use none of what they hold, and update them."""
    OFF = "off"


@dataclass(frozen=True)
class RunOptions:
    home: Home
    mode: Mode = Mode.ENFORCE
    build: str = ""
    call: str = ""
    """Marks the runs as having met one build. Empty where the app may change between them."""
    repeat: int = 1
    workers: int = 1
    """0 for as many as the machine bears, with the repeats of one spec in turn."""
    replay: ReplayUse = ReplayUse.LEARN
    browser: str = ""
    """The path of a Chrome, Chromium or Edge; empty to look for one."""
    outside_pilot: Callable[[], OutsidePilot] | None = None
    """Makes a fresh one for each run."""
    taken_over: frozenset[int] = frozenset()
    """The numbers of the steps that go straight to the outside pilot; 0 is the setup."""
    picks: tuple[Picked, ...] = ()
    """For one spec: what a person answered to the offers of its earlier runs."""
    loan: Loan | None = None
    """For one run: lends it what other specs were taught."""
    for_login: "Callable[[Spec, RunOptions], RunOptions] | None" = None
    """The options of a login's own run, where the pilot or the loan is made for one spec."""
    saboteur: Saboteur | None = None
    proxy: str = ""
    """A proxy that all of the browser's traffic goes through, loopback included."""
    refusal: Callable[[], str] | None = None
    """Why the proxy or the browser's `may_open` has refused an address during this run; empty if neither has."""
    confirm: int = 0
    """How many more times a spec that failed is run, while it goes on failing."""
    headed: bool = False
    trace: bool = False
    """Leaves a Playwright trace in the run's folder."""
    sessions: KnownSessions = field(default_factory=KnownSessions, compare=False)
