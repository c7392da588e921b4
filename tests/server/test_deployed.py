"""A team's server as the docs set it up: PostgreSQL, nginx with TLS, and a worker apart. All of it is on loopback.

The app and the model are behind the same nginx, under names that only the test's own name server knows.
"""

import json
import os
import re
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from case_server import serve_case
from cryptography.hazmat.primitives.serialization import Encoding
from loopback_dns import serve_names
from model_runs import PAGE
from model_server import DONE, KEY, PASSED, move, stand_in
from nginx_server import running_nginx
from ports import reserved_port
from postgres_server import running_postgres
from server.page_forms import shown_once
from tls_certificates import issue, key_and_chain

DOCS = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
PASSWORD, PROOF = "a long pass phrase", "/.well-known/proofpass.txt"
SPEC = "url: /\nca_file: ca.pem\nsteps:\n  - {do: Have the shop reckon up my total, expect: {text: Total $32.39}}\n"


def documented_block(name, port, behind, folder):
    block = re.search(r"```nginx\n(.*?)```", DOCS, re.DOTALL)[1].replace("listen 443", f"listen 127.0.0.1:{port}")
    block = re.sub(r"/etc/ssl/\S+\.pem", str(folder / "site.pem"), block)
    return block.replace("proofpass.example.com", name).replace(":8700", f":{behind}")


@contextmanager
def started(command, environ):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environ) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("deployed"), issue("authority.test")
    (folder / "ca.pem").write_bytes(authority[1].public_bytes(Encoding.PEM))
    site = issue("localhost", authority, also=("shop.test", "models.test"))
    (folder / "site.pem").write_bytes(key_and_chain(site, authority))
    port, inner, routes = reserved_port(), reserved_port(), {PROOF: {}}
    url, command = f"https://localhost:{port}", [sys.executable, "-m", "proofpass.cli"]
    with ExitStack() as stack:
        database, names = stack.enter_context(running_postgres()), stack.enter_context(serve_names())
        names.records |= {(f"{name}.test", "A"): ["127.0.0.1"] for name in ("shop", "models", "other")}
        app = stack.enter_context(serve_case({"page": PAGE, "routes": routes}))
        model = stack.enter_context(stand_in(move("click", "Work out total"), DONE, PASSED))
        behind = {"localhost": inner, "shop.test": app.port, "other.test": app.port, "models.test": model.server_port}
        blocks = (documented_block(name, port, each, folder) for name, each in behind.items())
        stack.enter_context(running_nginx(folder, port, *blocks))

        environ = {name: value for name, value in os.environ.items() if not re.search("(?i)_proxy$|SECRET_KEY", name)}
        environ |= {"SSL_CERT_FILE": str(folder / "ca.pem"), "PROOFPASS_DNS": names.setting}
        shared = environ | {"PROOFPASS_DATABASE_URL": database}
        options = ["--port", str(inner), "--public-url", url, "--proxy", "127.0.0.1", "--no-worker"]
        server = stack.enter_context(started([*command, "serve", "--home", folder / "server", *options], shared))
        link = next(line.strip() for line in server.stdout if "/join/" in line)
        secret = (folder / "server" / "server" / "postgresql.secret").read_text()
        worker = [*command, "worker", "--home", folder / "worker"]
        stack.enter_context(started(worker, shared | {"PROOFPASS_SECRET_KEY": secret}))

        trusted = ssl.create_default_context(cafile=folder / "ca.pem")
        # From another loopback address than nginx's, so that the two can be told apart.
        transport = httpx.HTTPTransport(trusted, local_address="127.0.0.2" if sys.platform == "linux" else None)
        how = {"headers": {"origin": url}, "timeout": 60, "follow_redirects": True, "trust_env": False}
        client = stack.enter_context(httpx.Client(base_url=url, transport=transport, **how))
        send(client, link, username="ada", password1=PASSWORD, password2=PASSWORD).raise_for_status()
        send(client, "/server/", range=f"127.0.0.1:{port}").raise_for_status()
        rows = stack.enter_context(psycopg.connect(database, autocommit=True))
        yield SimpleNamespace(
            **{"url": url, "port": port, "client": client, "rows": rows, "secret": secret, "folder": folder},
            **{"app": app, "routes": routes, "model": model, "command": command, "environ": environ},
        )


def send(client, page, to="", **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)[1]
    return client.post(to or page, data={"csrfmiddlewaretoken": token, **fields})


def prove(deployed, name):
    """Claims it, has the app publish the token, and gives the page after Check."""
    page = "/p/default/settings/domains/"
    card = send(deployed.client, page, domain=f"{name}:{deployed.port}").text.partition(f"<h2>{name}")[2]
    deployed.routes[PROOF]["text"] = re.search(r"proofpass=\w+", card)[0]
    return send(deployed.client, page, re.search(r'action="(\S+/check/)"', card)[1]).text


def test_behind_nginx_cookies_are_secure_and_a_visitor_cannot_choose_their_address(deployed):
    client = deployed.client
    assert [cookie.secure for cookie in client.cookies.jar] == [True, True]
    assert "max-age" in client.get("/static/pages.js").headers["cache-control"]
    assert "max-age" in client.get("/p/default/").headers["strict-transport-security"]
    link = shown_once(send(client, "/p/default/settings/members/", note="Grace", role="member"))
    assert link.startswith(f"{deployed.url}/join/")
    # Larger than nginx takes by default.
    assert "not a proofpass certificate" in client.post("/verify/", files={"certificate": bytes(2_000_000)}).text

    client.headers["x-forwarded-for"] = "127.9.9.9"
    assert send(client, "/sign-in/", username="ada", password="a guess").status_code == 400
    (address,) = deployed.rows.execute("SELECT address FROM core_failedsignin").fetchone()
    assert address == ("127.0.0.2" if sys.platform == "linux" else "127.0.0.1")


def test_a_domain_is_not_proven_under_a_tls_certificate_for_another_name(deployed):
    before = deployed.app.count(PROOF)
    assert "was not found" in prove(deployed, "other.test")
    assert deployed.app.count(PROOF) == before


def test_a_worker_apart_tests_an_https_app_with_the_projects_model(deployed):
    client, folder, settings = deployed.client, deployed.folder, "/p/default/settings/"
    assert "Verified by file" in prove(deployed, "shop.test")
    send(client, f"{settings}model/", model="openai:any", address=f"https://models.test:{deployed.port}/v1", key=KEY)
    token = shown_once(send(client, f"{settings}tokens/", name="CI"))
    (folder / "total.yaml").write_text(SPEC)

    call = ["run", "total.yaml", "--server", deployed.url, "--base-url", f"https://shop.test:{deployed.port}"]
    how = {"cwd": folder, "env": deployed.environ | {"PROOFPASS_TOKEN": token}, "capture_output": True, "text": True}
    job = subprocess.run([*deployed.command, *call, "--json", "out.json"], **how, timeout=300)
    assert job.returncode == 0, job.stdout + job.stderr
    (run,) = json.loads((folder / "out.json").read_text())["runs"]
    assert (run["shadow"], run["usage"]["model_actions"]) == ("passed", 1)
    assert {headers["authorization"] for headers in deployed.model.headers} == {f"Bearer {KEY}"}

    tables = deployed.rows.execute("SELECT schemaname, tablename FROM pg_tables WHERE schemaname = 'public'")
    dump = str([deployed.rows.execute(f"TABLE {schema}.{name}").fetchall() for schema, name in tables.fetchall()])
    assert "reckon up" in dump
    assert [kept for kept in (deployed.secret, KEY, token) if kept in dump] == []
