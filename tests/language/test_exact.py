import pytest

from proofpass.language.exact import aims_in, value_of


@pytest.mark.parametrize(
    ("words", "selector", "value"),
    [
        ('I click on the element with selector ".a .b"', ".a .b", None),
        ("Click #save", "#save", None),
        ('Wait until "#list" is visible', "#list", None),
        ('I fill in "x" for "#a"', "#a", "x"),
        ('Type "#a" into "#b"', "#b", "#a"),
        ('I attach "a.png" to "#file"', "#file", "a.png"),
        ('Type "a" into "#x" and "b" into "#y"', "#y", None),
    ],
)
def test_css_where_the_control_belongs_finds_it(words, selector, value):
    ((_, aim),) = aims_in(words, has_locator=False)
    assert (aim.selector, value_of(aim.words)) == (selector, value)


@pytest.mark.parametrize(
    "words",
    [
        *('Type "#f00" into Colour', 'Set Colour to "#f00"', 'Search for "#tag"', 'Post "#hello"', 'Filter by "#bug"'),
        *('Create "#news"', 'Delete "#news"', 'Add Ann to "#general"', 'Upload ".env"', 'Click "h1"'),
    ],
)
def test_elsewhere_it_is_a_value_or_a_name(words):
    assert [aim for _, aim in aims_in(words, has_locator=False)] == [None]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("Type hello world", "hello world"),
        ('Fill in the name with "Made in Italy"', "Made in Italy"),
        ("Set it to 5", "5"),
        ('Select "Peru" from the list', "Peru"),
        ('Type ""', ""),
        ("Type Made in Italy", None),
        ("Type it", None),
        ("Enter a valid name", None),
    ],
)
def test_beside_a_locator_the_words_give_only_the_value(words, value):
    ((_, aim),) = aims_in(words, has_locator=True)
    assert value_of(aim.words) == value
