"""What makes two runs the same test, and the same version of it."""

import json
from collections.abc import Sequence

from proofpass.record.chain import text_bytes
from proofpass.record.log import digest


def key_of(spec_path: str, case: str) -> str:
    return f"{spec_path}#{case}" if case else spec_path


def version_of(spec_text: str, included: Sequence[str]) -> str:
    """The SHA-256 of the spec's text, and of its flows and data row if it has any."""
    return digest(text_bytes(json.dumps([spec_text, *included]) if included else spec_text))
