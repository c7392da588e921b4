"""What holds for every request and response, and the pages for those that go wrong."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve

from proofpass.server import limits
from proofpass.server.pages.rendering import render

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_WITH_FILES = {
    "verify": limits.REQUEST_BYTES,
    **dict.fromkeys(("uploads", "import-cases"), limits.UPLOAD_BYTES + limits.FORM_BYTES),
}
_API_DETAILS = {
    404: "There is no such route. /api/v1/openapi.json lists them.",
    405: "This route does not take that method.",
    500: "Something went wrong. The cause is in the server’s log.",
}


def guard(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def guarded(request: HttpRequest) -> HttpResponse:
        response = _refusal(request) or respond(request)
        if request.path.startswith("/api/") and response.status_code >= 400:
            response = _as_json(response)
        elif response.status_code == 405:
            response = _not_a_page(request, response["Allow"])
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return guarded


def _as_json(response: HttpResponse) -> HttpResponse:
    """For the errors that never reach the API's own handlers."""
    if response.get("Content-Type", "").startswith("application/json"):
        return response
    detail = _API_DETAILS.get(response.status_code, f"{response.reason_phrase}.")
    headers = {"Allow": response["Allow"]} if "Allow" in response else {}
    return JsonResponse({"detail": detail}, status=response.status_code, headers=headers)


def _not_a_page(request: HttpRequest, allowed: str) -> HttpResponse:
    response = problem(request, 405, "This address is not a page", "It belongs to a button, and nothing was done.")
    response["Allow"] = allowed
    return response


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if request.path.startswith("/api/"):
        # It has limits of its own, and answers in JSON.
        return None
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return problem(request, 400, "This address cannot be read", "It holds a NUL character.")
    length = request.META.get("CONTENT_LENGTH", "")
    if length.isdecimal() and int(length) > limits.FORM_BYTES and int(length) > (most := _limit(request)):
        return problem(request, 413, "This is too large", f"This page takes at most {limits.in_words(most)}.")
    return None


def _limit(request: HttpRequest) -> int:
    try:
        return _WITH_FILES.get(resolve(request.path_info).url_name or "", limits.FORM_BYTES)
    except Resolver404:
        return limits.FORM_BYTES


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "problem.html", status, title=title, advice=advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "If you reach this server by a name of its own, start it with --public-url and that address."
    return problem(request, 400, "This request cannot be served", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "This is not allowed", str(exception))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "It is out of date, or came from another site. Go back, copy what you typed, and reload the page."
    return problem(request, 403, "The form was not accepted", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "Page not found", "It does not exist, or belongs to a project that you are not in.")


def server_error(request: HttpRequest) -> HttpResponse:
    # With no user and no messages, since the database may be what failed.
    advice = "The cause is in the server’s log."
    return render(request, "problem.html", 500, title="Something went wrong", advice=advice, user=None, messages=())
