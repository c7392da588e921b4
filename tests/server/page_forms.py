"""Reads a page's forms, so that a test sends what a browser would: hidden fields and all."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client


@dataclass
class Form:
    client: Client
    action: str
    fields: dict = field(default_factory=dict)
    words: str = ""

    def send(self, **changes):
        return self.client.post(self.action, self.fields | changes, follow=True)


class _Reader(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self._response, self.forms, self._within = response, [], ("", "")
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.forms.append(Form(self._response.client, given.get("action") or self._response.request["PATH_INFO"]))
        elif tag in ("select", "textarea", "button"):
            self._within = tag, given.get("name")
            self.forms[-1].words += given.get("aria-label", "")
        elif tag == "option" and "selected" in given:
            self.forms[-1].fields[self._within[1]] = given["value"]
        elif tag == "input" and "name" in given and (given.get("type") != "radio" or "checked" in given):
            self.forms[-1].fields[given["name"]] = given.get("value", "")

    def handle_data(self, data):
        if self._within[0] == "textarea":
            self.forms[-1].fields[self._within[1]] = data.removeprefix("\n")
        elif self._within[0] == "button":
            self.forms[-1].words += f" {data} "

    def handle_endtag(self, tag):
        self._within = ("", "") if tag == self._within[0] else self._within


def form_in(response, button):
    return next(form for form in _Reader(response).forms if button in form.words)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def shown_once(response):
    return re.search(r'id="once"[^>]* value="([^"]+)"', response.text)[1]
