"""Says what a request is for and what its answer tells, so that the judge needs no words for either."""

import re
from functools import lru_cache

from msgspec import structs

from proofpass.browser.replies import WORD_LISTS, signs_in
from proofpass.record.actions import Request, Sign, Trait
from proofpass.text.addresses import origin_of, path_of, without_query
from proofpass.text.words import any_of, entries, identifier_words, root, singular, words

_WORDS = {name: frozenset(entries(listing)) for name, listing in WORD_LISTS["address"].items()}
_TRACKERS = _WORDS["analytics"] | _WORDS["measuring"] | _WORDS["analytics_hosts"]
_ANALYTICS = _WORDS["analytics"] | _WORDS["analytics_paths"]
_MAYBE_ANALYTICS = _WORDS["measuring"] | _WORDS["watching"]
_SIDE = _WORDS["measuring"] | _WORDS["side"]
_LONGEST_RECEIPT = 300
_SIGN_IN = any_of(WORD_LISTS["address"]["sign_in"])


def classed(request: Request, step_words: str) -> Request:
    """`step_words` are those of the step that set it off."""
    url, is_post = request.url, request.method == "POST"
    path = path_of(without_query(url))
    has = {
        Trait.TRACKER: _is_a_tracker(url),
        Trait.ANALYTICS: _begins_with(url, _ANALYTICS),
        Trait.MAYBE_ANALYTICS: _begins_with(url, _MAYBE_ANALYTICS),
        # `/events/7` is one of the app's records.
        Trait.SIDE: is_post and not _SIDE.isdisjoint(identifier_words(re.split(r"/\d+(?![^/])", path)[-1])),
        Trait.ASKS: is_post and singular(path.rstrip("/").rpartition("/")[2].lower()) in _WORDS["asking"],
        Trait.SAVES: not request.writes and has_writing_verb(url),
        Trait.NAMED: request.writes and not _topics(path).isdisjoint(map(root, words(step_words))),
        Trait.WHO_AM_I: not request.writes and _asks_who(path),
        Trait.SENT_TO_SIGN_IN: _is_about_signing_in(request.redirect) and not _is_about_signing_in(url),
    }
    traits, signs = tuple(trait for trait in has if has[trait]), _signs(request)
    if is_post and request.kind == "fetch" and request.status == 200 and _only_reads(path):
        # Its answer is data, in which a 0 or a state of "failed" is no sign of trouble.
        is_answered = request.reply is not None and not any(sign.firm for sign in signs)
        request, signs = structs.replace(request, routine=request.routine or is_answered), () if is_answered else signs
    return structs.replace(request, traits=traits, signs=signs)


def _only_reads(path: str) -> bool:
    """`/runs/filter` and `/ListRuns` do. `/count` may raise one, and `/runs/filters` and `/getOrCreate` may add one."""
    resource, _, name = path.rstrip("/").rpartition("/")
    first, *more = re.findall(r"[A-Z]?[a-z]+", name) or [""]
    return first.lower() in _WORDS["reading"] and bool(more or _topics(resource)) and not has_writing_verb(path)


def _signs(request: Request) -> tuple[Sign, ...]:
    if request.status >= 400:
        return ()
    if request.kind == "fetch" and _is_an_error_address(request.redirect) and not _is_an_error_address(request.url):
        return (Sign(False),)
    on_socket = request.kind == "socket"
    return tuple(sorted(signs_in(request.reply, request.status, on_socket=on_socket))) if request.reply else ()


def _asks_who(path: str) -> bool:
    """`/me/invoices` and `/users` are lists."""
    said = identifier_words(path.rstrip("/").rpartition("/")[2]) - _WORDS["any_path"]
    return bool(said) and said <= _WORDS["identity"]


def _topics(path: str) -> set[str]:
    return {root(word) for word in identifier_words(path) - _WORDS["any_path"] if word[2:]}


def _begins_with(address: str, names: frozenset[str]) -> bool:
    """`/metrics/7` is one of the app's records."""
    path = without_query(address).lower().partition("://")[2].partition("/")[2]
    parts = [part.partition(".")[0] for part in path.split("/") if not re.fullmatch(r"api|_?|v\d+|[a-z]", part)]
    return not names.isdisjoint(parts[:1]) and not any(part.isdigit() for part in parts[1:])


def _is_a_tracker(address: str) -> bool:
    host = without_query(address).lower().partition("://")[2].partition("/")[0]
    return not _TRACKERS.isdisjoint(host.split(".")[:-1])


@lru_cache(maxsize=256)
def is_analytics(address: str, page: str = "") -> bool:
    """Enough not to wait for it. The host of `page` is the app's own, whatever it is called."""
    by_host = _is_a_tracker(address) and origin_of(page) != origin_of(address)
    return by_host or _begins_with(address, _ANALYTICS | _MAYBE_ANALYTICS)


def _is_an_error_address(address: str) -> bool:
    """The 404 of `/orders/404` is an id."""
    return not _WORDS["errors"].isdisjoint(identifier_words(re.sub(r"(?<=\w)[/=]\d+\b", "", path_of(address))))


def _is_about_signing_in(address: str) -> bool:
    return bool(_SIGN_IN.search(path_of(without_query(address)).lower().replace("_", "-")))


def has_writing_verb(address: str) -> bool:
    return not _WORDS["writing"].isdisjoint(identifier_words(path_of(address)))


def asks_about_a_job(address: str) -> bool:
    return not _WORDS["jobs"].isdisjoint(identifier_words(path_of(without_query(address))))


def says_queued(reply: str) -> bool:
    return not _WORDS["queued"].isdisjoint(identifier_words(reply[:_LONGEST_RECEIPT]))
