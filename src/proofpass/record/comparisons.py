"""A picture of the page, beside the approved one."""

from msgspec import Struct


class Comparison(Struct, frozen=True, omit_defaults=True):
    name: str

    @property
    def blobs(self) -> tuple[str, ...]:
        """The digests of the blobs that it names, which `verify` requires."""
        return ()
