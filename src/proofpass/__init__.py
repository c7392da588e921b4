"""End-to-end web tests in plain language, with a proven and signed verdict.

The names in `__all__` are the public Python API. They load on first use; `__init__.pyi` gives their types.
"""

from importlib import import_module

__version__ = "0.2.0"

_MODULES = {
    "Session": "session",
    "LiveTest": "live",
    **dict.fromkeys(("Result", "Verdict", "Failed", "Incomplete", "WrongCall"), "results"),
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*_MODULES, "__version__"]
