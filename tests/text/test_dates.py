from datetime import date, time

import pytest

from proofpass.text.dates import Day, dates_in, days_in, read_date, read_day, read_time


@pytest.mark.parametrize(
    "text",
    [
        *("2025-09-14", "2025/9/14", "14.09.2025", "09/14/2025", "14/9/2025", "14-Sep-2025", "Sun, 14 Sep 2025"),
        *("14 September 2025", "the 14th of September, 2025", "September 14th, 2025", "Sept. 14, 2025", "SEP 14 2025"),
    ],
)
def test_one_day_in_many_spellings(text):
    assert read_date(text) == {date(2025, 9, 14)}


def test_ambiguous_date_keeps_both_meanings():
    assert read_date("01/02/2024") == {date(2024, 1, 2), date(2024, 2, 1)}


@pytest.mark.parametrize("text", ["", "2025", "May 2025", "2025-02-29", "13/13/2025", "1.2.3", "due 2025-09-14"])
def test_other_text_is_not_a_date(text):
    assert read_date(text) == set()


def test_dates_are_found_whole_in_running_text():
    text = "From Feb 29, 2024 to 2024-03-15T10:00, not INV2024-05-06 or 2024-01-123"
    assert dates_in(text) == {date(2024, 2, 29), date(2024, 3, 15)}


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("14:30", time(14, 30)),
        ("2:30\u202fPM", time(14, 30)),
        ("2 p.m.", time(14)),
        ("12am", time(0)),
        ("12:05 pm", time(12, 5)),
        ("09:05:07", time(9, 5, 7)),
        *((text, None) for text in ("14", "25:00", "9:75", "45 pm", "")),
    ],
)
def test_time_of_day(text, moment):
    assert read_time(text) == moment


@pytest.mark.parametrize(
    ("shown", "wanted", "fits"),
    [
        ("Due Sep 14", "14 September", True),
        ("Due 2025-09-14T10:00:00Z", "September 14th", True),
        ("Due 14 Sep 2025", "September 2025", True),
        ("Due Sep 14", "14 September 2025", None),
        ("Due Sep 15, 2025", "14 September", False),
    ],
)
def test_date_may_leave_out_a_part(shown, wanted, fits):
    ((seen,), (asked,)) = days_in(shown), read_day(wanted)
    assert seen.is_within(asked) is fits


def test_time_of_day_is_no_day_of_the_month():
    assert days_in("14 Sep 10:30") == {Day(None, 9, 14)}
