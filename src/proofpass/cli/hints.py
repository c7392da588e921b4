"""The `teach` command that `run` prints after an Incomplete. It repeats the call's options, and none of its secrets."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from proofpass.cli.arguments import DEFAULT_HOME, SpecChoice, read_variables
from proofpass.record.undeclared import Undeclared
from proofpass.reports.summary import RunSummary
from proofpass.reports.teachable import is_teachable
from proofpass.spec.model import Spec
from proofpass.teach.clients import installed

_MOST_FILES = 8


@dataclass(frozen=True)
class _Withheld:
    """A value that the shell takes from a variable, and refuses to go on without."""

    variable: str
    lead: str = ""


def command_line(*words: str | _Withheld) -> str:
    quoted = (shlex.quote(w) if isinstance(w, str) else f'{w.lead}"${{{w.variable}:?}}"' for w in words)
    return " ".join(["proofpass", *quoted])


@dataclass(frozen=True)
class TeachingHint:
    paths: Sequence[Path]
    base_url: str
    variables: Sequence[str] | None
    home: Path
    which: SpecChoice
    browser: str

    def __call__(self, specs: Sequence[Spec], runs: Sequence[RunSummary]) -> list[str]:
        by_key = {spec.key: spec for spec in specs}
        if not (open_runs := [run for run in runs if is_teachable(run, by_key[run.key])]):
            return []
        agent = [] if os.environ.get("PROOFPASS_MODEL") else installed()[:1]
        words = [
            *self._choice(open_runs),
            *self._setting(runs),
            *(word for name in agent for word in ("--agent", name)),
        ]
        lead = "Point at what is unresolved in `proofpass studio`, or have a model or a coding agent work it out, once."
        if not (agent or os.environ.get("PROOFPASS_MODEL")):
            lead += " Add --model PROVIDER:NAME or --agent NAME to this."
        if withheld := [word.variable for word in words if isinstance(word, _Withheld)]:
            lead += f" First set what may be secret: {', '.join(withheld)}."
        return [lead, f"  {command_line('teach', *words)}"]

    def _choice(self, runs: Sequence[RunSummary]) -> Iterator[str]:
        files, which = list(dict.fromkeys(run.spec for run in runs)), self.which
        is_whole = len(files) > _MOST_FILES
        for path in map(str, self.paths if is_whole else files):
            yield f"./{path}" if path.startswith("-") else path
        for flag, values in (("--tag", which.tags), ("--not-tag", which.not_tags), ("--name", which.names)):
            yield from (word for value in values or () for word in (flag, value))
        yield from ("--shard", which.shard) if is_whole and which.shard else ()

    def _setting(self, runs: Sequence[RunSummary]) -> Iterator[str | _Withheld]:
        if self.base_url:
            yield from ("--base-url", self.base_url if _is_plain(self.base_url) else _Withheld("BASE_URL"))
        home = self.home if self.home != DEFAULT_HOME else ""
        given = {"--project": self.which.project, "--env": self.which.environment, "--home": home}
        for flag, value in {**given, "--browser": self.browser}.items():
            yield from (flag, str(value)) if value else ()
        # A value that no step shows may be a secret, declared or not: the record is what knows.
        shown = {value for run in runs for step in run.judgement.steps for value in step.plan.variables}
        for name, value in read_variables(self.variables).items():
            is_shown = value in shown or not value
            yield from ("--var", f"{name}={value}" if is_shown else _Withheld(_variable_for(name), f"{name}="))


def _variable_for(name: str) -> str:
    return "VAR_" + re.sub(r"[^A-Z0-9]", "_", name.upper())


def _is_plain(address: str) -> bool:
    parts = urlsplit(address)
    return not ("@" in parts.netloc or parts.query or parts.fragment) and Undeclared().shown(address) == address
