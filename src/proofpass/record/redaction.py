"""Turns secrets into named tokens, in every form in which a page or a request may repeat them."""

import base64
import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping
from html.entities import codepoint2name
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from msgspec import structs

from proofpass.page.snapshot import Frame, RawNode, Snapshot
from proofpass.record.actions import Verb
from proofpass.record.checks import Test
from proofpass.text.folding import ZERO_WIDTH

S = TypeVar("S", bound=msgspec.Struct)
_TOKEN = re.compile(r"⟦secret:([^⟧]+)⟧")
_ALTERED = "⟦altered secret⟧"
_SHORTEST_FRAGMENT = 4
_ENTITIES = {**codepoint2name, ord("'"): "apos"}
_WHITE_SPACE = r"(?:\s|\+|%(?:25)?(?:2[0b]|0[9ad])|\\[nrt]|&nbsp;|&#(?:9|1[03]|32|160);)+"
# Fields whose values are ours, not the page's: a short secret must not corrupt them.
_STRUCTURAL = frozenset(
    {"event", "kind", "verb", "origin", "delivery", "method", "wording", "relation", "condition", "tone", "test"}
    | {"cause", "trouble", "outcome", "mode", "verdict", "shadow", "gates", "ruleset", "run_id", "time", "tool"}
    | {"page", "start", "glimpses", "picture", "document", "role", "g", "r", "j", "t"}
    | {"by", "pilot", "receipt", "element", "oracle", "oracles", "calibration"}
    | {"wcag", "impact", "file", "engine", "rule", "topic", "operation", "spec_path"}
)
_UNSEEN = re.compile(f"[{ZERO_WIDTH}\N{COMBINING DOT ABOVE}]")
_DIGEST = re.compile(r"[0-9a-f]{64}")


def token(name: str) -> str:
    return f"⟦secret:{name}⟧"


def has_token(text: str) -> bool:
    return _TOKEN.search(text) is not None


def without_tokens(text: str, instead: str) -> str:
    return _TOKEN.sub(instead, text).replace(_ALTERED, instead)


def _base64_cores(secret: bytes) -> set[str]:
    """What stays the same in base64 wherever the secret starts, as in `user:password`."""
    cores = set()
    for offset, skipped in enumerate((0, 2, 3)):
        shifted = bytes(offset) + secret
        core = base64.b64encode(shifted).decode()[skipped : len(shifted) * 4 // 3]
        cores |= {core, core.replace("+", "-").replace("/", "_")}
    return {core for core in cores if len(core) >= 2 * _SHORTEST_FRAGMENT}


def _forms(secret: str) -> set[str]:
    encoded = secret.encode(errors="surrogateescape")
    return {
        *(secret.strip(), *(unicodedata.normalize(form, secret.strip()) for form in ("NFC", "NFD"))),
        *(base64.b64encode(encoded).decode(), base64.urlsafe_b64encode(encoded).decode(), *_base64_cores(encoded)),
    } - {""}


def _spellings(char: str) -> list[str]:
    """Patterns for one character as a URL (once or twice over), JSON and HTML write it."""
    code = ord(char)
    in_url = "".join(f"%(?:25)?{byte:02x}" for byte in char.encode(errors="surrogateescape"))
    in_json = re.escape(json.dumps(char)[1:-1])
    named = [f"&{_ENTITIES[code]};"] if code in _ENTITIES else []
    return [in_url, rf"\\u{code:04x}", rf"\\x{code:02x}", f"&#0*{code};", f"&#x0*{code:x};", *named, in_json]


def _character_pattern(char: str) -> str:
    if char.isascii() and char.isalnum():
        return char
    if char.isspace():
        return _WHITE_SPACE
    cases = dict.fromkeys([char, char.upper(), char.lower()])
    encoded = [spelling for case in cases if len(case) == 1 for spelling in _spellings(case)]
    escaped = [r"\\" + char] if char in "/'" else []
    return f"(?:{'|'.join(dict.fromkeys([*encoded, *escaped, *map(re.escape, cases)]))})"


def _form_pattern(form: str) -> str:
    """Character by character, since no two encoders agree on which ones they escape."""
    return f"[{ZERO_WIDTH}]*".join(map(_character_pattern, " ".join(form.split())))


def _core(form: str) -> str:
    """Its longest run of the characters that no encoder changes."""
    runs: list[str] = re.findall(r"[A-Za-z0-9]*", form)
    return max(runs, key=len).lower()


def _plain(text: str) -> str:
    """In lower case, with the three letters that `re.IGNORECASE` alone takes for ASCII ones: İ, ı and ſ."""
    return _UNSEEN.sub("", text.lower()).replace("ı", "i").replace("ſ", "s")


class Redactor:
    def __init__(self, secrets: Mapping[str, str]) -> None:
        self._secrets = dict(secrets)
        self._tokens: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None
        self._cores: set[str] = set()
        for name, secret in secrets.items():
            if secret.strip():
                self._hide(secret, token(name))

    def __bool__(self) -> bool:
        return self._pattern is not None

    def _hide(self, secret: str, instead: str) -> None:
        for form in _forms(secret):
            self._tokens.setdefault(form, instead)
            self._cores.add(_core(form))
        self._ordered = sorted(self._tokens, key=len, reverse=True)
        # Any letter case, since CSS and apps change it. A token is matched first, to be left as it is.
        groups = "|".join(f"({_form_pattern(form)})" for form in self._ordered)
        tokens = "|".join(map(re.escape, [*map(token, self._secrets), _ALTERED]))
        self._pattern = re.compile(f"{tokens}|{groups}", re.IGNORECASE)

    def stand_for(self, name: str, secret: str) -> None:
        """From now on the token means this secret. What it meant before stays hidden."""
        self._secrets[name] = secret
        self._hide(secret, token(name))

    def hide_altered(self, altered: str) -> None:
        """Also hides what a field made of a secret, such as its first ten characters."""
        if len(altered.strip()) >= _SHORTEST_FRAGMENT:
            self._hide(altered, _ALTERED)

    def reveal(self, text: str) -> str:
        """The text with its tokens turned back into secrets, for the page alone."""
        return _TOKEN.sub(lambda match: self._secrets.get(match[1], match[0]), text)

    def _replacement(self, match: re.Match[str]) -> str:
        return self._tokens[self._ordered[match.lastindex - 1]] if match.lastindex else match[0]

    def _pattern_for(self, text: str) -> re.Pattern[str] | None:
        """None for a text that can hold no secret, which is far quicker to tell than to search it."""
        return self._pattern if self._cores and any(map(_plain(text).__contains__, self._cores)) else None

    def text(self, text: str) -> str:
        pattern = self._pattern_for(text)
        return pattern.sub(self._replacement, text) if pattern else text

    def struct(self, value: S) -> S:
        if not self._may_be_in(value):
            return value
        return msgspec.convert(self._walk(msgspec.to_builtins(value)), type(value))

    def _may_be_in(self, value: msgspec.Struct) -> bool:
        """One search through all its texts at once, which MessagePack leaves unescaped."""
        try:
            texts = msgspec.msgpack.encode(value).decode(errors="ignore") if self else ""
        except UnicodeEncodeError:
            return True
        pattern = self._pattern_for(texts)
        return bool(pattern and pattern.search(texts))

    def _walk(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {key: item if _is_ours(key, value) else self._walk(item) for key, item in value.items()}
        return [self._walk(item) for item in value] if isinstance(value, list | tuple) else value

    def snapshot(self, snapshot: Snapshot) -> Snapshot:
        return self.struct(Snapshot(tuple(map(self._across_runs, snapshot.frames)))) if self else snapshot

    def _across_runs(self, frame: Frame) -> Frame:
        """Hides a secret that markup has cut into several runs of text. Each part's run keeps a mark."""
        nodes: list[RawNode] = list(frame.nodes)
        text = "".join(" " * len(node.gap) + node.text for node in nodes)
        matches = list(pattern.finditer(text)) if (pattern := self._pattern_for(text)) else []
        if not matches:
            return frame
        ends = list(accumulate(len(node.gap) + len(node.text) for node in nodes))

        def place(position: int) -> tuple[int, int]:
            """The node, and the offset in its text: negative in the gap before it."""
            at = bisect_right(ends, position)
            return at, position - ends[at] + len(frame.nodes[at].text)

        for match in reversed(matches):
            (first, start), (last, end) = place(match.start()), place(match.end() - 1)
            for at in range(first, last + 1) if first != last else ():
                if not nodes[at].tag:
                    head = nodes[at].text[: max(start, 0)] + self._replacement(match) if at == first else "\u200b"
                    tail = nodes[at].text[end + 1 :] if at == last else ""
                    nodes[at] = structs.replace(nodes[at], text=head + tail, shown="")
        return structs.replace(frame, nodes=tuple(nodes))


def _is_ours(key: str, fields: dict[str, Any]) -> bool:
    item = fields[key]
    if key == "before":
        return isinstance(item, str) and bool(_DIGEST.fullmatch(item))
    if key == "kept":
        return item in (Verb.TICK, Verb.UNTICK) and fields["action"]["verb"] in (Verb.TICK, Verb.UNTICK)
    return key in _STRUCTURAL or (key == "expected" and fields.get("test") == Test.COUNT)
