"""The examples in the pages on specs, the project file and Gherkin, and the schemas against every spec."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML
from spec.doc_examples import DOCS, examples, save_examples
from spec_texts import expecting, read
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.demo.users import PASSWORD
from proofpass.spec.errors import SpecError

_TRAPS = (DOCS / "specs.md").read_text(encoding="utf-8").split("| Refused | Write |")[1]
REFUSED = re.findall(r"^\| `(.+)` \| `(.+)` \|$", _TRAPS, re.MULTILINE)


@pytest.mark.parametrize(("page", "tests"), [("specs.md", 7), ("project.md", 2), ("gherkin.md", 3)])
@pytest.mark.usefixtures("runner")
def test_examples_pass_on_the_demo_shop(page, tests):
    save_examples(page, Path())
    with serve(Build.GOOD) as url:
        command = ["run", ".", "--base-url", url, "--json", "runs.json"]
        result = CliRunner().invoke(application(), command, env={"SHOP_PASSWORD": PASSWORD})
    assert result.exit_code == 0, result.output
    assert [run["verdict"] for run in json.loads(Path("runs.json").read_bytes())["runs"]] == ["passed"] * tests


def test_listing_example():
    save_examples("specs.md", Path())
    (command,) = examples("specs.md", "sh")
    result = CliRunner().invoke(application(), command.text.split()[1:])
    assert result.stdout == "promo.yaml\tPromo code takes ten percent off\tsmoke\n"


@pytest.mark.parametrize(("refused", "instead"), REFUSED)
def test_yaml_trap_is_refused_and_its_remedy_is_read(refused, instead):
    with pytest.raises(SpecError):
        read(expecting(refused))
    assert len(read(expecting(instead)).steps[0].expectations) == 1


def validator(kind):
    schema = json.loads(CliRunner().invoke(application(), ["schema", kind]).stdout)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def test_schemas_accept_the_repositorys_files_and_the_manuals():
    kinds = {kind: validator(kind) for kind in ("spec", "flow", "project")}
    folders = DOCS.parent / "src", DOCS.parent / "evaluation"
    texts = [path.read_text(encoding="utf-8") for folder in folders for path in folder.rglob("*.yaml")]
    texts = [text for text in texts if re.search("^url:", text, re.MULTILINE)]
    texts += [example.text for page in ("specs.md", "project.md") for example in examples(page, "yaml")]
    documents = [document for text in texts for document in YAML(typ="base").load_all(text)]
    assert len(documents) > 15
    for document in documents:
        kind = "spec" if "url" in document else "flow" if "steps" in document else "project"
        kinds[kind].validate(document)


@pytest.mark.parametrize(
    "wrong",
    [
        {"steps": ["Save"]},
        {"url": "/", "steps": [{"do": "Save", "expcet": "Saved"}]},
        {"url": "/", "steps": [{"expect": {"txet": "Saved"}}]},
        {"url": "/", "steps": ["Save"], "oracles": {"visual": "always"}},
    ],
)
def test_schema_refuses_what_the_reader_refuses(wrong):
    assert not validator("spec").is_valid(wrong)
    with pytest.raises(SpecError):
        read(json.dumps(wrong))
