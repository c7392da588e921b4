"""Who is calling."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from proofpass.server.core.models import ApiToken, Project
from proofpass.server.core.tokens import find_token


class Call(HttpRequest):
    auth: ApiToken


class ProjectToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        return find_token(token)


def project_of(call: Call) -> Project:
    return call.auth.project


def caller(call: Call) -> str:
    return f"token {call.auth.name}"
