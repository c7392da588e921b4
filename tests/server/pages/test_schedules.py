from datetime import UTC, datetime

import pytest
from server.furnished import SPEC
from server.page_forms import form_in

from proofpass.server.core.scenarios import store_version
from proofpass.server.jobs.timing import next_time

AT = "/p/shop/schedules/"


def add(client, **fields):
    return form_in(client.get(AT), "Add schedule").send(**fields)


def test_a_second_schedule_stands_beside_the_first_and_the_same_one_is_not_added_twice(signed_in, project):
    store_version(project, "save.yaml", "Saving", SPEC, "ada")
    pages = [add(signed_in, cron=cron) for cron in ("0 6 * * *", "0 18 * * *", "0  6 * * *")]
    assert sorted(project.schedules.values_list("cron", flat=True)) == ["0 18 * * *", "0 6 * * *"]
    assert "scheduled already" in pages[-1].text
    form_in(pages[-1], "Remove").send()
    assert [what.split()[0] for what in project.changes.order_by("id").values_list("what", flat=True)] == [
        *["Scheduled"] * 2,
        "Removed",
    ]


@pytest.mark.parametrize(
    ("fields", "cron", "words"),
    [
        ({}, "0 6 * * *", "Every day at 06:00"),
        ({"repeat": "weekday", "at": "18:30", "timezone": "Asia/Tokyo"}, "30 18 * * 1-5", "Every weekday at 18:30"),
        ({"repeat": "Sunday", "at": "00:05"}, "5 0 * * 0", "Every Sunday at 00:05"),
        ({"repeat": "hour", "at": ""}, "0 * * * *", "Every hour"),
        ({"cron": "0 6 1 * *"}, "0 6 1 * *", "0 6 1 * *"),
    ],
)
def test_a_schedule_is_set_and_shown_in_words(signed_in, project, fields, cron, words):
    text = add(signed_in, **fields).text
    assert (project.schedules.get().cron, f"<td>{words}" in text) == (cron, True)


def test_a_daily_schedule_needs_its_time(signed_in, project):
    assert "Give the time of day" in add(signed_in, at="").text


@pytest.mark.parametrize(
    ("cron", "after", "expected"),
    [
        ("30 2 * * *", "10-26 12:00", ["10-27 00:30", "10-28 01:30", "10-29 01:30"]),
        ("30 2 * * *", "10-27 01:10", ["10-28 01:30"]),
        ("0,30 2 * * 0", "10-26 12:00", ["10-27 00:00", "10-27 00:30", "11-03 01:00"]),
        ("30 2 * * *", "03-30 12:00", ["03-31 01:30", "04-01 00:30"]),
        ("30 * * * *", "10-26 23:45", ["10-27 00:30", "10-27 01:30", "10-27 02:30"]),
        ("@hourly", "10-26 23:45", ["10-27 00:00", "10-27 01:00", "10-27 02:00"]),
    ],
)
def test_a_time_of_day_comes_once_when_the_clocks_change_and_every_hour_is_every_hour(cron, after, expected):
    time, found = datetime.fromisoformat(f"2030-{after}Z"), []
    for _ in expected:
        time = next_time(cron, "Europe/Paris", time)
        found.append(f"{time.astimezone(UTC):%m-%d %H:%M}")
    assert found == expected


def test_a_poll_leaves_a_message_for_the_page_that_it_was_meant_for(signed_in, project):
    signed_in.post(AT, {"cron": "@daily", "timezone": "UTC"})
    pages = [signed_in.get(AT, headers=headers).text for headers in ({"X-Polling": "yes"}, {})]
    assert ["Scheduled." in text for text in pages] == [False, True]
