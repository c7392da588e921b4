"""What a run was given besides its spec. Runs with other inputs are other cases, and may rightly end otherwise."""

from proofpass.spec.conditions import lines_of
from proofpass.spec.model import Spec
from proofpass.spec.settings import Settings
from proofpass.spec.sources import Sources
from proofpass.spec.variables import names_in

_BROWSER_SETTINGS = ("viewport", "device", "locale", "timezone")


def inputs_of(spec: Spec) -> tuple[str, ...]:
    """Variables stand as they were written, so `${uid}` does not make each run a case of its own."""
    defaults = Settings()
    settings = {name: getattr(spec.settings, name) for name in _BROWSER_SETTINGS}
    return (
        *([f"base URL={spec.base_url.rstrip('/')}"] if spec.base_url else []),
        *(f"{name}={spec.variables[name]}" for name in sorted(_used_variables(spec))),
        *(f"browser {name}={value}" for name, value in settings.items() if value != getattr(defaults, name)),
    )


def recorded_conditions(spec: Spec) -> tuple[str, ...]:
    return lines_of(spec.conditions, Sources(spec.root))


def _used_variables(spec: Spec) -> set[str]:
    """A `--var` that is meant for another spec neither sets this one apart nor enters its record."""
    texts = [spec.url, *(text for step in spec.steps for text in (step.do, step.goto, *map(str, step.expectations)))]
    used: set[str] = set()
    while texts:
        for name in set(names_in(texts.pop())) & (spec.variables.keys() - used):
            used.add(name)
            texts.append(spec.variables[name])
    return used
