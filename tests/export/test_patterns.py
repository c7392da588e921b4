import pytest

from proofpass.export.patterns import phrase, whole_path
from proofpass.text.matching import Presence, presence

PAGES = [
    "15",
    "-5",
    "5.50",
    "1,5",
    "SO-5",
    "No 5",
    "$5",
    "-$5",
    "Not saved",
    "Unsaved",
    "SAVED.",
    "It’s\n a/b",
    "No results",
]


@pytest.mark.parametrize("wanted", ["5", "$5", "Saved", "it's a/b", "results", "5.5"])
def test_matches_where_the_judge_does(wanted):
    held = [page for page in PAGES if presence(page, wanted) is Presence.PRESENT]
    assert [page for page in PAGES if phrase(wanted).search(page)] == held


def test_a_whole_path_is_neither_the_start_nor_the_end_of_a_longer_one():
    paths = ["/cart", "/cart?a=1", "/cart#top", "/cart/error", "/old/cart", "/?next=/cart", "/carts"]
    assert [path for path in paths if whole_path("/cart").search(f"http://shop.test:80{path}")] == paths[:3]
