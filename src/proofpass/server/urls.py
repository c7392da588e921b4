"""Every route of the server."""

from importlib.util import find_spec

from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = []
if find_spec("proofpass.server.api"):
    urlpatterns.append(path("api/v1/", include("proofpass.server.api.urls")))
