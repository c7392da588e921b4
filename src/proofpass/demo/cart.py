"""A visitor's cart and its arithmetic."""

from dataclasses import dataclass, field

from proofpass.demo.builds import Build
from proofpass.demo.catalog import PRODUCTS, Product

MAX_QUANTITY = 9


@dataclass(frozen=True)
class Line:
    product: Product
    quantity: int

    @property
    def total(self) -> int:
        return self.product.price * self.quantity


@dataclass
class Cart:
    build: Build
    quantities: dict[str, int] = field(default_factory=dict)
    percent_off: int = 0

    @property
    def lines(self) -> list[Line]:
        return [Line(PRODUCTS[sku], quantity) for sku, quantity in self.quantities.items()]

    @property
    def count(self) -> int:
        return sum(self.quantities.values())

    @property
    def subtotal(self) -> int:
        if self.build is Build.SUBTOTAL_IGNORES_QUANTITY:
            return sum(line.product.price for line in self.lines)
        return sum(line.total for line in self.lines)

    @property
    def discount(self) -> int:
        percent = self.percent_off * 2 if self.build is Build.PROMO_TAKES_DOUBLE else self.percent_off
        return self.subtotal * percent // 100

    @property
    def total(self) -> int:
        return self.subtotal - self.discount

    def remove(self, sku: str) -> None:
        if self.build is Build.REMOVE_WRONG_LINE:
            skus = list(self.quantities)
            sku = skus[skus.index(sku) - 1]
        del self.quantities[sku]
