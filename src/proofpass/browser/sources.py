"""The scripts that run in the page."""

import secrets
from importlib.resources import files

from proofpass.page.snapshot import FIRST_UNDRAWN_KEY, Flag, Look

_OBSERVER_PARTS = (
    *("elements", "readable", "layout", "slides", "unread", "editors", "snapshot", "activity", "forwarding"),
    *("clipboard", "swept_rows", "sweeping", "stillness", "input"),
)
# The two worlds talk by events. A page that knew their names could say that it has no timer left.
_CHANNEL = f"proofpass-{secrets.token_hex(8)}:"


def _read(name: str) -> str:
    return (
        files(__package__).joinpath("scripts", f"{name}.js").read_text(encoding="utf-8").replace("proofpass:", _CHANNEL)
    )


SHIM = _read("shim") + _read("stillness_shim") + _read("clipboard_shim") + _read("sync_shim")
WORKER_SHIM = _read("worker") + _read("sync_shim")
# The parts share one scope, which begins with the flags by name.
_FLAGS = "".join(f"const {flag.name} = {flag.value};" for flag in (*Flag, *Look))
_FLAGS += f"const {FIRST_UNDRAWN_KEY = };"
OBSERVER = f"if (!globalThis.proofpass?.observe) (() => {{{_FLAGS}{''.join(map(_read, _OBSERVER_PARTS))}}})();"
