"""For each gate, records that it must dispute and records that it must leave alone."""

from dataclasses import dataclass

from hand_records import (
    BLANK,
    DRAFT,
    HOME,
    SAVED,
    SERVER_ERROR,
    SIGN_IN,
    Step,
    act,
    admitted,
    click,
    fill,
    no_text,
    page,
    record_of,
    saving,
    text,
    without,
    write,
)
from msgspec import structs
from taught_cases import TAUGHT

from proofpass.page.snapshot import Flag
from proofpass.record.actions import Delivery, Dialog, Effect, LateChange, Origin, PageError, Target, Verb
from proofpass.record.checks import Message, Phrase, Requested, Text, Tone, Unchanged, Url
from proofpass.record.events import (
    Acted,
    Cause,
    Compiled,
    Declined,
    Ended,
    Forwarded,
    Mailed,
    Observed,
    Remembered,
    Trouble,
    Troubled,
    Verdict,
)
from proofpass.record.log import Record

PASSED, FAILED, INCOMPLETE = Verdict.PASSED, Verdict.FAILED, Verdict.INCOMPLETE


@dataclass(frozen=True)
class Cases:
    fires: dict[str, Record]
    spares: dict[str, Record]
    """Each is a pass, unless `spared_as` says otherwise."""
    verdict: Verdict = INCOMPLETE
    spared_as: Verdict = PASSED


_IN_THE_APP = ("url: app.test", Url("app.test"))


def _sent_to(target, do="Click Save", expect=(_IN_THE_APP,)) -> Record:
    return record_of(Step(do, acts=(click(new_document=True),), ends_on=target, expect=expect))


def _on_saved_page(*acts: Acted, **changes) -> Record:
    """The expectation holds from the start, so only a gate stands between the run and a pass."""
    return record_of(Step(acts=acts, **changes), opens_on=SAVED)


def _declined(cause: Cause) -> Record:
    return _on_saved_page(also=(Declined(0, cause, "it could not go on"),))


def _typing(typed: str, kept: str) -> Record:
    return record_of(saving(after=(fill(typed, kept),)))


def _throwing(error: PageError, *requests) -> Record:
    return record_of(Step(acts=(click(appeared=("Saved",), errors=(error,), requests=requests),)))


def _asking(dialog: Dialog) -> Record:
    return record_of(Step(acts=(click(appeared=("Saved",), dialogs=(dialog,)),)))


def _gone_from(target) -> Record:
    return record_of(Step(acts=(click(vanished=("Draft",)),), ends_on=target, expect=(no_text("Draft"),)))


def _on_host(host: str, request_host: str) -> Record:
    before, after = (page("Notes", line, url=f"https://{host}/") for line in ("Draft", "Saved"))
    return record_of(saving(write(500, url=f"https://{request_host}/api/notes"), ends_on=after), opens_on=before)


def _compiled_after_the_result() -> Record:
    record = without(HEALTHY, Compiled)
    record.events.insert(-1, Compiled(1, 0, (Text(Phrase("Saved")),), "agent"))
    return record


def _with_requests(*requests, **effect) -> Step:
    return Step("Click Help", acts=(click("Help", requests=requests, other=("state",), **effect),), expect=())


def _forwarded(later=None, **effect) -> Record:
    record = record_of(Step())
    record.events[-2] = structs.replace(record.events[-2], has_sequel=True)
    record.events.insert(-1, Forwarded(1, Effect(**effect), record.store_page(later) if later else ""))
    return admitted(record)


def _planned(*steps: Step, **changes) -> Record:
    """With these changes to the plan of the last step."""
    record = record_of(*steps)
    *earlier, last = record.started.plan
    record.events[0] = structs.replace(record.started, plan=(*earlier, structs.replace(last, **changes)))
    return record


HEALTHY = record_of(Step())
_WORKS = click(appeared=("Saved",))
_GUESS = structs.replace(_WORKS, guess=True)
_WRITING_GUESS = structs.replace(click(appeared=("Saved",), requests=(write(),)), guess=True)
_BANNER = click("Accept cookies", vanished=("We use cookies",))
_BANNER = structs.replace(_BANNER, action=structs.replace(_BANNER.action, incidental=True))
_PICKS_A_FILM = act(Verb.CLICK, Target("button", "Pick", row="Wrong Turn"), other=("state",))
_TYPES_A_PASSWORD = act(Verb.FILL, Target("textbox", "Password", type="password"), "wrong password")
_CALLED_OFF = write(0, None, failure="net::ERR_ABORTED")
_TRACKER = "https://www.google-analytics.com/g/collect"
_NOT_FOUND = page("Page not found", status=404)
_LONG_LIST = page("Notes", "Saved", flags=Flag.PARTIAL)
_REFUSED = ("Could not save the note",)

CASES = {
    "page-did-not-load": Cases(
        fires={
            "connection refused": record_of(
                Step("", HOME, (act(Verb.GOTO, value=HOME, delivery=Delivery.LOAD_FAILED),), ends_on=BLANK)
            ),
            "opening page is an error": record_of(Step(), opens_on=SERVER_ERROR),
            "expectation holds on a 500": _sent_to(SERVER_ERROR),
            "expectation is false on a 500": _sent_to(SERVER_ERROR, expect=(text("Saved"),)),
            "500 is an amount in the step": _sent_to(SERVER_ERROR, "Transfer 500 to savings"),
            "500 is a price in the expectation": _sent_to(SERVER_ERROR, expect=(text("$500"),)),
            "step speaks of a permission": _sent_to(SERVER_ERROR, "Grant the edit permission"),
            "another status was expected": _sent_to(SERVER_ERROR, expect=(no_text("Draft"), text("404"))),
            "the error's absence is expected": _sent_to(
                SERVER_ERROR, expect=(("Forbidden is not shown", Text(Phrase("Forbidden"), negated=True)),)
            ),
        },
        spares={
            "expectation names the page": _sent_to(_NOT_FOUND, expect=(text("Page not found"),)),
            "expectation names the status": _sent_to(page("Error 404", status=404), expect=(text("404"),)),
            "expectation names the crash": _sent_to(SERVER_ERROR, expect=(text("Server Error"),)),
            "step names the status": _sent_to(_NOT_FOUND, "Follow the link to the 404 page"),
        },
    ),
    "sent-to-sign-in": Cases(
        fires={
            "expectation holds there": _sent_to(SIGN_IN),
            "expectation is false there": _sent_to(SIGN_IN, expect=(text("Saved"),)),
            "an absence mentions signing in": _sent_to(
                SIGN_IN, expect=(("No expired badge is shown", Text(Phrase("expired"), negated=True)),)
            ),
        },
        spares={
            "step signs out": _sent_to(SIGN_IN, "Sign out"),
            "expectation names the page": _sent_to(SIGN_IN, expect=(text("Sign in"),)),
            "test opens on it and signs in": record_of(Step("Sign in"), opens_on=SIGN_IN),
        },
    ),
    "step-never-happened": Cases(
        fires={
            "no action": _on_saved_page(),
            "only a banner was dismissed": _on_saved_page(_BANNER),
            "its action is missing": without(HEALTHY, Acted),
            "it never ended": without(HEALTHY, Ended),
            "nothing was observed": without(HEALTHY, Observed),
        },
        spares={"a step that only looks": _on_saved_page(do=""), "a banner first": _on_saved_page(_BANNER, _WORKS)},
    ),
    "step-not-carried-out": Cases(
        fires={cause.value: _declined(cause) for cause in (Cause.MISSING, Cause.AMBIGUOUS, Cause.UNREADABLE)},
        spares={"carried out": HEALTHY},
    ),
    "stopped-by-guard": Cases(
        fires={
            **{cause.value: _declined(cause) for cause in (Cause.FINAL, Cause.ACTION_LIMIT, Cause.ORIGIN)},
            "late navigation refused": record_of(Step(late=Effect(refused_address="https://other.test/"))),
        },
        spares={"navigation within the app": _on_saved_page(click(address=f"{HOME}/7"))},
    ),
    "input-not-received": Cases(
        fires={
            **{
                delivery.value: _on_saved_page(click(delivery=delivery))
                for delivery in (Delivery.NOT_RECEIVED, Delivery.GONE, Delivery.TIMED_OUT)
            },
            "another action followed": _on_saved_page(click("Publish", Delivery.NOT_RECEIVED), _WORKS),
        },
        spares={"a second try arrived": _on_saved_page(click(delivery=Delivery.NOT_RECEIVED), _WORKS)},
    ),
    "control-covered": Cases(
        fires={"covered for good": _on_saved_page(click(delivery=Delivery.COVERED))},
        spares={"its cover was dismissed": _on_saved_page(click(delivery=Delivery.COVERED), _BANNER, _WORKS)},
    ),
    "control-disabled": Cases(
        fires={"though the expectation holds": _on_saved_page(click(delivery=Delivery.DISABLED))},
        spares={"enabled a moment later": _on_saved_page(click(delivery=Delivery.DISABLED), _WORKS)},
        verdict=FAILED,
    ),
    "input-lost": Cases(
        fires={
            f"{typed} became {kept or 'nothing'}": _typing(typed, kept)
            for typed, kept in [
                ("Lovelace", ""),
                ("Lovelace", "Lovel"),
                ("12.50", "1250"),
                ("25", "0.25"),
                ("-5", "5"),
                ("5", "15"),
                ("5", "-5"),
                ("123456.78", "12345678"),
                ("2025-03-14", "03/15/2025"),
            ]
        },
        spares={
            f"{typed} became {kept}": _typing(typed, kept)
            for typed, kept in [
                ("5551234567", "(555) 123-4567"),
                ("020 7946 0018", "+44 20 7946 0018"),
                ("sw1a1aa", "SW1A 1AA"),
                ("1200", "$1,200.00"),
                ("1250", "1.250"),
                (" Ada ", "Ada"),
                ("2025-03-14", "03/14/2025"),
                ("2:30 PM", "14:30"),
            ]
        },
    ),
    "question-unanswered": Cases(
        fires={"unforeseen confirmation": _asking(Dialog("confirm", "Overwrite?", accepted=False, foreseen=False))},
        spares={
            "answered as the step says": _asking(Dialog("confirm", "Overwrite?", accepted=False)),
            "an alert": _asking(Dialog("alert", "Saved", accepted=True)),
        },
    ),
    "handler-threw": Cases(
        fires={"uncaught exception": _throwing(PageError("TypeError: x is null", thrown=True))},
        spares={
            "console line": _throwing(PageError("Deprecated", thrown=False)),
            "while loading": _throwing(PageError("TypeError", thrown=True, origin=Origin.LOAD)),
            "in the background": _throwing(PageError("TypeError", thrown=True, origin=Origin.BACKGROUND)),
            "blocked analytics": _throwing(
                PageError("TypeError: Failed to fetch", thrown=True), write(0, None, url=_TRACKER, failure="blocked")
            ),
        },
    ),
    "step-changed-nothing": Cases(
        fires={
            "dead button": _on_saved_page(click()),
            "in a step without expect": record_of(Step(acts=(click(),), expect=(), ends_on=DRAFT), Step()),
            "one of two clicks": _on_saved_page(click("Publish"), _WORKS),
            "only analytics": _on_saved_page(click(requests=(write(url=_TRACKER),))),
            "only polling": _on_saved_page(click(requests=(write(origin=Origin.BACKGROUND),))),
            "Enter": _on_saved_page(act(Verb.PRESS, value="Enter")),
            "dead shortcut": _on_saved_page(act(Verb.PRESS, value="Control+s")),
        },
        spares={
            "reload": _on_saved_page(act(Verb.RELOAD)),
            "hover": _on_saved_page(act(Verb.HOVER, Target("button", "Help"))),
            "Escape": _on_saved_page(act(Verb.PRESS, value="Escape")),
            "Shift+Tab": _on_saved_page(act(Verb.PRESS, value="Shift+Tab")),
            "select all": _on_saved_page(act(Verb.PRESS, value="Control+a")),
            "focus": _on_saved_page(act(Verb.FOCUS, Target("textbox", "Title"))),
            "click into a field": _on_saved_page(act(Verb.CLICK, Target("textbox", "Title"))),
            "already chosen": _on_saved_page(act(Verb.TICK, Target("checkbox"), delivery=Delivery.ALREADY_SO)),
            "expects unchanged": _on_saved_page(click(), expect=(("unchanged: true", Unchanged()),)),
            "a silent write": _on_saved_page(click(requests=(write(),))),
            "a late change": record_of(Step(acts=(click(),), late=Effect(appeared=("Saved",)))),
        },
    ),
    "success-over-failed-write": Cases(
        fires={
            "500": record_of(saving(write(500))),
            "403": record_of(saving(write(403))),
            **{
                reply: record_of(saving(write(200, reply)))
                for reply in (
                    '{"error": "disk full"}',
                    '{"ok": false}',
                    '{"data": null, "errors": [{"message": "no"}]}',
                    '{"data": {"save": {"userErrors": [{"message": "no"}]}}}',
                    '{"code": 500, "msg": "boom"}',
                    '{"pin": ⟦secret:pin⟧, "error": "boom"}',
                )
            },
            "socket reply": record_of(saving(write(0, '{"id": 7, "status": "error"}', kind="socket"))),
            "retry failed too": record_of(saving(write(503), write(503, id=2, retry_of=1))),
            "another write succeeded": record_of(saving(write(500), write(id=2, url="http://app.test/api/tags"))),
            "failure came late": record_of(saving(write(0, None, pending=True), late=Effect(requests=(write(500),)))),
            "row added with no message": record_of(saving(write(500), shows=("Buy milk",), after=(fill("Buy milk"),))),
            "typed text reads like an error": record_of(
                saving(write(500), shows=("Fix the login error",), after=(fill("Fix the login error"),))
            ),
            "row's name reads like an error": record_of(
                saving(write(500), shows=("Wrong Turn",), after=(_PICKS_A_FILM,))
            ),
            "reply repeats the typed text": record_of(
                saving(
                    write(500, '{"title": "Quarterly report"}'),
                    shows=("Quarterly report",),
                    after=(fill("Quarterly report"),),
                )
            ),
            "success that sounds like a refusal": record_of(saving(write(500), shows=("Saved. You must confirm it",))),
            "beacon": record_of(saving(write(500, kind="beacon"))),
            "it came in a later step": record_of(Step(), _with_requests(write(500, step=1, origin=Origin.BACKGROUND))),
            "it came once the timers had run": _forwarded(requests=(write(500, step=1, origin=Origin.BACKGROUND),)),
            "app's own tracking": record_of(
                saving(write(500, url="http://app.test/api/tracking", has_input=True), shows=("Tracking saved",))
            ),
            "page never read the refusal": record_of(saving(write(422, unheeded=True), shows=("Table reserved",))),
            "app's host sounds like analytics": _on_host("metrics.corp.test", "metrics.corp.test"),
            "app's record sounds like analytics": record_of(saving(write(500, url="http://app.test/api/track/7"))),
        },
        spares={
            "write worked": record_of(saving(write(201, '{"id": 7, "errors": []}'))),
            "record's new state is shown": record_of(
                saving(write(200, '{"id": 7, "status": "rejected"}'), shows=("Rejected", "Saved"))
            ),
            "analytics": record_of(saving(write(), write(500, id=2, url="http://app.test/api/track"))),
            "analytics on another host": _on_host("app.test", "metrics.corp.test"),
            "beacon beside the write": record_of(saving(write(), write(500, id=2, kind="beacon", url=f"{HOME}/seen"))),
            "routine write": record_of(saving(write(500, origin=Origin.BACKGROUND, routine=True))),
            "refusal in French": record_of(saving(write(500), shows=("Impossible d'enregistrer la note",))),
            "refusal that sounds like success": record_of(
                saving(write(422, '{"error": "This name is reserved"}'), shows=("This name is reserved",))
            ),
            "retry succeeded": record_of(saving(write(503), write(id=2, retry_of=1))),
            "refusal that the page reports": record_of(saving(write(422), shows=_REFUSED)),
            "refusal that repeats the input": record_of(
                saving(write(409), shows=("ada is already taken",), after=(fill("ada"),))
            ),
            "refusal in the word that was typed": record_of(
                saving(write(422), shows=("Invalid email",), after=(fill("invalid"),))
            ),
            "refusal of a password that says it is wrong": record_of(
                saving(write(401), shows=("Wrong password",), after=(_TYPES_A_PASSWORD,))
            ),
            "refusal in the server's words": record_of(
                saving(write(409, '{"error": "Pick another day"}'), shows=("Pick another day",))
            ),
            "failed background read": record_of(
                saving(write(500, method="GET", writes=False, origin=Origin.BACKGROUND))
            ),
        },
        verdict=FAILED,
    ),
    "write-not-confirmed": Cases(
        fires={
            "connection lost": record_of(saving(write(0, None, failure="net::ERR_CONNECTION_RESET"))),
            "called off, and another press wrote there": record_of(
                saving(write(id=2), after=(click("Add", requests=(_CALLED_OFF,)),))
            ),
            "called off, and a later step wrote there": record_of(saving(_CALLED_OFF), _with_requests(write(id=2))),
            "called off for another record's write": record_of(
                saving(_CALLED_OFF, write(id=2, url=f"{write().url}?7"))
            ),
            "reply unreadable": record_of(saving(write(200, None))),
            "never finished": record_of(saving(write(0, None, pending=True))),
            "sent to sign in": record_of(saving(write(302, "", redirect="http://app.test/login"))),
            "stored record has a failed status": record_of(saving(write(200, '{"id": 7, "status": "failed"}'))),
            "failed beside one that worked": record_of(saving(write(), write(500, id=2, url=f"{HOME}/suggestions"))),
            "refusal or success": record_of(saving(write(422), shows=("This name is reserved",))),
            "silent socket": record_of(saving(write(0, None, kind="socket", pending=True))),
            "closed socket": record_of(saving(write(0, None, kind="socket", failure="the socket closed"))),
            "saved by GET": record_of(saving(write(500, method="GET", writes=False, has_input=True))),
            "timers did not get to run": without(_forwarded(), Forwarded),
            "failed in silence": _on_saved_page(click(requests=(write(500),))),
            "failure beside the expected success": record_of(saving(write(500), shows=(*_REFUSED, "Saved"))),
        },
        spares={
            "called off while typing": record_of(
                saving(write(id=2), after=(structs.replace(fill("Ada"), effect=Effect(requests=(_CALLED_OFF,))),))
            ),
            "called off for the same press's newer one": record_of(saving(_CALLED_OFF, write(id=2))),
            "expected, at an address with escapes": _on_saved_page(
                click(requests=(write(422, url=f"{HOME}/caf%C3%A9"),)),
                expect=(("request: /café, status: 422", Requested(address="/café", status="422")),),
            ),
            "empty reply": record_of(saving(write(204, ""))),
            "retry succeeded": record_of(saving(write(0, None, failure="reset"), write(id=2, retry_of=1))),
            "analytics lost": record_of(saving(write(0, None, url=_TRACKER, failure="blocked"))),
        },
    ),
    "outcome-undone": Cases(
        fires={
            "a failure replaced it": _forwarded(page("Notes", *_REFUSED)),
            "in a later step": record_of(
                Step(), _with_requests(write(), late_changes=(LateChange(1, _REFUSED, ("Saved",)),))
            ),
        },
        spares={
            "it merely went away": _forwarded(page("Notes")),
            "it became another success": _forwarded(page("Notes", "All changes stored")),
            "the page moved on": _forwarded(page("Failed jobs", url=f"{HOME}/jobs")),
        },
        verdict=FAILED,
    ),
    "action-was-a-guess": Cases(
        fires={
            "a false expectation": record_of(Step(acts=(_GUESS,), ends_on=DRAFT)),
            "in a later step": record_of(Step(acts=(_GUESS,)), Step(ends_on=DRAFT)),
            "a disabled control": record_of(Step(acts=(_GUESS,)), Step(acts=(click(delivery=Delivery.DISABLED),))),
        },
        spares={"all holds": record_of(Step(acts=(_GUESS,)))},
    ),
    "guess-sent-a-write": Cases(
        fires={
            "at once": record_of(Step(acts=(_WRITING_GUESS,))),
            "late": record_of(Step(acts=(_GUESS,), late=Effect(requests=(write(),)))),
        },
        spares={
            "a sure action sent it": record_of(saving(write(), after=(_GUESS,))),
            "analytics": record_of(Step(acts=(_GUESS,), late=Effect(requests=(write(url=_TRACKER),)))),
        },
    ),
    "assertion-never-happened": Cases(
        fires={"no checks": without(HEALTHY, Compiled), "checks fitted to the result": _compiled_after_the_result()},
        spares={"a step without expect": record_of(Step(expect=()), Step(do="", acts=()))},
    ),
    "expectation-not-read": Cases(
        fires={"beside one that holds": record_of(Step(expect=(text("Saved"), ("It feels right", None))))},
        spares={"all read": record_of(Step(expect=(text("Saved"), no_text("Draft"))))},
    ),
    "absence-on-dead-page": Cases(
        fires={"blank": _gone_from(BLANK), "error": _gone_from(SERVER_ERROR), "sign-in": _gone_from(SIGN_IN)},
        spares={"live page": _gone_from(SAVED)},
    ),
    "page-not-settled": Cases(
        fires={
            "expectation holds so far": record_of(Step(waiting_for=("GET /api/notes",))),
            "expectation is false so far": record_of(Step(waiting_for=("GET /api/notes",), ends_on=DRAFT)),
        },
        spares={"settled": HEALTHY},
    ),
    "page-not-fully-read": Cases(
        fires={
            "absence expected": _gone_from(_LONG_LIST),
            "text not found": record_of(Step(ends_on=_LONG_LIST, expect=(text("Published"),))),
        },
        spares={"text found": record_of(Step(ends_on=_LONG_LIST))},
    ),
    "check-undecided": Cases(
        fires={
            "text is negated": record_of(saving(shows=("Not saved",), expect=(text("Saved"),))),
            "negation of undecided": record_of(saving(shows=("Not saved",), expect=(no_text("Saved"),))),
            "an error came and went": record_of(
                Step(glimpses=(page("Notes", "Upload failed"),), expect=(no_text("Upload failed"),))
            ),
        },
        spares={
            "a message came and went": record_of(Step(glimpses=(SAVED,), ends_on=page("Notes"))),
            "no error": record_of(Step(expect=(("no_error: true", Message(Tone.ERROR, negated=True)),))),
        },
    ),
    "login-expired": Cases(
        fires={
            "a false expectation": record_of(Step(ends_on=DRAFT, also=(Troubled(0, Trouble.LOGIN_EXPIRED, "old"),)))
        },
        spares={"renewed in time": record_of(Step(also=(Troubled(0, Trouble.LOGIN_RENEWED, "old"),)))},
    ),
    "mail-not-received": Cases(
        fires={
            "none came": _planned(Step(also=(Mailed(0, problem="none came"),)), mail="an e-mail"),
            "left out of the record": _planned(Step(), mail="an e-mail"),
        },
        spares={"one came": _planned(Step(also=(Mailed(0, "Welcome"),)), mail="an e-mail")},
    ),
    "value-not-remembered": Cases(
        fires={
            "not found": _planned(Step(also=(Remembered(0, "state", problem="none"),)), remembers=("state",)),
            "not on the page": _planned(Step(also=(Remembered(0, "state", "Lost"),)), remembers=("state",)),
            "left out of the record": _planned(Step(), remembers=("state",)),
        },
        spares={"on the page": _planned(Step(also=(Remembered(0, "state", "Saved"),)), remembers=("state",))},
    ),
    "teardown-did-not-hold": Cases(
        fires={"a false expectation": _planned(Step(), Step(ends_on=DRAFT), number=0, teardown=True)},
        spares={"it holds": _planned(Step(), Step(), number=0, teardown=True)},
    ),
    **{gate: Cases(*sides) for gate, sides in TAUGHT.items()},
    "nothing-asserted": Cases(
        fires={"no expect": record_of(Step(expect=())), "only in setup": record_of(Step(setup=True), Step(expect=()))},
        spares={"one step of two": record_of(Step(), Step(expect=()))},
    ),
    "unbacked-report": Cases(
        fires={
            "a number": record_of(Step(), report="Saved, and the total is $16.20."),
            "no claim at all": Record(HEALTHY.events[:-1], HEALTHY.blobs),
        },
        spares={"an asserted text": record_of(Step(), report="The page said “Saved”.")},
    ),
    "unsupported-failure": Cases(
        fires={
            "all held": record_of(Step(), claim=FAILED),
            "false on an unsettled page": record_of(Step(ends_on=DRAFT, waiting_for=("GET /",)), claim=FAILED),
        },
        spares={"a false expectation": record_of(Step(ends_on=DRAFT), claim=FAILED)},
        spared_as=FAILED,
    ),
}
