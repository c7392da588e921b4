"""How often each grade of evidence was right on labelled runs."""

from msgspec import Struct


class Calibration(Struct, frozen=True, omit_defaults=True):
    name: str = ""
