"""Which TLS certificates a run accepts. Every name under `.test` leads to the loopback interface."""

import asyncio
import ssl
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from case_server import serve_case
from cryptography.hazmat.primitives.serialization import Encoding
from live_runs import events, story
from tls_certificates import issue, key_and_chain

from proofpass.browser.launch import launch
from proofpass.record.remarks import Trusted
from proofpass.reports.html import write_report
from proofpass.server.network.proxy import open_proxy
from proofpass.spec.authorities import read_authorities
from proofpass.spec.errors import SpecError
from proofpass.spec.loading import list_tests
from proofpass.spec.project import ProjectChoice
from proofpass.spec.sources import Sources

PAGE = """<button onclick="fetch('/line', {method: 'POST'}).then(() => out.textContent = 'Line is up')">
Test line</button><p id="out">Router</p>"""
SITE = {"page": PAGE, "routes": {"/line": {}}}
STEPS = "steps:\n  - {do: Click Test line, expect: {text: Line is up}}"


AUTHORITY = issue("authority.test")


@pytest.fixture
def tls(tmp_path):
    (tmp_path / "ca.pem").write_bytes(AUTHORITY[1].public_bytes(Encoding.PEM))

    def context(issued):
        file, made = tmp_path / "server.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        file.write_bytes(key_and_chain(issued, AUTHORITY))
        made.load_cert_chain(file)
        return made

    return context


class ToLoopback:
    async def connect(self, host, port):
        if not host.endswith(".test") and host != "127.0.0.1":
            raise PermissionError(host)
        return await asyncio.open_connection("127.0.0.1", port)


@pytest.fixture(scope="module")
def browser_with_names(_shared_runner):
    """Behind a worker's proxy, which alone knows the names: what went round it would not load."""
    closing = AsyncExitStack()

    async def start():
        proxy = await closing.enter_async_context(open_proxy())
        closing.enter_context(proxy.guarding(ToLoopback()))
        return await closing.enter_async_context(launch(proxy=proxy.url))

    yield _shared_runner.wait_for(start())
    _shared_runner.wait_for(closing.aclose())


@pytest.fixture
def named(runner, browser_with_names, monkeypatch):
    monkeypatch.setattr(runner, "chromium", browser_with_names)
    return runner


def trusted(finished):
    return [(event.origin, event.ground) for event in events(finished, Trusted)]


def is_refused(finished):
    message = finished.judgement.findings[0].message
    return finished.judgement.verdict == "incomplete" and "`ca_file`" in message and "`ignore_https_errors`" in message


def test_a_self_signed_certificate_on_loopback_is_accepted_and_recorded(runner, tls):
    with serve_case(SITE, tls(issue("localhost"))) as served:
        finished = runner.run(STEPS, served.url)

    assert finished.judgement.verdict == "passed", story(finished)
    assert trusted(finished) == [(served.url[:-1], "loopback")]
    assert f"the TLS certificate of {served.url[:-1]} is self-signed" in write_report(finished).read_text()


def test_loopback_does_nothing_for_another_host_with_the_same_certificate(named, tls):
    context = tls(issue("localhost"))
    with serve_case(SITE, context) as other:
        address = f"https://shop.test:{other.port}"
        page = f"""<img src="{address}/logo"><a href="/away">Shop</a>
            <button onclick="fetch('{address}/stock').catch(() => out.textContent = 'No luck')">Stock</button>
            <p id="out">"""
        with serve_case({"page": page, "routes": {"/away": {"redirect": address}}}, context) as served:
            for control in ("Shop", "Stock"):
                step = f"{{do: Click {control}, expect: {{text: Router}}, timeout: 0.5}}"
                finished = named.run(f"allowed_origins: {address}\nsteps: [{step}]", served.url)
                assert is_refused(finished), story(finished)
    assert other.requests == []


def test_elsewhere_a_setting_allows_it_for_that_run_alone(named, tls):
    with serve_case(SITE, tls(issue("shop.test", AUTHORITY))) as served:
        address = f"https://shop.test:{served.port}"
        for setting, value in (("ca_file", "ca.pem"), ("ignore_https_errors", "true")):
            finished = named.run(f"{setting}: {value}\n{STEPS}", address)
            assert finished.judgement.verdict == "passed", story(finished)
            assert trusted(finished) == [(address, setting)]
        assert is_refused(named.run(STEPS, address))


@pytest.mark.parametrize(
    "issued",
    [issue("other.test", AUTHORITY), issue("shop.test", AUTHORITY, -1), issue("shop.test", issue("authority.test"))],
    ids=["another host's", "expired", "of a namesake of the authority"],
)
def test_a_ca_file_allows_only_what_verifies_against_it(named, tls, issued):
    with serve_case(SITE, tls(issued)) as served:
        finished = named.run(f"ca_file: ca.pem\n{STEPS}", f"https://shop.test:{served.port}")

    assert is_refused(finished), story(finished)
    assert served.requests == []


@pytest.mark.usefixtures("tls")
def test_plain_http_works_beside_a_ca_file(runner):
    assert runner.run_on(PAGE, f"ca_file: ca.pem\n{STEPS}", {"/line": {}}).judgement.verdict == "passed"


@pytest.mark.usefixtures("tls")
@pytest.mark.parametrize(
    ("name", "cause"), [("../ca.pem", "outside the project"), ("gone.pem", "is missing"), ("notes", "no certificate")]
)
def test_a_wrong_ca_file_is_named(tmp_path, name, cause):
    (tmp_path / "project").mkdir()
    (tmp_path / "project/notes").write_text("Ask Ines for it")
    with pytest.raises(SpecError, match=cause):
        read_authorities(Path(name), Sources(tmp_path / "project"))


@pytest.mark.usefixtures("tls")
def test_a_ca_file_goes_with_its_specs_and_is_one_of_their_conditions(tmp_path):
    (tmp_path / "proofpass.yaml").write_text("ca_file: ca.pem\nignore_https_errors: true")
    (tmp_path / "specs").mkdir()
    (tmp_path / "specs/line.yaml").write_text(f"url: /\n{STEPS}")
    (before,) = list_tests([tmp_path / "specs"], project=ProjectChoice())
    (tmp_path / "ca.pem").write_bytes(issue("other.test")[1].public_bytes(Encoding.PEM))
    (after,) = list_tests([tmp_path / "specs"], project=ProjectChoice())

    assert tmp_path / "ca.pem" in before.files
    assert set(before.conditions.lines) & set(after.conditions.lines) == {"ignore_https_errors=true"}
