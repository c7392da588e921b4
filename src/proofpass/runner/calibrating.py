"""Which calibration and floor a run is judged by."""

from proofpass.home import Home
from proofpass.record.calibration import Calibration
from proofpass.spec.settings import Settings


def calibration_for(home: Home, settings: Settings) -> tuple[Calibration, float]:
    return Calibration(), settings.floor or 0.0
