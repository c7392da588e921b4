"""Verify a run: open to anyone, and it stores nothing."""

import re
import threading

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.csrf import csrf_exempt

from proofpass.certificate.errors import Refused, UnusableKey
from proofpass.certificate.keys import public_pem, read_public_key
from proofpass.reports.issuance import about_rules
from proofpass.server import limits
from proofpass.server.core import intake, trust
from proofpass.server.core.models import IssuerKey
from proofpass.server.pages.access import user_of
from proofpass.server.pages.forms import posted, status_of
from proofpass.server.pages.rendering import render

_BEFORE_A_KEY = re.compile(r"(?=-----BEGIN )")
# Judging a record is heavy work, and strangers must not get every thread for it.
_TURN = threading.Lock()
_PATIENCE = 3


class VerifyForm(forms.Form):
    certificate = forms.FileField(help_text=f"A certificate.json of up to {limits.in_words(limits.CERTIFICATE_BYTES)}.")
    keys = forms.CharField(
        label="Public keys (optional)",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "class": "code"}),
        help_text="For a key that is not registered here, paste what “proofpass key” prints. Then only those count.",
    )

    def clean_keys(self) -> list[str]:
        pasted = filter(str.strip, _BEFORE_A_KEY.split(self.cleaned_data["keys"]))
        try:
            return [public_pem(read_public_key(pem.encode())) for pem in pasted]
        except UnusableKey as error:
            raise forms.ValidationError(str(error)) from None


@csrf_exempt
def verify(request: HttpRequest) -> HttpResponse:
    form, keys = VerifyForm(posted(request), request.FILES or None), list(IssuerKey.objects.order_by("-id"))
    verified, signer, refusal, status = None, None, "", status_of(form)
    if form.is_valid():
        given, visitor = form.cleaned_data["keys"], user_of(request) if request.user.is_authenticated else None
        if _TURN.acquire(timeout=_PATIENCE):
            try:
                verified, _ = intake.verify_with(form.cleaned_data["certificate"].read(), given or trust.known_keys())
                signer = trust.signer_of(verified, visitor, was_given=bool(given))
            except Refused as error:
                verified, refusal, status = None, str(error), 422
            finally:
                _TURN.release()
        else:
            form.add_error(None, "The server is busy with other certificates. Try again in a moment.")
            status = 503
    rules = about_rules(verified.record.started, verified.rules, verified.shadow_today) if verified else ""
    shown = {"verified": verified, "refusal": refusal, "signer": signer, "about_rules": rules}
    return render(request, "verify.html", status, form=form, keys=keys, **shown)


def public_key(request: HttpRequest, key_id: str) -> HttpResponse:
    return HttpResponse(get_object_or_404(IssuerKey, key_id=key_id).public_pem, content_type="text/plain")
