"""The spec of a task, which grows a step at a time. It is read as any spec is, so a saved one runs the same."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from proofpass.agent.commands import Start, Step
from proofpass.spec.errors import SpecError
from proofpass.spec.loading import read_spec
from proofpass.spec.model import Spec
from proofpass.spec.writing import inline, literal

_UNSAVED = "task.yaml"


class Draft:
    def __init__(self, start: Start, environ: Mapping[str, str]) -> None:
        self.task = " ".join(start.task.split()) or f"A visit to {start.url}"
        self._start, self._environ = start, environ
        variables = [f"  {inline(name)}: {inline(literal(value))}" for name, value in start.variables.items()]
        variables += [f"  {inline(name)}: {inline({'secret': source})}" for name, source in start.secrets.items()]
        self._lines = [
            f"name: {inline(self.task)}",
            f"url: {inline(start.url)}",
            *["vars:"] * bool(variables),
            *variables,
        ]
        self._lines.append("steps:")

    def _read(self, lines: list[str]) -> Spec:
        path, base_url = Path(self._start.save_as or _UNSAVED), self._start.base_url
        return read_spec("\n".join([*lines, ""]), path, base_url=base_url, overrides={}, environ=self._environ)

    def empty(self) -> Spec:
        """The spec before its first step. A file may not be like that, so it is read with one and has it taken out."""
        spec = self._read([*self._lines, "  - Reload"])
        return replace(spec, steps=(), text="\n".join([*self._lines, ""]))

    def add(self, step: Step) -> Spec:
        entries = [f"{key}: {inline(value)}" for key, value in (("do", step.do), ("goto", step.goto)) if value]
        entries += ["allow_final: true"] * step.allow_final
        entries += ["expect:", *(f"  - {inline(expectation)}" for expectation in step.expect)] if step.expect else []
        if not entries:
            raise SpecError("it is empty", "Say what to do, what to expect, or both.")
        lines = [*self._lines, f"  - {entries[0]}", *(f"    {entry}" for entry in entries[1:])]
        spec = self._read(lines)
        self._lines = lines
        return spec
