"""The model that takes over the steps which the built-in pilot declines."""

from collections.abc import Mapping

from django import forms
from django.http import HttpResponse

from proofpass.pilot.model.providers import PROVIDERS
from proofpass.pilot.model.settings import WrongSetting, provider_of
from proofpass.server.core import vault
from proofpass.server.pages.access import Visit, changed_by_admins
from proofpass.server.pages.forms import status_of, web_address
from proofpass.server.pages.saving import SavingForm

_SHAPE = f"PROVIDER:NAME, where PROVIDER is one of {', '.join(PROVIDERS)}"


class ModelForm(SavingForm):
    model = forms.CharField(required=False, max_length=200, help_text=f"{_SHAPE}. Empty for no model.")
    address = forms.CharField(
        label="Address (optional)",
        required=False,
        max_length=2000,
        validators=[web_address],
        help_text="An address that you set gets only the key that you set, and never the server’s.",
    )
    key = forms.RegexField(
        r"^[!-~]*\Z",
        label="API key",
        required=False,
        strip=True,
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        error_messages={"invalid": "This holds a character that no key has. Copy it again."},
        help_text="Empty keeps the saved key, unless the provider or the address changes.",
    )

    def clean_model(self) -> str:
        model: str = self.cleaned_data["model"]
        try:
            if model:
                provider_of(model)
        except WrongSetting:
            raise forms.ValidationError(f"Write it as {_SHAPE}.") from None
        return model

    def objection(self, theirs: Mapping[str, object]) -> str:
        said = super().objection({name: "another" if name == "key" and new else new for name, new in theirs.items()})
        return f"{said} Enter your key again too." if self.cleaned_data["key"] else said


@changed_by_admins
def model(visit: Visit) -> HttpResponse:
    project = visit.project
    with visit.locked():
        shown = {"model": project.model, "address": project.model_url}
        form = ModelForm(visit.posted, initial=shown, stored=shown | {"key": project.sealed_model_key})
        if form.may_save():
            return visit.done(_save(visit, form.cleaned_data), "model-settings")
    return visit.show("settings/model.html", status_of(form), form=form)


def _save(visit: Visit, chosen: Mapping[str, str]) -> str:
    """Gives what to tell the admin."""
    project, name, address = visit.project, chosen["model"], chosen["address"]
    old_key = vault.model_key_of(project)
    # A saved key that followed a new address could be read there, and it is meant to be write-only.
    is_same_place = (name.partition(":")[0], address) == (project.model.partition(":")[0], project.model_url)
    key = chosen["key"] or (old_key if is_same_place else "")
    if (name, address, key) == (project.model, project.model_url, old_key):
        return "Saved."
    if key != old_key:
        project.sealed_model_key = vault.seal(key, str(project.pk)) if key else ""
    project.model, project.model_url = name, address
    project.save(update_fields=["model", "model_url", "sealed_model_key"])
    of_key = "" if key == old_key else ", new key" if key else ", the saved key dropped"
    visit.log("model", f"Model: {name or 'none'}{f' at {address}' if address else ''}{of_key}")
    return "Saved. The key was dropped, since the provider or the address changed." if old_key and not key else "Saved."
