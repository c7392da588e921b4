"""The handlers that answer with a page or a redirect.

A refused form comes back as 200 with its reason, as it does from most server-rendered apps.
"""

from http import HTTPStatus

from proofpass.demo.builds import Build
from proofpass.demo.catalog import PRODUCTS
from proofpass.demo.exchange import Fields, Response, redirect
from proofpass.demo.rendering import render
from proofpass.demo.users import User
from proofpass.demo.visitor import Delivery, Visitor


def home(visitor: Visitor, fields: Fields) -> Response:
    return redirect("/shop")


def shop(visitor: Visitor, fields: Fields) -> Response:
    products = list(PRODUCTS.values())
    by_price = fields.get("sort") == "price"
    if by_price:
        products.sort(key=lambda product: product.price)
    elif visitor.build is Build.REDESIGN:
        products.reverse()
    return render(visitor, "shop.html", products=products, by_price=by_price)


def cart(visitor: Visitor, fields: Fields) -> Response:
    return render(visitor, "cart.html", delivery=visitor.delivery, error="")


def remove_line(visitor: Visitor, fields: Fields) -> Response:
    sku = fields.get("sku", "")
    if sku in visitor.cart.quantities:
        visitor.cart.remove(sku)
        visitor.notice = "Item removed"
    return redirect("/cart")


def save_delivery(visitor: Visitor, fields: Fields) -> Response:
    visitor.delivery = Delivery(*(fields.get(name, "").strip() for name in ("name", "street", "city", "note")))
    if not visitor.delivery.complete:
        return render(visitor, "cart.html", delivery=visitor.delivery, error="We need a name, a street and a city")
    return redirect("/review")


def review(visitor: Visitor, fields: Fields) -> Response:
    if not (visitor.cart.lines and visitor.delivery.complete):
        return redirect("/cart")
    return render(visitor, "review.html", delivery=visitor.delivery)


def sign_in_form(visitor: Visitor, fields: Fields) -> Response:
    return render(visitor, "signin.html", username="", error="")


def sign_in(visitor: Visitor, fields: Fields) -> Response:
    username = fields.get("username", "").strip()
    known = visitor.accounts.get(username)
    if known is None or known.password != fields.get("password"):
        return render(visitor, "signin.html", username=username, error="Wrong username or password")
    if username == User.LOCKED_OUT:
        return render(visitor, "signin.html", username=username, error="This account is locked")
    visitor.user = username
    visitor.notice = f"Welcome back, {username}"
    return redirect("/shop")


def sign_out(visitor: Visitor, fields: Fields) -> Response:
    visitor.user = None
    visitor.notice = "See you soon"
    return redirect("/shop")


def sign_up_form(visitor: Visitor, fields: Fields) -> Response:
    return render(visitor, "signup.html")


def account(visitor: Visitor, fields: Fields) -> Response:
    if visitor.user is None:
        return redirect("/signin")
    orders = [order for order in visitor.orders if order.user == visitor.user]
    return render(visitor, "account.html", email=visitor.accounts[visitor.user].email, orders=orders)


def not_found(visitor: Visitor, fields: Fields) -> Response:
    return render(visitor, "not_found.html", HTTPStatus.NOT_FOUND)
