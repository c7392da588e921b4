"""What the pages' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from django import forms
from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def status_of(form: forms.BaseForm | None) -> int:
    return 400 if form and form.errors else 200


def first_error(form: forms.BaseForm) -> str:
    """For a form of buttons alone, which has no place of its own for errors."""
    return str(next(iter(form.errors.values()))[0])


@contextmanager
def errors_at(form: forms.BaseForm, field: str | None, kind: type[Exception] = ValueError) -> Iterator[None]:
    """Shows a refusal beside the field, and goes on after the block."""
    try:
        yield
    except kind as error:
        form.add_error(field, str(error))


def web_address(text: str) -> None:
    try:
        parts = urlsplit(text)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable or any(character.isspace() for character in text):
        raise forms.ValidationError("Give a whole address that begins with https:// or http://.")
    if "@" in parts.netloc:
        raise forms.ValidationError("Leave the name and password out: every member can read this address.")
