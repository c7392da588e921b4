import pytest
from spec.spec_folders import fault, load, told
from spec_texts import with_steps

ADD = "params:\n  item:\n  count: 1\nsteps:\n  - Open ${item}\n  - do: Add ${count}\n    expect: ${item} is listed\n"
FLOW = {"flows/add.yaml": ADD}


def test_flow_is_written_out_with_its_arguments_and_is_no_test_itself():
    lines = (
        "- {use: add, with: {item: Mug}}",
        "- {use: flows/add.yaml, with: {item: '${item} 2', count: 3}}",
        "- ${item}",
    )
    (spec,) = load(FLOW | {"a.yaml": with_steps(*lines) + "vars: {item: Vase}"})
    assert told(spec) == [
        (1, "Open Mug"),
        (2, "Add 1", "Mug is listed"),
        (3, "Open Vase 2"),
        (4, "Add 3", "Vase 2 is listed"),
        (5, "Vase"),
    ]
    assert [(step.line, step.flow) for step in spec.steps] == [(3, "add")] * 2 + [(4, "add")] * 2 + [(5, "")]


def test_what_is_beside_use_joins_the_flows_steps():
    text = with_steps("- {use: add, with: {item: Mug}, as: bob, expect: It is saved}", "- Close") + "users: [bob]"
    (spec,) = load(FLOW | {"a.yaml": text})
    assert told(spec)[1:] == [(2, "Add 1", "Mug is listed", "It is saved"), (3, "Close")]
    assert [step.user for step in spec.steps] == ["bob", "bob", ""]


def test_expectation_never_joins_an_optional_step():
    flow = {"flows/close.yaml": "steps: [{do: Close it, optional: true}]"}
    (spec,) = load(flow | {"a.yaml": with_steps("- {use: close, expect: It is gone}")})
    assert told(spec) == [(1, "Close it"), (2, "", "It is gone")]
    assert not spec.steps[1].optional


@pytest.mark.parametrize(("argument", "item"), [("${order}", "17"), ("No. ${order}", "No. 17")])
def test_remembered_value_passes_through_nested_flows_found_from_a_folder_below(argument, item):
    outer = {"flows/outer.yaml": "params: [what]\nsteps: [{use: add, with: {item: '${what}'}}]"}
    text = with_steps("- remember: {order: the order}", f"- {{use: outer, with: {{what: '{argument}'}}}}")
    (spec,) = load(FLOW | outer | {"shop/cart/outer.yaml": text})
    assert told(spec, order="17")[1:] == [(2, f"Open {item}"), (3, "Add 1", f"{item} is listed")]


def test_parameters_work_inside_expressions():
    flow = {"flows/book.yaml": "params: [from, days]\nsteps: ['Type ${from + days days | D MMM} and ${days - 1}']"}
    (spec,) = load(flow | {"a.yaml": with_steps("- {use: book, with: {from: 2031-01-30, days: 3}}")})
    assert told(spec) == [(1, "Type 2 Feb and 2")]


def test_changed_flow_is_a_new_version_of_the_test():
    (before,) = load(FLOW | {"a.yaml": with_steps("- {use: add, with: {item: Mug}}")})
    (after,) = load({"flows/add.yaml": ADD.replace("listed", "shown")})
    assert before.key == after.key and before.version != after.version


@pytest.mark.parametrize(
    ("step", "flow", "message"),
    [
        ("use: add", ADD, "a.yaml:3: flow `add` needs `item`"),
        ("use: ad", ADD, "a.yaml:3: there is no flow `ad` Did you mean `add`?"),
        ("use: gone.yaml", ADD, "a.yaml:3: there is no flow `gone.yaml`"),
        ("{use: add, with: {itme: A}}", ADD, "a.yaml:3: flow `add` has no parameter `itme` Did you mean `item`?"),
        ("{use: add, do: Save}", ADD, "a.yaml:3: unknown key `do` in a step that uses a flow"),
        ("{use: add, with: {item: ''}}", ADD, "flows/add.yaml:7: variable `item` is empty"),
        ("use: add", "steps:\n  - Save\n  - Type ${x}", "flows/add.yaml:3: unknown variable `x`"),
        ("use: add", "steps:\n  - expect:\n      text: Order #5", "flows/add.yaml:3: YAML reads `#5`"),
        (
            "use: add",
            "steps: [use: add]",
            "flows/add.yaml:1: flows use each other in a circle: a.yaml → add.yaml → add",
        ),
    ],
    ids=lambda value: value[-25:],
)
def test_fault_names_the_file_and_line_that_it_is_in(step, flow, message):
    assert fault({"a.yaml": with_steps(f"- {step}"), "flows/add.yaml": flow}).startswith(message)


@pytest.mark.parametrize(("depth", "uses", "cause"), [(12, 1, "more than 10 deep"), (8, 4, "more than 1,000 steps")])
def test_flows_are_bounded(depth, uses, cause):
    files = {f"flows/f{n}.yaml": f"steps: [{f'use: f{n + 1}, ' * uses}]" for n in range(depth)}
    files[f"flows/f{depth}.yaml"] = "steps: [Save]"
    assert cause in fault(files | {"a.yaml": with_steps("- use: f0")})


def test_spec_that_forgot_its_url_is_not_taken_for_a_flow():
    assert fault({"a.yaml": "steps: [Save]"}).startswith("a.yaml:1: the spec has no `url`")
