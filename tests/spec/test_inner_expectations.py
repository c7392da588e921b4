"""Expectations that are not whole sentences of their own: inside a step's words, or after And."""

import json

import pytest
from spec.spec_folders import fault, load, told

from proofpass.language.claims.sentences import read_sentence

SEES = 'I should see "Paid"'
INSIDE = [
    (', which should show "Paid"', SEES),
    (" which will display “Paid”.", "I should see “Paid”"),
    (', which shows "Paid"', SEES),
    (' (should show "Paid")', SEES),
    (' (it should say "Paid")', SEES),
    (' - it should show "Paid"', SEES),
    (' it should show "Paid"', SEES),
    (f" and {SEES}", SEES),
    (f". Then {SEES}", SEES),
    (' to see "Paid"', SEES),
    (', expecting "Paid"', SEES),
    (', which should show "Paid" and "Sent"', f'{SEES} and "Sent"'),
    (", which shouldn't show an error", "I should not see an error"),
    (" without getting an error", "I should not see an error"),
    (", which should take me to the Orders page", "I should be on the Orders page"),
    (' so that "Paid" is shown', '"Paid" is shown'),
    (" so that the total is $5", "the total is $5"),
    (" to check that the cart is empty", "the cart is empty"),
    (" and verify that the cart is empty", "the cart is empty"),
    (". Verify the total is $5", "the total is $5"),
    (" and the total should be 5", "the total should be 5"),
    (", which should empty the cart", "which should empty the cart"),
]


def spec(*steps):
    return {"a.yaml": json.dumps({"url": "/", "steps": steps})}


def feature(*lines):
    return {"a.feature": "Feature: F\nScenario: A\n" + "\n".join(lines)}


@pytest.mark.parametrize(("words", "sentence"), INSIDE)
def test_an_expectation_in_a_steps_words_is_checked(words, sentence):
    files = spec(f"Click Pay{words}") | feature(f"When I click Pay{words}")
    assert [told(each) for each in load(files)] == [[(1, "I click Pay", sentence)], [(1, "Click Pay", sentence)]]


@pytest.mark.parametrize("words", ["empty the cart", 'be "5"', "not be saved", "have 3 rows"])
def test_one_whose_subject_is_unknown_is_left_unread(words):
    (step,) = load(spec(f"Click Pay, which should {words}"))[0].steps
    assert "“which should" in read_sentence(step.expectations[0].sentence).problem


def test_one_between_actions_is_checked_between_them():
    step = {"do": 'Click Pay, which should show "Paid", then click Close', "expect": {"no_text": "Paid"}}
    assert told(*load(spec(step, "Reload"))) == [
        (1, "Click Pay", SEES),
        (1, "click Close", "no_text: Paid"),
        (2, "Reload"),
    ]
    assert "an optional step expects" in fault(spec(step | {"optional": True}))


@pytest.mark.parametrize(
    "words",
    [
        "Click Price, which should put the cheapest first",
        "Click Edit so that I can rename Ann",
        "Click Orders to see the list",
        "Click Edit, which will open the form, then click Save",
        "Submit the form without entering a name",
        'Type "Call me, I should be in" into Note',
        "Verify email",
        "Make sure that Newsletter is ticked",
        "Click Things you should know",
        "Remove the Mug because it costs $18",
    ],
)
def test_words_that_spell_out_nothing_to_look_for_stay_in_the_step(words):
    assert told(*load(spec({"do": words, "expect": {"text": "A"}}))) == [(1, words, "text: A")]


@pytest.mark.parametrize(
    "line",
    [
        "Then the customer type should be Retail",
        'Then I should see "A" and I should see "B"',
        "When the name and the city should be empty",
        "Then the banner, which should be red, is shown",
    ],
)
def test_a_gherkin_line_with_no_action_is_one_expectation(line):
    assert told(*load(feature(line))) == [(1, "", line[5:])]


@pytest.mark.parametrize(
    ("first", "second", "meant"),
    [
        ('Then I should not see "A"', 'And "B"', 'I should not see "B"'),
        ('When I don\'t see "A"', 'And "B" either', 'I don\'t see "B"'),
        ('* I should not see "A"', "* Dinner Plate", "I should not see Dinner Plate"),
        ('Then I should not see "A"', 'And the "Pay" button', 'I should not see the "Pay" button'),
        ('Then I should not see "A" in the cart', 'And not "B"', 'I should not see "B" in the cart'),
        ('Then the cart should not contain "A"', "And “B”", "the cart should not contain “B”"),
        ('Then "A" is gone', 'And "B"', '"B" is gone'),
        ("Then I should not see:\n| A |", 'And "B"', 'I should not see "B"'),
        ('Then the cart should contain "A"', 'And "B"', 'the cart should contain "B"'),
        ('Then I should see "A"', 'But not "B"', 'I should not see "B"'),
        ('Then the total should be "5"', 'And "Saved"', '"Saved"'),
        ('Then I should not see "A"', 'And "B" is shown', '"B" is shown'),
        ('Then I should not see "A"', "And no errors", "no errors"),
    ],
)
def test_a_bare_thing_goes_on_from_the_line_before(first, second, meant):
    assert told(*load(feature(first, second)))[0][-1] == meant


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('I should not see "A"', 'But "B"'),
        ('I should not see "A"', "And teapot"),
        ('I should not see "A"', "And 3 items in the cart"),
        ("there is no error", 'And "B"'),
        ('I should see "A" but I should not see "C"', 'And "B"'),
    ],
)
def test_one_that_could_mean_either_is_refused(first, second):
    assert fault(feature(f"Then {first}", second)).startswith(f"a.feature:4: `{second[4:]}` follows an absence")


def test_an_entry_of_a_list_goes_on_only_where_it_says_so():
    (only,) = load(spec({"expect": ['I should not see "A"', 'And "B"', 'Or "C"', '"D"']}))
    assert told(only)[0][3:] == ('I should not see "B"', 'I should not see "C"', '"D"')


def test_examples_that_say_what_is_expected_must_be_used():
    lines = "When I click <a>", 'Then I see "Saved"', "Examples:", "| a | {} |", "| Pay | Paid |"
    assert "a.feature:6: the spec never uses the column" in fault(feature(*(x.format("Expected") for x in lines)))
    assert load(feature(*(line.format("why") for line in lines)))


def test_a_step_that_only_verifies_is_an_expectation():
    steps = "Verify that the total is $5.", "User checks that the cart is empty, then click Pay"
    assert told(*load(spec(*steps))) == [(1, "", "the total is $5"), (2, "", "the cart is empty"), (2, "click Pay")]


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("Go to /orders?page=2", [("/orders?page=2", "")]),
        ('The user navigates to "/a.html".', [("/a.html", "")]),
        ("Open /cart and click Pay", [("/cart", ""), ("", "click Pay")]),
        ("Open /cart in the file list", [("", "Open /cart in the file list")]),
    ],
)
def test_a_step_that_opens_an_address_is_a_goto(words, parts):
    assert [(step.goto, step.do) for step in load(spec(words))[0].steps] == parts
