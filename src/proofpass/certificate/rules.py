"""The digest that names today's rules: the judge, and all that it imports or reads."""

import json
import re
from pathlib import Path

from proofpass.record.log import digest

# Parsing every file would slow each command's start. A test compares the result with the real import graph.
_IMPORT = re.compile(r"^ *from proofpass\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_WORD_LIST = re.compile(r'"(\w+\.toml)"')


def files_of_rules(package: Path) -> list[Path]:
    found, unread = set[Path](), list((package / "judge").rglob("[!.]*.py"))
    while unread:
        file = unread.pop()
        if file in found or not file.is_file():
            continue
        found.add(file)
        source = file.read_text(encoding="utf-8") if file.suffix == ".py" else ""
        unread += map(file.with_name, ["__init__.py", *_WORD_LIST.findall(source)])
        for module, names in _IMPORT.findall(source):
            path = package.joinpath(*module.split("."))
            unread += [path / f"{name}.py" for name in re.findall(r"\w+", names)] if path.is_dir() else []
            unread.append(path.with_suffix(".py"))
    return sorted(found)


def digest_of_rules(package: Path) -> str:
    """Wherever they are installed, and however their lines end."""
    digests = {
        file.relative_to(package).as_posix(): digest(file.read_bytes().replace(b"\r\n", b"\n"))
        for file in files_of_rules(package)
    }
    return digest(json.dumps(digests, sort_keys=True).encode())


# Taken at import, so that a server which is upgraded while it runs still names the rules that it loaded.
TODAYS_RULES = digest_of_rules(Path(__file__).parents[1])
