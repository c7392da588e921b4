"""The structure of a page tells which control an ordinary step means, or else the step is declined."""

import pytest

from proofpass.pilot.outcomes import Decline


def table(heads, *rows):
    return f"<table><tr><th>{'<th>'.join(heads)}" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in rows) + "</table>"


BOX, LOG = "<input type=checkbox>", "<a href='http://app.test/{}'>Log</a>"
ORDERS = table(
    ["", "Order", "Note"], *([BOX, f"A-{at}", note] for at, note in enumerate(["Left at door", "Late", "Wet"]))
)
PAGER = "<form><button>&lt;</button> <button>&gt;</button></form>"
VALUES = table(["Key", "Type", "Value"], *([key, "text", "<input>"] for key in ("id", "name", "colour")))
RADIOS = "<div><input type=radio name=a>Yes <input type=radio name=a>No</div>"
THREAD = "<h1>Leak</h1><p>Ada commented on Monday</p><hr><form style=margin-top:200px>{}<textarea></textarea></form>"
NEXT = "<td><input type=submit value='>' title=Next>"
PAGES = {
    "thread": THREAD.format(""),
    "new post": THREAD.format("<label>Title <input></label>"),
    "radios": f"<form><div><label>Title <input></label><label>Signed</label>{RADIOS}</div></form>",
    "box and radios": f"<form><div><input type=checkbox id=s><label for=s>Signed</label>{RADIOS}</div></form>",
    "bar": f"<table class=navigation><tr>{NEXT}<td>|<td>Rows: 25<td>Sorted by date</table>{ORDERS}",
    "stages": f"<table><tr><th>Order<th>Stage<th><tr><td>A-1<td>Packed{NEXT}</table>",
    "setting": "<label>Separator <input value=;></label><button>Run</button>",
    "query": "<label>Query <textarea></textarea></label><label>Separator <input value=;></label>",
    "tabs": f"""<nav><a href='http://app.test/a'>Jobs</a> {LOG.format("all")}</nav>
        {table(["Job", "State", ""], ["Build", "done", LOG.format(1)], ["Ship", "idle", LOG.format(2)])}""",
    "orders": f"<h1>Orders</h1>{PAGER}{ORDERS}{PAGER}",
    "two lists": f"{ORDERS}{PAGER}{ORDERS}{PAGER}",
    "values": f"<form>{VALUES}<hr>{VALUES}</form>",
    "dialog": "<div role=dialog aria-modal=true><h2>Sure?</h2><label>Write the word erase <input></label></div>",
    "ticket": """<h1>Helpdesk</h1><form><label>Summary <input></label>
        <label>Assignee <select><option>Ada<option>Ben</select></label><button>Save ticket</button></form>""",
    "board": "<h1>Home</h1><label>Board name <input></label><label>Notes <input></label>",
}


@pytest.mark.parametrize(
    ("page", "step"),
    [
        ("setting", "Enter SHOW TABLES"),
        ("setting", 'Run "SHOW TABLES"'),
        ("two lists", "Click the > button"),
        ("values", "Set colour to Red"),
        ("values", "In the third form set colour to Red"),
        ("values", "In the first form put Red as the value for size"),
        ("orders", "Tick the first four orders"),
        ("ticket", "Assign the invoice to Ben"),
        ("board", "Name the column Later"),
        ("thread", 'Write "Fixed" in the description editor'),
        ("new post", 'Write "Fixed" in the comment editor'),
        ("stages", "Go to the next page"),
        ("box and radios", "Set Signed to Yes"),
    ],
)
def test_it_is_declined(first_move, page, step):
    with pytest.raises(Decline):
        first_move(page, step)


@pytest.mark.parametrize(
    ("page", "step", "action"),
    [
        ("query", 'Enter "SHOW TABLES"', "fill textbox “Query”"),
        ("tabs", "Open the Log tab", "click link “Log”"),
        ("orders", "Click the > button", "click button “>”"),
        ("bar", "Go to the next page", "click button “>”"),
        ("thread", 'Write "Fixed" in the comment box', "fill textbox"),
        ("radios", "Set Signed to No", "tick radio “No”"),
        ("orders", 'Click order "Left at door"', "click cell “Left at door”"),
        ("orders", "Tick the checkboxes of the first two orders", "tick checkbox “A-0”"),
        (
            "values",
            "In the first form put Mug as the value for name and Red for colour",
            "fill textbox “Value” in “name”",
        ),
        ("values", "In the second form set colour to Red", "fill textbox “Value” in “colour”"),
        ("dialog", "Type erase in the confirmation field", "fill textbox “Write the word erase”"),
        ("ticket", "Assign the issue to Ben", "choose combobox “Assignee” with “Ben”"),
        ("board", "The user names the board Later", "fill textbox “Board name” with “Later”"),
    ],
)
def test_it_acts_with_no_guess(first_move, page, step, action):
    move = first_move(page, step)
    assert (str(move.action)[: len(action)], move.is_guess) == (action, False)
