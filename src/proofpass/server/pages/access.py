"""Who may open a page. A project's page gets its project from here, and from nowhere else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, cast
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import reverse

from proofpass.server.core.models import Project, Role
from proofpass.server.pages.rendering import render

View = Callable[..., HttpResponseBase]


@dataclass(frozen=True)
class Visit:
    """A request from one of the project's members."""

    request: HttpRequest
    project: Project
    is_admin: bool
    projects: tuple[Project, ...]
    """All that the person belongs to."""

    @property
    def user(self) -> User:
        return user_of(self.request)

    @property
    def posted(self) -> Any:
        """What to bind a form to."""
        return self.request.POST if self.request.method == "POST" else None

    def url(self, name: str, *arguments: object) -> str:
        return reverse(name, args=(self.project.slug, *arguments))

    def show(self, template: str, status: int = 200, **context: object) -> HttpResponse:
        return render(self.request, template, status, visit=self, project=self.project, at=self.url, **context)

    def done(self, message: str, name: str, *arguments: object) -> HttpResponse:
        messages.success(self.request, message)
        return HttpResponseRedirect(self.url(name, *arguments))

    def refused(self, message: str, name: str, *arguments: object) -> HttpResponse:
        messages.error(self.request, message)
        return HttpResponseRedirect(self.url(name, *arguments))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For a POST: the project is read again, and nobody else changes its settings until the block ends."""
        if self.request.method != "POST":
            yield
            return
        with transaction.atomic():
            self.project.refresh_from_db(from_queryset=Project.objects.select_for_update(no_key=True))
            yield

    def log(self, section: str, what: str) -> None:
        self.project.log(section, what, self.user.username)


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def signed_in(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, **arguments)
        query = {"next": request.get_full_path()}
        if request.method == "POST":
            # Back to the page that had the form, since the form's own address may be no page.
            query = {"next": _referring_page(request), "unsent": "yes"}
        return HttpResponseRedirect(f"{reverse('sign-in')}?{urlencode(query, safe='/')}")

    return guarded


def _referring_page(request: HttpRequest) -> str:
    try:
        return urlsplit(request.headers.get("Referer", ""))._replace(scheme="", netloc="").geturl() or "/"
    except ValueError:
        return "/"


def for_members(view: View) -> View:
    @signed_in
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: object) -> HttpResponseBase:
        memberships = list(user_of(request).memberships.select_related("project").order_by("project__name", "id"))
        mine = next((membership for membership in memberships if membership.project.slug == slug), None)
        if mine is None:
            # The same as for a project that does not exist, so that an outsider learns nothing.
            raise Http404
        projects = tuple(membership.project for membership in memberships)
        return view(Visit(request, mine.project, mine.role == Role.ADMIN, projects), **arguments)

    return guarded


def changed_by_admins(view: View) -> View:
    """Members may read it."""

    @wraps(view)
    def guarded(visit: Visit, **arguments: object) -> HttpResponseBase:
        if visit.request.method not in ("GET", "HEAD") and not visit.is_admin:
            raise PermissionDenied("Only an admin of the project can change this.")
        return view(visit, **arguments)

    return for_members(guarded)


def for_instance_admins(view: View) -> View:
    @signed_in
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        if not user_of(request).is_superuser:
            raise PermissionDenied("Only an admin of this server can open this page.")
        return view(request, **arguments)

    return guarded
