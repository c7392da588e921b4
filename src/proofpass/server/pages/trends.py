"""A project's tallies over a period. Incomplete counts with the failures, and a disputed pass with the passes."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from proofpass.server.core.models import Project, Status


@dataclass(frozen=True)
class Counts:
    passed: int
    disputed: int
    """Among the passed."""
    failed: int
    incomplete: int
    """Among the failed."""

    @property
    def total(self) -> int:
        return self.passed + self.failed

    @property
    def rate(self) -> float:
        return self.passed / self.total if self.total else 0.0

    @property
    def percent(self) -> str:
        """Rounded down, so that 100% means every run."""
        return f"{self.passed * 1000 // self.total / 10:g}%" if self.total else "–"


@dataclass(frozen=True)
class Trend:
    days: tuple[tuple[date, Counts], ...]
    whole: Counts
    gates: tuple[tuple[str, int], ...]
    """Those that fired most come first."""

    @property
    def busiest(self) -> int:
        return max(counts.total for _, counts in self.days)


def trend_of(project: Project, length: int) -> Trend:
    first = timezone.now().date() - timedelta(days=length - 1)
    statuses: defaultdict[date, Counter[str]] = defaultdict(Counter)
    gates: Counter[str] = Counter()
    for day, status, gate, count in project.tallies.filter(day__gte=first).values_list(
        "day", "status", "gate", "count"
    ):
        (gates if gate else statuses[day])[gate or status] += count
    days = (first + timedelta(days=offset) for offset in range(length))
    return Trend(
        tuple((day, _counts(statuses[day])) for day in days),
        _counts(sum(statuses.values(), Counter())),
        tuple(sorted(gates.items(), key=lambda fired: (-fired[1], fired[0]))),
    )


def _counts(runs: Counter[str]) -> Counts:
    disputed, incomplete = runs[Status.DISPUTED], runs[Status.INCOMPLETE]
    return Counts(runs[Status.PASSED] + disputed, disputed, runs[Status.FAILED] + incomplete, incomplete)
