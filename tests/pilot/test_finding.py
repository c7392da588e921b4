"""A name picks its own row, and never a row with a name like it."""

import pytest
from live_runs import events, story

from proofpass.record.events import Acted, Declined


def packing_list(*names):
    rows = "".join(
        f"<tr><td>{name}</td><td><button onclick=\"out.textContent = 'Packed {name}'\">Pack</button></td></tr>"
        for name in names
    )
    return f"<h1>Luggage</h1><table><tr><th>Thing</th><th></th></tr>{rows}</table><p id=out></p>"


STEPS = "steps:\n  - {do: Click Pack in the Sun hat row, expect: {text: Packed}, timeout: 0.5}"


@pytest.mark.parametrize("names", [("Sun cream", "Straw hat"), ("Sun hat box", "Sandals")])
def test_a_missing_row_is_not_replaced_by_a_similar_one(runner, names):
    finished = runner.run_on(packing_list(*names), STEPS)
    assert finished.judgement.verdict == "incomplete", story(finished)
    assert events(finished, Declined)
    assert len(events(finished, Acted)) == 1


def test_the_whole_name_wins_over_a_longer_one(runner):
    finished = runner.run_on(packing_list("Sun hat box", "Sun hat"), STEPS)
    assert events(finished, Acted)[-1].effect.appeared == ("Packed Sun hat",)


def test_a_qualified_verb_is_not_acted_on_without_its_qualifier(runner):
    page = "<form><input name=title><button>Save</button></form>"
    finished = runner.run_on(page, 'steps:\n  - {do: "Save, but stay on the form", timeout: 0.5}')
    assert events(finished, Declined)
    assert len(events(finished, Acted)) == 1


def test_a_closing_word_that_ends_a_name_belongs_to_it(runner):
    page = """<a href="#r">Runs</a><button onclick="this.after('Queued')">Run again</button>"""
    finished = runner.run_on(page, "steps:\n  - {do: Click Run again, expect: {text: Queued}, timeout: 0.5}")
    assert finished.judgement.verdict == "passed", story(finished)


def test_an_icon_does_not_stand_for_the_opposite_of_its_name(runner):
    page = '<h1>Tickets</h1><button aria-label="Close menu"><svg class="icon-open" width=9 height=9></svg></button>'
    finished = runner.run_on(page, "steps:\n  - {do: Open it again, expect: {text: Hours}, timeout: 0.5}")
    assert (finished.judgement.verdict, len(events(finished, Acted))) == ("incomplete", 1), story(finished)


@pytest.mark.parametrize(("handler", "verdict"), [("how.disabled = false", "passed"), ("", "failed")])
def test_a_field_that_waits_for_its_radio_button_is_not_yet_refused(runner, handler, verdict):
    page = (
        "<div><label><input type=radio name=a checked> leave as new</label></div>"
        f'<div><label><input type=radio name=a onclick="{handler}"> resolve</label> as '
        "<select id=how disabled><option>fixed<option>wontfix</select></div>"
    )
    steps = "steps:\n  - {do: Resolve it as wontfix, expect: {css: select, value: wontfix}, timeout: 0.5}"
    finished = runner.run_on(page, steps)
    assert finished.judgement.verdict == verdict, story(finished)


def test_a_heading_is_not_opened_in_place_of_the_link_under_it(runner):
    links = """<dt><a href="#6">#6: Wind rose (new)</a><dt><a href="#4">#4: Battery drains overnight (new)</a>"""
    steps = "steps:\n  - {do: Open the result Battery drains overnight, expect: {url: '#4'}, timeout: 0.5}"
    finished = runner.run_on(f"<h2>Results (2)</h2><dl>{links}</dl>", steps)
    assert finished.judgement.verdict == "passed", story(finished)


def drawn_select(name, *options):
    chooses = f"{name}.value = this.textContent; this.closest('div').hidden = true"
    items = "".join(f'<li role=option onclick="{chooses}">{option}</li>' for option in options)
    return (
        f"<div><label for={name}>{name}</label><div id=drawn_{name}>"
        '<a href="#" onclick="this.nextSibling.hidden = false" style="display: block">Pick one</a>'
        f"<div hidden><input role=combobox><ul role=listbox>{items}</ul></div></div>"
        f"<select id={name} hidden><option>{''.join(f'<option>{option}' for option in options)}</select></div>"
    )


def test_a_hidden_select_is_set_through_the_widget_drawn_for_it(runner):
    page = drawn_select("Kind", "Laptop", "Monitor") + drawn_select("Owner", "Ana", "Dev")
    page += "<button onclick=\"this.after(Kind.value + ' of ' + Owner.value)\">Save</button>"
    do = "Choose Monitor for Kind and Dev for Owner, then press Save"
    finished = runner.run_on(page, f"steps:\n  - {{do: '{do}', expect: {{text: Monitor of Dev}}, timeout: 1}}")
    assert finished.judgement.verdict == "passed", story(finished)


@pytest.mark.parametrize(
    "step",
    [
        "Delete the first two rows",
        "Remove Blue Mug from favourites",
        "Enter the same email in Confirm email",
        "Set the last name to Jones instead of Stone",
        "Type 300 characters into Last name",
    ],
)
def test_a_step_that_could_be_done_only_in_part_or_to_the_letter_is_declined(runner, step):
    row = "<li><input type=checkbox> <b>{}</b> <button>Favourite</button> <button>Remove</button>"
    fields = "".join(f"<p><label>{name} <input></label>" for name in ("Email", "Confirm email", "Last name"))
    page = f"<ul>{''.join(map(row.format, ('Blue Mug', 'Red Jug', 'Oak Tray')))}</ul>{fields}"
    finished = runner.run_on(page, f"steps:\n  - {{do: {step}, timeout: 0.1}}")
    assert (len(events(finished, Acted)), len(events(finished, Declined))) == (1, 1), story(finished)


def test_setting_a_field_to_empty_clears_it(runner):
    steps = "steps:\n  - {do: Set Last name to empty, expect: The Last name field is empty, timeout: 0.5}"
    finished = runner.run_on("<label>Last name <input value=Stone></label>", steps)
    assert finished.judgement.verdict == "passed", story(finished)


def test_it_again_is_never_the_control_of_an_earlier_step(runner):
    page = """<button onclick="this.after('Browsing')">Browse</button>
        <p><a href=# onclick="this.parentNode.innerHTML = '<a href=#>sorted</a>'">weight</a>"""
    steps = "steps:\n  - Click Browse\n  - Click weight\n  - {do: Click it again, expect: {text: Done}, timeout: 0.5}"
    finished = runner.run_on(page, steps)
    assert (finished.judgement.verdict, len(events(finished, Acted))) == ("incomplete", 3), story(finished)
