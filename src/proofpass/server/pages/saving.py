"""A form that replaces what is stored, and notices when someone else did so after it was shown."""

import hashlib
import json
from collections.abc import Collection, Mapping
from typing import Any

from django import forms


class SavingForm(forms.Form):
    """`stored` is what a save may replace, by name: by default the initial values. It travels as digests."""

    based_on = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *posted: Any, stored: Mapping[str, object] | None = None, **options: Any) -> None:
        super().__init__(*posted, **options)
        self._stored = dict(self.initial if stored is None else stored)
        self.initial = {**self.initial, "based_on": _marks(self._stored)}

    def may_save(self, stored: Mapping[str, object] | None = None) -> bool:
        """Under the lock that the save takes. `stored` is for a form that was made before that lock.

        After a refusal the form has both people's changes, and can be saved as it is.
        """
        if not self.is_valid():
            return False
        stored = self._stored if stored is None else stored
        shown = set(self.cleaned_data["based_on"].split())
        replaced = [name for name in self.replaces(stored) if name in stored]
        theirs = {name: stored[name] for name in replaced if shown and _mark(name, stored[name]) not in shown}
        if not theirs:
            return True
        merged = {**dict(self.data.items()), "based_on": _marks(stored)}
        for name, value in theirs.items():
            if name in self.initial and _mark(name, self.cleaned_data.get(name)) in shown:
                merged[name] = value
        self.data = merged
        self.add_error(None, self.objection(theirs))
        return False

    def replaces(self, stored: Mapping[str, object]) -> Collection[str]:
        """The names that this save would write to."""
        return stored

    def objection(self, theirs: Mapping[str, object]) -> str:
        told = (f"{self[name].label} is now {self.in_words(value)}" for name, value in theirs.items())
        return f"Not saved, since someone changed this meanwhile: {'; '.join(told)}. Look it over, and save again."

    def in_words(self, value: object) -> str:
        return "empty" if value in (None, "") else str(value)


def _marks(stored: Mapping[str, object]) -> str:
    # Never empty, which is how a script's request says that it rests on no page.
    return " ".join(["of", *(_mark(name, value) for name, value in stored.items())])


def _mark(name: str, value: object) -> str:
    return hashlib.sha256(json.dumps([name, value], default=str).encode()).hexdigest()[:12]
