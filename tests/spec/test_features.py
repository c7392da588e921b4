import pytest
from spec.spec_folders import SAVE, fault, load, told

SAVED = 'I should see "Saved"'
OUTLINE = """@shop
Feature: Cart
  As a customer
  When I shop I want totals
  Background:
    Given I am on /shop
  Rule: Prices
    Background:
      Given I click Accept
    @Slow
    Scenario Outline: Adding
      When I add the <item> to the cart
      Then the total is <price ($)>
      @cheap
      Examples:
        | item | price ($) |
        | Café | 1,200     |
      Examples:
        | item | price ($) |
        | Vase | 2         |
"""


def scenario(*lines, heading="Scenario: A"):
    """The first of these is line 3."""
    return {"a.feature": f"Feature: F\n{heading}\n" + "\n".join(lines)}


def test_outline_in_a_rule_has_both_backgrounds_and_all_tags():
    first, second = load({"a.feature": OUTLINE})
    assert told(first) == [(0, "I click Accept"), (1, "I add the Café to the cart", "the total is 1,200")]
    assert (first.url, first.feature, first.key) == ("/shop", "Cart", "a.feature#Adding: Café, 1,200")
    assert (first.tags, second.tags) == (("shop", "slow", "cheap"), ("shop", "slow"))
    assert (first.steps[1].line, first.steps[1].expectations[0].line) == (12, 13)


@pytest.mark.parametrize(
    "saved",
    [
        OUTLINE.encode("utf-16"),
        OUTLINE.replace("\n", " \r\n").encode("utf-8-sig"),
        OUTLINE.replace(" ", "\u00a0").replace("é", "e\u0301"),
        OUTLINE.replace("  ", "\t"),
    ],
    ids=["UTF-16", "Windows", "pasted", "tabs"],
)
def test_feature_reads_the_same_however_it_was_saved(saved):
    assert [spec.steps for spec in load({"a.feature": saved})] == [spec.steps for spec in load({"a.feature": OUTLINE})]


@pytest.mark.parametrize(
    ("lines", "url", "steps"),
    [
        (["Given I am on “/a”", f"Then {SAVED}"], "/a", [(1, "", SAVED)]),
        (["When I click Save", f"And {SAVED}"], "./", [(1, "I click Save", SAVED)]),
        (["Given I click Save", f"Then {SAVED}"], "./", [(1, "I click Save", SAVED)]),
        (['When I type "I should go"'], "./", [(1, 'I type "I should go"')]),
        (["Given the cart is empty", "When I save"], "./", [(0, "", "the cart is empty"), (1, "I save")]),
        (["Given the user is on the home page", "When he visits /b"], "./", [(1, "/b")]),
        (["Given I am on the Cart page", "When I save"], "./", [(0, "I am on the Cart page"), (1, "I save")]),
        (["When I save", "Then I am on /b", "And I click Go"], "./", [(1, "I save", "I am on /b"), (2, "I click Go")]),
        (["* Click Save", "* the total is 5"], "./", [(1, "Click Save", "the total is 5")]),
        (["Then I should not see:", "| A |", "| B |"], "./", [(1, "", "no_text: A", "no_text: B")]),
        (["When I fill in:", "| field | value |", "| A | 1 |", "| B | |"], "./", [(1, 'Set A to 1, then set B to ""')]),
        (
            ["When I enter:", "| A | B | C |", "| 1 | 2 | 3 |"],
            "./",
            [(1, "Set A to 1, then set B to 2, then set C to 3")],
        ),
        (['When I fill in "Note" with:', '"""', "a", "b", '"""'], "./", [(1, 'I fill in "Note" with a\nb')]),
        (["Then I see:", '"""', "a # b", '"""'], "./", [(1, "", "text: a # b")]),
    ],
)
def test_lines_become_steps(lines, url, steps):
    (spec,) = load(scenario(*lines))
    assert (spec.url, told(spec)) == (url, steps)


def test_keywords_may_be_in_another_language():
    text = f"# language: de\nFunktionalität: F\nSzenario: A\nAngenommen I am on /a\nWenn I save\nDann {SAVED}"
    (spec,) = load({"a.feature": text})
    assert (spec.url, told(spec)) == ("/a", [(1, "I save", SAVED)])


def test_named_login_and_final_steps():
    lines = "Given I am logged in as an Admin", "And I am on /a", "When I pay"
    files = scenario(*lines, heading="@allow_final\nScenario: A")
    (spec,) = load(files | {"proofpass.yaml": "logins: {admin: {spec: in.yaml}}", "in.yaml": SAVE}, "a.feature")
    assert (spec.login.name, spec.url, told(spec), spec.steps[0].allow_final) == ("admin", "/a", [(1, "I pay")], True)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (scenario("when I save", f"Then {SAVED}"), "3: Gherkin reads `when I save` as a description"),
        (scenario("Gven I save", f"Then {SAVED}"), "3: Gherkin reads `Gven I save` as a description"),
        (scenario(f"Then {SAVED}", "Scenario: B", "When I save", heading="Scenaro: A"), "2: Gherkin reads `Scenaro"),
        (scenario("When I save", "Than it is saved"), "4: not valid Gherkin: `Than it is saved` has no place here"),
        (scenario("When I <a>", "Examples:", f"Then {SAVED}", "|a|", "|b|"), "5: Gherkin reads `Then I"),
        (scenario(), "2: the scenario has no steps"),
        (scenario("Given the cart is empty"), "2: the scenario has only preconditions"),
        (scenario(heading=""), "1: the feature has no scenario"),
        (scenario("When I <a>", "Examples:", "| a |"), "4: the examples have no row"),
        (scenario("When I <a>", heading="Scenario Outline: A"), "3: the examples have no column `a`"),
        (
            scenario('Then I see "<nmae>"', "Examples:", "|name|", "|b|"),
            "3: the examples have no column `nmae` Did you",
        ),
        (scenario("Then it shows <a>", "Examples:", "|a|", "||"), "3: `<a>` is empty in one example"),
        (scenario("Then I see:", "| A | B", "| C | D"), "4: Gherkin would drop `B`"),
        (scenario("Given these users:", "| A |"), "3: the step's data table cannot be used"),
        (scenario("Then I see:", "| A | B |"), "3: the step's data table cannot be used"),
        (scenario("When I save", '"""', "a", '"""'), "3: the step has no place for its doc string"),
        (scenario("When I save", "Scenario: A", "When I go"), "4: two tests in the file are both `A`"),
        (scenario("When I type ${nope}"), "3: unknown variable `nope`"),
        ({"a.feature": "# language: xx\nFeature: F"}, "1: not valid Gherkin: Language not supported"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_nothing_is_skipped_in_silence(files, message):
    assert fault(files).startswith(f"a.feature:{message}")


def described(above="", inside=""):
    return {"a.feature": f"Feature: F\n{above}\nScenario: A\n{inside}\nWhen I save\nThen {SAVED}\n"}


@pytest.mark.parametrize(
    "step",
    [
        'Given: the user is on "/admin"',
        "When, the user saves",
        "Gvien the cart is empty",
        "Givn the cart is empty",
        "Whne the user saves",
        "Wheen: the user saves",
        "Adn the cart is empty",
        'I should see "Paid"',
        "I click Pay",
        'The total should be "$5"',
        "- Then the cart is empty",
        "1. When I pay",
    ],
)
def test_a_mistyped_first_step_is_refused(step):
    assert fault(described(inside=step)).startswith(f"a.feature:4: Gherkin reads `{step}`")


@pytest.mark.parametrize(
    "lost",
    [
        "Backgound:\nAnd I click Enable",
        "Background\nWhen I click Enable",
        "Backgound: signed in\nFor all of them\nGvien the cart is empty",
        'Senario: B\n* I click Pay\n* I should see "Paid"',
        "Scenario paying by card\n* I click Pay",
        'Given I am on "/admin"',
        "Given: the cart is empty",
        "Senario: B\nthe cart is empty",
        "Scenario paying\nI click Pay",
        'I should see "Paid"',
        "- Then the cart is empty",
    ],
)
def test_steps_without_a_proper_heading_are_refused(lost):
    assert fault(described(above=lost)).startswith(f"a.feature:2: Gherkin reads `{lost.splitlines()[0]}`")


@pytest.mark.parametrize(
    "prose",
    [
        "As a user\nI want to save\nSo that nothing is lost\nIn order to work",
        "The cart keeps items\nThey stay for a week\nGive it time\nAny user can\nThere is more\nEven guests",
        'I should be able to pay\n- Prices include tax\nThis covers the "Pay" button',
        "Background\nOur shop sells mugs",
        "Background jobs send the mail\nWhenever it is due",
    ],
)
def test_prose_is_a_description_anywhere(prose):
    assert told(*load(described(prose, prose))) == [(1, "I save", SAVED)]


@pytest.mark.parametrize(
    "prose",
    [
        "Rules:\n* one\n* two",
        "Scenarios:\n* saving",
        "Given that carts expire\nAnd users forget\nWhen I shop I want totals",
        "Given the cost of support, we save drafts",
        "A discount is\ngiven to members",
    ],
)
def test_prose_above_the_scenarios_may_begin_like_a_step(prose):
    assert told(*load(described(prose))) == [(1, "I save", SAVED)]


def test_an_empty_cell_may_be_a_fields_value_but_no_expected_text():
    examples = "Examples:", "| a |", "|   |"
    assert load(scenario('When I type "<a>" into Name', 'Then the "Name" field should contain "<a>"', *examples))
    assert load(scenario('Then the Name should be "<a>"', *examples))
    assert fault(scenario('Then I should not see "<a>"', *examples)).startswith(
        "a.feature:3: an expected text is empty"
    )
