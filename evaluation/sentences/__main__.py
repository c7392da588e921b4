"""Decides each sentence on its page, and prints those whose outcome is wrong."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

from evaluation.calls import run_specs
from evaluation.figures import Figure, table
from evaluation.suites import serve_folder

_PAGES = Path(__file__).with_name("pages")
_OUTCOMES = ("held", "undecided", "contradicted")
_WRONG = {"true": "contradicted", "false": "held"}


def main() -> None:
    labels = {path.name: YAML(typ="safe").load(path) for path in sorted(_PAGES.glob("*.yaml"))}
    with TemporaryDirectory() as scratch, serve_folder(_PAGES) as base_url:
        for name, sentences in labels.items():
            step = {"expect": [*sentences["true"], *sentences["false"]], "timeout": 0.1}
            Path(scratch, name).write_text(json.dumps({"url": f"/{Path(name).stem}.html", "steps": [step]}))
        runs = run_specs([Path(scratch, name) for name in labels], base_url, Path(scratch, "home"), "--no-replay")
    counts = Counter[tuple[str, str]]()
    for name, sentences in labels.items():
        truths = [truth for truth in _WRONG for _ in sentences[truth]]
        for truth, result in zip(truths, runs[name]["steps"][-1]["expectations"], strict=True):
            counts[truth, result["outcome"]] += 1
            if result["outcome"] == _WRONG[truth]:
                print(f"{name}: {truth}, and {result['outcome']}: {result['source']}")
    figures = [Figure(truth, ", ".join(f"{counts[truth, each]} {each}" for each in _OUTCOMES)) for truth in _WRONG]
    print("\n".join(table(f"Sentences about {len(labels)} pages", figures)))


if __name__ == "__main__":
    main()
