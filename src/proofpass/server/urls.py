"""Every route of the server."""

from django.urls import include, path

from proofpass.server.pages import guard

urlpatterns = [
    path("api/v1/", include("proofpass.server.api.urls")),
    path("", include("proofpass.server.pages.urls")),
]
handler400, handler403, handler404 = guard.bad_request, guard.forbidden, guard.not_found
handler500 = guard.server_error
