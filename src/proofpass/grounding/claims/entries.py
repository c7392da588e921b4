"""Spells out a claim about all that was entered: "The fields hold the values entered"."""

from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.subjects import wording
from proofpass.grounding.subjects.labels import best_values
from proofpass.judge.checks.answers import whole
from proofpass.record.checks import Check, Listed, Phrase, Relation, Text, Value, Wording
from proofpass.text.words import words


def checks_for(check: Check, at: Situation) -> list[Check]:
    """One for each value, under the label of its field. None for a claim of another kind."""
    about = check.expected if isinstance(check, Value) else check.text if isinstance(check, Text) else None
    about = check.item if isinstance(check, Listed) else about
    if not about or about.wording is not Wording.EARLIER or check.negated or about.text not in wording.ALL_ENTERED:
        return []
    if (
        isinstance(check, Value)
        and (check.row or not wording.ALL_ENTERED.intersection(map(str.lower, check.names)))
        and words(check.names[0] if check.names else "")[-1:] not in (("field",), ("form",))
    ):
        return []
    entered = [(action.target.name, Phrase(action.value)) for action in at.entered() if action.target]
    if not all(label and best_values(whole(at.page), [label]) for label, _ in entered):
        return []
    return [Value(value, Relation.EQUALS, (label,)) for label, value in entered]
