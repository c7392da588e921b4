"""The scripts that run in the page."""

from importlib.resources import files

from proofpass.page.snapshot import Flag

_OBSERVER_PARTS = ("elements", "readable", "snapshot", "activity", "input")


def _read(name: str) -> str:
    return files(__package__).joinpath("scripts", f"{name}.js").read_text(encoding="utf-8")


SHIM = _read("shim")
# The parts share one scope, which begins with the flags by name.
_FLAGS = "".join(f"const {flag.name} = {flag.value};" for flag in Flag)
OBSERVER = f"if (!globalThis.proofpass?.observe) (() => {{{_FLAGS}{''.join(map(_read, _OBSERVER_PARTS))}}})();"
