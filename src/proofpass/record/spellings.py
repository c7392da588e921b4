"""The forms in which a page or a request may repeat a whole secret."""

import base64
import json
import re
import unicodedata
from contextlib import suppress
from html import unescape
from html.entities import codepoint2name
from urllib.parse import quote_plus

from proofpass.text.folding import ZERO_WIDTH

SHORTEST_FRAGMENT = 4
_ENTITIES = {**codepoint2name, ord("'"): "apos"}
_WHITE_SPACE = r"(?:\s|\+|%(?:25)?(?:2[0b]|0[9ad])|\\[nrt]|&nbsp;|&#(?:9|1[03]|32|160);)+"
_UNSEEN = re.compile(f"[{ZERO_WIDTH}\N{COMBINING DOT ABOVE}]")
_OLD_ENCODINGS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "koi8-r", "cp932", "gbk", "big5", "cp949")
# Another encoding's bytes in an address, the same read wrongly, or what a form sends for a letter that it lacks.
_ANY_ENCODING = r"%(?:25)?[89a-f][0-9a-f]|%(?:25)?3f|%26%23\d{1,7}%3b|\\u[0-9a-f]{4}|&#?\w{1,8};|[^\x00-\x7f]|[? ]"


def _base64_cores(secret: bytes) -> set[str]:
    """What stays the same in base64 wherever the secret starts, as in `user:password`."""
    cores = set()
    for offset, skipped in enumerate((0, 2, 3)):
        shifted = bytes(offset) + secret
        core = base64.b64encode(shifted).decode()[skipped : len(shifted) * 4 // 3]
        cores |= {core, core.replace("+", "-").replace("/", "_")}
    return {core for core in cores if len(core) >= 2 * SHORTEST_FRAGMENT}


def forms_of(secret: str) -> set[str]:
    encoded = secret.encode(errors="surrogateescape")
    return {
        *(secret.strip(), *(unicodedata.normalize(form, secret.strip()) for form in ("NFC", "NFD"))),
        *(base64.b64encode(encoded).decode(), base64.urlsafe_b64encode(encoded).decode(), *_base64_cores(encoded)),
        *([encoded.hex()] if len(encoded) >= 2 * SHORTEST_FRAGMENT else []),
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


def form_pattern(form: str) -> str:
    """Character by character, since no two encoders agree on which ones they escape."""
    return f"[{ZERO_WIDTH}]*".join(map(_character_pattern, " ".join(form.split())))


def core_of(form: str) -> str:
    """Its longest run of the characters that no encoder changes."""
    runs: list[str] = re.findall(r"[A-Za-z0-9]*", form)
    return max(runs, key=len).lower()


def plain(text: str) -> str:
    """In lower case, with the three letters that `re.IGNORECASE` alone takes for ASCII ones: İ, ı and ſ."""
    return _UNSEEN.sub("", text.lower()).replace("ı", "i").replace("ſ", "s")


def misread_forms(secret: str) -> set[str]:
    """What a page that is not UTF-8 makes of a secret with a letter outside ASCII."""
    secret = unicodedata.normalize("NFC", secret.strip())
    if secret.isascii():
        return set()
    as_utf8 = secret.encode(errors="surrogateescape")
    forms = {as_utf8.decode(encoding, "replace") for encoding in (*_OLD_ENCODINGS, "latin-1")}
    forms.add(quote_plus(secret, encoding="cp1252", errors="xmlcharrefreplace"))
    for encoding in _OLD_ENCODINGS:
        with suppress(UnicodeError):
            encoded = secret.encode(encoding)
            forms |= {quote_plus(encoded), encoded.decode("cp1252", "replace"), *_base64_cores(encoded)}
    bare = "".join(char for char in unicodedata.normalize("NFD", secret) if not unicodedata.combining(char))
    return {form for form in {*forms, bare} - {secret} if sum(map(str.isalnum, form)) >= SHORTEST_FRAGMENT}


def markup_forms(secret: str) -> set[str]:
    """What shows of a secret that a page takes for HTML."""
    forms = {unescape(secret), unescape(re.sub(r"</?[a-zA-Z][^>]*>?", "", secret))} - {secret}
    return {form.strip() for form in forms if sum(map(str.isalnum, form)) > SHORTEST_FRAGMENT}


def misread_pattern(secret: str) -> str:
    """For any encoding at all, where the secret's ASCII is enough to know it by. Otherwise empty."""
    secret = " ".join(unicodedata.normalize("NFC", secret).split())
    if secret.isascii() or sum(char.isascii() and char.isalnum() for char in secret) <= SHORTEST_FRAGMENT:
        return ""
    pattern = ""
    for run in re.findall(r"[\x00-\x7f]+|[^\x00-\x7f]+", secret):
        any_bytes = f"(?:{_ANY_ENCODING}){{1,{4 * len(run)}}}"
        pattern += "".join(map(_character_pattern, run)) if run.isascii() else any_bytes
    return pattern
