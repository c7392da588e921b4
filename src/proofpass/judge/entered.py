"""Compares what a field holds after a fill with what was typed."""

import re
import unicodedata

from proofpass.text.dates import read_date, read_time
from proofpass.text.folding import fold
from proofpass.text.numbers import read_amount

_SHORTEST_PHONE_NUMBER = 7
_DECIMALS = re.compile(r"[.,]\d\d?\D*$")
# What a mask shows in an empty field: "+1 (___)", "INV-", "https://", "@acme.example".
_PART_OF_A_MASK = re.compile(r"\+\d{1,3}\W*|\S*[-/:#=] ?|[@.]\S+|.*__.*")


def _essence(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", fold(text)) if char.isalnum())


def was_kept(typed: str, kept: str) -> bool:
    """Reformatting is not loss: a mask may add brackets, or a field may pad or trim zeros."""
    wanted, held = read_amount(typed), read_amount(kept)
    if wanted and held and wanted.value == held.value:
        return True
    if wanted and held:
        # A mask may group bare digits, or put a country code before a phone number. One that makes cents of 25 may not.
        masked = typed.lstrip("0") == "".join(filter(str.isdigit, kept)).lstrip("0") and not _DECIMALS.search(kept)
        prefixed = len(typed) >= _SHORTEST_PHONE_NUMBER and kept.endswith(typed)
        return typed.isdigit() and held.value > 0 and (masked or prefixed)
    if read_date(typed) & read_date(kept) or ((moment := read_time(typed)) and moment == read_time(kept)):
        return True
    if kept.startswith("+") and len(national := _essence(typed).removeprefix("0")) >= _SHORTEST_PHONE_NUMBER:
        return national in _essence(kept)
    if _essence(typed):
        return _essence(typed) in _essence(kept)
    return fold(typed) in fold(kept) and bool(typed or not _essence(kept))


def keeps_old_text(old: str, typed: str, kept: str) -> bool:
    """Whether the field holds some of what it held before, beside what was typed."""
    was, new, now = _essence(old), _essence(typed), _essence(kept)
    wanted, held = read_amount(typed), read_amount(kept)
    if not new or now == new or (wanted and held and wanted.value == held.value):
        return False
    if _PART_OF_A_MASK.fullmatch(fold(old)):
        return False
    # A number that is typed again gets its country code again.
    if was == now:
        return new in now and not (new.isdigit() and kept.startswith("+"))
    rests = {now[:at] + now[at + len(new) :] for at in range(len(now)) if now.startswith(new, at)}
    # Text that arrived while the field was being filled is old too, and so is a password, which cannot be read.
    glued_on = any(map(str.isalpha, typed[:1])) and fold(kept).partition(fold(typed))[0][-1:].isalnum()
    if (glued_on and fold(typed) in fold(kept)) or (old and not old.strip("•") and rests):
        return True
    lines = [_essence(line) for line in old.splitlines()]
    return any(rest in (was, *lines) or (rest in was and len(rest) * 2 > len(was) and _is_prose(old)) for rest in rests)


def _is_prose(text: str) -> bool:
    """A unit or a domain that a field adds may be most of a short value."""
    return len(text.split()) > 2
