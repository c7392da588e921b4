"""Gathers the files that some tests need, under names that hold on the server."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofpass.home import Home
from proofpass.pilot.replay.places import is_of_format_1, name_start, path_from_anchor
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
    for sent_as, file in _replay_files(home, {file: name(file) for file in needed}).items() if home else ():
        files[f".proofpass/replay/{sent_as}"] = file.read_bytes()
    return Parcel(specs, files, {key_of(name(test.path), test.case): test for test in tests})


def _replay_files(home: Home, paths: Mapping[Path, str]) -> dict[str, Path]:
    """By the name that each has where its spec's path is the one in `paths`."""
    folder = home.replay_folder
    starts = {name_start(path_from_anchor(file, folder)): name_start(path) for file, path in paths.items()}
    found = {file.name: file for file in folder.glob("*.json")}
    renamed = {
        starts[start] + name.removeprefix(start): file
        for name, file in found.items()
        for start in (name.rsplit(".", 1)[0], name.rsplit(".", 2)[0])
        if start in starts
    }
    return {name: file for name, file in found.items() if is_of_format_1(name)} | renamed


def _whole(file: Path) -> Path:
    """Links are not followed, since specs name one another by where they seem to be."""
    return Path(os.path.normpath(file.absolute()))
