"""How a run's conditions differ from those that the checkout gives its test."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from proofpass.home import Home
from proofpass.oracles.baselines import UnreadableBaseline, is_baseline_file, read_known
from proofpass.record.audits import Known
from proofpass.record.calibration import Calibration
from proofpass.record.events import Audited, Compared
from proofpass.record.log import Record, digest
from proofpass.record.recognising import may_stand_for
from proofpass.runner.calibrating import fitted_for
from proofpass.spec.conditions import FROM_THE_CALL, FROM_THE_PROJECT, lines_of
from proofpass.spec.loading import Listed
from proofpass.spec.sources import Sources

_MOST_SHOWN = 3


@dataclass(frozen=True)
class Circumstances:
    """Of a run."""

    lines: tuple[str, ...]
    baselines: tuple[tuple[str, str], ...]
    """The file and the digest of each one that applied."""
    floor: float
    calibration: Calibration


@dataclass(frozen=True)
class Demands:
    """Of a checkout, for one test."""

    lines: tuple[str, ...]
    baselines: Mapping[str, str]
    floor: float
    calibration: Calibration


def circumstances_of(record: Record) -> Circumstances:
    baselines = set()
    for event in record.events:
        if isinstance(event, Compared) and event.comparison.approved:
            baselines.add((event.comparison.file, event.comparison.approved.picture))
        elif isinstance(event, Audited) and event.audit.known:
            baselines.add((event.audit.file, _digest_of(event.audit.known)))
    started = record.started
    return Circumstances(started.conditions, tuple(sorted(baselines)), started.policy.floor, started.policy.calibration)


def demands_of(tests: Sequence[Listed], home: Home) -> dict[str, Demands]:
    """By the tests' keys. Raises `OSError` or `UnusableCalibration`."""
    baselines, fitted, demands = _baselines_in(home), fitted_for(home), {}
    for test in tests:
        floor = fitted.floor if test.floor is None else test.floor
        demands[test.key] = Demands(lines_of(test.conditions, Sources()), baselines, floor, fitted.calibration)
    return demands


def _baselines_in(home: Home) -> dict[str, str]:
    files = {file.relative_to(home.baselines_folder).as_posix(): file for file in home.baselines_folder.glob("*/*")}
    return {name: _digest_of_file(file) for name, file in files.items() if is_baseline_file(name)}


def _digest_of_file(file: Path) -> str:
    try:
        return digest(file.read_bytes()) if file.suffix == ".png" else _digest_of(read_known(file.read_bytes()))
    except UnreadableBaseline:
        return ""


def _digest_of(known: Sequence[Known]) -> str:
    return digest(msgspec.json.encode(sorted(known)))


def differences(run: Circumstances, demands: Demands) -> str:
    """In words; empty where there is none. It quotes no value of the checkout, which may be one that a run hides."""
    found = [*_of_lines(run.lines, demands.lines)]
    found += (f"with another baseline {file}" for file, its in run.baselines if demands.baselines.get(file) != its)
    if run.floor < demands.floor:
        found.append(f"with the confidence floor {run.floor}")
    elif demands.floor and run.calibration != demands.calibration:
        found.append("with another calibration")
    return ", ".join(found[:_MOST_SHOWN]) + " and more" * (len(found) > _MOST_SHOWN)


def _of_lines(recorded: Sequence[str], demanded: Sequence[str]) -> Iterator[str]:
    surplus = [line for line in recorded if not any(_is_same(line, other) for other in demanded)]
    yield from (f"with {line}" for line in surplus)
    named = set(map(_name_in, surplus))
    for line in demanded:
        if _name_in(line) not in named and not any(_is_same(other, line) for other in recorded):
            yield f"without the checkout's {_name_in(line)}"


def _is_same(recorded: str, demanded: str) -> bool:
    """Where a secret hides a value, it must at least have come the same way."""
    return _plain(recorded) == _plain(demanded) or may_stand_for(recorded, demanded)


def _plain(line: str) -> str:
    return FROM_THE_PROJECT + line.removeprefix(FROM_THE_CALL) if line.startswith(FROM_THE_CALL) else line


def _name_in(line: str) -> str:
    return _plain(line).partition("=")[0]
