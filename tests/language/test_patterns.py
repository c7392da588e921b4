import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofpass.language.patterns import LazyPattern

_ITEMS = st.sampled_from(["a", "ab", "b ", ".", r"\w", r"\.", "[ab]", "[^a|(]", "(?=a)", "(?!ab)"])
_SOURCES = st.recursive(
    _ITEMS,
    lambda inner: st.one_of(
        st.tuples(inner, inner).map("".join),
        st.tuples(inner, inner).map("|".join),
        st.builds("(?:{}){}".format, inner, st.sampled_from(["", "?", "*", "+", "+?", "{0,2}"])),
    ),
    max_leaves=6,
)


@settings(max_examples=150)
@given(_SOURCES)
def test_it_matches_what_the_regular_expression_matches(source: str) -> None:
    lazy, plain = LazyPattern(source), re.compile(source)
    texts = {a + b + c for a in ("", "a", "b ", "ab") for b in ("", "a", "b", ".") for c in ("", "ab", "b ")}
    assert {text for text in texts if lazy.fullmatch(text)} == {text for text in texts if plain.fullmatch(text)}


@pytest.mark.parametrize(
    ("source", "text"),
    [("adds? up", "add up"), ("go*d", "gd"), ("ab{0,1}c", "ac"), ("(?P<no>not )?so", "so"), ("a(b|)c", "ac")],
)
def test_what_may_be_left_out_is_not_needed(source: str, text: str) -> None:
    assert LazyPattern(source).fullmatch(text)


def test_it_is_not_compiled_for_a_text_without_its_words() -> None:
    uncompilable = LazyPattern("(?P<twice>.+) (?:adds?|sums?) (?P<twice>up)")
    assert uncompilable.fullmatch("the total is up") is None
    with pytest.raises(re.error):
        uncompilable.fullmatch("the total adds up")


def test_syntax_that_could_hide_a_match_is_refused() -> None:
    with pytest.raises(ValueError, match="not supported"):
        LazyPattern("(?i)total").fullmatch("TOTAL")
