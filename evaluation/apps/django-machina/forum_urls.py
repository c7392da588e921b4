"""The forum, and Django's own sign-in page: django-machina brings none."""

from django.contrib.auth.views import LoginView
from django.urls import include, path
from machina import urls

urlpatterns = [path("accounts/login/", LoginView.as_view(template_name="login.html")), path("", include(urls))]
