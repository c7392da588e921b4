"""Which handler answers which request."""

from collections.abc import Callable

from proofpass.demo import api, pages
from proofpass.demo.exchange import Fields, Response
from proofpass.demo.visitor import Visitor

Handler = Callable[[Visitor, Fields], Response]

_ROUTES: dict[tuple[str, str], Handler] = {
    ("GET", "/"): pages.home,
    ("GET", "/shop"): pages.shop,
    ("GET", "/cart"): pages.cart,
    ("POST", "/cart/remove"): pages.remove_line,
    ("POST", "/checkout"): pages.save_delivery,
    ("GET", "/review"): pages.review,
    ("GET", "/signin"): pages.sign_in_form,
    ("POST", "/signin"): pages.sign_in,
    ("POST", "/signout"): pages.sign_out,
    ("GET", "/signup"): pages.sign_up_form,
    ("GET", "/account"): pages.account,
    ("POST", "/api/cart/add"): api.add_to_cart,
    ("POST", "/api/cart/quantity"): api.set_quantity,
    ("POST", "/api/cart/promo"): api.apply_promo,
    ("POST", "/api/orders"): api.place_order,
    ("POST", "/api/accounts"): api.sign_up,
}


def handler_for(method: str, path: str) -> Handler:
    return _ROUTES.get((method, path), pages.not_found)
