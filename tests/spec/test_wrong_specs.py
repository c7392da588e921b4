"""Each wrong spec, with the line, the cause and the suggestion that its author gets."""

import pytest
from spec_texts import expecting, read, with_steps, with_vars

from proofpass.spec.errors import SpecError

QUOTES = "in quotes"
SAVE = with_steps("- Click Save")

KEYS = [
    (with_steps("- do: Save", "  expcet: Saved"), 4, "unknown key `expcet` in a step", "Did you mean `expect`?"),
    (SAVE + "stesp: []", 4, "unknown key `stesp` in the spec", "Did you mean `steps`?"),
    (SAVE + "expect: Saved", 4, "unknown key `expect` in the spec", "Use one of: allowed_errors, allowed_origins"),
    (expecting("notext: Mug"), 5, "unknown key `notext`", "Did you mean `no_text`?"),
    (with_vars("pw: {secrte: X}"), 3, "unknown key `secrte`", "Did you mean `secret`?"),
    (with_steps("- do: Save", "  expect: A", "  expect: B"), 5, "`expect` appears twice", "also on line 4"),
    (with_steps("- do: Save", "  Do: Close"), 4, "`Do` appears twice", "also on line 3"),
    (expecting("{text: A, text: B}"), 5, "`text` appears twice", "Keep one"),
    (with_vars("a: 1", "a: 2"), 4, "`a` appears twice in `vars`", "also on line 3"),
    ("steps: [Click Save]", 1, "no `url`", "url: /shop"),
    ("url: /", 1, "no `steps`", "Add `steps:`"),
    ("version: 2\n" + SAVE, 1, "spec version 1", "Upgrade"),
]
STEPS = [
    ("url: /\nsteps: []", 2, "at least one entry", "`- `"),
    ("url: /\nsteps: Click Save", 2, "must be a list", "`- `"),
    ("- Click Save", 1, "must be a mapping", "key: value"),
    (with_steps("- {do: Save, goto: /cart}"), 3, "both `do` and `goto`", "two steps"),
    (with_steps("- timeout: 5"), 3, "does nothing and expects nothing", "Add `do`"),
    (with_steps("- do: [Save, Close]"), 3, "`do` must be text", QUOTES),
    *(
        (with_steps("- do: Save", f"  timeout: {bad}"), 4, f"not `{bad}`", "timeout: 10")
        for bad in ("0", "-1", "5s", "nan", "inf")
    ),
    (with_steps("- do: Save", "  max_actions: 0"), 4, "whole number from 1", "max_actions: 3"),
    (with_steps("- do: Save", "  allow_final: ture"), 4, "true or false, not `ture`", "allow_final: true"),
    (with_steps("- goto: ftp://app.test/"), 3, "not a web address", "http://"),
    ("url: localhost:8000\nsteps: [Save]", 1, "not a web address", "http://"),
    (SAVE + "allowed_origins: ['http://']", 4, "not a web address", "http://"),
]
EMPTY = [
    ("# only a comment", 1, "the file is empty", "`url` and `steps`"),
    (with_steps("- ''"), 3, "a step is empty", "Give it a value"),
    (with_steps("- do: Save", "  expect:", "- Close"), 4, "an expectation is empty", "Give it a value"),
    (with_steps("- do: Save", "  expect: []"), 4, "at least one entry", "`- `"),
    (expecting("{}"), 5, "does not say what to look at", "Add one of"),
    (expecting("text:"), 5, "`text` is empty", "Give it a value"),
    (expecting("no_text: '  '"), 5, "`no_text` is empty", "Give it a value"),
    (expecting("\u200b"), 5, "an expectation is empty", "Give it a value"),
    (expecting("{css: p, contains: ''}"), 5, "`contains` is empty", "Give it a value"),
    (with_vars("x: ''", step="expect: {no_text: '${x}'}"), 5, "`no_text` is empty", "Give the text"),
    (with_vars("x: ''", step="expect: The total is ${x}"), 5, "variable `x` is empty", "Give it a value"),
    (with_vars("x: ''", step="${x}"), 5, "`do` is empty", "Give them a value"),
    (with_vars("x: ''", step="goto: ${x}"), 5, "`goto` is empty", "Give them a value"),
]
VARIABLES = [
    (with_vars("pw: {secret: UNSET}"), 3, "the secret `pw` is not set", "environment variable UNSET"),
    (with_vars("pw: {secret: BLANK}"), 3, "the secret `pw` is not set", "environment variable BLANK"),
    (with_vars("code: A", step="Type ${cdoe}"), 5, "unknown variable `cdoe`", "Did you mean `code`?"),
    (with_vars("a: 1", "b: ${missing}"), 4, "unknown variable `missing`", "under `vars`"),
    (with_vars("x: 1", "a: ${b}", "b: ${a}"), 5, "circle: a → b → a", "Break the circle"),
    (with_vars("a: ${a}"), 3, "circle: a → a", "Break the circle"),
    (with_vars(*(f"v{n}: ${{v{n + 1}}}" for n in range(1100))), 53, "more than 50 deep", "Write their values"),
    (with_vars("v0: x", *(f"v{n + 1}: " + f"${{v{n}}}" * 10 for n in range(9))), 9, "longer than", "Shorten"),
    (with_vars("my code: A"), 3, "not a variable name", "Use letters"),
    (with_vars("a: [1, 2]"), 3, "variable `a` must be text", QUOTES),
    (with_steps("- Type ${code"), 3, "never closed", "`$${`"),
]
YAML_TRAPS = [
    (expecting("text: Order #5"), 5, "reads `#5` as a comment", QUOTES),
    (with_steps("- Open the", "  Order #5"), 4, "reads `#5` as a comment", QUOTES),
    (with_vars("colour: #ff0000"), 3, "reads `#ff0000` as a comment", QUOTES),
    (expecting("label: Colour\n        value: #ff0000"), 6, "reads `#ff0000` as a comment", QUOTES),
    (expecting("css: #total\n        visible: true"), 5, "reads `#total` as a comment", QUOTES),
    (expecting("{testid: total, equals: $1,200}"), 5, "a comma cut `200` off", QUOTES),
    *(
        (expecting(written), 5, "as a comment", QUOTES)
        for written in (
            "text: Order # 5",
            "text: Order  #5",
            "text: Order #",
            "text: Tagged  #urgent",
            "text: Order # five",
            "It is posted in # general",
            "It says “No # here”",
            "text: No\u00a0#5",
        )
    ),
    (expecting("text: Thanks for order\n            #5"), 6, "reads `#5` as a comment", QUOTES),
    (expecting("text: Posted in\n            #general"), 6, "reads `#general` as a comment", QUOTES),
    (with_steps("- Open the channel", "  #general"), 4, "reads `#general` as a comment", QUOTES),
    *(
        (expecting(written), 5, "an expected text is empty", "Give it a value")
        for written in (
            'I should see ""',
            'I should not see " "',
            'I should see "A" and “”',
            'The error message is ""',
            'The URL contains ""',
            'The download contains ""',
            'The cart lists ""',
            'The Name field starts with ""',
            'No request is made to ""',
        )
    ),
    (with_vars("{price: $1,200}"), 3, "a comma cut `200` off", QUOTES),
    (expecting("{text: Hello, title}"), 5, "a comma cut `title` off", QUOTES),
    (with_steps("- expect: [The total is $1,200 now]"), 3, "a comma cut `200 now` off", QUOTES),
    (with_steps('- expect: [It says "Hello, Ada"]'), 3, "a comma cut", QUOTES),
    (expecting(r'{css: p, matches: "\bPaid"}'), 5, "turns `\\b` into another character", "single quotes"),
    (with_vars("limit: >2"), 3, "the start of a block", QUOTES),
    (expecting("{label: Code, value: ${x}}"), 5, "`${variable}` inside `{…}`", '{value: "${name}"}'),
    (expecting("{text:Saved}"), 5, "no space follows the colon", "`text: Saved`"),
    (with_steps("- Type this: hello"), 3, "the colon after `Type this`", QUOTES),
    (expecting("Total: $5"), 5, "unknown key `Total`", QUOTES),
    (expecting("text: Total: $5"), 5, "not valid YAML", QUOTES),
    (expecting("text: [Draft]"), 5, "`text` must be text, not a list", QUOTES),
    (expecting("text: !important note"), 5, "begins with `!`", QUOTES),
    (expecting("text: &more to come"), 5, "would drop `&more`", QUOTES),
    (with_steps('- "Save" is clicked'), 3, "not valid YAML", QUOTES),
    (with_steps('- "Click Save', "- Click Close"), 3, "not valid YAML", QUOTES),
    (with_steps("- Click Save", "  expect: Saved"), 3, "needs `do:`", "Write `- do: Click Save`"),
    (with_steps('- "Click Save"', "  # slow", "  timeout: 9"), 3, "has `timeout` needs `do:`", 'do: "Click Save"'),
    (with_steps("- do: Click Save", "    expect: Saved"), 4, "not valid YAML", "indentation"),
    (with_steps("- Click Save", "  - Click Close"), 4, "`- Click Close` is indented too far", "Line its `-` up"),
    (with_steps('- "Type \\ud83d"'), 3, "half of a character", "Type the character"),
    ("url: /\nsteps:\n\t- Click Save", 3, "a tab", "Indent with spaces"),
    (f"```yaml\n{SAVE}```", 1, "Markdown code fence", "Remove the lines"),
    ("url: /\nsteps: &loop [*loop]", 2, "nested too deeply", "plainly"),
]
STRUCTURED = [
    (expecting(written), 5, cause, suggestion)
    for written, cause, suggestion in [
        ("{text: A, url: /b}", "`url` does not go with `text`", "one expectation for each"),
        ("{css: p, name: Pay, visible: true}", "`name` does not go with `css`", "one expectation for each"),
        ("testid: total", "has no check", "equals, contains, matches"),
        ("equals: 5", "does not say what to look at", "css, testid, role, label"),
        ("{css: p, testid: t, count: 1}", "`css` and `testid` are both given", "one expectation for each"),
        ("{css: p, count: 1, visible: true}", "`count` and `visible` are both given", "one expectation for each"),
        ("{role: buton, visible: true}", "`buton` is not an ARIA role", "Did you mean `button`?"),
        ("{css: p, visible: maybe}", "true or false, not `maybe`", "visible: true"),
        ("{css: p, count: -1}", "whole number from 0", "count: 3"),
        ("{css: p, matches: '(a'}", "not a valid pattern", "RE2"),
        ("{css: p, matches: '(?=a)'}", "not a valid pattern", "look-around"),
        ("unchanged: false", "would check nothing", "Say what should be"),
        ("no_error: false", "would check nothing", "Say what should be"),
        ("rows: many", "whole number", "rows: 3"),
        ("rows: contains 3", "whole number", "rows: 3"),
        ("order: [Mug]", "at least 2 names", "[Alpha, Beta]"),
        ("{sorted_by: Price, direction: decending}", "unknown direction", "Did you mean `descending`?"),
        ("{row: Mug, column: Qty}", "has no comparison", "more_than"),
        ("{position: 0, equals: A}", "whole number from 1", "position: 3"),
        ("{row: Mug, position: 1, equals: A}", "`position` does not go with `row`", "one expectation for each"),
    ]
] + [(with_steps("- expect: {unchanged: true}"), 3, "this step has none", "Add a `do`")]
WRONG = [*KEYS, *STEPS, *EMPTY, *VARIABLES, *YAML_TRAPS, *STRUCTURED]


@pytest.mark.parametrize(("text", "line", "cause", "suggestion"), WRONG, ids=[case[2] for case in WRONG])
def test_wrong_spec_gets_line_cause_and_suggestion(text, line, cause, suggestion):
    with pytest.raises(SpecError) as raised:
        read(text)
    assert cause in raised.value.cause
    assert suggestion in raised.value.suggestion
    assert raised.value.line == line


def test_relative_url_needs_a_base():
    with pytest.raises(SpecError, match=r"`/` is a relative address\n.*--base-url"):
        read(SAVE, base_url="")
