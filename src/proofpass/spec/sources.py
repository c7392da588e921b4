"""The files that specs are read from, and the limit to where they may be."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from proofpass.spec import document
from proofpass.spec.errors import SpecError, in_file

YAML_SUFFIXES = (".yaml", ".yml")
FEATURE_SUFFIX = ".feature"
PROJECT_NAMES = tuple(f"proofpass{suffix}" for suffix in YAML_SUFFIXES)


@dataclass(frozen=True)
class Sources:
    root: Path | None = None
    """Where given, every path is relative to this folder, and none may lead out of it."""

    def on_disk(self, path: Path) -> Path:
        if "\0" in str(path):
            raise SpecError("a file name holds a null character", "Remove it.")
        if self.root is None:
            return path
        actual = Path(os.path.realpath(self.root / path))
        leaves = path.is_absolute() or Path(os.path.normpath(path)).parts[:1] == ("..",)
        if leaves or not actual.is_relative_to(self.root.resolve()):
            raise SpecError(f"`{path}` is outside the project's files", "Name a file inside the project.")
        return actual

    def is_file(self, path: Path) -> bool:
        # Unlike `Path.is_file`, this takes a name that is too long for one that is missing.
        return os.path.isfile(self.on_disk(path))  # noqa: PTH113

    def read(self, path: Path) -> str:
        actual = self.on_disk(path)
        with in_file(path):
            try:
                with actual.open("rb") as file:
                    return document.decode(file.read(document.MAX_BYTES + 1))
            except OSError as error:
                raise SpecError(f"cannot be read: {error.strerror}", "Name a spec file, or a folder of them.") from None

    def named(self, name: str, beside: Path, what: str) -> Path:
        """The file that another one names."""
        path = joined(beside.parent, name)
        if not self.is_file(path):
            raise SpecError(f"there is no {what} `{path}`", f"Name it relative to {beside.name}.")
        return path

    def upwards(self, folder: Path) -> Iterator[Path]:
        """A folder and those above it, up to the top of its repository."""
        if self.root is not None:
            yield from (folder, *folder.parents)
            return
        whole = Path(os.path.normpath(folder.absolute()))
        for above in (whole, *whole.parents):
            yield above if folder.is_absolute() else Path(os.path.relpath(above))
            if (above / ".git").exists():
                return


def joined(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name.strip().replace("\\", "/")))
