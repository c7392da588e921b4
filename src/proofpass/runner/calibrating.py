"""Which calibration and floor a run is judged by."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from proofpass.home import Home
from proofpass.record.calibration import Calibration, Level
from proofpass.spec.settings import Settings

FORMAT = 1
SHIPPED = "default_calibration.json"

S = TypeVar("S", bound="Stored")


class UnusableCalibration(Exception):
    """A calibration or a label cannot be read. Going on without it would drop a floor in silence."""


class Stored(Struct, frozen=True):
    format: int


class Fitted(Stored, frozen=True):
    calibration: Calibration
    floor: Annotated[float, Meta(ge=0, le=1)] = 0.0
    target: Level | None = None
    """The false-pass rate that was asked for."""


def decode(data: bytes, kind: type[S], source: object) -> S:
    try:
        version = msgspec.json.decode(data, type=Stored).format
        if version > FORMAT:
            raise UnusableCalibration(f"{source} has format {version}, and this proofpass reads {FORMAT}. Upgrade it.")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise UnusableCalibration(f"{source} is damaged: {error}. Restore it, or remove it.") from None


def encode(stored: Stored) -> bytes:
    return msgspec.json.format(msgspec.json.encode(stored)) + b"\n"


def calibration_file(home: Home) -> Path:
    return home.path / "calibration" / "calibration.json"


@cache
def shipped() -> Fitted:
    return decode(files(__package__).joinpath(SHIPPED).read_bytes(), Fitted, SHIPPED)


def fitted_for(home: Home) -> Fitted:
    """What `calibrate` last wrote, or else the default. Raises `UnusableCalibration`."""
    path = calibration_file(home)
    try:
        return decode(path.read_bytes(), Fitted, path)
    except (FileNotFoundError, NotADirectoryError):
        return shipped()
    except OSError as error:
        raise UnusableCalibration(f"{path} cannot be read: {error.strerror}.") from None


def calibration_for(home: Home, settings: Settings) -> tuple[Calibration, float]:
    fitted = fitted_for(home)
    return fitted.calibration, fitted.floor if settings.floor is None else settings.floor
