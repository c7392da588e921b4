"""Gathers the files that some tests need, under names that hold on the server."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proofpass.home import Home
from proofpass.record.identity import key_of
from proofpass.spec.loading import Listed
from proofpass.spec.project import find_project_file


@dataclass(frozen=True)
class Parcel:
    specs: list[dict[str, object]]
    files: dict[str, bytes]
    tests: dict[str, Listed]
    """By the key that each will have on the server."""


def pack(tests: Sequence[Listed], project_file: Path | None, home: Home | None) -> Parcel:
    """With the replay files of `home`, so that what a team has taught holds on the server too. Raises `OSError`."""
    # A missing upload is left for its step to report, as in a local run.
    needed = {_whole(file) for test in tests for file in (test.path, *test.files) if file.is_file()}
    root = Path.cwd()
    if not all(file.is_relative_to(root) for file in needed):
        root = Path(os.path.commonpath([file.parent for file in needed]))

    def name(file: Path) -> str:
        return _whole(file).relative_to(root).as_posix()

    cases: dict[Path, list[str]] = {}
    for test in tests:
        cases.setdefault(test.path, []).append(test.case)
    specs: list[dict[str, object]] = []
    for path, chosen in cases.items():
        settings = project_file or find_project_file(path.parent)
        specs.append({"path": name(path), "cases": chosen, "project_file": name(settings) if settings else ""})
    files = {name(file): file.read_bytes() for file in sorted(needed)}
    for file in home.replay_folder.glob("*.json") if home else ():
        files[f".proofpass/replay/{file.name}"] = file.read_bytes()
    return Parcel(specs, files, {key_of(name(test.path), test.case): test for test in tests})


def _whole(file: Path) -> Path:
    """Links are not followed, since specs name one another by where they seem to be."""
    return Path(os.path.normpath(file.absolute()))
