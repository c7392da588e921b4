"""Keeps out everyone but the studio's own page: other sites, the app under test, and other users of the machine."""

import hmac
from collections.abc import Awaitable, Callable

from aiohttp import hdrs, web
from aiohttp.typedefs import Middleware

LOOPBACK = "127.0.0.1"
SOCKET_PROTOCOL = "proofpass"
"""A page cannot set a socket's headers, so it offers its token as a second protocol."""

# On any port, since a tunnel may have another.
_OWN_HOSTS = frozenset({LOOPBACK, "localhost"})
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def guard(token: str) -> Middleware:
    """The token is never a cookie, which the browser would also send to an app on another port."""

    @web.middleware
    async def guarded(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        origin, is_for_a_file = request.headers.get(hdrs.ORIGIN), not request.path.startswith("/api/")
        if request.host.partition(":")[0] not in _OWN_HOSTS:
            raise web.HTTPForbidden(text=f"The studio answers only at {LOOPBACK} and localhost.")
        if origin != f"http://{request.host}" and not (origin is None and is_for_a_file):
            raise web.HTTPForbidden(text="The studio obeys only its own page.")
        if not (is_for_a_file or hmac.compare_digest(_token_of(request).encode(errors="replace"), token.encode())):
            raise web.HTTPUnauthorized(text="Open the address that `proofpass studio` printed.")
        return await handler(request)

    return guarded


def _token_of(request: web.Request) -> str:
    offered = request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "").rpartition(",")[2].strip()
    return offered or request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
