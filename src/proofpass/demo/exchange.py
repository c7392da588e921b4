"""A request and a response, as the shop's handlers see them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

# What a request carried: its query, its form or its JSON object.
Fields = Mapping[str, str]


@dataclass(frozen=True)
class Response:
    status: HTTPStatus
    body: bytes = b""
    content_type: str = "text/html; charset=utf-8"
    location: str | None = None


def redirect(location: str) -> Response:
    return Response(HTTPStatus.SEE_OTHER, location=location)


def json_reply(content: Mapping[str, object], status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(status, json.dumps(content).encode(), "application/json")


def json_error(message: str, status: HTTPStatus = HTTPStatus.UNPROCESSABLE_ENTITY) -> Response:
    return json_reply({"error": message}, status)
