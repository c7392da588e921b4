"""A picture of the page, beside the approved one."""

from msgspec import Struct

from proofpass.record.checks import Looks


class Still(Struct, frozen=True):
    picture: str
    """The digest of a PNG blob, which is also the form of a baseline file."""


class Comparison(Struct, frozen=True, omit_defaults=True):
    check: Looks
    name: str
    file: str
    """Where its approved picture belongs, under the folder of baselines."""
    seen: Still | None = None
    approved: Still | None = None
    problem: str = ""
    """Why there is no picture, or why the approved one could not be read."""
    missing: bool = False
    """The problem is that nothing matches the check's locator."""

    @property
    def blobs(self) -> tuple[str, ...]:
        """The digests of the blobs that it names, which `verify` requires."""
        return tuple(still.picture for still in (self.seen, self.approved) if still)
