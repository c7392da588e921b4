"""The demo shop: a small web app with known bugs, and the specs that test it."""

from pathlib import Path

SPECS = Path(__file__).parent / "specs"
