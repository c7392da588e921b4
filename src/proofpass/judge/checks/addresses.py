"""Checks on the page's address."""

from urllib.parse import parse_qsl, unquote, unquote_plus

from proofpass.judge.checks import hidden
from proofpass.judge.checks.answers import Answer, Scene, no, unknown, yes
from proofpass.record.checks import Url
from proofpass.text.addresses import origin_of, path_of, without_query
from proofpass.text.folding import fold
from proofpass.text.matching import occurs


def url(check: Url, scene: Scene) -> Answer:
    address = scene.page.url
    return _is_at(address, check.text) if check.whole_path else _contains(address, check.text, address)


def _contains(part: str, wanted: str, address: str) -> Answer:
    # In an address a comma parts values; it is no part of a number.
    forms = (part, unquote(part), unquote_plus(part), unquote(part).replace(",", " "))
    found = any(occurs(hidden.without_marks(form, wanted), wanted) for form in forms)
    if not found and any(hidden.visible_parts(form, wanted) for form in forms):
        return unknown(f"{hidden.MAY_BE_HIDDEN}: {address}")
    return Answer(found, address)


def _is_at(address: str, wanted: str) -> Answer:
    """A longer path may be another page, or the same one under a language or with a default tab."""
    if origin_of(wanted) not in ("", origin_of(address)):
        return no(address)
    here, there = path_of(address), "/" if wanted.count("/") == 2 and origin_of(wanted) else path_of(wanted)
    route = here.partition("#")[2].removeprefix("!")
    places = [route, here] if route.startswith("/") and "#" not in there else [here]
    if _is_same(places[0], there):
        return yes(address)
    path = _path(there)
    may_be = any(
        _path(place) == path or (path and _contains(without_query(place), path, address).truth is not False)
        for place in places
        if _has_query_of(place, there) and _fragment(there) in _fragment(place)
    )
    if may_be:
        return unknown(f"the address has more to it: {address}. Write “The URL contains” if a part will do")
    return no(address)


def _is_same(here: str, there: str) -> bool:
    return _path(here) == _path(there) and _has_query_of(here, there) and _fragment(there) in ("", _fragment(here))


def _fragment(place: str) -> str:
    return fold(unquote(place.partition("#")[2])).rstrip("/")


def _path(place: str) -> str:
    return fold(unquote(without_query(place))).rstrip("/")


def _has_query_of(here: str, there: str) -> bool:
    given, wanted = (
        {(fold(name), fold(value)) for name, value in parse_qsl(place.partition("#")[0].partition("?")[2], True)}
        for place in (here, there)
    )
    return wanted <= given
