"""What axe-core reported about a page."""

from msgspec import Struct


class Audit(Struct, frozen=True, omit_defaults=True):
    engine: str
