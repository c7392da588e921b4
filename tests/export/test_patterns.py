import pytest

from proofpass.export.calls import evaluated
from proofpass.export.patterns import phrase, whole_path
from proofpass.export.steady import steady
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


@pytest.mark.parametrize(
    ("said", "shown", "another_run", "broken"),
    [
        ("", "Order 4821 saved", "Order 7 saved", "Order undefined saved"),
        ("", "Created order #4821", "Created order #10,002", "Created order #failed"),
        ("", "Imported 3 rows", "Imported 12 rows", "Imported 0 rows"),
        ("", "Done, 0 errors in job 5", "Done, 0 errors in job 6", "Done, 2 errors in job 6"),
        ("", "Saved 30 Dec, 3:04 PM", "Saved 1 Jan, 11:15 AM", "Not saved 1 Jan, 11:15 AM"),
        ("", "Job 3f2a-9c1d is queued", "Job abcd-efab is queued", "Job is queued"),
        ("", "Booked, reference QXZT", "Booked, reference MMKA", "Booked, reference null"),
        ("", "订单4821已保存", "订单9已保存", "订单9未保存"),
        ("2 seats booked", "Booked 2 seats as B-17", "Booked 2 seats as B-18", "Booked 3 seats as B-18"),
        ("two seats booked", "Booked 2 seats", "Booked 2 seats", "Booked 3 seats"),
        ("1234 paid", "Paid 1,234", "Paid 1,234", "Paid 1,235"),
        ("ann saved", "Saved ann-12", "Saved ann-13", "Saved bob-13"),
    ],
)
def test_a_pages_own_words_leave_open_what_the_spec_does_not_name(said, shown, another_run, broken):
    pattern = evaluated(steady(shown, said), None, str)
    assert [bool(pattern.search(text)) for text in (shown, another_run, broken)] == [True, True, False]
