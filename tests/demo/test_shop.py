"""The shop over HTTP: what works in every build, and the one thing that each bug or faulty user breaks."""

import json
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.demo.users import PASSWORD, User

DESIGNS = [Build.GOOD, Build.REDESIGN]
DELIVERY = {"name": "Ada Lovelace", "street": "12 Clay Lane", "city": "London", "note": "Ring twice"}


@dataclass(frozen=True)
class Reply:
    status: int
    path: str
    text: str

    def json(self) -> Any:
        return json.loads(self.text)

    def values(self, testid: str) -> list[str]:
        return re.findall(rf'data-testid="{testid}"[^>]*>([^<]*)<', self.text)


class Customer:
    def __init__(self, base_url: str) -> None:
        self._base_url = base_url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def send(self, path: str, body: str | None = None, content_type: str = "application/json") -> Reply:
        request = Request(
            self._base_url + path, body if body is None else body.encode(), {"Content-Type": content_type}
        )
        try:
            response = self._opener.open(request, timeout=10)
        except HTTPError as error:
            response = error
        with response:
            return Reply(response.status, urlsplit(response.url).path, response.read().decode())

    def get(self, path: str) -> Reply:
        return self.send(path)

    def submit(self, path: str, **fields: str) -> Reply:
        return self.send(path, urlencode(fields), "application/x-www-form-urlencoded")

    def call(self, path: str, **fields: str) -> Reply:
        return self.send(path, json.dumps(fields))

    def add(self, *skus: str) -> None:
        for sku in skus:
            assert self.call("/api/cart/add", sku=sku).status == 200

    def sign_in(self, username: str, password: str = PASSWORD) -> Reply:
        return self.submit("/signin", username=username, password=password)


Visit = Callable[[Build], Customer]


@pytest.fixture(scope="module")
def visit() -> Iterator[Visit]:
    with ExitStack() as stack:
        urls = {build: stack.enter_context(serve(build)) for build in Build}
        yield lambda build: Customer(urls[build])


@pytest.mark.parametrize("build", Build)
def test_subtotal_counts_quantity_except_in_its_bug_build(visit: Visit, build: Build) -> None:
    customer = visit(build)
    customer.add("mug")
    cart = customer.call("/api/cart/quantity", sku="mug", quantity="3").json()["cart"]
    expected = "$18.00" if build is Build.SUBTOTAL_IGNORES_QUANTITY else "$54.00"
    assert (cart["lines"], cart["subtotal"]) == ({"mug": "$54.00"}, expected)
    assert customer.get("/cart").values("subtotal") == [expected]


@pytest.mark.parametrize("build", Build)
def test_promo_says_ten_percent_and_takes_it_except_in_its_bug_build(visit: Visit, build: Build) -> None:
    customer = visit(build)
    customer.add("mug")
    assert customer.call("/api/cart/promo", code="SAVE10").json()["cart"]["percent_off"] == 10
    assert customer.get("/cart").values("total") == ["$14.40" if build is Build.PROMO_TAKES_DOUBLE else "$16.20"]


@pytest.mark.parametrize("build", Build)
def test_badge_follows_the_cart_except_in_its_bug_build(visit: Visit, build: Build) -> None:
    customer = visit(build)
    customer.add("mug", "mug", "bowl")
    page = customer.get("/cart")
    stuck = build is Build.BADGE_NEVER_UPDATES
    assert page.values("cart-badge") == ["0" if stuck else "3"]
    assert ('data-figure="count"' not in page.text) == stuck


@pytest.mark.parametrize("build", Build)
def test_remove_takes_the_named_line_except_in_its_bug_build(visit: Visit, build: Build) -> None:
    customer = visit(build)
    customer.add("mug", "bowl")
    left = customer.submit("/cart/remove", sku="bowl").values("line-name")
    assert left == ["Stoneware Bowl" if build is Build.REMOVE_WRONG_LINE else "Speckled Mug"]


@pytest.mark.parametrize("build", Build)
def test_review_is_enabled_except_in_its_bug_build(visit: Visit, build: Build) -> None:
    customer = visit(build)
    customer.add("mug")
    assert ("<button disabled>Review" in customer.get("/cart").text) == (build is Build.REVIEW_DISABLED)


@pytest.mark.parametrize("build", Build)
def test_sign_up_form_has_the_field_its_handler_reads_except_in_its_bug_build(visit: Visit, build: Build) -> None:
    assert ('name="next"' not in visit(build).get("/signup").text) == (build is Build.SIGN_UP_THROWS)


def test_redesign_reorders_and_relabels_the_same_products(visit: Visit) -> None:
    good, redesign = (visit(build).get("/shop") for build in DESIGNS)
    assert redesign.values("product-name") == good.values("product-name")[::-1]
    assert good.text.count("Add to cart") == redesign.text.count("Add to bag") == 6


@pytest.mark.parametrize("build", DESIGNS)
def test_claims_about_the_product_list_are_true(visit: Visit, build: Build) -> None:
    page = visit(build).get("/shop?sort=price")
    assert page.values("result-count") == ["6 products, sorted by price"]
    assert page.values("price") == ["$12.00", "$18.00", "$24.00", "$28.00", "$32.00", "$56.00"]


@pytest.mark.parametrize("build", DESIGNS)
def test_an_order_is_saved_once_and_empties_the_cart(visit: Visit, build: Build) -> None:
    customer = visit(build)
    customer.sign_in(User.ADA)
    customer.add("teapot")
    review = customer.submit("/checkout", **DELIVERY)
    assert (review.path, review.values("delivery-note")) == ("/review", ["Ring twice"])
    assert [customer.call("/api/orders").status for _ in range(2)] == [201, 422]
    account = customer.get("/account")
    assert (account.values("order-total"), account.values("cart-badge")) == (["$56.00"], ["0"])


@pytest.mark.parametrize("build", DESIGNS)
def test_a_new_account_signs_in_for_its_own_visitor_only(visit: Visit, build: Build) -> None:
    customer = visit(build)
    assert customer.call("/api/accounts", username="bo", email="bo@example.com", password=PASSWORD).status == 201
    customer.submit("/signout")
    assert customer.get("/account").path == "/signin"
    assert "Welcome back, bo" in customer.sign_in("bo").text
    assert "Wrong username or password" in visit(build).sign_in("bo").text


def test_a_wrong_password_is_refused(visit: Visit) -> None:
    assert "Wrong username or password" in visit(Build.GOOD).sign_in(User.ADA, "guess").text


def test_the_locked_out_user_is_told_so_and_stays_signed_out(visit: Visit) -> None:
    customer = visit(Build.GOOD)
    assert "This account is locked" in customer.sign_in(User.LOCKED_OUT).text
    assert customer.get("/account").path == "/signin"


@pytest.mark.parametrize("build", DESIGNS)
@pytest.mark.parametrize("user", [user for user in User if user is not User.LOCKED_OUT])
def test_each_faulty_user_has_their_own_fault_and_no_other(visit: Visit, build: Build, user: User) -> None:
    customer = visit(build)
    customer.sign_in(user)
    customer.add("mug")
    cart = customer.get("/cart").text
    assert ('name="note"' not in cart) == (user is User.DROPPED_FIELD)
    assert ('<button type="button">' in cart) == (user is User.DEAD_BUTTON)
    lost = user is User.LOST_WRITE
    assert ("data-ignore-errors" in customer.submit("/checkout", **DELIVERY).text) == lost
    assert customer.call("/api/orders").status == (500 if lost else 201)
    assert ("No orders yet" in customer.get("/account").text) == lost


def test_parallel_visitors_have_their_own_carts(visit: Visit) -> None:
    def badge_after_adding(count: int) -> list[str]:
        customer = visit(Build.GOOD)
        customer.add(*["mug"] * count)
        return customer.get("/cart").values("cart-badge")

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(badge_after_adding, range(8))) == [[str(count)] for count in range(8)]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/cart/add", '{"sku": "spoon"}', 422),
        ("/api/cart/add", "[]", 400),
        ("/api/cart/add", "{", 400),
        ("/api/cart/quantity", '{"sku": "mug", "quantity": 0}', 422),
        ("/api/cart/quantity", '{"sku": "bowl", "quantity": 2}', 422),
        ("/api/cart/promo", '{"code": "FREE"}', 422),
        ("/api/orders", "{}", 422),
        ("/api/accounts", '{"username": "ada", "email": "a@example.com", "password": "long enough"}', 409),
        ("/api/accounts", '{"username": "bo", "email": "b@example.com", "password": "short"}', 422),
    ],
)
def test_a_bad_write_is_refused_with_a_reason(visit: Visit, path: str, body: str, status: int) -> None:
    customer = visit(Build.GOOD)
    customer.add("mug")
    reply = customer.send(path, body)
    assert (reply.status, list(reply.json())) == (status, ["error"])
    assert customer.get("/cart").values("total") == ["$18.00"]


@pytest.mark.parametrize("build", DESIGNS)
def test_what_a_customer_types_stays_text(visit: Visit, build: Build) -> None:
    customer = visit(build)
    customer.add("mug")
    review = customer.submit("/checkout", **{**DELIVERY, "note": "<b>hi</b>"})
    assert review.values("delivery-note") == ["&lt;b&gt;hi&lt;/b&gt;"]


@pytest.mark.parametrize("build", DESIGNS)
def test_every_address_on_the_front_page_is_served_by_the_shop(visit: Visit, build: Build) -> None:
    customer = visit(build)
    addresses = set(re.findall(r'(?:href|src)="([^"#]+)', customer.get("/").text))
    assert addresses and all(address.startswith("/") for address in addresses)
    assert {customer.get(address).status for address in addresses} == {200}


@pytest.mark.parametrize("path", ["/nowhere", "/static/../users.py"])
def test_anything_else_is_not_found(visit: Visit, path: str) -> None:
    assert visit(Build.GOOD).get(path).status == 404
