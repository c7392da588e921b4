"""A project's own wording: reads the `phrases`, and finds the one that a step or a sentence is."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofpass.language.steps import clauses
from proofpass.spec import references
from proofpass.spec.document import Item
from proofpass.spec.errors import SpecError, at_line
from proofpass.spec.masking import masked
from proofpass.spec.model import Expectation
from proofpass.spec.steps import read_expectations, read_step
from proofpass.spec.writing import inline
from proofpass.text.folding import fold
from proofpass.text.passwords import given_in

KEYS = ("do", "expect")
_KEYWORD = re.compile(r"\s*(?:given|when|then|and|but)\s+", re.IGNORECASE)
_PARAMETER = re.compile(r"\$?\{([^\W\d][\w-]*)\}")
_UNIT = re.compile(r"\$?\{[^{}]*\}|\w+|\s+|.")
_QUOTES = "\"“”„«»`'‘’"


@dataclass(frozen=True)
class _Unit:
    """A word, a sign, a space or a variable."""

    text: str
    key: tuple[str, bool]
    """How it compares: folded, and whether it stands in quotes."""


@dataclass(frozen=True)
class Phrase:
    words: str
    file: Path
    line: int
    parameters: tuple[str, ...]
    runs: tuple[tuple[tuple[str, bool], ...], ...]
    """The fixed words before, between and after the parameters."""
    steps: tuple[Item, ...]
    expectations: tuple[Expectation, ...]
    text: str
    """Its whole definition, which is part of the version of each test that uses it."""

    def __str__(self) -> str:
        return f"`{self.words}` ({self.file}:{self.line})"


@dataclass(frozen=True)
class Use:
    phrase: Phrase
    arguments: Mapping[str, str]


def read_phrases(section: Item, file: Path) -> tuple[Phrase, ...]:
    if not section.is_mapping:
        raise SpecError("`phrases` must be a mapping", "Write `I add {item}: {do: […]}`, without a `- `.", section.line)
    found: dict[object, Phrase] = {}
    for key, body in (pair for pair in section.content if isinstance(pair, tuple)):
        with at_line(key.line):
            phrase = _phrase(key.text("a phrase").strip(), body, file, key.line)
            if (first := found.setdefault(phrase.runs, phrase)) is not phrase:
                raise SpecError(f"the phrase `{phrase.words}` is defined twice", f"It is also on line {first.line}.")
    return tuple(found.values())


def _phrase(words: str, body: Item, file: Path, line: int) -> Phrase:
    parameters, runs = _pattern(words)
    if not body.is_mapping or not body.content:
        raise SpecError(f"the phrase `{words}` does not say what it stands for", "Give it `do`, `expect` or both.")
    body = _with_variables(body, parameters)
    parts = body.entries(f"the phrase `{words}`", KEYS)
    steps = tuple(parts["do"].one_or_more("`do`")) if "do" in parts else ()
    for step in (step for step in steps if not step.has("use")):
        with at_line(step.line):
            read_step(step)
    expectations = read_expectations(parts["expect"]) if "expect" in parts else ()
    used = references.mentioned(_texts(body))
    for name in (name for name in parameters if name not in used):
        cause = f"the phrase `{words}` does not use `{{{name}}}`, so its value would be dropped"
        raise SpecError(cause, f"Write `{{{name}}}` where the value belongs.")
    return Phrase(words, file, line, parameters, runs, steps, expectations, inline({words: _plain(body)}))


def _pattern(words: str) -> tuple[tuple[str, ...], tuple[tuple[tuple[str, bool], ...], ...]]:
    parameters: list[str] = []
    runs: list[list[tuple[str, bool]]] = [[]]
    # Quotes round a parameter are the author's choice at each use.
    for unit in _units(re.sub(rf"[{_QUOTES}](\$?\{{[\w-]+\}})[{_QUOTES}](?!\w)", r"\1", words).replace("${", "{")):
        if found := _PARAMETER.fullmatch(unit.text):
            if found[1] in parameters:
                raise SpecError(f"the phrase has two parameters called `{found[1]}`", "Give each a name of its own.")
            parameters.append(found[1])
            runs.append([])
        elif "{" in unit.text or "}" in unit.text:
            raise SpecError(f"`{unit.text}` is not a parameter", "Write one like `{item}`.")
        else:
            runs[-1].append(unit.key)
    if not any(text.isalnum() for run in runs for text, _ in run):
        raise SpecError(f"the phrase `{words}` has no words of its own", "Write it like `I add {item}`.")
    if not all(runs[1:-1]):
        raise SpecError("nothing stands between two parameters", "Put a word or a sign between them.")
    return tuple(parameters), tuple(map(tuple, runs))


def _with_variables(item: Item, parameters: Collection[str]) -> Item:
    """With `${name}` for each `{name}`, also where YAML took that for a mapping."""
    if isinstance(item.content, str):
        text = _PARAMETER.sub(lambda found: f"${{{found[1]}}}" if found[1] in parameters else found[0], item.content)
        return Item(item.line, text, absent=item.absent)
    if not item.is_mapping:
        return Item(item.line, [_with_variables(each, parameters) for each in item.content if isinstance(each, Item)])
    pairs = [pair for pair in item.content if isinstance(pair, tuple)]
    if len(pairs) == 1 and pairs[0][1].absent and isinstance(name := pairs[0][0].content, str) and name in parameters:
        return Item(item.line, f"${{{name}}}")
    return Item(item.line, [(key, _with_variables(value, parameters)) for key, value in pairs], is_mapping=True)


def _texts(item: Item) -> Iterator[str]:
    if isinstance(item.content, str):
        yield item.content
    else:
        for each in item.content:
            yield from _texts(each[1] if isinstance(each, tuple) else each)


def _plain(item: Item) -> object:
    if isinstance(item.content, str):
        return item.content
    if item.is_mapping:
        return {pair[0].content: _plain(pair[1]) for pair in item.content if isinstance(pair, tuple)}
    return [_plain(each) for each in item.content if isinstance(each, Item)]


def _units(words: str) -> list[_Unit]:
    keyword = _KEYWORD.match(words)
    words = words[keyword.end() if keyword else 0 :].strip().removesuffix(".").rstrip()
    # With a variable's `$` gone, only quotes hide anything.
    hidden = masked(words.replace("${", "_{"))
    return [
        _Unit(unit[0], ('"' if unit[0] in _QUOTES else fold(unit[0]), hidden[unit.start()] == '"'))
        for unit in _UNIT.finditer(words)
    ]


def use_of(words: str, phrases: Sequence[Phrase], within: Collection[Phrase] = ()) -> Use | None:
    """`within` are the phrases that are being written out."""
    units = _units(words) if phrases else []
    uses = [use for phrase in phrases if (use := _use(phrase, units, is_within=phrase in within))]
    if len(uses) > 1:
        cause = f"`{words}` is both the phrase {uses[0].phrase} and the phrase {uses[1].phrase}"
        raise SpecError(cause, "Reword one of them, or put the values in quotes.")
    return uses[0] if uses else None


def _use(phrase: Phrase, units: list[_Unit], *, is_within: bool) -> Use | None:
    keys = tuple(unit.key for unit in units)
    gaps = _gaps(phrase.runs, keys)
    if gaps is None:
        return None
    mirrored = _gaps([run[::-1] for run in reversed(phrase.runs)], keys[::-1]) or []
    other_way = [(len(keys) - end, len(keys) - start) for start, end in reversed(mirrored)]
    readings = [read for cut in dict.fromkeys((tuple(gaps), tuple(other_way))) if (read := _values(units, cut))]
    # `Open {page}` may stand for `Open {page} in the menu`, which is then no use of itself.
    if (gaps and not readings) or (is_within and any(" " in masked(value) for read in readings for value in read)):
        return None
    if len(readings) > 1:
        raise SpecError(f"the phrase {phrase} fits these words in more than one way", "Put its values in quotes.")
    return Use(phrase, dict(zip(phrase.parameters, readings[0] if readings else (), strict=True)))


def _gaps(runs: Sequence[tuple[object, ...]], keys: tuple[object, ...]) -> list[tuple[int, int]] | None:
    """Where the parameters stand, with each run as early as it can be."""
    if len(runs) == 1:
        return [] if keys == runs[0] else None
    at, last = len(runs[0]), len(keys) - len(runs[-1])
    if keys[:at] != runs[0] or keys[last:] != runs[-1]:
        return None
    gaps = []
    for run in runs[1:-1]:
        start = next((start for start in range(at + 1, last) if keys[start : start + len(run)] == run), last)
        gaps.append((at, start))
        at = start + len(run)
    return [*gaps, (at, last)] if at < last else None


def _values(units: list[_Unit], gaps: Sequence[tuple[int, int]]) -> list[str]:
    """None at all where one would be more than a value: a quotation and other words, or the rest of a longer step."""
    values = []
    for start, end in gaps:
        text, quoted = "".join(unit.text for unit in units[start:end]), [unit.key[1] for unit in units[start:end]]
        is_in_fixed_quotes = start > 0 and units[start - 1].key[1]
        if any(quoted) and not (all(quoted) and (is_in_fixed_quotes or text[0] in _QUOTES)):
            return []
        if not quoted[0] and (len(clauses(f"Click {text}")) > 1 or given_in(text)):
            return []
        values.append(text[1:-1] if quoted[0] and not is_in_fixed_quotes else text)
    return values
