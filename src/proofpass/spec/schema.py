"""JSON Schemas for editors. The keys come from the readers, and `schema.toml` says what each one holds."""

from collections.abc import Iterable
from typing import Any

from proofpass.record.policy import Level, Oracle
from proofpass.spec import declaring, flows, layers, phrases, project, steps, structured, yaml_specs
from proofpass.text.words import load_word_lists

Schema = dict[str, Any]
_DESCRIBED = load_word_lists(__package__, "schema.toml")
_FILES = {
    "spec": (yaml_specs.KEYS, ("url", "steps")),
    "flow": (flows.KEYS, ("steps",)),
    "project": (project.KEYS, ()),
}


def json_schema(kind: str) -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"proofpass {kind}",
        **_mapping(*_FILES[kind]),
        "definitions": {**_DESCRIBED["shapes"], **_mappings()},
    }


def _mapping(keys: Iterable[str], required: Iterable[str] = ()) -> Schema:
    return _closed({key: _key(key) for key in keys}, required)


def _closed(properties: Schema, required: Iterable[str] = ()) -> Schema:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _shape(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _key(key: str) -> Schema:
    shape, description = _DESCRIBED["keys"][key]
    return {"description": description, "allOf": [_shape(shape)]}


def _mappings() -> Schema:
    checks = {key: _shape("texts" if key in structured.LIST_KEYS else "blank") for key in sorted(structured.KEYS)}
    return {
        "plain_step": _closed({key: _key("control_name" if key == "name" else key) for key in steps.KEYS}),
        "locator": _closed(dict.fromkeys(steps.CONTROL_KEYS, _shape("text"))),
        "fill": _closed(dict.fromkeys(steps.FILL_KEYS, _shape("text")), ["with"]),
        "phrase": _closed({key: _key("phrase_steps" if key == "do" else key) for key in phrases.KEYS}),
        "use": _mapping(flows.USE_KEYS, ["use"]),
        "check": _closed(checks | {"not": _shape("check")}),
        "mail": _mapping(steps.MAIL_KEYS, ["to"]),
        "place": _closed(dict.fromkeys(steps.REMEMBER_KEYS, _shape("text"))),
        "source": _mapping(declaring.SOURCE_KEYS) | {"minProperties": 1, "maxProperties": 1},
        "user": _mapping(["login"]) | {"type": ["object", "null"]},
        "login": _mapping(project.LOGIN_KEYS),
        "environment": _mapping(project.ENVIRONMENT_KEYS) | {"type": ["object", "null"]},
        "basic_auth": _closed(dict.fromkeys(layers.AUTH_KEYS, _shape("variable")), layers.AUTH_KEYS),
        "oracles": _closed({key: _shape("level") if key in tuple(Oracle) else _key(key) for key in layers.ORACLE_KEYS}),
        "confidence": _mapping(layers.CONFIDENCE_KEYS),
        # A YAML 1.1 editor takes `off` for false.
        "level": {"enum": [*(level.value for level in Level), False]},
        "wcag": {"enum": list(layers.WCAG_LEVELS)},
        "impact": {"enum": list(layers.IMPACTS)},
    }
