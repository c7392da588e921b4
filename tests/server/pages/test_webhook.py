"""What a project's webhook is told. The receiver is on loopback, and every name is asked of a server there."""

import base64
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone
from loopback_dns import serve_names
from server.page_forms import form_in, shown_once
from server.stored_runs import push

from proofpass.server.core.models import Notice, Webhook
from proofpass.server.jobs import domains, webhooks
from proofpass.server.network.resolving import VARIABLE

AT = "/p/shop/settings/webhook/"
KINDS = {"P": "passed", "F": "failed", "D": "disputed"}


class Receiving(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.got.append((self.path, self.headers, self.rfile.read(int(self.headers["content-length"]))))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver(signed_in, project, monkeypatch):
    with serve_names() as names, HTTPServer(("127.0.0.1", 0), Receiving) as server:
        monkeypatch.setenv(VARIABLE, names.setting)
        names.records["hooks.test", "A"] = ["127.0.0.1"]
        server.got, server.status = [], 200
        server.allowed = domains.allow(f"127.0.0.1:{server.server_port}", by="ada")
        address = f"http://hooks.test:{server.server_port}/services/private-part"
        server.secret = shown_once(form_in(signed_in.get(AT), "Save webhook").send(address=address))
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.shutdown()


def told():
    return [headline.partition(":")[0] for headline in Notice.objects.order_by("id").values_list("headline", flat=True)]


def deliver():
    Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
    webhooks.deliver_due()


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (":PFFFPP", ["Suspected regression", "Recovered"]),
        (":FFP", []),
        (":PD", []),
        ("1:P 2:FPFPF", ["Suspected regression"]),
        ("1:P 2:FP 3:P", ["Suspected regression", "Recovered"]),
        ("1:PFP 2:F 3:F", ["Suspected regression"]),
    ],
)
def test_a_regression_and_its_end_are_each_told_once(project, story, expected):
    webhooks.set_webhook(project, "http://hooks.test/", "http://localhost/p/shop/")
    for build, letters in (part.split(":") for part in story.split()):
        for letter in letters:
            push(project, KINDS[letter], build=build)
    assert told() == expected


def test_neither_another_environment_nor_an_old_run_is_a_recovery(project):
    webhooks.set_webhook(project, "http://hooks.test/", "http://localhost/p/shop/")
    for days, kind in ((5, "passed"), (4, "failed"), (3, "passed"), (0, "failed"), (2, "passed")):
        push(project, kind, build="", days_ago=days)
    push(project, build="", inputs=("base URL=http://staging.test",))
    assert told() == ["Suspected regression"]
    push(project, build="", spec_text="loosened")
    assert "Its spec was edited" in Notice.objects.latest("id").body


def test_a_failure_straight_after_an_edit_is_told(project):
    webhooks.set_webhook(project, "http://hooks.test/", "http://localhost/p/shop/")
    push(project, build="")
    push(project, "failed", build="", spec_text="renamed")
    assert (told(), project.cases.get().standing) == (["Suspected regression"], "suspected regression")


def test_a_message_is_signed_and_in_slacks_form_and_a_pages_words_stay_text(signed_in, project, receiver):
    name = "<!channel> & <http://bait.test|*this*> \ud83d"
    push(project, build="1", name=name)
    run = push(project, "lost write", build="2", name=name)
    for _ in range(2):
        webhooks.deliver_due()
    ((path, headers, body),) = receiver.got
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    signature = hmac.digest(base64.b64decode(receiver.secret.removeprefix("whsec_")), signed, "sha256")
    assert headers["webhook-signature"] == f"v1,{base64.b64encode(signature).decode()}"
    assert (path, headers["content-type"]) == ("/services/private-part", "application/json")
    message, url = json.loads(body), f"http://testserver/p/shop/runs/{run.public_id}/"
    assert message["text"].startswith("Suspected regression: &lt;!channel&gt; &amp; &lt;http")
    assert "POST /api/notes answered 500" in message["text"]
    words, link = (block["text"] for block in message["blocks"])
    assert (words["type"], link["text"]) == ("plain_text", f"<{url}|Open in proofpass>")
    assert (message["metadata"]["event_type"], message["metadata"]["event_payload"]["url"]) == (
        "proofpass_regression",
        url,
    )
    seen = f"{signed_in.get(AT).text}{list(Webhook.objects.values())}{list(project.changes.values())}"
    assert ("Delivered" in seen, "private-part" in seen, receiver.secret in seen) == (True, False, False)


def test_a_message_is_tried_again_in_its_turn_and_then_given_up(signed_in, project, receiver):
    for _ in range(2):
        signed_in.post(f"{AT}try/")
    first, second = Notice.objects.order_by("id").values_list("public_id", flat=True)
    receiver.status = 503
    for _ in range(2):
        webhooks.deliver_due()
    assert len(receiver.got) == 1 and "Next try" in signed_in.get(AT).text
    for _ in webhooks.PAUSES:
        deliver()
    receiver.status = 307
    for _ in range(2):
        deliver()
    assert [headers["webhook-id"] for _, headers, _ in receiver.got] == [*[first] * 5, second]
    assert signed_in.get(AT).text.count("Not delivered") == 2


def test_a_private_address_off_the_allow_list_gets_nothing(signed_in, project, receiver):
    receiver.allowed.delete()
    page = form_in(signed_in.get(AT), "Send a test message").send()
    webhooks.deliver_due()
    assert (receiver.got, "not on the server&#39;s allow-list" in signed_in.get(AT).text) == ([], True)
    form_in(page, "Remove").send()
    assert not Notice.objects.exists()
