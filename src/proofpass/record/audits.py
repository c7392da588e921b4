"""What axe-core reported about a page."""

from msgspec import Struct

from proofpass.record.checks import Accessible, Impact, Wcag


class Violation(Struct, frozen=True, omit_defaults=True):
    """One element that breaks one rule."""

    rule: str
    impact: Impact
    element: str
    """What it is and where it sits, in words that outlast a change of position or of generated ids."""
    selector: str = ""
    html: str = ""
    help: str = ""
    fix: str = ""
    link: str = ""


class Known(Struct, frozen=True, order=True):
    """An entry of a baseline: so many elements of this description may break this rule."""

    rule: str
    element: str
    count: int = 1


class Audit(Struct, frozen=True, omit_defaults=True):
    check: Accessible
    name: str
    file: str
    """Where its baseline belongs, under the folder of baselines."""
    wcag: Wcag
    engine: str = ""
    violations: tuple[Violation, ...] = ()
    known: tuple[Known, ...] = ()
    """The baseline that applied."""
    to_review: tuple[str, ...] = ()
    """The rules that axe-core could not decide for some element."""
    gaps: tuple[str, ...] = ()
    """Why some of the page was not audited."""
    problem: str = ""
    """Why there was no audit."""
    missing: bool = False
    """The problem is that nothing matches the check's locator."""
