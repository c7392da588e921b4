"""Regular expressions that are compiled on first use. A call uses few of them, and all would delay its start."""

import re
from typing import cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def deferred(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, for a constant whose own methods are called: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))
