"""Decides each labelled sentence on its page."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

from evaluation.calls import run_specs
from evaluation.suites import serve_folder

_PAGES = Path(__file__).with_name("pages")
WRONG = {"true": "contradicted", "false": "held"}


@dataclass(frozen=True)
class Decided:
    page: str
    sentence: str
    truth: str
    outcome: str

    @property
    def is_wrong(self) -> bool:
        return self.outcome == WRONG[self.truth]


def pages() -> list[str]:
    return sorted(path.name for path in _PAGES.glob("*.yaml"))


def outcomes(names: Iterable[str]) -> list[Decided]:
    labels = {name: YAML(typ="safe").load(_PAGES / name) for name in names}
    with TemporaryDirectory() as scratch, serve_folder(_PAGES) as base_url:
        for name, sentences in labels.items():
            # Each in a step of its own would stop at the first that does not hold.
            step = {"expect": [*sentences["true"], *sentences["false"]], "timeout": 0.1}
            Path(scratch, name).write_text(json.dumps({"url": f"/{Path(name).stem}.html", "steps": [step]}))
        runs = run_specs([Path(scratch, name) for name in labels], base_url, Path(scratch, "home"), "--no-replay")
    return [
        Decided(name, result["source"], truth, result["outcome"])
        for name, sentences in labels.items()
        for truth, result in zip(
            (truth for truth in WRONG for _ in sentences[truth]), runs[name]["steps"][-1]["expectations"], strict=True
        )
    ]
