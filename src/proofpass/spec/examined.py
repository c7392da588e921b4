"""The values of `accessible` and `picture` expectations."""

from proofpass.record.checks import Accessible, Impact, Locator, Looks, Wcag
from proofpass.spec.errors import SpecError, nearest


def accessible(part: Locator | str, level: str, impact: str) -> Accessible:
    level, impact = level.strip().upper(), impact.strip().lower() or Impact.MINOR
    if level and level not in tuple(Wcag):
        raise SpecError(f"`{level}` is not a WCAG level", "Write `level: A`, `AA` or `AAA`.")
    if impact not in tuple(Impact):
        raise SpecError(f"`{impact}` is not an impact", nearest(impact, [known.value for known in Impact]))
    return Accessible(part, Wcag(level) if level else None, Impact(impact))


def looks(part: Locator | str, name: str, masks: tuple[str, ...]) -> Looks:
    name = name.strip()
    if name.lower() in ("false", "no"):
        raise SpecError(f"`picture: {name}` would check nothing", "Give the picture a name: `picture: cart`.")
    if not all(mask.strip() for mask in masks):
        raise SpecError("one of the `masks` is empty", "Give CSS selectors: `masks: [.clock, '#advert']`.")
    return Looks(part, "" if name.lower() in ("true", "yes") else name, masks)
