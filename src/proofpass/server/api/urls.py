"""Puts the API together. Whatever goes wrong, the answer is `{"detail": "a sentence"}`."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.urls import path
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from proofpass.certificate.errors import Refused
from proofpass.server import limits
from proofpass.server.api import runs, specs
from proofpass.server.api.access import ProjectToken
from proofpass.server.core.intake import UnknownKey
from proofpass.server.jobs.queueing import NotStarted
from proofpass.spec.errors import UnreadableSpecs

_NO_TOKEN = "Send one of the project's API tokens, as `Authorization: Bearer TOKEN`."
_REGISTER = "Register the key that `proofpass key` prints in the project's settings."
_TOO_LARGE = f"A request may have {limits.in_words(limits.REQUEST_BYTES)}."

# Ninja's page of documentation would load its scripts from another site.
api = NinjaAPI(title="proofpass", version="1", urls_namespace="api-v1", auth=ProjectToken(), docs_url=None)
api.add_router("", specs.router)
api.add_router("", runs.router)


def _answer(kind: type[Exception], status: int, words: Callable[[Any], str] = str) -> None:
    def handle(request: HttpRequest, error: Any) -> HttpResponse:
        response = api.create_response(request, {"detail": words(error)}, status=status)
        if kind is AuthenticationError:
            response["WWW-Authenticate"] = "Bearer"
        return response

    api.add_exception_handler(kind, handle)


def _faults(error: ValidationError) -> str:
    """Without the values, which may be secrets."""
    places = ((".".join(map(str, fault["loc"][1:])).removeprefix("body."), fault["msg"]) for fault in error.errors)
    return " ".join(f"`{place}`: {message}." for place, message in list(places)[:10])


_answer(AuthenticationError, 401, lambda _: _NO_TOKEN)
_answer(RequestDataTooBig, 413, lambda _: _TOO_LARGE)
_answer(ValidationError, 422, _faults)
_answer(NotStarted, 422)
_answer(UnreadableSpecs, 422)
_answer(Refused, 422, lambda error: f"The certificate was refused: {error}.")
_answer(UnknownKey, 422, lambda error: f"The certificate was refused: {error}. {_REGISTER}")

urlpatterns = [path("", api.urls)]
