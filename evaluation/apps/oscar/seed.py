from datetime import timedelta
from decimal import Decimal

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone
from oscar.apps.address.models import Country
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product, ProductClass
from oscar.apps.offer.models import Benefit, Condition, ConditionalOffer, Range
from oscar.apps.partner.models import Partner
from oscar.apps.voucher.models import Voucher
from PIL import Image

# Teas have no stock count, so that orders never use them up.
PRODUCTS = [
    ("Harbour Breakfast", "Tea > Black tea", "6.50", None, "Malty, and strong enough for milk."),
    ("Smoked Pine", "Tea > Black tea", "8.25", None, "Dried slowly over a wood fire."),
    ("Bergamot Evening", "Tea > Black tea", "7.40", None, "Light, with citrus peel."),
    ("Jasmine Cloud", "Tea > Green tea", "9.80", None, "Scented with blossom for five nights."),
    ("Toasted Rice Sencha", "Tea > Green tea", "7.90", None, "Nutty and mild."),
    ("Cast Iron Teapot", "Teaware", "42.00", 4, "Holds 900 ml. Enamelled inside."),
    ("Glass Teapot", "Teaware", "24.50", 11, "Holds 600 ml. Safe in the dishwasher."),
    ("Bamboo Whisk", "Teaware", "13.00", 0, "Cut from a single stem."),
    ("Copper Strainer", "Teaware", "5.75", 26, "Fine mesh with a drip bowl."),
]
REVIEWS = [
    ("Smoked Pine", "Odile", 5, "Like a campfire", "I take a flask on every walk."),
    ("Smoked Pine", "Tam", 2, "Too much for me", "The whole cupboard smells of it."),
    ("Smoked Pine", "Ruben", 4, "Good with cheese", "Brew it for three minutes at most."),
]
COUNTRIES = [("GB", "United Kingdom"), ("IE", "Ireland"), ("NL", "Netherlands")]

Image.new("RGB", (400, 400), "#d9e2d3").save(settings.MEDIA_ROOT / settings.OSCAR_MISSING_IMAGE_URL)
for code, name in COUNTRIES:
    Country.objects.create(iso_3166_1_a2=code, name=name, printable_name=name, is_shipping_country=True)

User.objects.create_user("noor", "noor@example.com", "second-flush-88", first_name="Noor", last_name="Halvorsen")
User.objects.create_superuser("manager", "manager@example.com", "stockroom-key-51")

partner = Partner.objects.create(name="Heron Lane stockroom")
tea = ProductClass.objects.create(name="Loose tea", track_stock=False)
ware = ProductClass.objects.create(name="Equipment")
for number, (title, category, price, stock, description) in enumerate(PRODUCTS, 101):
    product = Product.objects.create(
        title=title,
        upc=f"HL{number}",
        description=description,
        product_class=tea if stock is None else ware,
    )
    product.categories.add(create_from_breadcrumbs(category))
    product.stockrecords.create(partner=partner, partner_sku=product.upc, price=Decimal(price), num_in_stock=stock)

for product, name, score, title, body in REVIEWS:
    Product.objects.get(title=product).reviews.create(
        name=name, email=f"{name.lower()}@example.com", score=score, title=title, body=body
    )

everything = Range.objects.create(name="Everything", includes_all_products=True)
offer = ConditionalOffer.objects.create(
    name="Ten percent off",
    offer_type=ConditionalOffer.VOUCHER,
    condition=Condition.objects.create(range=everything, type=Condition.COUNT, value=1),
    benefit=Benefit.objects.create(range=everything, type=Benefit.PERCENTAGE, value=10),
)
voucher = Voucher.objects.create(
    name="Kettle club",
    code="KETTLE10",
    usage=Voucher.MULTI_USE,
    start_datetime=timezone.now() - timedelta(days=1),
    end_datetime=timezone.now() + timedelta(days=365),
)
voucher.offers.add(offer)

call_command("update_index", verbosity=0)
