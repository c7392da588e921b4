"""Feeds damaged input to everything that reads it: specs of each kind, steps, sentences and certificates.

A finding is an exception other than the documented refusal, or an input that takes longer than `SLOW_SECONDS` of
processor time. Input number N of a target depends on the seed and N alone.
"""

import argparse
import base64
import json
import random
import re
import signal
import sys
import tempfile
import time
import traceback
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from evaluation.figures import Figure, table
from proofpass.certificate.envelope import unchecked_payload, wrap
from proofpass.certificate.errors import Refused
from proofpass.grounding.claims.choosing import choose
from proofpass.grounding.claims.situation import Situation
from proofpass.history.stored import read_run
from proofpass.judge.checks.phrasing import describe
from proofpass.language.claims.sentences import meaning, read_sentence
from proofpass.language.steps import clauses
from proofpass.language.tokens import mark_variable
from proofpass.page.tree import Page
from proofpass.record.chain import head, seal
from proofpass.record.log import digest
from proofpass.release.reading import verify_any
from proofpass.runner.checking import remarks
from proofpass.spec.errors import SpecError, UnreadableSpecs
from proofpass.spec.loading import read_confined
from proofpass.spec.project import ProjectChoice
from proofpass.spec.variables import expand, resolve

SLOW_SECONDS = 3.0
ROOT = Path(__file__).parents[1]
_GOLDEN = sorted(ROOT.glob("tests/released/certificates/*.json"))
_KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
_PIECES = (
    *"\n\t \"'\\{}[](),;:.#&*!|<>%@?-+$/=\0\x85\u00a0\u200b\u2028\ufeff\u0301“”‘«²٣½ßİ日🙂\U0010fff0\U0010fff1",
    *(": ", "- ", "\n  ", "\n---\n", "<<: ", "&a ", "*a", '"""', "${", "${uid}", "${today + 1 day}", " * 99", " | "),
    *(" and ", " not ", " or ", " of ", " in ", " then ", "0", "-1", "1e999", "9" * 5000, "NaN", "http://[", "../"),
    mark_variable("value"),
)
_VALUES = (None, True, -1, 0, 1, 2**31, 2**70, 0.5, 1e308, "", "(", "\ud83d", "9" * 5000, "a " * 5000, [], [[]], {})


@dataclass(frozen=True)
class Target:
    name: str
    make: Callable[[random.Random], Any]
    read: Callable[[Any], object]
    refusals: tuple[type[Exception], ...] = ()


class TooSlow(BaseException):
    """No `except Exception` in the code under test may take it for a refusal."""


def damaged(text: str, others: list[str], chance: random.Random) -> str:
    for _ in range(chance.randint(1, 4)):
        parts = re.findall(chance.choice((r"(?s).", r"\S+\s*|\s+", r"\S+\s*|\s+", r".*\n|.+")), text)
        start = chance.randint(0, len(parts))
        end = start + chance.choice((0, 1, 1, 2, 5))
        borrowed = re.findall(r"\S+\s*", chance.choice(others))
        at = chance.randint(0, len(borrowed))
        new = chance.choice(("", chance.choice(_PIECES), "".join(borrowed[at : at + 3]), "".join(parts[start:end]) * 2))
        new *= chance.choice((1,) * 20 + (12, 30, 120, 2000))
        text = "".join((*parts[:start], new[:50_000], *parts[end:]))
    return text


@cache
def _manual() -> dict[str, str]:
    """The examples of the manual that name their file."""
    pages = (page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/*.md")))
    return dict(found for page in pages for found in re.findall(r'(?ms)^```\w* title="([^"]+)"\n(.*?)^```$', page))


@cache
def _phrases(page: str) -> list[str]:
    return re.findall(r"`([A-Z][^`\n]* [^`\n]*)`", (ROOT / "docs" / page).read_text(encoding="utf-8"))


def _phrase_of(page: str) -> Callable[[random.Random], str]:
    return lambda chance: damaged(chance.choice(_phrases(page)), _phrases(page), chance)


def _file_of(pattern: str) -> Callable[[random.Random], tuple[str, str, str]]:
    """A damaged file, its text, and a spec that reads it."""

    def make(chance: random.Random) -> tuple[str, str, str]:
        files = _manual()
        name = chance.choice([name for name in files if re.fullmatch(pattern, name)])
        tests = [other for other, text in files.items() if re.search(r"(?m)^(?:url|Feature):", text)]
        users = [name] if name in tests else [other for other in tests if Path(name).name in files[other]] or tests
        return name, damaged(files[name], list(files.values()), chance), chance.choice(users)

    return make


def _read_spec(case: tuple[str, str, str], folder: Path) -> None:
    name, text, spec = case
    secrets = dict.fromkeys(re.findall(r"secret: (\w+)", "".join(_manual().values())), "JBSWY3DPEHPK3PXP")
    (folder / name).write_text(text, encoding="utf-8")
    try:
        project = ProjectChoice(Path("proofpass.yaml"))
        written = (folder / spec).read_text(encoding="utf-8")
        given = {"base_url": "http://app.test", "overrides": {}, "secrets": secrets, "project": project}
        for test in read_confined(written, Path(spec), folder, **given)[:3]:
            list(remarks(test))
    finally:
        (folder / name).write_text(_manual()[name], encoding="utf-8")


def _expression(chance: random.Random) -> str:
    known = ["today + 3 days | DD.MM.YYYY", "next monday - 2 weeks", "n * n + 1.5", "day + n months", "price * 3"]
    return "${" + damaged(chance.choice(known), known, chance) + "}"


def _read_expression(text: str) -> None:
    expand(text, resolve({"n": "7", "price": "$1,200.50", "day": "9999-12-31"}, "abcdefgh"))


@cache
def _pages() -> list[Page]:
    records = [read_run(file)[0] for file in _GOLDEN]
    return [page for record in records for page in map(record.page, record.blobs) if page]


def _read_sentence(sentence: str) -> None:
    at = Situation(max(_pages(), key=lambda page: len(page.nodes)))
    read_sentence(sentence)
    for binding in choose(meaning(sentence, "The Save button is enabled", at.names), at).bindings:
        describe(binding.check)


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def _alter(value: Any, chance: random.Random) -> None:
    places = list(_places(value))
    (holder, key), (source, other) = chance.choice(places), chance.choice(places)
    if chance.random() < 0.2:
        del holder[key]
    elif isinstance(holder[key], str) and chance.random() < 0.5:
        holder[key] = damaged(holder[key], [str(source[other])], chance)
    else:
        alike = [there[at] for there, at in places if type(there[at]) is type(holder[key])]
        holder[key] = json.loads(json.dumps(chance.choice(chance.choice((_VALUES, alike)))))


def _signed_nonsense(chance: random.Random) -> bytes:
    """An altered event or page, with every digest and the signature made anew."""
    statement = json.loads(unchecked_payload(chance.choice(_GOLDEN).read_bytes()))
    predicate = statement["predicate"]
    name = chance.choice([link["page"] for link in predicate["record"] if link.get("page")])
    if chance.random() < 0.4:
        page = json.loads(zlib.decompress(base64.b64decode(predicate["blobs"][name])))
        _alter(page, chance)
        blob = zlib.compress(json.dumps(page).encode())
        predicate["blobs"][digest(blob)] = base64.b64encode(blob).decode()
        predicate["record"] = json.loads(json.dumps(predicate["record"]).replace(name, digest(blob)))
    else:
        _alter(chance.choice(predicate["record"]), chance)
    predicate["record"] = seal(predicate["record"])
    statement["subject"][1]["digest"]["sha256"] = head(predicate["record"])
    if chance.random() < 0.1:
        _alter(statement, chance)
    return wrap(json.dumps(statement).encode(), _KEY)


def _damaged_envelope(chance: random.Random) -> bytes:
    envelope = json.loads(wrap(unchecked_payload(chance.choice(_GOLDEN).read_bytes()), _KEY))
    if chance.random() < 0.5:
        return damaged(json.dumps(envelope, indent=1), ["{} []"], chance).encode()
    _alter(envelope, chance)
    return json.dumps(envelope).encode()


def targets(folder: Path) -> list[Target]:
    for name, text in _manual().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    files = {
        "yaml": r"(?!proofpass).*\.yaml",
        "gherkin": r".*\.feature",
        "csv": r".*\.csv",
        "project": r"proofpass.yaml",
    }

    def verify(data: bytes) -> object:
        return verify_any(data, _KEY.public_key(), None)

    return [
        *(
            Target(kind, _file_of(pattern), lambda case: _read_spec(case, folder), (UnreadableSpecs,))
            for kind, pattern in files.items()
        ),
        Target("expression", _expression, _read_expression, (SpecError,)),
        Target("step", _phrase_of("steps.md"), clauses),
        Target("sentence", _phrase_of("expectations.md"), _read_sentence),
        Target("envelope", _damaged_envelope, verify, (Refused,)),
        Target("record", _signed_nonsense, verify, (Refused,)),
    ]


@contextmanager
def _processor_limit(seconds: float) -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise TooSlow

    earlier = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def fault_of(target: Target, case: object) -> str:
    """The exception and where it was raised; empty if the input was read or refused."""
    try:
        with suppress(*target.refusals), _processor_limit(SLOW_SECONDS):
            target.read(case)
    except (Exception, TooSlow) as error:
        ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "/proofpass/" in frame.filename]
        return f"{type(error).__name__} in {' < '.join(f'{Path(f.filename).name}:{f.lineno}' for f in ours[:-4:-1])}"
    return ""


def fuzz(target: Target, seed: int, seconds: float) -> Figure:
    findings: dict[str, str] = {}
    tried, deadline = 0, time.process_time() + seconds
    while time.process_time() < deadline:
        case = target.make(random.Random(f"{seed} {tried}"))
        if fault := fault_of(target, case):
            shown = re.sub(r"(.{1,60}?)\1{7,}", r"(\1)…", ascii(case)[:60_000])
            findings.setdefault(fault, f"{target.name} input {tried}: {fault}\n  {shown[:700]}")
        tried += 1
    return Figure(target.name, f"{len(findings)} findings in {tried:,} inputs", list(findings.values()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the targets; all of them if none is named")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=20, help="of processor time, for each target")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        every = {target.name: target for target in targets(Path(scratch))}
        if unknown := set(given.names) - set(every):
            parser.error(f"there is no target {min(unknown)}; choose from {', '.join(every)}")
        figures = [fuzz(every[name], given.seed, given.seconds) for name in given.names or every]
    print("\n".join([*(miss for figure in figures for miss in figure.misses), *table("Fuzzing", figures)]))
    return any(figure.misses for figure in figures)


if __name__ == "__main__":
    sys.exit(int(main()))
