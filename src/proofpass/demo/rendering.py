"""Turns a template and a visitor into a page, in the design that the build uses."""

from functools import cache
from http import HTTPStatus

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from proofpass.demo.builds import Build
from proofpass.demo.cart import MAX_QUANTITY
from proofpass.demo.catalog import money
from proofpass.demo.exchange import Response
from proofpass.demo.users import User
from proofpass.demo.visitor import Visitor


def render(visitor: Visitor, template: str, status: HTTPStatus = HTTPStatus.OK, **context: object) -> Response:
    design = "redesign" if visitor.build is Build.REDESIGN else "original"
    notice, visitor.notice = visitor.notice, ""
    page = _environment(design).get_template(template)
    html = page.render(build=visitor.build, user=visitor.user, cart=visitor.cart, notice=notice, **context)
    return Response(status, html.encode())


@cache
def _environment(design: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("proofpass.demo", f"templates/{name}") for name in (design, "shared")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["money"] = money
    environment.globals.update(Build=Build, User=User, MAX_QUANTITY=MAX_QUANTITY)
    return environment
