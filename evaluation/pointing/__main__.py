"""Prints what comes of each set of offers, and each wrong outcome. Exits 1 if there is one."""

from collections import Counter
from typing import Annotated

import typer

from evaluation.figures import Figure, table
from evaluation.pointing import offers
from evaluation.pointing.admitting import Ending, Question


def measure(
    sets: Annotated[list[str] | None, typer.Argument()] = None,
    show: Annotated[list[Ending] | None, typer.Option(help="Also print the offers that end so.")] = None,
) -> None:
    figures, has_wrong = [], False
    for name in sets or offers.sets():
        counts = Counter[Ending]()
        for offer in offers.load(name):
            ending, reasons = Question(offer.claim).ending_of(offer)
            counts[ending] += 1
            if ending in (Ending.WRONG, *(show or ())):
                claim = offer.claim
                print(f"{ending}: {claim.app} {claim.run} {claim.position}, {claim.is_true}: {claim.sentence}")
                print(*(f"    {each}" for each in (*map(" | ".join, offer.points), *offer.checks)), sep="\n")
                print(*(f"  - {reason}" for reason in reasons), sep="\n")
        has_wrong |= counts[Ending.WRONG] > 0
        figures.append(Figure(name, ", ".join(f"{counts[each]} {each}" for each in Ending)))
    print("\n".join(table("Offers", figures)))
    raise typer.Exit(has_wrong)


typer.run(measure)
