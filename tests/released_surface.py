"""The public surface as lines. `python tests/released_surface.py` adds today's to those that are promised."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import typer
from hand_records import Step, record_of

import proofpass
from proofpass import cli, pytest_plugin
from proofpass.history.stored import read_run
from proofpass.judge.verdict import judge
from proofpass.pytest_plugin.runs import Runs
from proofpass.record.checks import Phrase, Text, Wording
from proofpass.reports.json_results import json_results
from proofpass.reports.summary import summary_of

PROMISED = Path(__file__).with_name("released") / "surface.txt"
_RELEASED = Path(__file__).with_name("released") / "certificates/every-rule"
# Django is set up once in a process, and the server's tests do that in their own way.
_OPENAPI = """
import json, pathlib, proofpass.home, proofpass.server.configuration as c
c.configure(c.Instance(proofpass.home.Home(pathlib.Path("unused")), "sqlite:///unused"))
from proofpass.server.api.urls import api
print(json.dumps(api.get_openapi_schema()))
"""


def _commands(command, name="proofpass"):
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"{name} argument {at}" for at, _ in enumerate(arguments, 1))
    options = (each for each in command.params if each not in arguments)
    yield from (f"{name} {flag}" for each in options for flag in (*each.opts, *each.secondary_opts))
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{name} {word}")


def _parameters(name, function):
    for at, each in enumerate(list(inspect.signature(function).parameters.values())[1:], 1):
        place = "" if each.kind is each.KEYWORD_ONLY else f"{at}: "
        yield f"{name}({place}{each.replace(annotation=each.empty)})"


def _python():
    for name in proofpass.__all__:
        public = getattr(proofpass, name)
        yield f"proofpass.{name}"
        members = {*vars(public), *getattr(public, "__dataclass_fields__", ()), *getattr(public, "__members__", ())}
        for member in (member for member in members if not member.startswith("_")):
            yield f"proofpass.{name}.{member}"
            if inspect.isfunction(function := getattr(public, member, None)):
                yield from _parameters(f"proofpass.{name}.{member}", function)
    yield from _parameters("proofpass.Session", proofpass.Session.__init__)


class _Parser(list):
    def getgroup(self, *_):
        return self

    def addoption(self, name, *_, **__):
        self.append(f"pytest {name}")

    addini = addoption


def _pytest():
    pytest_plugin.pytest_addoption(parser := _Parser())
    yield from parser
    yield from (f"pytest fixture {name}" for name in vars(pytest_plugin) if name.startswith("proofpass"))
    yield from _parameters("pytest fixture proofpass", Runs.open)


def _members(value, path):
    if isinstance(value, list):
        yield from (member for item in value for member in _members(item, f"{path}[]"))
    for key, item in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{key}"
        yield from _members(item, f"{path}.{key}")


def _run_json():
    names = ("figure-wrong.failed", "taught-by-a-model.passed", "target-repaired.passed", "login-expired.incomplete")
    records = [read_run(_RELEASED / f"{name}.json")[0] for name in names]
    # Those have no bindings, so today's judge gives their sentences no checks.
    records.append(record_of(Step(expect=(("Saved is shown", Text(Phrase("Saved", Wording.NAME))),))))
    summaries = [summary_of(record, judge(record), 0, Path("certificate.json")) for record in records]
    yield from _members(json.loads(json_results(summaries)), "run --json ")


def _routes():
    described = json.loads(subprocess.run([sys.executable, "-c", _OPENAPI], capture_output=True, check=True).stdout)

    def members(schema, path):
        schema = described["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)
        for other in schema.get("anyOf", ()):
            yield from members(other, path)
        if "items" in schema:
            yield from members(schema["items"], f"{path}[]")
        for key, inner in schema.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from members(inner, f"{path}.{key}")

    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield from (f"{route} ?{each['name']}" for each in operation["parameters"] if each["in"] == "query")
            for part, body in (("body", operation.get("requestBody", {})), *operation["responses"].items()):
                yield from [f"{route} {part}"] * bool(body)
                yield from members(
                    body.get("content", {}).get("application/json", {}).get("schema", {}), f"{route} {part} "
                )


def today():
    return {*_commands(typer.main.get_command(cli.application())), *_python(), *_pytest(), *_run_json(), *_routes()}


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | today())), encoding="utf-8")
