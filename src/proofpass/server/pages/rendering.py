"""Turns a template into a response. Every value is escaped, and hidden characters are spelt out."""

import secrets
from datetime import datetime, timedelta
from functools import cache

from django.contrib.auth.models import User
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone
from jinja2 import Environment, PackageLoader, StrictUndefined

import proofpass
from proofpass.reports.html import legible
from proofpass.server import limits
from proofpass.server.configuration import instance

_UNITS = ((timedelta(days=1), "d"), (timedelta(hours=1), "h"), (timedelta(minutes=1), "min"))
_RECENT = timedelta(days=14)


def render(request: HttpRequest, template: str, status: int = 200, **context: object) -> HttpResponse:
    def query(**changes: object) -> str:
        """This page's address with some parameters changed."""
        parameters = request.GET.copy()
        for name, value in changes.items():
            parameters.pop(name, None)
            if value:
                parameters[name] = str(value)
        return f"{request.path}?{parameters.urlencode()}".rstrip("?")

    user = getattr(request, "user", None)
    shared = {
        "request": request,
        "user": user if user and user.is_authenticated else None,
        "csrf_token": lambda: get_token(request),
        # A page that is being left may still poll, and must not use up what was meant for the next.
        "messages": () if "X-Polling" in request.headers else get_messages(request),
        "query": query,
        "visit": None,
    }
    return HttpResponse(_environment().get_template(template).render(shared | context), status=status)


def absolute(request: HttpRequest, path: str) -> str:
    return instance().public_url + path if instance().public_url else request.build_absolute_uri(path)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("proofpass.server.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: value if hasattr(value, "__html__") else legible(value),
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(url=_url, limits=limits, release=proofpass.__version__, fresh_id=secrets.token_urlsafe)
    environment.globals.update(server_admins=_server_admins)
    environment.filters.update(ago=_ago, thousands="{:,}".format)
    return environment


def _url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def _server_admins() -> list[str]:
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("username")
    return list(admins.values_list("username", flat=True))


def _ago(time: datetime) -> str:
    since = timezone.now() - time
    if not timedelta(minutes=-1) < since < _RECENT:
        return f"{time:%Y-%m-%d}"
    return next((f"{since // unit} {name} ago" for unit, name in _UNITS if since >= unit), "just now")
