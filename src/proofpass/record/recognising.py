"""Tells whether a record is that of a given test."""

import glob
import re
from fnmatch import fnmatchcase

from proofpass.record.identity import key_of

_HIDDEN = re.compile(r"⟦(?:secret:[^⟧]+|altered secret)⟧")


def is_key_of(key: str, spec_path: str, case: str) -> bool:
    """A record hides a secret's value also where a test is named by it, as the row `admin` is by that password."""
    return fnmatchcase(key, "?*".join(map(glob.escape, _HIDDEN.split(key_of(spec_path, case)))))
