"""Writes a file so that a reader sees all of it or none."""

import secrets
from pathlib import Path


def is_stream(path: Path) -> bool:
    """Whether this is a device or a pipe, like /dev/stdout, which must be written to and never replaced."""
    return path.parent in (Path("/dev"), Path("/dev/fd")) or path.is_fifo() or path.is_char_device()


def write_atomically(path: Path, data: bytes) -> None:
    """Creates or replaces the file, and any folders that lead to it."""
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
