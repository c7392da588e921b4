"""Which requests were the app's writes, and how each ended."""

import re
from functools import lru_cache

from proofpass.judge import wording
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.replies import Sign, signs_in
from proofpass.record.actions import PAGE_WAS_LEFT, Origin, Request
from proofpass.text.addresses import origin_of, path_of, without_query
from proofpass.text.words import identifier_words

ACCEPTED = 202


def _path_parts(address: str) -> list[str]:
    path = without_query(address).lower().partition("://")[2].partition("/")[2]
    return [part.partition(".")[0] for part in path.split("/") if not re.fullmatch(r"api|_?|v\d+|[a-z]", part)]


def _path_begins_with(address: str, names: frozenset[str]) -> bool:
    """`/metrics/7` is one of the app's records."""
    parts = _path_parts(address)
    return not names.isdisjoint(parts[:1]) and not any(part.isdigit() for part in parts[1:])


@lru_cache(maxsize=256)
def goes_to_analytics_host(address: str, page: str = "") -> bool:
    """The host of `page` is the app's own, whatever it is called."""
    host = without_query(address).lower().partition("://")[2].partition("/")[0]
    return origin_of(page) != origin_of(address) and not wording.ANALYTICS_HOSTS.isdisjoint(host.split(".")[:-1])


def has_analytics_path(address: str) -> bool:
    return _path_begins_with(address, wording.ANALYTICS_PATHS)


@lru_cache(maxsize=256)
def is_analytics(address: str, page: str = "") -> bool:
    """By its address alone, which is enough not to wait for it or count it as a change, but not to excuse it."""
    may_be = _path_begins_with(address, wording.MAYBE_ANALYTICS_PATHS)
    return may_be or has_analytics_path(address) or goes_to_analytics_host(address, page)


def is_own(request: Request, page: str = "") -> bool:
    """Set off by the step's input, and part of the app's work."""
    is_work = request.has_input or (request.kind != "beacon" and not is_analytics(request.url, page))
    return request.origin is Origin.ACTION and is_work and not goes_to_analytics_host(request.url, page)


def signs_of(request: Request) -> frozenset[Sign]:
    """What tells of trouble in its answer."""
    if request.status >= 400:
        return frozenset([Sign(True)])
    if request.kind == "fetch" and _is_an_error_address(request.redirect) and not _is_an_error_address(request.url):
        return frozenset([Sign(False)])
    return signs_in(request.reply, request.status, on_socket=request.kind == "socket") if request.reply else frozenset()


def _is_an_error_address(address: str) -> bool:
    """The 404 of `/orders/404` is an id."""
    return not wording.ERROR_ADDRESSES.isdisjoint(identifier_words(re.sub(r"(?<=\w)[/=]\d+\b", "", path_of(address))))


def has_writing_verb(address: str) -> bool:
    return not wording.WRITING_VERBS.isdisjoint(identifier_words(path_of(address)))


def asks_about_a_job(address: str) -> bool:
    return not wording.JOB_PATHS.isdisjoint(identifier_words(path_of(without_query(address))))


def has_begun_a_job(step: StepEvidence) -> bool:
    """The server has only taken the work on."""
    return any(request.status == ACCEPTED and is_own(request, step.address) for request in writes_of(step))


def has_failed(request: Request) -> bool:
    """On firm evidence."""
    return any(sign.firm for sign in signs_of(request))


def is_unknown(request: Request) -> bool:
    """It lost the connection, never ended, or had a reply that could not be read."""
    if signs_of(request):
        return False
    if request.kind == "socket":
        return request.pending or bool(request.failure)
    turned_away = _is_about_signing_in(request.redirect) and not _is_about_signing_in(request.url)
    return not request.status or (request.kind == "fetch" and (request.reply is None or turned_away))


def has_worked(request: Request) -> bool:
    return not signs_of(request) and not is_unknown(request)


def _is_about_signing_in(address: str) -> bool:
    return bool(wording.ASKS_SIGN_IN.search(path_of(without_query(address)).lower().replace("_", "-")))


def writes_of(step: StepEvidence) -> list[Request]:
    """Those that may be the app's work, however late they came."""
    return [request for request in step.aftermath.writes.values() if _may_be_work(request, step.address)]


def _may_be_work(request: Request, page: str) -> bool:
    if request.routine or goes_to_analytics_host(request.url, page):
        return False
    is_unasked = request.kind == "beacon" or request.origin is not Origin.ACTION
    return request.has_input or not is_unasked or _site_of(request.url) == _site_of(page)


def _site_of(address: str) -> list[str]:
    """An app's API often has another port, or a sister host."""
    host = without_query(address).partition("://")[2].partition("/")[0]
    return re.sub(r":\d+$", "", host).replace("localhost", "127.0.0.1").split(".")[-2:]


def troubled_writes(step: StepEvidence) -> list[Request]:
    """Those not known to have worked, less those that a later try made good."""
    troubled = [request for request in writes_of(step) if not has_worked(request)]
    if not troubled:
        return []
    tries, later = writes_of(step), step.following
    while later:
        # A person who tries again in a later step does not make the first try good.
        tries += [request for request in writes_of(later) if request.origin is Origin.BACKGROUND]
        later = later.following
    # A preview or an autosave that the form's own, successful submission cut short is not the write behind the step.
    submitted = any(request.kind == "document" and 200 <= request.status < 400 for request in writes_of(step))
    return [
        request
        for request in troubled
        if not any(_repeats(again, request) and has_worked(again) for again in tries)
        and not (submitted and request.failure in (PAGE_WAS_LEFT, "net::ERR_ABORTED"))
    ]


def _repeats(later: Request, request: Request) -> bool:
    return later.id > request.id and later.retry_of != 0 and later.retry_of in (request.id, request.retry_of)


def failed_writes(step: StepEvidence) -> list[Request]:
    return [request for request in troubled_writes(step) if has_failed(request) and is_own(request, step.address)]


def unknown_writes(step: StepEvidence) -> list[Request]:
    return [request for request in troubled_writes(step) if is_unknown(request) and is_own(request, step.address)]
