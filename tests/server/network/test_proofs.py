import asyncio

import pytest
from loopback_site import website

from proofpass.server.network.proofs import FILE_PATH, Method, look_for
from proofpass.server.network.sites import Site

TOKEN = "proofpass=abc123"


def search(site, guard):
    return asyncio.run(look_for(TOKEN, site, guard))


def test_a_txt_record_proves_a_domain(guard, names):
    names.records["_proofpass.shop.test", "TXT"] = ['"another"', '"proofpass=" "abc123"']
    with website() as web:
        assert search(web.site, guard).found is Method.DNS
    assert web.asked == []


def test_a_line_of_the_file_proves_a_site(guard):
    with website(text=f"\ufeffproofpass=other\r\n{TOKEN}\r\n") as web:
        assert search(web.site, guard).found is Method.FILE
    assert web.asked == [FILE_PATH]


@pytest.mark.parametrize(
    ("answer", "why", "certain"),
    [
        ({"text": f"<p>{TOKEN}</p>"}, "no line with this token", True),
        ({"text": f"{TOKEN}\n{'x' * 20000}"}, "larger than 16 KB", True),
        ({"status": 404, "text": TOKEN}, "answered 404", True),
        ({"status": 503}, "answered 503", False),
        ({"status": 302, "location": f"http://localhost:%PORT%{FILE_PATH}"}, "redirects to another place", True),
        ({"status": 302, "location": "/forum/7"}, "redirects to another place", True),
        ({"status": 302, "location": FILE_PATH}, "redirects in a circle", True),
    ],
)
def test_anything_else_proves_nothing(guard, names, answer, why, certain):
    names.records["_proofpass.shop.test", "TXT"] = [f'"{TOKEN}4"']
    with website(**answer) as web:
        result = search(web.site, guard)
    assert result.found is None
    assert "no TXT record with this token" in result.misses[Method.DNS].why
    assert result.misses[Method.FILE].certain is certain
    assert why in result.misses[Method.FILE].why
    assert set(web.asked) == {FILE_PATH}


def test_the_file_is_not_fetched_from_an_address_that_is_not_allowed(guard):
    guard.allowed = ()
    with website(text=TOKEN) as web:
        result = search(web.site, guard)
    assert (result.found, web.asked) == (None, [])
    assert "allow-list" in result.misses[Method.FILE].why


def test_failing_name_servers_leave_it_open(guard, names):
    names.failing = True
    result = search(Site("shop.test", 8250), guard)
    assert [miss.certain for miss in result.misses.values()] == [False, False]
