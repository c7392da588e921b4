"""Everything that the shop remembers. It all belongs to one cookie, so that no run can see another's."""

from dataclasses import dataclass, field

from proofpass.demo.builds import Build
from proofpass.demo.cart import Cart
from proofpass.demo.users import PASSWORD, User


@dataclass(frozen=True)
class Account:
    email: str
    password: str


@dataclass(frozen=True)
class Delivery:
    name: str = ""
    street: str = ""
    city: str = ""
    note: str = ""

    @property
    def complete(self) -> bool:
        return all((self.name, self.street, self.city))


@dataclass(frozen=True)
class Order:
    number: int
    user: str | None
    count: int
    total: int


def _seeded_accounts() -> dict[str, Account]:
    return {user.value: Account(f"{user}@example.com", PASSWORD) for user in User}


@dataclass
class Visitor:
    build: Build
    cart: Cart
    user: str | None = None
    accounts: dict[str, Account] = field(default_factory=_seeded_accounts)
    delivery: Delivery = Delivery()
    orders: list[Order] = field(default_factory=list)
    # Shown once, on the next page.
    notice: str = ""
