"""Whatever a file holds, reading it gives a spec or a `SpecError`."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spec.doc_examples import examples
from spec.spec_folders import load
from spec_texts import PROMO, expecting, read, with_steps

from proofpass.spec import structured
from proofpass.spec.errors import SpecError, UnreadableSpecs

PIECES = st.sampled_from(
    [
        *"\n\t \"'\\{}[],:#&*!|>%@?-$\0\x85\u00a0\u2028\ufeff“”",
        *(
            ": ",
            "- ",
            " #",
            "? ",
            "\n  ",
            "\n---\n",
            "\n...\n",
            "%YAML 1.3\n",
            "<<: ",
            "&a ",
            "*a",
            "!!int ",
            "${",
            "${uid}",
        ),
        *('"\\ud800"', '"\\UFFFFFFFF"', '"\\0"', "http://[", "//", "²", "expect: ", "vars: ", "secret: ", "goto: "),
    ]
)
WORDS = st.sampled_from(["", "0", "3", "true", "false", "button", "last", "at most 2", "(", "${uid}", "${x}", "\u200b"])


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES) + text[at + draw(st.sampled_from([0, 1, 5, 40])) :]
    return text


def assert_read_or_explained(text):
    try:
        spec = read(text)
    except SpecError as error:
        assert error.cause and error.suggestion
        assert error.line >= 0
    else:
        assert spec.steps
        assert all(step.do or step.goto or step.expectations for step in spec.steps)


@settings(max_examples=200)
@given(st.text(max_size=60) | st.lists(PIECES, max_size=12).map("".join))
@example("- " * 600)
@example("?\n%YAML 0.0")
@example(with_steps('- "\\UFFFFFFFF"'))
@example(expecting('{css: p, matches: "\\ud800"}'))
def test_arbitrary_text(text):
    assert_read_or_explained(text)


@settings(max_examples=200)
@given(damaged(PROMO))
def test_damaged_spec(text):
    assert_read_or_explained(text)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(sorted(structured.KEYS)), WORDS | st.lists(WORDS, max_size=2), max_size=3))
def test_any_keys_in_an_expectation(keys):
    assert_read_or_explained(expecting(json.dumps(keys)))


MANUAL = {each.title: each.text for page in ("specs.md", "project.md", "gherkin.md") for each in examples(page)}
MANUAL["signed-in.yaml"] = "url: /shop\nlogin: customer\nsteps:\n  - expect: {text: Sign out}\n"


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("cart.feature", "cart.feature"),
        ("prices.csv", "prices.yaml"),
        ("flows/add-to-cart.yaml", "cart.yaml"),
        ("proofpass.yaml", "signed-in.yaml"),
    ],
)
@settings(max_examples=40)
@given(data=st.data())
def test_damaged_file_of_another_kind(name, spec, data):
    others = ["sign-in.yaml"] * (name == "proofpass.yaml")
    files = {other: MANUAL[other] for other in (spec, *others)} | {name: data.draw(damaged(MANUAL[name]))}
    try:
        assert all(test.steps for test in load(files, spec, environ={"SHOP_PASSWORD": "hunter2"}))
    except UnreadableSpecs as raised:
        assert all(error.cause and error.suggestion for error in raised.errors)
