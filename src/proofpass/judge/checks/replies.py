"""Decides whether a figure on the page is the one that a response brought."""

from decimal import Decimal, InvalidOperation

from proofpass.judge.checks.answers import Answer, Scene, unknown
from proofpass.judge.checks.equations import doubted
from proofpass.judge.checks.operands import Figure, figure_of, texts_of
from proofpass.page.tree import Page
from proofpass.record.checks import Delivered
from proofpass.text.addresses import path_of
from proofpass.text.folding import quote, tidy


def delivered(check: Delivered, scene: Scene) -> Answer:
    requests = scene.step.requests if scene.step else []
    request = next((request for request in requests if request.id == check.request), None)
    if request is None or not 0 <= check.member < len(request.members):
        return unknown("that response is not in the record")
    member, text = request.members[check.member], texts_of(check.shown, scene.page)[0]
    whose = f" for {quote(member.owner, 60)}" if member.owner else ""
    seen = (
        f"the page shows {tidy(text)}, and {request.method} {path_of(request.url)} "
        f"answered {quote(member.key)}: {member.value}{whose}"
    )
    truth = shows(text, member.value, scene.page)
    return unknown(seen) if truth is None else doubted(Answer(truth, seen, scene.page.root), check.doubt)


def shows(text: str, sent: str, page: Page) -> bool | None:
    """A page may round what it was sent, and a reply may count in cents, or give a percentage as a fraction."""
    shown, value = figure_of(text, page), sent_value(sent, page)
    if shown is None or value is None:
        return None
    may_be_cents = value == value.to_integral() and bool(shown.places or (shown.unit and abs(value) >= 100))
    is_scaled = shown.unit == "%" or may_be_cents
    readings = [value, value / 100] if is_scaled else [value]
    if any(_rounds_to(reading, shown) for reading in readings):
        return True
    # A deduction is printed with a sign that the reply leaves out, or the other way round.
    return None if any(_rounds_to(-reading, shown) for reading in readings) else False


def _rounds_to(value: Decimal, shown: Figure) -> bool:
    return abs(value - shown.value) < Decimal(1).scaleb(-shown.places)


def sent_value(sent: str, page: Page) -> Decimal | None:
    try:
        value = Decimal(sent)
    except InvalidOperation:
        figure = figure_of(sent, page)
        return figure.value if figure else None
    return value if value.is_finite() and value.adjusted() < 24 else None
