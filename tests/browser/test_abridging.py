import json

import pytest

from proofpass.browser.abridging import abridged
from proofpass.browser.replies import signs_in

WIDE = {f"field {number}": "x" * 1000 for number in range(60)}
FAILED = [
    {"ok": False},
    {"success": 0},
    {"result": "error"},
    {"status": False, "message": "Could not store it"},
    {"code": 500, "msg": "down"},
    {"errors": {"name": ["is too long"]}},
    {"data": {"savePlot": {"ok": False}}},
    {"data": {"savePlot": None}, "errors": [{"message": "constraint violated"}]},
    {"data": {"save": WIDE | {"userErrors": ["full"]}}},
    {"jsonrpc": "2.0", "id": 4, "error": {"code": -32000}},
    WIDE | {"error": "full"},
    [{"ok": True}] * 500 + [{"ok": False}],
    "Error: " + "x" * 20_000,
    "<br />\n<b>Fatal error</b>:  Uncaught PDOException in save.php",
    "Traceback (most recent call last):\n  File",
    {"erfolg": False},
    {"d": '{"Success": false}'},
    {"props": {"errors": {"name": "is taken"}}},
    '{"progress": 50}\n{"error": "disk full"}\n',
    "event: error\ndata: quota\n\n",
    'callback({"result": "error"});',
    "<s:Envelope><s:Fault><faultcode>Server</faultcode></s:Fault></s:Envelope>",
]
DOUBTFUL = [
    {"status": False},
    {"status": "rejected"},
    {"status": "failed"} | WIDE | {"id": 7},
    {"code": 1001, "msg": "db"},
    {"affectedRows": 0},
    {"code": 11000},
    {"index": 0, "code": 11000, "keyPattern": {"name": 1}},
    {"acknowledged": True, "matchedCount": 0, "modifiedCount": 0, "upsertedCount": 0},
    {"success": True, "data": {"deletedCount": 0}},
    {"imported": 8, "failed": 2},
    {"data": {"savePlot": None}},
    {"responseText": "System error"},
    {"name": ["This field is required."]},
    {"name": "SequelizeUniqueConstraintError"},
    {"data": {"save": {"id": 1}}, "errors": [{"message": "down", "path": ["save", "avatar"]}]},
    '<div class="alert alert-danger">Could not save the plot</div>',
    "false",
    "<b>Warning</b>: mysqli_query() expects a link",
]
HEALTHY = [
    {"errors": {"name": []}},
    {"code": 1},
    {"code": 20000},
    {"code": 3001, "data": {"name": "Plot"}},
    {"acknowledged": True, "matchedCount": 1, "modifiedCount": 0},
    {"acknowledged": True, "matchedCount": 0, "upsertedCount": 1},
    {"success": True, "data": {"rowCount": 0, "rows": []}},
    {"success": True, "error": None, "errors": [], "failed": 0},
    {"id": 3, "name": "Error log", "done": False},
    {"code": 0, "msg": "ok", "data": {"id": 1}},
    {"access_token": "eyJhbGciOi", "user": {"email": "ann@example.test"}},
    {"data": {"savePlot": {"ok": True, "errors": []}}},
    {"id": 7, "type": "error", "code": "501"},
    {"props": {"errors": {}, "translations": {"error": "Something went wrong"}}},
    '0:{"error":"$undefined"}\n1:{"ok":true}\n',
    '<div class="alert-danger" hidden>Error saving</div><p>Updated</p>',
    WIDE,
    [],
    "[OK] Saved",
    "{}\n{}",
    "",
    "[" * 20_000,
]


def kept(reply, status=200, **how):
    return abridged(reply if isinstance(reply, str) else json.dumps(reply), status, str, **how)


@pytest.mark.parametrize(
    ("reply", "is_firm"),
    [*((each, True) for each in FAILED), *((each, False) for each in DOUBTFUL)],
    ids=range(len(FAILED + DOUBTFUL)),
)
def test_what_is_kept_is_short_and_still_tells_of_the_trouble(reply, is_firm):
    short = kept(reply)

    assert len(short) < 300
    assert max(signs_in(short)).firm is is_firm


@pytest.mark.parametrize("reply", HEALTHY, ids=range(len(HEALTHY)))
def test_nothing_is_kept_of_a_healthy_reply(reply):
    assert kept(reply) == ""


def test_one_rejected_part_of_a_multi_status_reply_is_a_failure():
    parts = [{"id": 1, "status": 201}, {"id": 2, "status": 409}]

    assert max(signs_in(kept({"parts": parts}, 207), 207)).firm
    assert kept({"parts": parts[:1]}, 207) == ""


@pytest.mark.parametrize(
    ("frame", "is_refusal"),
    [
        ('42["saved",{"error":"full"}]', True),
        ('["4","5","room:1","phx_reply",{"status":"error","response":{}}]', True),
        ('{"type":"error","id":"7"}', True),
        ('{"event":"build_finished","status":"failed"}', False),
        ('{"type":"ack","error":null}', False),
    ],
)
def test_a_socket_frame_is_read_in_its_framing(frame, is_refusal):
    signs = signs_in(kept(frame, 0, on_socket=True), 0, on_socket=True)

    assert any(sign.firm for sign in signs) is is_refusal


def test_a_refusal_keeps_its_reason_and_nobody_s_data():
    reply = {
        "error": "ann@example.test has no card 4111 1111 1111 1111 on file",
        "detail": [{"msg": "is too short", "input": "tulip"}],
        "user": {"name": "Ann Lee", "born": "1990-04-01"},
        "refresh_token": "r3fr35h",
    }

    assert json.loads(kept(reply, 422)) == {"error": "… has no card … on file", "detail": [{"msg": "is too short"}]}


def test_json_that_is_cut_off_anywhere_is_a_reply_that_could_not_be_read():
    whole = '{"id": -1.5, "tags": ["a", true], "note": null}'

    assert {kept(whole[:end]) for end in range(1, len(whole))} == {None}
