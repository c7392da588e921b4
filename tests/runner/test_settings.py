import base64
import zipfile

from club import PASSWORD
from live_runs import story

from proofpass.record.events import Verdict

_STAFF = """url: /staff
device: pixel 7
locale: de-DE
timezone: Europe/Berlin
headers: {X-Team: qa}
allowed_origins: ["http://localhost:PORT"]
basic_auth: {username: qa, password: {secret: CLUB_PASSWORD}}
steps:
  - expect: {text: 412 de-DE Europe/Berlin}
  - do: Click Rota
    expect: {text: This week's rota}
"""


def test_the_browser_takes_the_settings_and_no_other_host_gets_the_headers(manual, club):
    finished = manual(_STAFF.replace("PORT", str(club.server_port)), trace=True)
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    heard = dict(club.heard)
    assert heard["/staff"]["Authorization"] == f"Basic {base64.b64encode(f'qa:{PASSWORD}'.encode()).decode()}"
    assert [heard[path]["X-Team"] for path in ("/staff", "/away", "/popup")] == ["qa"] * 3
    assert [heard[path]["X-Team"] for path in ("/elsewhere", "/redirected")] == [None] * 2
    with zipfile.ZipFile(finished.certificate.with_name("trace.zip")) as trace:
        assert b"Click Rota" in trace.read("trace.trace")


def test_an_unknown_device_is_named_with_the_nearest(manual):
    judgement = manual("url: /\ndevice: Pixle 7\nsteps:\n  - expect: {text: Tennis}\n").judgement
    assert judgement.verdict is Verdict.INCOMPLETE
    assert "the nearest are Pixel 7" in judgement.findings[0].message
