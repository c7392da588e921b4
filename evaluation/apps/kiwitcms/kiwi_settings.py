"""The product's own settings, with SQLite and no outgoing mail."""

import inspect
import os
from pathlib import Path

from tcms.settings.product import *  # noqa: F403

# django-modern-rpc 0.12 imports a function that Python 3.11 removed.
inspect.getargspec = inspect.getfullargspec

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path(os.environ["KIWI_DATA"], "kiwi.sqlite"),
        "OPTIONS": {"timeout": 30},
    }
}
MEDIA_ROOT = Path(os.environ["KIWI_DATA"], "uploads")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
STATICFILES_STORAGE = "django.contrib.staticfiles.storage.StaticFilesStorage"
SECURE_SSL_REDIRECT = False
