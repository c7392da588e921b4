"""What an offered check says, in terms that can be laid beside a sentence."""

from dataclasses import dataclass

from proofpass.grounding.admission.alike import WORDS
from proofpass.language.lexicon import ORDINALS
from proofpass.page.wording import NO, YES
from proofpass.record import checks
from proofpass.record.checks import Check, Relation, Test, Tone
from proofpass.text.folding import fold

IMPLIED = {kind: ", ".join(words) for kind, words in WORDS.table("implied").items()}


@dataclass(frozen=True)
class Offered:
    check: Check
    expected: tuple[str, ...] = ()
    """What it looks for, which only the sentence may supply."""
    row: str = ""
    labels: tuple[str, ...] = ()
    """Where it looks. These may be the page's own words."""
    implied: str = ""
    denies: bool = False
    relation: Relation = Relation.EQUALS

    @property
    def words(self) -> str:
        return " ".join([*self.expected, self.row, *self.labels])


def read(check: Check) -> Offered | None:
    """None for a kind that cannot be held to a sentence: a selector or a pattern may mean anything."""
    scope = tuple(filter(None, [getattr(check, "scope", "")]))
    match check:
        case checks.Text():
            return Offered(check, (check.text.text,), labels=scope, denies=check.negated)
        case checks.Listed():
            return Offered(check, (check.item.text,), labels=scope, denies=check.negated)
        case checks.Url(whole_path=True) | checks.Element(test=Test.FOCUSED):
            return None
        case checks.Url() | checks.Title():
            implied = IMPLIED["url" if isinstance(check, checks.Url) else "title"]
            return Offered(check, (check.text,), implied=implied, denies=check.negated)
        case checks.Unchanged():
            return None if check.negated else Offered(check, implied=IMPLIED["unchanged"])
        case checks.Order() | checks.Only():
            implied = IMPLIED["order" if isinstance(check, checks.Order) else "only"]
            return Offered(check, tuple(item.text for item in check.items), "", scope, implied, check.negated)
        case checks.Sorted():
            return Offered(check, labels=(check.column,), implied=IMPLIED["sorted"], denies=check.negated)
        case checks.Count() if check.condition is None:
            implied = f"{IMPLIED['count']}, {IMPLIED.get(check.relation, '')}"
            none = check.number == 0 and check.relation is Relation.EQUALS
            number = () if none else (str(check.number),)
            return Offered(check, number, "", scope, implied, none != check.negated, check.relation)
        case checks.Message():
            implied = f"{IMPLIED['message']}, {IMPLIED['error'] * (check.tone is Tone.ERROR)}"
            said = (check.words.text,) if check.words else ()
            return Offered(check, said, "", (check.about,) * bool(check.about), implied, check.negated)
        case checks.Value() if not check.every_row:
            return _value(check, scope)
        case checks.Element() if not check.locator.selector and check.test is not Test.MATCHES:
            return _element(check)
    return None


def _value(check: checks.Value, scope: tuple[str, ...]) -> Offered:
    row, text = check.row or checks.Row(), check.expected.text
    position = [word for word, at in ORDINALS.items() if at == row.position]
    implied = ", ".join([IMPLIED["value"] * (check.row is None), IMPLIED.get(check.relation, ""), *position])
    name = row.name.text if row.name else ""
    if check.names and fold(text) in YES | NO:
        # "is in print" is the column's name, and a yes.
        denies = (fold(text) in NO) != check.negated
        return Offered(check, check.names[:1], name, scope, f"{implied}, {IMPLIED['checked']}, {text}", denies)
    return Offered(check, (text,), name, check.names + scope, implied, check.negated, check.relation)


def _element(check: checks.Element) -> Offered:
    locator = check.locator
    name = tuple(filter(None, [locator.name or locator.label]))
    is_of_all = not name and check.test is not Test.VISIBLE
    implied = ", ".join([locator.role, IMPLIED.get(check.test, ""), IMPLIED["every"] * is_of_all])
    if check.test in (Test.VISIBLE, Test.ENABLED, Test.CHECKED):
        return Offered(check, name, implied=implied, denies=check.negated)
    if check.test is Test.COUNT:
        none = check.expected == "0"
        return Offered(check, name if none else (*name, check.expected), implied=implied, denies=none != check.negated)
    relation = Relation.CONTAINS if check.test is Test.CONTAINS else Relation.EQUALS
    expected = tuple(filter(None, [check.expected]))
    return Offered(check, expected, "", name, implied, (not expected) != check.negated, relation)
