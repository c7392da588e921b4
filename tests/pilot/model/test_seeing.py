import base64
import json
import re

import msgspec
import pytest
from live_runs import story
from model_runs import drive
from model_server import DONE, PASSED, Fault, checks, move
from msgspec import structs

from proofpass.certificate.errors import Refused
from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.model_calls import verified_calls
from proofpass.pilot.model.choice import PilotChoice, Thinking
from proofpass.pilot.model.providers import PROVIDERS
from proofpass.pilot.model.questions import question
from proofpass.record.events import Compiled, Verdict
from proofpass.record.log import Record
from proofpass.record.receipts import Place, Purpose

SHELF = """
<h1>Shelf</h1><button onclick="jam.hidden = true">Favourites</button>
<table><thead><tr><th>Name<th>Price<th>Stock</thead>
<tbody><tr><td>Tea<td>4.00<td>9<tr id=jam><td>Jam<td>2.50<td>4</table>
"""
SPEC = "steps:\n  - {do: Show only what I am fond of, expect: [Tea fetches 4.00, {no_text: Jam}], timeout: 0.3}\n"


def point(thing, words):
    def answer(prompt):
        return checks({"at": re.search(rf"^(\d+)\. {thing}", prompt, re.MULTILINE)[1], "test": "is", "words": words})

    return answer


def test_a_model_sees_points_and_is_told_why(runner):
    acting = (move("see"), move("click", "Favourites"), DONE)
    pointing = (checks({"see": ""}), Fault(400, "no images"), point("cell “Price”", "9"), point("cell “Price”", "4.00"))
    finished, server = drive(runner, SPEC, *acting, *pointing, PASSED, page=SHELF, choice={"pilot": PilotChoice.AUTO})
    assert (finished.judgement.verdict, finished.judgement.gates) == (Verdict.PASSED, ()), story(finished)
    assert "The built-in pilot stopped" in server.prompts[0]
    assert [at for at, request in enumerate(server.requests) if b"data:image/jpeg;base64,/9j/" in request] == [1, 4]
    assert all(said in server.prompts[5] for said in ("column “Stock”", "grammar stopped", "No picture can be sent"))
    assert re.search(r'You last offered: .*"words": "9".*\n.*refused', server.prompts[6])

    key, record = load_or_create_key(runner.home).public_key(), finished.record
    for change in ({"pointed_at": ("cell “Stock”",)}, {"defines": True}):
        altered = [
            structs.replace(e, **change) if isinstance(e, Compiled) and e.pointed_at else e for e in record.events
        ]
        with pytest.raises(Refused, match="not the ones in their receipt"):
            verified_calls(Record(altered, record.blobs), key, None)


@pytest.mark.parametrize(
    ("provider", "path"),
    [
        ("openai", ("content", 0, "image_url", "url")),
        ("ollama", ("images", 0)),
        ("anthropic", ("content", 0, "source", "data")),
    ],
)
def test_each_provider_gets_the_picture_in_its_own_place(provider, path):
    asked = question(f"{provider}:m", Place("run", 1, 1, Purpose.ACTION), "Step: look", picture=b"\xff\xd8 picture")
    found = json.loads(msgspec.json.encode(PROVIDERS[provider].body("m", asked, Thinking())))["messages"][-1]
    for key in path:
        found = found[key]
    assert base64.b64decode(found.rpartition(",")[2]) == asked.picture
