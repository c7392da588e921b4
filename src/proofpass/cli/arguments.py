"""The arguments that several commands share, and how each is read."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.exits import file_errors, wrong_call
from proofpass.home import Home

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    from proofpass.spec.model import Spec

DEFAULT_HOME = Path(".proofpass")

SpecPaths = Annotated[list[Path], typer.Argument(metavar="SPEC_OR_FOLDER...", help="Spec files, or folders of them.")]
BaseUrl = Annotated[str, typer.Option("--base-url", metavar="URL", help="What a spec's relative `url` is joined to.")]
Variables = Annotated[
    list[str] | None, typer.Option("--var", metavar="NAME=VALUE", help="Set a variable. May be given many times.")
]
HomePath = Annotated[Path, typer.Option("--home", metavar="DIR", help="Where proofpass stores everything.")]
BrowserPath = Annotated[
    str,
    typer.Option(
        "--browser", metavar="PATH", help="A Chrome, Chromium or Edge. Default: PROOFPASS_BROWSER, else one is found."
    ),
]


def read_variables(given: Sequence[str] | None) -> dict[str, str]:
    variables = {}
    for number, pair in enumerate(given or (), 1):
        name, equals, value = pair.partition("=")
        if not equals or not re.fullmatch(r"[\w.-]+", name):
            # Named by its place, since what was typed may be a secret.
            wrong_call(f"--var number {number} is not NAME=VALUE. Write it like --var code=SAVE10.")
        variables[name] = value
    return variables


def read_specs(paths: Sequence[Path], base_url: str, variables: Sequence[str] | None) -> "list[Spec]":
    from proofpass.spec.errors import UnreadableSpecs
    from proofpass.spec.loading import load_specs

    overrides = read_variables(variables)
    try:
        with file_errors("The specs cannot be read"):
            return load_specs(paths, base_url=base_url, overrides=overrides, environ=os.environ)
    except UnreadableSpecs as error:
        wrong_call(str(error))


def issuer_key(home: Home) -> "Ed25519PrivateKey":
    from proofpass.certificate.errors import UnusableKey
    from proofpass.certificate.keys import load_or_create_key

    try:
        with file_errors(f"--home {home.path} cannot be used"):
            return load_or_create_key(home)
    except UnusableKey as error:
        wrong_call(str(error))
