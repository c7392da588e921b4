import pytest

from proofpass.browser.meddling import Reply
from proofpass.challenge.bodies import falsified, rewritten, values_in


def reply(body, media):
    return Reply(200, (("content-type", media),), body if isinstance(body, bytes) else body.encode())


def swap(original, changed):
    return lambda value: changed if value == original else None


def test_json_changes_in_its_values_alone():
    body = reply('{"7": 7, "price": 7.50, "note": "7", "n": [17, "a \\"7\\""]}', "application/json")
    assert rewritten(body, swap("7", "8")) == b'{"7": 8, "price": 7.50, "note": "8", "n": [17, "a \\"7\\""]}'


def test_html_changes_in_its_text_alone():
    source = '<title>7</title><p data-n="7" title="a>7"> %s </p><!-- >7< --><script>a>7<b</script><b>17</b>'
    assert rewritten(reply(source % 7, "text/html"), swap("7", "8")).decode() == source % 8


def test_markup_inside_json_is_read_as_html():
    assert values_in(reply('{"row": "<td>Tom &amp; Ann</td>"}', "application/json")) == ["Tom & Ann"]


def test_a_changed_text_stays_text_in_the_pages_own_encoding():
    body = reply("<p>café</p><p>thé</p>".encode("latin-1"), "text/html; charset=iso-8859-1")
    assert rewritten(body, swap("café", "<ē>")) == "<p>&lt;&#275;&gt;</p><p>thé</p>".encode("latin-1")


@pytest.mark.parametrize(
    ("value", "changed"),
    [("$18.00", "$28.00"), ("9 left", "1 left"), ("0", "1"), ("-0.5", "-1.5"), ("Note saved", "etoN devas")],
)
def test_a_figure_stays_a_figure_and_no_word_stays(value, changed):
    assert falsified(value) == changed
