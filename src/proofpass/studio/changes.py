"""Where an edit first changes what a spec does."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from proofpass.spec.model import Spec, Step


@dataclass(frozen=True)
class Change:
    position: int
    """0 for how the test begins; past its last step where nothing changed."""
    is_of_its_actions: bool = True
    """False where only the step's expectations differ."""


def first_change(was: Spec, now: Spec) -> Change:
    """A new variable changes nothing that came before it."""
    keeps_its_variables = was.variables.items() <= now.variables.items() and was.secrets.items() <= now.secrets.items()
    if _beginning(was) != _beginning(now) or not keeps_its_variables:
        return Change(0)
    for position, (old, new) in enumerate(zip_longest(was.steps, now.steps), 1):
        if old is None or new is None or _actions(old) != _actions(new):
            return Change(position)
        if list(map(str, old.expectations)) != list(map(str, new.expectations)):
            return Change(position, is_of_its_actions=False)
    return Change(len(now.steps) + 1)


def _beginning(spec: Spec) -> object:
    return spec.url, spec.base_url, spec.settings, spec.login, spec.users, spec.allowed_origins


def _actions(step: Step) -> Step:
    """Without its lines, which move with every edit above them."""
    remember = tuple(replace(each, line=0) for each in step.remember)
    mail = step.mail and replace(step.mail, line=0)
    return replace(step, line=0, number=0, expectations=(), remember=remember, mail=mail)
