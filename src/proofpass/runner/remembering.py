"""Reads the values that a step remembers."""

from collections.abc import Mapping

import re2

from proofpass.grounding.claims.single import value_on
from proofpass.page.tree import Page
from proofpass.record.checks import Locator
from proofpass.record.events import Remembered
from proofpass.spec.model import Remember
from proofpass.spec.variables import expand
from proofpass.text.folding import fold, quote, tidy


def locator_of(wanted: Remember, values: Mapping[str, str]) -> Locator | None:
    return Locator(**{key: expand(text, values) for key, text in wanted.locator.items()}) if wanted.locator else None


def remember(wanted: Remember, page: Page, position: int, values: Mapping[str, str]) -> Remembered:
    subject = locator_of(wanted, values) or expand(wanted.words, values)
    found = value_on(page, subject) if subject else page.text
    if not isinstance(found, str):
        return Remembered(position, wanted.name, problem=found.why)
    parts = [found]
    if wanted.pattern:
        matches = re2.finditer(wanted.pattern, found)
        parts = list(dict.fromkeys(match.group(min(len(match.groups()), 1)) or "" for match in matches))
    if len(parts) != 1:
        how = f"matches {len(parts)} different parts of" if parts else "does not match"
        return Remembered(position, wanted.name, problem=f"the pattern {how} {quote(found, 80)}")
    if not fold(parts[0]):
        return Remembered(position, wanted.name, problem="it is empty")
    return Remembered(position, wanted.name, tidy(parts[0]))
