"""Carries out each form once, however often a reload or a double click sends it.

Every copy of a form has an id of its own. A view that did something answers with a redirect, and the same form with
the same content is then only sent to that place again. A view that shows a page did nothing, and may be asked again.
"""

import json
import time
from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from proofpass.server.core import vault
from proofpass.server.core.models import Submission
from proofpass.server.pages.guard import problem

_REMEMBERED = timedelta(days=1)
_PATIENCE_SECONDS = 30
_LOOK_SECONDS = 0.05
_CLAIMED = "proofpass.submission"


class Once:
    """Middleware. It stands outside the session's, so that a repeat goes on only when the session has been saved."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._respond(request)
        if digest := request.META.get(_CLAIMED):
            own = Submission.objects.filter(digest=digest)
            if isinstance(response, HttpResponseRedirect):
                own.update(led_to=response.url)
            else:
                own.delete()
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        # A stranger's forms are left out: signing in must give its cookie each time, and a link works once anyway.
        if request.method != "POST" or not request.user.is_authenticated or "submission" not in request.POST:
            return None
        Submission.objects.filter(at__lt=timezone.now() - _REMEMBERED).delete()
        digest, deadline = _digest(request), time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            first, is_new = Submission.objects.get_or_create(digest=digest)
            if is_new:
                request.META[_CLAIMED] = digest
                return None
            if first.led_to:
                return HttpResponseRedirect(first.led_to)
            time.sleep(_LOOK_SECONDS)
        return problem(request, 409, "This form was sent twice", "The first is still being carried out.")


def _digest(request: HttpRequest) -> str:
    """Keyed, since a form may hold a password."""
    files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
    sent = json.dumps([request.user.pk, request.path, list(request.POST.lists()), files])
    return salted_hmac("submission", sent, algorithm="sha256").hexdigest()


def show_once(request: HttpRequest, path: str, text: str) -> HttpResponse:
    """Goes to the page that asks for it with `shown_once`. Until then it is encrypted, as it may be a token."""
    request.session[f"for {path}"] = vault.seal(text, path)
    return HttpResponseRedirect(path)


def shown_once(request: HttpRequest) -> str:
    sealed = request.session.pop(f"for {request.path}", "")
    return vault.unseal(sealed, request.path) if sealed else ""
