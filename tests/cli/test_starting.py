"""`init`, `doctor` and shell completion."""

import pytest
from case_server import serve_case
from ports import reserved_port
from spec.doc_examples import examples
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve

SIGN_IN = (
    "<h1>Sign in</h1><form><label>Name <input></label><label>Password <input type=password></label><button>Sign in"
)
FICKLE = """<h1>Q&amp;A: "${x}" #now \\n</h1><p>Answers to your questions.</p><button id=b></button>
<script>b.textContent = Math.random().toString(36).replace(/[^a-z]/g, '') + 'x'</script>"""


@pytest.fixture
def proofpass(_shared_runner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *call: CliRunner().invoke(application([call[0]]), call, catch_exceptions=False)


@pytest.fixture
def dead_address():
    return f"http://127.0.0.1:{reserved_port()}"


def test_init_writes_the_manuals_spec_which_passes_and_is_never_replaced(proofpass, tmp_path):
    with serve(Build.GOOD) as url:
        assert proofpass("init", f"{url}/shop").exit_code == 0
        assert (tmp_path / "specs/shop.yaml").read_text(encoding="utf-8") == examples("starting.md", "yaml")[0].text
        assert proofpass("run", "specs").exit_code == 0
        again, checked = proofpass("init", f"{url}/shop"), proofpass("doctor")
    assert again.exit_code == 2 and "is there already" in again.output
    assert checked.exit_code == 0 and f"{url} answers 200" in checked.output


def test_init_copes_with_odd_text_fickle_text_and_a_sign_in_page(proofpass, tmp_path):
    (tmp_path / "proofpass.yaml").write_text("locale: en-GB")
    routes = {"/private": {"redirect": "/login?state=1"}, "/login": {"html": SIGN_IN}}
    with serve_case({"page": FICKLE, "routes": routes}) as served:
        assert proofpass("init", served.url).exit_code == proofpass("init", f"{served.url}private").exit_code == 0
    home, private = ((tmp_path / f"specs/{name}.yaml").read_text(encoding="utf-8") for name in ("home", "private"))
    assert r'"Q&A: \"$${x}\" #now \\n"' in home and "button" not in home
    assert f'url: "{served.url}login"' in private and '{label: "Password", visible: true}' in private
    assert (tmp_path / "proofpass.yaml").read_text() == "locale: en-GB"


def test_init_writes_nothing_for_a_page_that_is_not_there(proofpass, tmp_path, dead_address):
    with serve_case({"page": "", "routes": {}}) as served:
        for address, cause in ((dead_address, "REFUSED"), (f"{served.url}gone", "status 404")):
            done = proofpass("init", address)
            assert done.exit_code == 3 and cause in done.output
    assert not list(tmp_path.iterdir())


def test_doctor_names_each_problem(proofpass, tmp_path, dead_address, monkeypatch):
    monkeypatch.setattr("importlib.metadata.requires", lambda _: ["no-such-package>=1; extra == 'server'"])
    project = f"base_url: {dead_address}\nmailpit: {dead_address}\nlogins: {{admin: {{state: admin.json}}}}"
    (tmp_path / "proofpass.yaml").write_text(project)
    (tmp_path / ".proofpass/keys").mkdir(parents=True)
    (tmp_path / ".proofpass/keys/issuer.pem").write_text("damaged")
    (tmp_path / ".proofpass/runs").write_text("a file")
    done = proofpass("doctor")
    problems = [line[9:22].strip() for line in done.output.splitlines() if line.startswith("problem")]
    assert (done.exit_code, problems) == (1, ["home", "key", "login admin", "Mailpit", "base URL"])
    assert "pip install '.[server]'" in done.output
    (tmp_path / "proofpass.yaml").write_text("base_ulr: x")
    done = proofpass("doctor", "--browser", "no-such-browser")
    assert "Did you mean `base_url`?" in done.output and "names `no-such-browser`" in done.output


@pytest.mark.parametrize(("typed", "offered"), [("proofpass doc", "doctor"), ("proofpass run --bas", "--base-url")])
def test_the_shell_completes_commands_and_options(typed, offered):
    asking = {"_PROOFPASS_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert CliRunner().invoke(application(), env=asking, prog_name="proofpass").output.split() == [offered]
