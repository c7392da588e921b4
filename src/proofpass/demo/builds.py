"""The builds of the shop. Each bug build is the good one with a single defect."""

from enum import StrEnum


class Build(StrEnum):
    GOOD = "good"
    # Other labels, markup and product order; the same behaviour.
    REDESIGN = "redesign"
    SUBTOTAL_IGNORES_QUANTITY = "subtotal-ignores-quantity"
    SIGN_UP_THROWS = "sign-up-throws"
    PROMO_TAKES_DOUBLE = "promo-takes-double"
    BADGE_NEVER_UPDATES = "badge-never-updates"
    REMOVE_WRONG_LINE = "remove-wrong-line"
    REVIEW_DISABLED = "review-disabled"
