"""The handlers that the pages call with fetch. They take and answer JSON."""

from http import HTTPStatus

from proofpass.demo.cart import MAX_QUANTITY, Cart
from proofpass.demo.catalog import PERCENT_OFF_BY_CODE, PRODUCTS, money
from proofpass.demo.exchange import Fields, Response, json_error, json_reply
from proofpass.demo.users import User
from proofpass.demo.visitor import Account, Order, Visitor

FIRST_ORDER_NUMBER = 1001
MIN_PASSWORD_LENGTH = 8


def add_to_cart(visitor: Visitor, fields: Fields) -> Response:
    product = PRODUCTS.get(fields.get("sku", ""))
    if product is None:
        return json_error("We do not sell that")
    quantity = visitor.cart.quantities.get(product.sku, 0) + 1
    if quantity > MAX_QUANTITY:
        return json_error(f"You can order at most {MAX_QUANTITY} of each piece")
    visitor.cart.quantities[product.sku] = quantity
    return _cart_reply(visitor.cart, f"{product.name} added")


def set_quantity(visitor: Visitor, fields: Fields) -> Response:
    sku, quantity = fields.get("sku", ""), fields.get("quantity", "")
    if sku not in visitor.cart.quantities:
        return json_error("That piece is no longer in your order")
    if quantity not in map(str, range(1, MAX_QUANTITY + 1)):
        return json_error(f"Choose a quantity from 1 to {MAX_QUANTITY}")
    visitor.cart.quantities[sku] = int(quantity)
    return _cart_reply(visitor.cart, "Quantity updated")


def apply_promo(visitor: Visitor, fields: Fields) -> Response:
    percent = PERCENT_OFF_BY_CODE.get(fields.get("code", "").strip().upper())
    if percent is None:
        return json_error("That code is not valid")
    visitor.cart.percent_off = percent
    return _cart_reply(visitor.cart, "Promo applied")


def place_order(visitor: Visitor, fields: Fields) -> Response:
    cart = visitor.cart
    if not (cart.lines and visitor.delivery.complete):
        return json_error("There is no order to place")
    if visitor.user == User.LOST_WRITE:
        return json_error("The order could not be saved", HTTPStatus.INTERNAL_SERVER_ERROR)
    visitor.orders.append(Order(FIRST_ORDER_NUMBER + len(visitor.orders), visitor.user, cart.count, cart.total))
    visitor.cart = Cart(visitor.build)
    return json_reply({"number": visitor.orders[-1].number, "cart": {"count": 0}}, HTTPStatus.CREATED)


def sign_up(visitor: Visitor, fields: Fields) -> Response:
    username, email = fields.get("username", "").strip(), fields.get("email", "").strip()
    password = fields.get("password", "")
    if not username or "@" not in email:
        return json_error("We need a username and an email address")
    if len(password) < MIN_PASSWORD_LENGTH:
        return json_error(f"A password needs at least {MIN_PASSWORD_LENGTH} characters")
    if username in visitor.accounts:
        return json_error("That username is taken", HTTPStatus.CONFLICT)
    visitor.accounts[username] = Account(email, password)
    visitor.user = username
    visitor.notice = "Account created"
    return json_reply({"username": username}, HTTPStatus.CREATED)


def _cart_reply(cart: Cart, message: str) -> Response:
    figures = {
        "count": cart.count,
        "percent_off": cart.percent_off,
        "subtotal": money(cart.subtotal),
        "discount": money(-cart.discount),
        "total": money(cart.total),
        "lines": {line.product.sku: money(line.total) for line in cart.lines},
    }
    return json_reply({"message": message, "cart": figures})
