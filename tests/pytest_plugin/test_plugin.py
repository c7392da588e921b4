import runpy
import tomllib
from pathlib import Path

import pytest
from pytest_runs import run_pytest
from spec.doc_examples import save_examples

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.verification import verify
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.demo.users import PASSWORD
from proofpass.home import Home

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PLUGIN = ("-p", PROJECT["entry-points"]["pytest11"]["proofpass"])
DODGES = """
import contextlib, pytest, unittest

def test_swallows(proofpass):
    with contextlib.suppress(Exception):
        proofpass("/shop").expect({"text": "Gold Mug"}, timeout=0.2)

@pytest.mark.xfail
def test_known_failure(proofpass):
    proofpass("/shop").expect({"text": "Gold Mug"}, timeout=0.2)

@pytest.mark.xfail
def test_asserts_nothing(proofpass):
    proofpass("/shop")

def test_skips(proofpass):
    proofpass("/shop").expect({"text": "Speckled Mug"})
    pytest.skip()

def test_raises(proofpass):
    proofpass("/shop").expect({"text": "Speckled Mug"})
    assert 1 == 2

def test_opens_nothing(proofpass):
    pass

def test_asks_late_and_opens_nothing(request):
    request.getfixturevalue("proofpass")

def test_asks_late_and_has_a_subtest(request):
    shop = request.getfixturevalue("proofpass")("/shop")
    with request.getfixturevalue("subtests").test():
        pass
    shop.expect({"text": "Speckled Mug"})

@pytest.mark.xfail
def test_never_runs(proofpass):
    proofpass("/shop", login="nobody")

class Classic(unittest.TestCase):
    @pytest.fixture(autouse=True)
    def shop(self, proofpass):
        self.open = proofpass

    def test_breaks_off(self):
        self.open("/shop").expect({"text": "Speckled Mug"})
        self.fail()
"""
FILES = {
    "specs/flows/open.yaml": "steps: [{goto: /cart}]",
    "specs/rows.yaml": "url: /shop\ntags: [skip]\ndata: [{item: Bud Vase}, {item: Gold Mug}]\n"
    "steps:\n  - expect: {text: '${item}'}\n    timeout: 0.2",
    "specs/shop.feature": '@smoke\nFeature: Shop\nScenario: It opens\nGiven I go to "/shop"\nThen I see "Bud Vase"',
    "test_dodges.py": DODGES,
    "compose.yaml": "services: {}",
}


@pytest.fixture
def project(tmp_path):
    save_examples("python.md", tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def shop(_shared_runner, project):
    with serve(Build.GOOD) as url:
        file = project / "proofpass.yaml"
        file.write_text(file.read_text().replace("http://localhost:8000", url))
        yield url


def test_under_xdist_only_what_passed_is_green(project, shop):
    outcomes = run_pytest(project, *PLUGIN, "-p", "xdist", "-n2", SHOP_PASSWORD=PASSWORD)
    assert {name: (each.kind, each.properties.get("proofpass_verdict")) for name, each in outcomes.items()} == {
        "The shop lists the mug": ("passed", "passed"),
        "It opens": ("passed", "passed"),
        "Bud Vase": ("passed", "passed"),
        "Gold Mug": ("failure", "failed"),
        "test_a_customer_fills_the_cart": ("passed", "passed"),
        "test_swallows": ("failure", "failed"),
        "test_known_failure": ("skipped", "failed"),
        "test_asserts_nothing": ("failure", "incomplete"),
        "test_skips": ("failure", "incomplete"),
        "test_raises": ("failure", "incomplete"),
        "test_opens_nothing": ("failure", None),
        "test_asks_late_and_opens_nothing": ("failure", None),
        "test_asks_late_and_has_a_subtest": ("passed", "passed"),
        "test_never_runs": ("failure", None),
        "test_breaks_off": ("failure", "incomplete"),
    }, outcomes
    assert "expected" in outcomes["Gold Mug"].text and "assert 1 == 2" in outcomes["test_raises"].text
    key = load_or_create_key(Home(project / ".proofpass")).public_key()
    for certificate in filter(None, (each.properties.get("proofpass_certificate") for each in outcomes.values())):
        verify(Path(certificate).read_bytes(), key)


def test_collects_only_what_it_is_pointed_at_and_selects_by_tag(project):
    (project / "pytest.ini").write_text("[pytest]")
    assert not run_pytest(project, *PLUGIN, "--setup-plan", "-m", "smoke")
    named = run_pytest(project, *PLUGIN, "--setup-plan", "-m", "smoke", "specs/shop.yaml", "specs/rows.yaml")
    assert list(named) == ["The shop lists the mug"]


def test_the_named_specs_are_never_left_out_in_silence(project):
    (project / "pytest.ini").write_text("[pytest]\nproofpass_specs = specs\ntestpaths = test_cart.py")
    assert sorted(run_pytest(project, *PLUGIN, "--setup-plan", "-m", "smoke")) == ["It opens", "The shop lists the mug"]
    (project / "specs").rename(project / "moved")
    (project / "junit.xml").unlink()
    with pytest.raises(AssertionError, match=r"proofpass_specs names .*specs, which is not there"):
        run_pytest(project, *PLUGIN)


def test_an_unreadable_spec_is_an_error_with_its_line(project):
    (project / "specs/wrong.yaml").write_text("url: /\nstesp: []")
    (outcome,) = run_pytest(project, *PLUGIN).values()
    assert outcome.kind == "error" and "wrong.yaml:2: unknown key `stesp`" in outcome.text


def test_the_manuals_script_runs(project, shop, monkeypatch, capsys):
    monkeypatch.chdir(project)
    monkeypatch.setenv("SHOP_PASSWORD", PASSWORD)
    for name in ("rows.yaml", "shop.feature"):
        (project / "specs" / name).unlink()
    runpy.run_path("example.py")
    listed, live = capsys.readouterr().out.splitlines()
    assert listed == "The shop lists the mug passed"
    assert live.startswith("passed ") and Path(live.removeprefix("passed ")).is_file()
