"""The consistency and claims oracles in whole runs."""

import pytest
from live_runs import events, story

from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.record.events import Acted, Outcome, Proposed, Verdict

ONLY_OPENS_PAGES = """
steps:
  - goto: /shop?sort=price
    expect: {url: /shop}
  - Add the Speckled Mug to the cart
  - goto: /cart
    expect: {url: /cart}
  - Set the quantity to 3
  - Apply the promo code SAVE10
"""


def notes(finished):
    return [(note.oracle, note.result.seen) for note in finished.judgement.notes]


@pytest.mark.parametrize(
    ("build", "first_note"),
    [
        (Build.SUBTOTAL_IGNORES_QUANTITY, ("consistency", "“Subtotal” is $18.00, but the sum of “Amount” is $54.00")),
        (Build.PROMO_TAKES_DOUBLE, ("claims", "“Discount (10% off)” is $10.80, but $54.00 × 10% = 5.40")),
        (
            Build.BADGE_NEVER_UPDATES,
            ("claims", "“the cart badge” is 0, but the sum of “Quantity” is 1, and the number of rows is 1"),
        ),
    ],
)
def test_the_oracles_alone_find_a_bug_of_the_demo_shop(runner, build, first_note):
    with serve(build) as url:
        finished = runner.run(ONLY_OPENS_PAGES, url)
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert notes(finished)[:1] == [first_note]


@pytest.mark.parametrize("build", [Build.GOOD, Build.REDESIGN])
def test_a_healthy_shop_raises_no_finding_and_proves_its_figures(runner, build):
    asks = "  - expect: [The totals add up, The badge matches the cart, The discount matches its percentage]\n"
    sorts = "  - goto: /shop?sort=price\n    expect: [The result count matches the rows, {claims: order}]\n"
    with serve(build) as url:
        finished = runner.run(ONLY_OPENS_PAGES + asks + sorts, url)
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert notes(finished) == []


ACCOUNT = """<p>Balance: <b id=balance></b></p><table><tr><th>Plan<th>Price</tr></table><script>
fetch('/api').then((r) => r.json()).then((reply) => {
  balance.textContent = '$' + (reply.balance / 100 %s).toFixed(2);
  for (const plan of reply.plans) document.querySelector('table').insertRow().innerHTML = `<td>${plan.name}<td>$${%s}`;
});
</script>"""
REPLY = {
    "balance": 12050,
    "token": "abc123",
    "salary": 70000,
    "plans": [{"id": 1, "name": "Basic", "price": 5}, {"id": 2, "name": "Plus", "price": 9}],
}


@pytest.mark.parametrize(
    ("faults", "seen"),
    [
        (("", "plan.price"), []),
        (("- 18", "plan.price"), ["the page shows $102.50, and GET /api answered “balance”: 12050"]),
        (("", "plan.price % 8"), ["the page shows $1, and GET /api answered “price”: 9 for “Plus”"]),
        (("", "plan.price * 2"), []),
    ],
)
def test_a_figure_is_held_to_the_response_that_brought_it(runner, faults, seen):
    finished = runner.run_on(ACCOUNT % faults, "steps: [{expect: {text: Plus}}]", {"/api": {"json": REPLY}})
    assert [text for _, text in notes(finished)] == seen
    recorded = [
        member.key for act in events(finished, Acted) for sent in act.effect.requests for member in sent.members
    ]
    assert recorded == ["balance", "price", "price"]


PROFILE = """<form><label>City <input id=city></label><button>Save</button></form><p role=status id=said></p><script>
city.value = localStorage.city ?? 'Leeds';
document.forms[0].onsubmit = (event) => { event.preventDefault(); %s; said.textContent = 'Saved'; };
</script>"""
LIST = """<form><input id=task aria-label=Task><button>Add</button></form><ul id=list><li>Wash</li></ul><script>
const show = (text) => { list.appendChild(document.createElement('li')).textContent = text; };
if (localStorage.task) show(localStorage.task);
document.forms[0].onsubmit = (event) => { event.preventDefault(); show(task.value); %s; task.value = ''; };
</script>"""


@pytest.mark.parametrize(
    ("page", "do", "outcome"),
    [
        (PROFILE % "localStorage.city = city.value", "Type York into City and click Save", Outcome.HELD),
        (PROFILE % "localStorage.town = city.value", "Type York into City and click Save", Outcome.CONTRADICTED),
        (PROFILE % "", "Type York into City", Outcome.UNDECIDED),
        (LIST % "localStorage.task = task.value", "Type Cook into Task and click Add", Outcome.HELD),
        (LIST % "localStorage.job = task.value", "Type Cook into Task and click Add", Outcome.CONTRADICTED),
    ],
    ids=["field kept", "field lost", "never saved", "row kept", "row lost"],
)
def test_what_was_saved_is_looked_for_after_a_reload(runner, page, do, outcome):
    steps = f"steps:\n  - {do}\n  - {{do: Reload the page, expect: What was saved is still there, timeout: 0.5}}"
    finished = runner.run_on(page, steps)
    assert [check.outcome for check in finished.judgement.steps[2].checks] == [outcome], story(finished)


def test_a_quantity_that_waits_for_its_button_is_no_finding(runner):
    page = """<table><tr><th>Item<th>Price<th>Qty<th>Total<tr><td>Mug<td>$5.00
    <td><input aria-label=Qty value=1><td>$5.00</table><button>Update cart</button>"""
    finished = runner.run_on(page, "steps: [{do: Type 3 into Qty, expect: {text: Mug}}]")
    assert events(finished, Proposed)
    assert notes(finished) == []
