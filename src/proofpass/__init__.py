"""End-to-end web tests in plain language, with a proven and signed verdict."""

__version__ = "0.1.0"
