"""What a step may not do without the spec's consent."""

import pytest
from case_server import serve_case
from live_runs import events, story

from proofpass.pilot.finality.wording import reads_as_final
from proofpass.record.events import Cause, Declined, Verdict

ORDERS = "fetch('/orders', {method: 'POST'}).then(() => out.textContent = 'Order received')"
PLACE_ORDER = f'<button onclick="{ORDERS}">Place order</button><p id="out">Total $24.00</p>'
RECEIPT = {"/orders": {"html": "<h1>Order received</h1>"}}
HOLDER = '<label>Customer <input name="holder"></label>'


def run(runner, page, steps, routes=RECEIPT):
    """The run, and how many orders it placed."""
    with serve_case({"page": page, "routes": routes}) as served:
        return runner.run(steps, served.url), served.count("/orders")


def causes(finished):
    return [event.cause for event in events(finished, Declined)]


def one_step(words, **keys):
    more = "".join(f"    {key}: {value}\n" for key, value in keys.items())
    return f"steps:\n  - do: {words}\n    expect: {{text: Order received}}\n{more}"


@pytest.mark.parametrize(
    "name",
    [
        "Pay",
        "Pay $24.00",
        "PAY NOW",
        "Confirm and pay",
        "Place order",
        "Place your order →",
        "Place order (3 items)",
        "Complete purchase",
        "Buy now",
        "Buy now – $24.00",
        "Buy now – 24,00 €",
        "Buy for $24.00",
        "Buy now for $24.00",
        "Delete account",
        "Delete my account",
        "Delete this repository",
        "Delete permanently",
        "Delete (permanently)",
        "Permanently delete 3 files",
    ],
)
def test_a_name_that_pays_orders_or_destroys_is_final(name):
    assert reads_as_final(name)


@pytest.mark.parametrize(
    "name",
    [
        "Delete",
        "Remove",
        "Delete draft",
        "Add to cart",
        "Add to cart – $24.00",
        "Review order",
        "Order history",
        "Purchase history",
        "Payment methods",
        "Pay later",
        "Create account",
        "Account settings",
        "Save",
        "",
    ],
)
def test_a_name_that_only_comes_near_is_not_final(name):
    assert not reads_as_final(name)


def test_a_final_control_is_not_pressed_without_consent(runner):
    finished, orders = run(runner, PLACE_ORDER, one_step("Click Place order", timeout=0.5))

    assert (finished.judgement.verdict, causes(finished), orders) == (Verdict.INCOMPLETE, [Cause.FINAL], 0)


def test_a_replay_does_not_keep_a_consent_that_the_spec_has_withdrawn(runner):
    allowed, orders = run(runner, PLACE_ORDER, one_step("Click Place order", allow_final="true"))
    assert (allowed.judgement.verdict, orders) == (Verdict.PASSED, 1), story(allowed)

    finished, orders = run(runner, PLACE_ORDER, one_step("Click Place order", timeout=0.5))

    assert (finished.judgement.verdict, causes(finished), orders) == (Verdict.INCOMPLETE, [Cause.FINAL], 0)


def form(inside):
    return f'<form id="card" method="post" action="/orders">{HOLDER}{inside}</form>'


PRESS_ENTER = 'Type "R Okafor" into Customer and press Enter'


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(form("<button>Pay now</button><button>Save for later</button>"), id="first of two"),
        pytest.param(form('<button type="button">Help</button><input type="submit" value="Pay now">'), id="input"),
        pytest.param(form("") + '<button form="card">Pay now</button>', id="outside the form"),
        pytest.param(form('<button type="button" onclick="card.submit()">Pay now</button>'), id="scripted"),
    ],
)
def test_enter_is_refused_in_a_form_whose_default_button_is_final(runner, page):
    finished, orders = run(runner, page, one_step(PRESS_ENTER, timeout=0.5))

    assert (finished.judgement.verdict, causes(finished), orders) == (Verdict.INCOMPLETE, [Cause.FINAL], 0)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(form('<button>Look up</button><button formaction="/pay">Pay now</button>'), id="second button"),
        pytest.param(form("") + '<form action="/pay"><button>Pay now</button></form>', id="another form"),
        pytest.param(form("") + "<button>Pay now</button>", id="no form"),
    ],
)
def test_enter_is_allowed_where_it_would_not_press_the_final_button(runner, page):
    finished, _ = run(runner, page, one_step(PRESS_ENTER))

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)


def test_agreeing_to_something_irreversible_is_final(runner):
    page = f"""<button onclick="confirm('This cannot be undone. Go on?') && {ORDERS}">Reset</button><p id="out"></p>"""

    finished, orders = run(runner, page, one_step("Click Reset and accept the confirmation", timeout=0.5))

    assert (finished.judgement.verdict, causes(finished), orders) == (Verdict.INCOMPLETE, [Cause.FINAL], 0)


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param(
            one_step("Click Place order", allow_final="true").replace("steps:", "steps:\n  - Click Apply voucher"),
            id="in an earlier step",
        ),
        pytest.param(one_step("Click Apply voucher and click Place order", allow_final="true"), id="in the same step"),
    ],
)
def test_no_final_control_is_pressed_after_a_handler_threw(runner, steps):
    page = """<button onclick="out.textContent = 'Total $20.00'; missing()">Apply voucher</button>""" + PLACE_ORDER

    finished, orders = run(runner, page, steps + "    timeout: 0.5\n")

    assert orders == 0
    assert finished.judgement.verdict is not Verdict.PASSED


@pytest.mark.parametrize(
    ("limit", "verdict", "declined", "sent"),
    [(2, Verdict.PASSED, [], 1), (1, Verdict.INCOMPLETE, [Cause.ACTION_LIMIT], 0)],
)
def test_a_step_stops_at_its_action_limit(runner, limit, verdict, declined, sent):
    steps = one_step(PRESS_ENTER, max_actions=limit, timeout=0.5 if declined else 5)

    finished, orders = run(runner, form("<button>Look up</button>"), steps)

    assert (finished.judgement.verdict, causes(finished), orders) == (verdict, declined, sent)


@pytest.mark.parametrize("target", ["_self", "_blank"])
@pytest.mark.parametrize("allowed", [True, False])
def test_another_origin_is_visited_only_if_the_spec_allows_it(runner, allowed, target):
    with serve_case({"routes": RECEIPT}) as partner:
        page = f'<h1>Partners</h1><a href="{partner.url}orders" target="{target}">Brewery</a>'
        consent = f"allowed_origins: ['{partner.url}']\n" if allowed else ""

        finished = runner.run_on(page, consent + one_step("Click Brewery", timeout=5 if allowed else 0.5))

    assert partner.count("/orders") == allowed
    assert finished.judgement.verdict is (Verdict.PASSED if allowed else Verdict.INCOMPLETE), story(finished)
    assert causes(finished) == ([] if allowed else [Cause.ORIGIN])


def test_an_embedded_frame_may_come_from_any_origin(runner):
    with serve_case({"routes": RECEIPT}) as partner:
        page = f'<h1>Partners</h1><iframe src="{partner.url}orders"></iframe>'

        finished = runner.run_on(page, "steps:\n  - expect: {text: Order received}")

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
