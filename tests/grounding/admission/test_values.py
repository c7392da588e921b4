"""The gates hold the built-in pilot and its replays to the step, whatever those checked beforehand."""

import pytest
from hand_records import Step, admitted, page, record_of, without
from msgspec import structs

from proofpass.judge.verdict import judge
from proofpass.page.snapshot import Flag, RawNode
from proofpass.pilot.targets import describe
from proofpass.record.actions import Action, Delivery, Effect, Verb
from proofpass.record.events import Acted, Admitted

_FIELD, _CONTROL = int(Flag.CONTROL | Flag.FIELD | Flag.EDITABLE), int(Flag.CONTROL)
USER, PASSWORD, CITY, LOGIN, ANN, PARK = 11, 12, 13, 14, 15, 16
PAGE = page(
    "Demo account: guest_one / tulip_42",
    then=(
        RawNode(1, "form", 10),
        RawNode(2, "input", USER, role="textbox", name="Username", flags=_FIELD),
        RawNode(2, "input", PASSWORD, role="textbox", name="Password", type="password", flags=_FIELD),
        RawNode(2, "input", CITY, role="textbox", name="City", value="Oslo", flags=_FIELD),
        RawNode(2, "button", LOGIN, role="button", name="Login", flags=_CONTROL),
        RawNode(1, "a", ANN, role="link", name="Ann Lee", flags=_CONTROL),
        RawNode(1, "a", PARK, role="link", name="Ann Lee-Park", flags=_CONTROL),
    ),
)
SIGN_IN = "Sign in as guest_one with password tulip_42"


def on(key, typed="", kept=None):
    node = PAGE.find(("document-1", key))
    action = Action(Verb.FILL if typed else Verb.CLICK, describe(node), typed)
    acted = Acted(0, action, Delivery.DELIVERED, Effect(appeared=("Saved",)), kept=kept or typed or None)
    return structs.replace(acted, element=node.identity, built_in=True)


def done(step, *acts):
    name = record_of().store_page(PAGE)
    acts = tuple(structs.replace(act, page=name) for act in acts)
    record = record_of(Step(step, acts=acts))
    record.store_page(PAGE)
    return admitted(record)


@pytest.mark.parametrize(
    ("gate", "record"),
    [
        ("step-words-unserved", done(SIGN_IN, on(LOGIN))),
        ("step-words-unserved", done(SIGN_IN, on(USER, "guest_one"), on(LOGIN))),
        ("step-words-unserved", done("Log in as ann with password ann", on(USER, "ann"), on(LOGIN))),
        ("step-words-unserved", done("Type Bergen into City and click Login", on(LOGIN))),
        ("action-not-in-step", done(SIGN_IN, on(PASSWORD, "guest_one"), on(USER, "tulip_42"), on(LOGIN))),
        ("action-not-in-step", done("Enter the password tulip_42", on(USER, "tulip_42"))),
        ("action-not-in-step", done("Type Bergen into City", on(USER, "Bergen"))),
        ("action-not-in-step", without(done(SIGN_IN, on(LOGIN)), Admitted)),
        ("target-not-singled-out", done("Open Ann Lee", on(PARK))),
        ("input-lost", done("Type Bergen into City", on(CITY, "Bergen", "Oslo, Bergen"))),
    ],
)
def test_a_step_that_was_not_done_as_it_says_is_incomplete(gate, record):
    judged = judge(record)
    assert (judged.verdict, judged.gates[:1]) == ("incomplete", (gate,))


@pytest.mark.parametrize(
    "record",
    [
        done(SIGN_IN, on(USER, "guest_one"), on(PASSWORD, "tulip_42"), on(LOGIN)),
        done("Log in as ann with password ann", on(USER, "ann"), on(PASSWORD, "ann"), on(LOGIN)),
        done("Type Bergen into City", on(CITY, "Bergen")),
        done("Open Ann Lee", on(ANN)),
    ],
)
def test_a_step_that_was_done_as_it_says_passes(record):
    judged = judge(record)
    assert (judged.verdict, judged.gates) == ("passed", ())
