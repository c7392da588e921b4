"""Which file in the replay folder is a test's."""

import hashlib
import os
import re
from pathlib import Path

from proofpass.record.chain import text_bytes
from proofpass.spec.model import Spec


def anchor_of(folder: Path) -> Path:
    """The folder that holds the home. A spec's path from there is the same in every checkout and working folder."""
    return Path(os.path.normpath(folder.absolute())).parent.parent.resolve()


def path_from_anchor(spec_file: Path, folder: Path) -> str:
    whole = spec_file.parent.resolve() / spec_file.name
    try:
        return Path(os.path.relpath(whole, anchor_of(folder))).as_posix()
    except ValueError:
        # On another drive.
        return whole.as_posix()


def path_of(spec: Spec, folder: Path) -> str:
    """A server's paths are from its project's top already, and a live test may have no file."""
    return spec.path.as_posix() if spec.root or not spec.path.suffix else path_from_anchor(spec.path, folder)


def name_start(path: str) -> str:
    return f"{stem_of(Path(path))}.{_mark(path)}"


def name_for(path: str, case: str) -> str:
    return name_start(path) + _ending(case)


def file_for(spec: Spec, folder: Path) -> Path:
    return folder / name_for(path_of(spec, folder), spec.case)


def namesakes(spec: Spec, folder: Path) -> list[Path]:
    """The files of tests that differ from this one in their folder alone."""
    return sorted(folder.glob(f"{stem_of(spec.path)}.{'?' * 12}{_ending(spec.case)}"))


def format_1_file_for(spec: Spec, folder: Path) -> Path:
    name, case = spec.spelled_out or (spec.name, spec.case)
    identity = f"{name}\n{spec.url}" + (f"\n{case}" if case else "")
    return folder / f"{stem_of(spec.path)}.{_mark(identity)[:8]}.json"


def is_of_format_1(name: str) -> bool:
    return re.search(r"\.[0-9a-f]{8}\.json$", name) is not None


def stem_of(spec_file: Path) -> str:
    return re.sub(r"[^\w.-]+", "-", spec_file.stem)[:80]


def _ending(case: str) -> str:
    return f".{_mark(case)}.json" if case else ".json"


def _mark(text: str) -> str:
    return hashlib.sha256(text_bytes(text)).hexdigest()[:12]
