"""Ground truth for the demo specs: each one as a plain Playwright script with fixed selectors.

A script yields the number of the spec's step before it carries that step out. It knows which design it faces, and
nothing about the bugs. `python -m evaluation.demo_scripts` runs every case and prints what happened.
"""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from playwright.sync_api import Browser, Page, expect, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.demo.users import FAULTY_USERS, PASSWORD, User

# A failing case waits out one of these. Checks can be brief, because each write and page load is awaited first.
CHECK_MS = 1_000
ACTION_MS = 5_000


@dataclass(frozen=True)
class Case:
    spec: str
    build: Build
    # What `--var` overrides; empty for the spec's own user.
    vars: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class ScriptResult:
    passed: bool
    # The spec's step at which the script failed: 0 for setup, None if it passed.
    step: int | None


@dataclass(frozen=True)
class Selectors:
    """What differs between the designs. `{}` stands for a product's name."""

    add: str
    quantity: str
    remove: str
    apply_promo: str
    review: str
    place_order: str
    sign_in: str
    sign_out: str
    create_account: str
    note: str


ORIGINAL = Selectors(
    add="li.product:has-text('{}') button",
    quantity="table.lines tr:has-text('{}') select",
    remove="table.lines tr:has-text('{}') button:text-is('Remove')",
    apply_promo="button:text-is('Apply')",
    review="button:text-is('Review order')",
    place_order="button:text-is('Place order')",
    sign_in="button:text-is('Sign in')",
    sign_out="button:text-is('Sign out')",
    create_account="button:text-is('Create account')",
    note="#note",
)

REDESIGN = Selectors(
    add="article.card:has-text('{}') button",
    quantity="article.card:has-text('{}') select",
    remove="button[aria-label='Delete {}']",
    apply_promo="button:text-is('Redeem')",
    review="button:text-is('Review my order')",
    place_order="button:text-is('Confirm order')",
    sign_in="button:text-is('Log in')",
    sign_out="button:text-is('Log out')",
    create_account="button:text-is('Create my account')",
    note="label:has-text('Delivery instructions') input",
)


@dataclass(frozen=True)
class Shop:
    """The page object that the scripts share."""

    page: Page
    selectors: Selectors

    @contextmanager
    def writing(self, path: str) -> Iterator[None]:
        """Require that the block posts to `path`, and that the server accepts it."""
        with self.page.expect_response(lambda r: r.request.method == "POST" and r.url.endswith(path)) as reply:
            yield
        assert reply.value.status < 400, f"POST {path} answered {reply.value.status}"

    def submit(self, button: str, path: str) -> None:
        expect(self.page.locator(button)).to_be_enabled(timeout=CHECK_MS)
        with self.writing(path):
            self.page.click(button)

    def submit_and_load(self, button: str, path: str) -> None:
        with self.page.expect_event("load"):
            self.submit(button, path)

    def follow(self, path: str) -> None:
        self.page.click(f"nav a[href='{path}']")
        self.page.wait_for_url(f"**{path}")

    def sign_in(self, username: str, password: str) -> None:
        self.page.fill("[name=username]", username)
        self.page.fill("[name=password]", password)
        self.submit_and_load(self.selectors.sign_in, "/signin")

    def add(self, product: str) -> None:
        self.submit(self.selectors.add.format(product), "/api/cart/add")

    def expect_text(self, text: str) -> None:
        expect(self.page.get_by_text(text)).to_be_visible(timeout=CHECK_MS)

    def expect_value(self, testid: str, text: str) -> None:
        shown = self.page.get_by_test_id(testid)
        expect(shown).to_have_text(text, timeout=CHECK_MS)
        expect(shown).to_be_visible(timeout=CHECK_MS)


def sign_up(shop: Shop, user: str) -> Iterator[int]:
    username, email, password = "potter", "potter@example.com", "wheel-and-slip"
    shop.page.goto("/shop")
    yield 1
    shop.follow("/signup")
    yield 2
    shop.page.fill("[name=username]", username)
    shop.page.fill("[name=email]", email)
    shop.page.fill("[name=password]", password)
    shop.submit_and_load(shop.selectors.create_account, "/api/accounts")
    shop.expect_text("Account created")
    shop.expect_value("email", email)
    yield 3
    shop.submit_and_load(shop.selectors.sign_out, "/signout")
    shop.expect_text("See you soon")
    yield 4
    shop.page.goto("/signin")
    yield 5
    shop.sign_in(username, password)
    shop.expect_text(f"Welcome back, {username}")


def quantity(shop: Shop, user: str) -> Iterator[int]:
    shop.page.goto("/shop")
    yield 1
    shop.add("Speckled Mug")
    shop.expect_text("Speckled Mug added")
    shop.expect_value("cart-badge", "1")
    yield 2
    shop.follow("/cart")
    shop.expect_value("subtotal", "$18.00")
    yield 3
    with shop.writing("/api/cart/quantity"):
        shop.page.select_option(shop.selectors.quantity.format("Speckled Mug"), "3")
    shop.expect_value("line-total", "$54.00")
    shop.expect_value("subtotal", "$54.00")
    shop.expect_value("cart-badge", "3")


def remove(shop: Shop, user: str) -> Iterator[int]:
    shop.page.goto("/shop")
    yield 1
    shop.add("Speckled Mug")
    yield 2
    shop.add("Stoneware Bowl")
    yield 3
    shop.add("Bud Vase")
    yield 4
    shop.page.goto("/cart")
    expect(shop.page.get_by_test_id("line-name")).to_have_count(3, timeout=CHECK_MS)
    yield 5
    shop.submit_and_load(shop.selectors.remove.format("Stoneware Bowl"), "/cart/remove")
    expect(shop.page.get_by_text("Stoneware Bowl")).to_have_count(0, timeout=CHECK_MS)
    shop.expect_text("Speckled Mug")
    shop.expect_text("Bud Vase")
    shop.expect_value("total", "$50.00")


def promo(shop: Shop, user: str) -> Iterator[int]:
    shop.page.goto("/signin")
    shop.sign_in(user, PASSWORD)
    shop.expect_text("Welcome back")
    yield 1
    shop.add("Speckled Mug")
    yield 2
    shop.page.goto("/cart")
    shop.expect_value("total", "$18.00")
    yield 3
    shop.page.fill("[name=code]", "SAVE10")
    shop.submit(shop.selectors.apply_promo, "/api/cart/promo")
    shop.expect_text("Promo applied")
    shop.expect_value("discount", "-$1.80")
    shop.expect_value("total", "$16.20")


def checkout(shop: Shop, user: str) -> Iterator[int]:
    shop.page.goto("/signin")
    yield 1
    shop.sign_in(user, PASSWORD)
    shop.expect_text(f"Welcome back, {user}")
    yield 2
    shop.add("Round Teapot")
    shop.expect_text("Round Teapot added")
    yield 3
    shop.follow("/cart")
    yield 4
    shop.page.fill("[name=name]", "Ada Lovelace")
    shop.page.fill("[name=street]", "12 Clay Lane")
    shop.page.fill("[name=city]", "London")
    shop.page.fill(shop.selectors.note, "Ring twice")
    yield 5
    shop.submit_and_load(shop.selectors.review, "/checkout")
    shop.expect_text("Ada Lovelace, 12 Clay Lane, London")
    shop.expect_value("delivery-note", "Ring twice")
    shop.expect_value("total", "$56.00")
    yield 6
    shop.submit(shop.selectors.place_order, "/api/orders")
    shop.expect_text("Order placed")


SCRIPTS: dict[str, Callable[[Shop, str], Iterator[int]]] = {
    "sign-up.yaml": sign_up,
    "quantity.yaml": quantity,
    "remove.yaml": remove,
    "promo.yaml": promo,
    "checkout.yaml": checkout,
}
SPECS_WITH_A_USER = ("promo.yaml", "checkout.yaml")

CASES = (
    *(Case(spec, build) for build in Build for spec in SCRIPTS),
    *(Case(spec, Build.GOOD, {"user": user.value}) for user in FAULTY_USERS for spec in SPECS_WITH_A_USER),
)


def run_script(browser: Browser, base_url: str, case: Case) -> ScriptResult:
    """Run one case in a fresh context, against a shop that serves `case.build` at `base_url`."""
    with browser.new_context(base_url=base_url, viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(ACTION_MS)
        shop = Shop(context.new_page(), REDESIGN if case.build is Build.REDESIGN else ORIGINAL)
        step = 0
        try:
            for started in SCRIPTS[case.spec](shop, case.vars.get("user", User.ADA)):
                step = started
        # Any other error, such as a lost browser, says nothing about the shop and must not pass for ground truth.
        except (AssertionError, PlaywrightTimeout):
            return ScriptResult(passed=False, step=step)
        return ScriptResult(passed=True, step=None)


def main() -> None:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        for case in CASES:
            with serve(case.build) as base_url:
                result = run_script(browser, base_url, case)
            outcome = "passed" if result.passed else f"failed at step {result.step}"
            print(f"{case.build:26} {case.spec:14} {case.vars.get('user', ''):14} {outcome}")


if __name__ == "__main__":
    main()
