"""A fault that `challenge` put between the app and the browser."""

from msgspec import Struct


class Fault(Struct, frozen=True, omit_defaults=True):
    kind: str
