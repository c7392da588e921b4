"""The built-in pilot and a replay enter each value where the step says, and take a name only as a whole."""

import pytest
from case_server import serve_case
from live_runs import events, story

from proofpass.record.events import Acted

ANSWERS = "<p id=out></p><script>onclick = event => { event.preventDefault(); out.append('Done ') }</script>"
USER, PASSWORD = "<label>Username <input></label>", "<label>Password <input type=password></label>"
SIGN_IN = "Sign in as ada with password tulip_42"
NAME_FIRST = (
    f"<h1>Sign in</h1><form id=f>{USER}<button type=button>Create account</button>"
    f"<button onclick='f.hidden = true; g.hidden = false'>Next</button></form>"
    f"<form id=g hidden>{PASSWORD}<button type=button>Create account</button><button>Go</button></form>"
)
COLUMNS = "<table><tr><th><button>Garden</button><th>Size<tr><td>North<td>1<tr><td>South<td>2</table>"


def people(*names):
    rows = "".join(f"<tr><td>{name}<td><button>Remove</button>" for name in names)
    return f"<h1>People</h1><table><tr><th>Name<th></tr>{rows}</table>"


def form(fields, button, printed):
    return f"<form>{fields}<button>{button}</button><p>{printed}</p></form>"


def table(headings, *rows):
    head = "".join(f"<th>{heading}" for heading in headings)
    body = "".join(f"<tr><td>{'<td>'.join(row)}<td><button>Suspend</button>" for row in rows)
    return f"<table><tr>{head}<th></tr>{body}</table>"


def spec(step):
    return f"steps:\n  - {{do: '{step}', expect: {{text: Done}}, timeout: 0.2}}"


def acted_on(finished):
    targets = (event.action.target for event in events(finished, Acted)[1:])
    return [target.row or target.name for target in targets]


@pytest.mark.parametrize(
    ("page", "step", "targets"),
    [
        (
            form(USER + PASSWORD, "Login", "Demo: guest_one / tulip_42"),
            "Sign in as guest_one with password tulip_42",
            ["Username", "Password", "Login"],
        ),
        (form("<label>Code <input></label>", "Join", "Demo room: lobby"), "Join with code lobby", ["Code", "Join"]),
        (people("Ann Lee-Park", "Ann Lee (admin)"), "Remove Ann Lee", ["Ann Lee (admin)"]),
        (f"<nav><a href=#g>Gardens</a></nav>{COLUMNS}", "Go to Gardens", ["Gardens"]),
        ("<button>Volume +</button><button>Volume -</button>", 'Click "Volume -"', ["Volume -"]),
        (NAME_FIRST, SIGN_IN, ["Username", "Next", "Password", "Go"]),
        (
            form(f"<label>Login <input></label><label>Newsletter email <input></label>{PASSWORD}", "Log in", ""),
            SIGN_IN,
            ["Login", "Password", "Log in"],
        ),
        (
            form((USER + PASSWORD).replace("<input", "<input readonly onfocus='this.readOnly = false'"), "Log in", ""),
            SIGN_IN,
            ["Username", "Username", "Password", "Password", "Log in"],
        ),
        ("<button>View Plan B</button><button>View Plan A</button>", "Click View Plan A", ["View Plan A"]),
        ("<button>Save</button><button>Save & continue</button>", "Click Save & continue", ["Save & continue"]),
        (table(("Name", "Manager"), ("Bo Ek", "Ann Lee"), ("Ann Lee", "Cy")), "Suspend Ann Lee", ["Ann Lee"]),
    ],
)
def test_the_step_is_done_as_it_says(runner, page, step, targets):
    finished = runner.run_on(page + ANSWERS, spec(step))
    assert (finished.judgement.verdict, acted_on(finished)) == ("passed", targets), story(finished)


@pytest.mark.parametrize(
    ("page", "step"),
    [
        (people("Ann Lee-Park", "Bo Ek"), "Remove Ann Lee"),
        (people("api-staging", "web"), "Remove the api server"),
        ("<label>Country <select><option>Peru<option>Guinea-Bissau</select></label>", "Set Country to Guinea"),
        ("<label><input type=checkbox> Admin assistant</label>", "Tick Admin"),
        ("<h3>Password</h3><input placeholder=Username>", "Type tulip_42 into Password"),
        (f"<h2>Phone</h2>{USER}", 'Type "555 0199" into the Phone field'),
        (form(USER + PASSWORD, "Create account", ""), SIGN_IN),
        (
            form(f"<label>Account ID <input></label>{USER}{PASSWORD}", "Log in", ""),
            "Sign in to account 5521 as ada with password tulip_42",
        ),
        ("<button>Sign up</button>", "Click Sign in"),
        ("<button>Users</button>", 'Click "User"'),
        ("<label><input type=checkbox> Do not contact me</label>", "Tick Contact me"),
        ("<label>Name <input></label>", "Enter Lee in Last name"),
        ("<label>Name <input></label>", "Enter Lee in last name"),
        ("<label>Age <select><option>Any<option>18+</select></label>", "Select 18 from Age"),
        (table(("Name", "Notes"), ("Bo Ek", "Reports to Ann Lee"), ("Cy", "New")), "Suspend Ann Lee"),
        (table(("Name", "Manager"), ("Bo Ek", "Ann Lee"), ("Cy", "Di")), "Suspend Ann Lee"),
        (table(("Order", "Items"), ("1001", "7"), ("1002", "3")), "Click Suspend for order 7"),
        ("<div><h3>Vase</h3><button>Add to cart</button><p>Goes well with: Mug</div>", "Add the Mug to the cart"),
    ],
)
def test_nothing_is_done_where_only_something_like_it_is_there(runner, page, step):
    finished = runner.run_on(page + ANSWERS, spec(step))
    assert (finished.judgement.verdict, acted_on(finished)) == ("incomplete", []), story(finished)


def test_a_switch_goes_by_what_its_sentence_is_about(runner):
    labels = enumerate(("Accept visitors", "Send storm alerts by text", "Email late fees"))
    rows = (f"<div><div><input type=checkbox id=s{n}></div><label for=s{n}>{text}</label></div>" for n, text in labels)
    steps = "steps:\n  - {do: Switch storm alerts on, expect: {css: '#s1', checked: true}, timeout: 0.2}"
    finished = runner.run_on(f"<h1>Settings</h1><div>{''.join(rows)}</div>", steps)
    assert finished.judgement.verdict == "passed", story(finished)


def test_a_form_is_not_sent_without_a_value_that_the_page_prints(runner):
    fields = "<label>Name <input></label><label>Email <input></label>"
    page = form(fields, "Register", "For example Ann Lee") + ANSWERS
    finished = runner.run_on(page, spec("Register as Ann Lee with email ann@x.test"))
    assert (finished.judgement.verdict, "Register" in acted_on(finished)) == ("incomplete", False), story(finished)


def test_a_replay_does_not_follow_a_name_that_has_grown(runner):
    pages = [{"html": people(name, "Bo Ek") + ANSWERS} for name in ("Ann Lee", "Ann Lee-Park")]
    with serve_case({"routes": {"/": {"sequence": pages}}}) as served:
        first, second = (runner.run(spec("Remove Ann Lee"), served.url) for _ in pages)
    assert first.judgement.verdict == "passed", story(first)
    assert (second.judgement.verdict, acted_on(second)) == ("incomplete", []), story(second)


def test_a_fill_that_joins_old_text_to_new_is_disputed(runner):
    keeps = "if (!this.value.startsWith('Oslo')) this.value = 'Oslo ' + this.value"
    page = f'<label>City <input value=Oslo oninput="{keeps}"></label><button>Save</button>{ANSWERS}'
    finished = runner.run_on(page, spec("Type Bergen into City and click Save"))
    assert (finished.judgement.verdict, finished.judgement.gates) == ("incomplete", ("input-lost",)), story(finished)


@pytest.mark.parametrize(
    ("fields", "step", "check"),
    [
        ("<input> Adults<br><input id=it> Children<br><input> Infants", "Enter 2 in Children", "value: '2'"),
        ("Email <input type=checkbox id=it> SMS <input type=checkbox>", "Tick Email", "checked: true"),
    ],
)
def test_loose_labels_are_on_the_side_that_their_run_shows(runner, fields, step, check):
    steps = f"steps:\n  - {{do: {step}, expect: {{css: '#it', {check}}}, timeout: 0.2}}"
    finished = runner.run_on(f"<form>{fields}</form>", steps)
    assert finished.judgement.verdict == "passed", story(finished)


@pytest.mark.parametrize(
    ("on_leaving", "then", "gates"),
    [
        ("this.value = ''", "click Save", ("input-lost",)),
        ("this.value = 'Berg'", "type 5003 into Postcode and click Save", ("input-lost",)),
        ("this.value = 'BERGEN'", "click Save", ()),
    ],
)
def test_a_value_must_outlast_the_leaving_of_its_field(runner, on_leaving, then, gates):
    fields = f'<label>City <input onblur="{on_leaving}"></label><label>Postcode <input></label>'
    page = f"<form>{fields}<button onclick='this.form.reset()'>Save</button></form>{ANSWERS}"
    finished = runner.run_on(page, spec(f"Type Bergen into City and {then}"))
    assert finished.judgement.gates == gates, story(finished)


@pytest.mark.parametrize(("on_change", "verdict"), [("save.disabled = false", "passed"), ("", "failed")])
def test_a_field_is_left_before_its_button_counts_as_disabled(runner, on_change, verdict):
    page = f'<label>Code <input onchange="{on_change}"></label><button id=save disabled>Save</button>{ANSWERS}'
    finished = runner.run_on(page, spec("Type 42 into Code and click Save"))
    assert finished.judgement.verdict == verdict, story(finished)
