"""Reads YAML into nodes that keep their lines, refusing what YAML would silently change."""

import re
import unicodedata
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import webencodings
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode
from ruamel.yaml.scanner import Scanner

from proofpass.spec import yaml_traps
from proofpass.spec.errors import SpecError, nearest
from proofpass.spec.yaml_traps import QUOTE_IT
from proofpass.text.folding import fold

FORMAT = "1"
MAX_BYTES = 1_000_000
MAX_DEPTH = 12
MAX_NODES = 100_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_CURLY_PAIRS = ("“”", "‘’")
# An entry of a list that is no mapping, any lines that it wraps to, and then a step's key in line with its words.
_BARE_STEP_WITH_KEYS = re.compile(
    r"^( *)- (?P<words>(?![\w-]+:(?: |$)|[{\[#]).+)\n(?:(?:\1  [^:\n]*| *#.*| *)\n)*?"
    r"\1  +(?P<key>expect|timeout|max_actions|allow_final|optional|remember|goto):.*\Z",
    re.MULTILINE,
)
# Text pasted from a web page is full of these. Between digits, one groups thousands.
_NO_BREAK_SPACE = re.compile(r"(?<!\d)[\u00a0\u202f]|[\u00a0\u202f](?!\d)")


@dataclass(frozen=True)
class Item:
    line: int
    content: "str | list[Item] | list[tuple[Item, Item]]"
    is_mapping: bool = False
    absent: bool = False
    """Nothing follows its key, not even a pair of quotes."""

    def text(self, what: str) -> str:
        if not isinstance(self.content, str):
            raise SpecError(f"{what} must be text, not a {self._shape()}", QUOTE_IT, self.line)
        if not fold(self.content):
            raise SpecError(f"{what} is empty", "Give it a value, or remove it.", self.line)
        return self.content

    def _shape(self) -> str:
        return "mapping" if self.is_mapping else "text" if isinstance(self.content, str) else "list"

    @property
    def is_list(self) -> bool:
        return self._shape() == "list"

    def items(self, what: str) -> list["Item"]:
        if not self.is_list or not self.content:
            raise SpecError(f"{what} must be a list with at least one entry", "Begin each with `- `.", self.line)
        return [item for item in self.content if isinstance(item, Item)]

    def one_or_more(self, what: str) -> list["Item"]:
        return self.items(what) if self.is_list else [self]

    def has(self, key: str) -> bool:
        keys = (pair[0].content for pair in self.content if isinstance(pair, tuple))
        return any(isinstance(written, str) and written.strip().lower() == key for written in keys)

    def entries(self, what: str, known: Collection[str] | None = None) -> dict[str, "Item"]:
        """The mapping's values by key. With `known`, keys may be in any case, and no other is allowed."""
        if not self.is_mapping:
            raise SpecError(f"{what} must be a mapping, not {self._shape()}", "Write `key: value` pairs.", self.line)
        found: dict[str, Item] = {}
        for key, value in (pair for pair in self.content if isinstance(pair, tuple)):
            written = key.text("a key")
            name = written if known is None else written.strip().lower()
            if known is not None and name not in known:
                raise self._unknown(what, written, value, known, key.line)
            if name in found:
                advice = f"Keep one, or list several values under it. It is also on line {found[name].line}."
                raise SpecError(f"`{written}` appears twice in {what}", advice, key.line)
            found[name] = value
        return found

    def _unknown(self, what: str, key: str, value: "Item", known: Collection[str], line: int) -> SpecError:
        if ":" in key and " " not in key.partition(":")[0]:
            return SpecError(f"no space follows the colon in `{key}`", f"Write `{key.replace(':', ': ', 1)}`.", line)
        if " " in key.strip():
            return SpecError(f"the colon after `{key}` turns the text into a key", QUOTE_IT, line)
        advice = nearest(key, known)
        if len(self.content) == 1 and key[0].isupper() and isinstance(value.content, str):
            advice += " If the colon is part of a sentence, put the whole sentence in quotes."
        return SpecError(f"unknown key `{key}` in {what}", advice, line)


def sections(root: Item, what: str, known: Collection[str], needed: Collection[str] = ()) -> dict[str, Item]:
    """A file's top-level entries, without those that are empty and add nothing."""
    for key, value in (pair for pair in root.content if isinstance(pair, tuple)):
        # Before the keys are judged, since a later version may have others.
        if str(key.content).lower() == "version" and value.text("`version`") != FORMAT:
            cause = f"this proofpass reads {what.removeprefix('the ')} version {FORMAT}"
            raise SpecError(cause, "Upgrade proofpass.", value.line)
    return {key: item for key, item in root.entries(what, known).items() if item.content or key in needed}


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise SpecError(f"the file is larger than {MAX_BYTES:,} bytes", "Split the test into several specs.")
    return text_of(data)


def text_of(data: bytes) -> str:
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SpecError("the file is not UTF-8 or UTF-16 text", "Save it as UTF-8.", line) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        cause = f"an invisible control character, U+{ord(control[0]):04X}, which no page would show"
        raise SpecError(cause, "Remove it, and save the file as UTF-8.", text.count("\n", 0, control.start()) + 1)
    return text


def parse(text: str) -> Item:
    """The one document of a file that is not a spec."""
    first, *others = parse_all(text)
    if others:
        raise SpecError("a second YAML document begins here", "Move it to a file of its own.", others[0].line)
    return first


class _ShallowScanner(Scanner):
    """Its parent looks at every open bracket for each token, which takes seconds where there are thousands."""

    def fetch_flow_collection_start(self, *args: Any, **named: Any) -> None:
        if self.flow_level > MAX_DEPTH:
            raise _too_deep(self.reader.line + 1)
        super().fetch_flow_collection_start(*args, **named)


def _too_deep(line: int) -> SpecError:
    return SpecError("the spec is nested too deeply or repeats too much", "Write its steps out plainly.", line)


def parse_all(text: str) -> list[Item]:
    text = as_typed(text)
    reader = YAML(typ="base", pure=True)
    reader.Scanner = _ShallowScanner
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            documents = [node for node in reader.compose_all(text) if node.value != ""]
    except SpecError:
        raise
    except MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except Exception as error:
        # On odd input the parser raises more than its own errors: KeyError, OverflowError, RecursionError.
        cause = str(error).splitlines()[0] if str(error) else "it cannot be parsed"
        raise SpecError(f"not valid YAML: {cause}", "Save the file as plain UTF-8 text.") from None
    if not documents:
        raise SpecError("the file is empty", "A spec needs `url` and `steps`.", 1)
    allowance = iter(range(MAX_NODES))
    return [_convert(node, text, 0, allowance) for node in documents]


def as_typed(text: str) -> str:
    """Without what pasting and saving add: no-break spaces, and accents as characters of their own."""
    return unicodedata.normalize("NFC", _NO_BREAK_SPACE.sub(" ", text))


def _syntax_error(error: MarkedYAMLError, text: str) -> SpecError:
    unclosed = "quoted scalar" in (error.context or "") and error.context_mark
    mark = error.context_mark if unclosed else error.problem_mark or error.context_mark
    lines = text.split("\n")
    number = min(mark.line, len(lines) - 1) if mark else 0
    if lines[number].startswith("```"):
        return SpecError("a Markdown code fence", "Remove the lines that begin with ```.", number + 1)
    if "\t" in lines[number]:
        return SpecError("a tab, which YAML does not allow here", "Indent with spaces.", number + 1)
    if re.search(r"[{\[].*\$\{", lines[number]):
        return SpecError("a `${variable}` inside `{…}` or `[…]`", 'Quote it: {value: "${name}"}.', number + 1)
    if bare := _BARE_STEP_WITH_KEYS.search("\n".join(lines[: number + 1])):
        cause = f"a step that has `{bare['key']}` needs `do:` before its words"
        return SpecError(cause, f"Write `- do: {bare['words'].strip()}`.", number + 1 - bare[0].count("\n"))
    advice = "Check the indentation, and put in quotes any text that holds `: ` or begins with a quote or bracket."
    return SpecError(f"not valid YAML: {error.problem}", advice, number + 1)


def _convert(node: Node, text: str, depth: int, allowance: Iterator[int], under: tuple[str, ...] = ()) -> Item:
    line = node.start_mark.line + 1
    if depth > MAX_DEPTH or next(allowance, None) is None:
        raise _too_deep(line)
    if text.startswith("!", node.start_mark.index):
        raise SpecError("YAML drops a word that begins with `!`", QUOTE_IT, line)
    yaml_traps.refuse_cut_by_comma(node, text)
    if isinstance(node, SequenceNode):
        return Item(line, [_convert(child, text, depth + 1, allowance, under) for child in node.value])
    if isinstance(node, MappingNode):
        pairs = []
        for key_node, value_node in node.value:
            key = _convert(key_node, text, depth + 1, allowance)
            value = _convert(value_node, text, depth + 1, allowance, (*under, str(key.content).strip().lower()))
            if value.content == "":
                yaml_traps.refuse_commented_value(key_node, text)
            absent = not getattr(value_node, "style", None)
            pairs.append((key, Item(key.line, "", absent=absent) if value.content == "" else value))
        return Item(line, pairs, is_mapping=True)
    yaml_traps.refuse_changed_text(node, text, under)
    return Item(line, _scalar(node, line))


def _whole_characters(value: str, line: int) -> str:
    """Joins the two `\\u` escapes that JSON writes for one emoji."""
    try:
        return value.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise SpecError("a `\\u` escape is half of a character", "Type the character itself.", line) from None


def _scalar(node: Node, line: int) -> str:
    value = _whole_characters(str(node.value), line)
    if getattr(node, "style", None):
        return value
    inner = value[1:-1]
    wrapped = any(value[:1] + value[-1:] == pair and not set(pair) & set(inner) for pair in _CURLY_PAIRS)
    return inner if wrapped else value
