"""What mypy's Django plugin reads to learn the models. A running server is set up by `configuration`."""

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "proofpass.server.core",
    "proofpass.server.jobs",
]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
