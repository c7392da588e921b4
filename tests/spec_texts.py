"""Spec texts, and the shortest way to read one."""

from pathlib import Path

from proofpass.spec.loading import read_spec
from proofpass.spec.model import Spec

ENVIRON = {"SHOP_PASSWORD": "hunter2", "BLANK": " "}
PROMO = """\
name: Promo code takes ten percent off
url: /shop                            # absolute, or joined to --base-url
vars:
  code: SAVE10                        # --var code=... overrides it
  password: {secret: SHOP_PASSWORD}   # read from that environment variable
setup:                                # preconditions, written like steps
  - do: Sign in as ada with password ${password}
    expect: {text: Your account}
steps:
  - Add the Speckled Mug to the cart  # a bare string is a `do`
  - goto: /cart
    expect: The cart badge shows 1    # one expectation, or a list
  - do: Apply the promo code ${code}
    expect:
      - text: Promo applied
      - {testid: total, equals: "$16.20"}
      - The Review order button is enabled
"""


def read(text: str, base_url: str = "http://app.test", **overrides: str) -> Spec:
    return read_spec(text, Path("promo.yaml"), base_url=base_url, overrides=overrides, environ=ENVIRON)


def with_steps(*lines: str) -> str:
    """The first of these is line 3."""
    return "url: /\nsteps:\n" + "".join(f"  {line}\n" for line in lines)


def expecting(expectation: str) -> str:
    """The expectation is on line 5."""
    return with_steps("- do: Click Save", "  expect:", f"    - {expectation}")


def with_vars(*lines: str, step: str = "Click Save") -> str:
    """The first of these is line 3."""
    return "url: /\nvars:\n" + "".join(f"  {line}\n" for line in lines) + f"steps:\n  - {step}\n"
