"""The addresses that a spec opens, and the origins that it may visit."""

from collections.abc import Mapping, Set
from urllib.parse import urljoin, urlsplit

from proofpass.spec.errors import SpecError
from proofpass.spec.model import Spec
from proofpass.spec.references import mentioned
from proofpass.spec.variables import expand
from proofpass.text.addresses import origin_of


def absolute(address: str, base: str) -> str:
    address = address.strip()
    try:
        joined = urljoin(base, address)
        if not base and not urlsplit(address).scheme:
            raise SpecError(f"`{address}` is a relative address", "Pass --base-url, or write the whole address.")
    except ValueError:
        joined = ""
    if not origin_of(joined):
        raise SpecError(f"`{joined or address}` is not a web address", "Begin it with http:// or https://.")
    return joined


def opening_address(spec: Spec, values: Mapping[str, str]) -> str:
    return absolute(expand(spec.url, values), _as_folder(spec.base_url))


def goto_address(spec: Spec, goto: str, values: Mapping[str, str]) -> str:
    return absolute(expand(goto, values), _as_folder(spec.base_url) or opening_address(spec, values))


def origins(spec: Spec, values: Mapping[str, str], unknown: Set[str] = frozenset()) -> frozenset[str]:
    """A `goto` that needs one of the `unknown` variables names none."""
    gotos = (step.goto for step in spec.steps if step.goto and not mentioned([step.goto]) & unknown)
    named = [goto_address(spec, goto, values) for goto in gotos]
    named += [absolute(expand(origin, values), "") for origin in spec.allowed_origins]
    return frozenset(map(origin_of, [opening_address(spec, values), spec.base_url, *named])) - {""}


def _as_folder(base_url: str) -> str:
    """So that `cart` is joined below `https://host/shop`, and does not replace its last part."""
    return base_url if not base_url or "?" in base_url else base_url.rstrip("/") + "/"
