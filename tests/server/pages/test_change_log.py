"""The log has each change once, by whichever way it came, and nothing that changed nothing."""

import pytest
from loopback_dns import serve_names
from server.stored_runs import PEM

from proofpass.server.core.tokens import create_token
from proofpass.server.jobs import domains
from proofpass.server.network.resolving import VARIABLE

AT = "/p/shop/settings/"


def logged(project):
    return list(project.changes.order_by("id").values_list("who", "what"))


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("model/", {"model": "openai:small", "key": "sk-1"}),
        ("secrets/", {"name": "WORD", "value": "hush"}),
        ("keys/", {"name": "laptop", "pem": PEM}),
        ("domains/", {"domain": "shop.test"}),
        ("calibration/", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_same_again_is_not_logged(signed_in, project, page, fields):
    for _ in range(2):
        assert signed_in.post(AT + page, fields).status_code < 400
    assert len(logged(project)) == 1


def test_an_upload_by_the_api_is_logged(client, project):
    headers = {"authorization": f"Bearer {create_token(project, 'CI', 'ada')}"}
    for content in (b"one", b"one", b"two"):
        client.put("/api/v1/files/notes.txt", content, headers=headers)
    assert logged(project) == [("token CI", "Uploaded notes.txt"), ("token CI", "Replaced notes.txt")]


def test_a_model_key_that_is_dropped_is_logged_and_told(signed_in, project):
    signed_in.post(f"{AT}model/", {"model": "openai:small", "key": "sk-1"})
    said = signed_in.post(f"{AT}model/", {"model": "openai:small", "address": "http://model.test"}, follow=True).text
    assert logged(project)[-1] == ("ada", "Model: openai:small at http://model.test, the saved key dropped")
    assert "key was dropped" in said


def test_a_domain_that_is_gained_or_lost_is_logged(signed_in, project, monkeypatch):
    domain = domains.claim(project, "shop.test")
    with serve_names() as names:
        monkeypatch.setenv(VARIABLE, names.setting)
        names.records["_proofpass.shop.test", "TXT"] = [f'"{domain.token}"']
        for _ in range(2):
            signed_in.post(f"{AT}domains/{domain.pk}/check/")
        names.records.clear()
        for _ in range(2):
            domains.check(project.domains.get())
    (gained, lost) = logged(project)
    assert gained == ("ada", "Verified shop.test, by its DNS record")
    assert (lost[0], lost[1].partition(". ")[0]) == ("the server", "shop.test is no longer verified")
