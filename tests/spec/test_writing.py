import pytest

from proofpass.spec import document
from proofpass.spec.variables import expand
from proofpass.spec.writing import inline, literal


@pytest.mark.parametrize(
    "text",
    ["Order #5: $1,200", '"C:\\temp"', "it's {no}", "${x} $${y}", "a\x7f\x85\u2028\x1b\tb\n", "😀\U000e0001", "“x”"],
)
def test_any_text_is_read_back_as_it_was(text):
    (read,) = document.parse(inline({"text": [literal(text)]})).entries("it")["text"].items("it")
    assert expand(read.content, {}) == text
