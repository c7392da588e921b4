"""`proofpass key`."""

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath, issuer_key
from proofpass.home import Home


def key(home: HomePath = DEFAULT_HOME) -> None:
    """Print the issuer's public key as PEM.

    The key is made on first use. Give the public key to whoever verifies your certificates.
    """
    from proofpass.certificate.keys import public_pem

    typer.echo(public_pem(issuer_key(Home(home)).public_key()), nl=False)
