"""The accounts that exist in every build. All but the first have a seeded fault, and are named for it."""

from enum import StrEnum

PASSWORD = "glaze-and-fire"


class User(StrEnum):
    ADA = "ada"
    # Is refused at sign-in, even with the right password.
    LOCKED_OUT = "locked_out"
    # The checkout form takes a delivery note and never sends it.
    DROPPED_FIELD = "dropped_field"
    # The button that applies a promo code does nothing.
    DEAD_BUTTON = "dead_button"
    # Placing an order answers 500, and the page still says "Order placed".
    LOST_WRITE = "lost_write"


FAULTY_USERS = tuple(user for user in User if user is not User.ADA)
