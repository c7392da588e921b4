"""Prints the sentences whose outcome is wrong, and the figures. Exits 1 if there is one."""

import sys
from collections import Counter

from evaluation.figures import Figure, table
from evaluation.sentences.deciding import WRONG, outcomes, pages
from proofpass.record.events import Outcome


def main() -> None:
    results = outcomes(pages())
    for each in results:
        if each.is_wrong:
            print(f"{each.page}: {each.truth}, and {each.outcome}: {each.sentence}")
    counts = Counter((each.truth, each.outcome) for each in results)
    figures = [Figure(truth, ", ".join(f"{counts[truth, each]} {each}" for each in Outcome)) for truth in WRONG]
    print("\n".join(table(f"Sentences about {len({each.page for each in results})} pages", figures)))
    sys.exit(any(each.is_wrong for each in results))


if __name__ == "__main__":
    main()
