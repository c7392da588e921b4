"""The digest that names today's rules."""

import json
from pathlib import Path

from proofpass.record.log import digest

DECIDING_PACKAGES = ("judge", "page", "record", "text")
"""The judge, and all that the layers in pyproject.toml let it import."""
RULE_SUFFIXES = (".py", ".toml")


def digest_of_rules(package: Path) -> str:
    """Of the code and the word lists, wherever they are installed and however their lines end."""
    files = (file for name in DECIDING_PACKAGES for file in (package / name).rglob("[!.]*"))
    digests = {
        file.relative_to(package).as_posix(): digest(file.read_bytes().replace(b"\r\n", b"\n"))
        for file in files
        if file.suffix in RULE_SUFFIXES
    }
    return digest(json.dumps(digests, sort_keys=True).encode())


# Taken at import, so that a server which is upgraded while it runs still names the rules that it loaded.
TODAYS_RULES = digest_of_rules(Path(__file__).parents[1])
