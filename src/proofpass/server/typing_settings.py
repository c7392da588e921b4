"""What mypy's Django plugin reads to learn the models. A running server is set up by `configuration`."""

from importlib.util import find_spec

INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "proofpass.server.core"]
if find_spec("proofpass.server.jobs"):
    INSTALLED_APPS.append("proofpass.server.jobs")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
