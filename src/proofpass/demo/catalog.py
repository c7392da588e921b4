"""What the shop sells. Amounts are whole cents."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Product:
    sku: str
    name: str
    blurb: str
    price: int


PRODUCTS = {
    product.sku: product
    for product in (
        Product("mug", "Speckled Mug", "Holds a generous coffee.", 1800),
        Product("bowl", "Stoneware Bowl", "Deep enough for noodles.", 2400),
        Product("vase", "Bud Vase", "Made for a single stem.", 3200),
        Product("cup", "Espresso Cup", "Thick walls keep it hot.", 1200),
        Product("teapot", "Round Teapot", "Pours without a drip.", 5600),
        Product("plate", "Dinner Plate", "Wide, with a raised rim.", 2800),
    )
}

PERCENT_OFF_BY_CODE = {"SAVE10": 10}


def money(cents: int) -> str:
    sign = "-" if cents < 0 else ""
    return f"{sign}${abs(cents) // 100:,}.{abs(cents) % 100:02}"
