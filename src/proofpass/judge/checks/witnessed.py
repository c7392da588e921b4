"""Checks on what the browser saw beside the page: its status, its requests and its dialogs."""

from urllib.parse import unquote

from proofpass.judge.checks.answers import Answer, Scene, listed, unknown
from proofpass.judge.checks.spans import OTHER_USER, back_from, effects_of, follows_other_user, step_before
from proofpass.record.actions import LONGEST_ADDRESS, MOST_REQUESTS, Request
from proofpass.record.checks import Requested, Status
from proofpass.text.addresses import has_part, path_of


def has_status(status: int, wanted: str) -> bool:
    return len(str(status)) == len(wanted) and all(w in ("x", s) for s, w in zip(str(status), wanted, strict=True))


def status(check: Status, scene: Scene) -> Answer:
    if not scene.page.status:
        return unknown("the page did not come with a status")
    page = scene.page
    earlier = filter(None, (step.page for step in back_from(scene.step)))
    same_document = (each for each in earlier if each.root.identity[0] == page.root.identity[0])
    if opened := next((each for each in same_document if path_of(each.url) != path_of(page.url)), None):
        return unknown(f"the status {page.status} is of {path_of(opened.url)}, and a script then changed the address")
    return Answer(has_status(scene.page.status, check.code), f"the status is {scene.page.status}", scene.page.root)


def _in_words(request: Request) -> str:
    outcome = request.status or request.failure or ("no answer yet" if request.pending else "")
    return f"{request.method} {path_of(request.url)}" + f" ({outcome})" * bool(outcome)


def requested(check: Requested, scene: Scene) -> Answer:
    if scene.step is None:
        return unknown("the step's requests are not in the record")
    effects, earlier = effects_of(scene.step), step_before(scene.step)
    # One that outlasts its own step is recorded again in the next.
    old = {(request.id, request.url) for request in earlier.requests} if earlier else set()
    every = {request.id: request for effect in effects for request in effect.requests}.values()
    requests = [request for request in every if (request.id, request.url) not in old and request.method != "REPLY"]
    there = [request for request in requests if has_part(unquote(request.url), unquote(check.address))]
    meant = [request for request in there if check.method in ("", request.method)]
    if found := [request for request in meant if not check.status or has_status(request.status, check.status)]:
        return Answer(True, listed(map(_in_words, found)), scene.page.root)
    seen = listed(map(_in_words, meant or there or requests)) or "no request was made"
    if follows_other_user(scene.step):
        return unknown(f"{OTHER_USER}, so it is not clear whose requests are meant")
    if any(not request.status and not request.failure for request in meant):
        return unknown(seen)
    if any(len(effect.requests) >= MOST_REQUESTS or "tab" in effect.other for effect in effects):
        return unknown(f"the record may not hold every request of this step: {seen}")
    if any(len(request.url) >= LONGEST_ADDRESS for request in requests if check.method in ("", request.method)):
        return unknown(f"an address was too long to record in full: {seen}")
    return Answer(False, f"the step's requests were {seen}" if requests else seen)
