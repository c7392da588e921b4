import pytest

from proofpass.language.selectors import is_selector


@pytest.mark.parametrize(
    "text",
    [
        *("#inbox", ".flash.notice", "table.results tr", "ul > li", "nav > a", "h1", "#a, #b", "#main>p", "#a\\:b"),
        *("[data-testid=save]", "[data-open]", 'a[href$="a]b"]', "input[disabled]", "tr:nth-child(2) .price"),
        *("button:not(.off)", "#side my-card", "my-card#first", " #inbox "),
    ],
)
def test_plain_css_is_a_selector(text):
    assert is_selector(text)


@pytest.mark.parametrize(
    "text",
    [
        *("", "table", "main menu", "the #inbox", "#1042", "#", ".", ".5", "[Draft]", "[x]", "Settings > Billing"),
        *("report.csv", "main.py", "a.com", "ada@example.com", "sign-in", "sign-in.page", "Error: none", "#tag rocks"),
        *("#a >", "> #a", ":smile:", "a, b", "10:30", "...", "[a=" * 50_000, "#a " * 50_000 + "!"),
    ],
    ids=lambda text: text[:20],
)
def test_words_are_not(text):
    assert not is_selector(text)
