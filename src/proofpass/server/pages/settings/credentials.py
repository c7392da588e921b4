"""API tokens, secrets and registered keys. A token is shown once, and a secret never."""

from collections.abc import Collection, Mapping

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from proofpass.certificate.errors import UnusableKey
from proofpass.server import limits
from proofpass.server.core import vault
from proofpass.server.core.projects import register_key
from proofpass.server.core.tokens import create_token
from proofpass.server.pages.access import Visit, changed_by_admins
from proofpass.server.pages.forms import errors_at, status_of
from proofpass.server.pages.rendering import absolute
from proofpass.server.pages.saving import SavingForm
from proofpass.server.pages.submissions import show_once, shown_once


class TokenForm(forms.Form):
    name = forms.CharField(label="Token name", max_length=100, help_text="Where it is used, like “CI”.")


class SecretForm(SavingForm):
    name = forms.RegexField(
        r"^[A-Za-z_][A-Za-z0-9_]*\Z",
        label="Secret name",
        max_length=100,
        strip=True,
        error_messages={"invalid": "Use letters, digits and underscores, like SHOP_PASSWORD."},
    )
    value = forms.CharField(
        max_length=limits.SECRET_CHARACTERS,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Saving under an existing name replaces its value.",
    )

    def replaces(self, stored: Mapping[str, object]) -> Collection[str]:
        return [self.cleaned_data["name"]]

    def objection(self, theirs: Mapping[str, object]) -> str:
        return f"Not saved, since someone set {min(theirs)} meanwhile. To replace it, enter the value again."


class KeyForm(forms.Form):
    name = forms.CharField(label="Key name", max_length=100, help_text="Whose it is, like “CI” or “Ada’s laptop”.")
    pem = forms.CharField(
        label="Public key",
        max_length=4000,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "class": "code"}),
        help_text="What “proofpass key” prints on that machine.",
    )


@changed_by_admins
def tokens(visit: Visit) -> HttpResponse:
    form = TokenForm(visit.posted)
    if form.is_valid():
        token = create_token(visit.project, form.cleaned_data["name"], visit.user.username)
        visit.log("tokens", f"Created the token {form.cleaned_data['name']}")
        return show_once(visit.request, visit.url("tokens"), token)
    token = shown_once(visit.request)
    found, server = visit.project.tokens.order_by("id"), absolute(visit.request, "/").rstrip("/")
    return visit.show("settings/tokens.html", status_of(form), form=form, token=token, tokens=found, server=server)


@changed_by_admins
def revoke_token(visit: Visit, number: int) -> HttpResponse:
    token = get_object_or_404(visit.project.tokens, pk=number)
    token.delete()
    visit.log("tokens", f"Revoked the token {token.name}")
    return visit.done(f"Revoked {token.name}.", "tokens")


@changed_by_admins
def secrets(visit: Visit) -> HttpResponse:
    with visit.locked():
        form = SecretForm(visit.posted, stored=dict(visit.project.secrets.values_list("name", "updated_at")))
        if form.may_save():
            name, value = form.cleaned_data["name"], form.cleaned_data["value"]
            if vault.secrets_of(visit.project).get(name) != value:
                vault.set_secret(visit.project, name, value)
                visit.log("secrets", f"Set the secret {name}")
            return visit.done(f"Saved {name}.", "secrets")
    found = visit.project.secrets.order_by("name").values("id", "name", "updated_at")
    return visit.show("settings/secrets.html", status_of(form), form=form, secrets=found)


@changed_by_admins
def remove_secret(visit: Visit, number: int) -> HttpResponse:
    secret = get_object_or_404(visit.project.secrets, pk=number)
    secret.delete()
    visit.log("secrets", f"Removed the secret {secret.name}")
    return visit.done(f"Removed {secret.name}.", "secrets")


@changed_by_admins
def keys(visit: Visit) -> HttpResponse:
    form = KeyForm(visit.posted)
    if form.is_valid():
        with errors_at(form, "pem", UnusableKey):
            known = list(visit.project.keys.all())
            key = register_key(visit.project, form.cleaned_data["name"], form.cleaned_data["pem"].encode())
            if key in known:
                return visit.done(f"That key is registered already, as {key.name}.", "keys")
            visit.log("keys", f"Registered the key {key.name} ({key.key_id[:16]})")
            return visit.done(f"Registered {key.name}.", "keys")
    return visit.show("settings/keys.html", status_of(form), form=form, keys=visit.project.keys.order_by("id"))


@changed_by_admins
def remove_key(visit: Visit, number: int) -> HttpResponse:
    key = get_object_or_404(visit.project.keys, pk=number)
    key.delete()
    visit.log("keys", f"Removed the key {key.name} ({key.key_id[:16]})")
    return visit.done(f"Removed {key.name}. The runs that it signed stay.", "keys")
