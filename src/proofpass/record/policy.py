"""What a project decided before a run, as far as the verdict depends on it."""

from enum import StrEnum

from msgspec import Struct

from proofpass.record.calibration import Calibration


class Mode(StrEnum):
    ENFORCE = "enforce"
    REPORT_ONLY = "report-only"


class Oracle(StrEnum):
    CONSISTENCY = "consistency"
    CLAIMS = "claims"
    ACCESSIBILITY = "accessibility"
    VISUAL = "visual"


class Level(StrEnum):
    """What an oracle that watches every step does with a finding."""

    OFF = "off"
    NOTE = "note"
    FAIL = "fail"


class OracleLevels(Struct, frozen=True):
    consistency: Level = Level.NOTE
    claims: Level = Level.NOTE
    accessibility: Level = Level.OFF
    visual: Level = Level.OFF

    def of(self, oracle: Oracle) -> Level:
        level: Level = getattr(self, oracle)
        return level


class Policy(Struct, frozen=True):
    mode: Mode = Mode.ENFORCE
    oracles: OracleLevels = OracleLevels()
    calibration: Calibration = Calibration()
    floor: float = 0.0
    """A Passed or Failed whose confidence is below this is Incomplete."""
    allowed_errors: tuple[str, ...] = ()
    """Patterns of page errors that dispute nothing."""
