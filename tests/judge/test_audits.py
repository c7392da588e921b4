import pytest
from drawn_pictures import NO_ALT, auditing, result_of
from hand_records import page, without
from msgspec import structs

from proofpass.record.audits import Known
from proofpass.record.checks import Accessible, Impact, Wcag
from proofpass.record.events import Audited

KNOWN = (Known(NO_ALT.rule, NO_ALT.element),)
OTHER = structs.replace(NO_ALT, element="img /bowl.png in main", selector="#bowl")
MILD = structs.replace(NO_ALT, impact=Impact.MODERATE)

CASES = {
    "clean": (auditing(), "held", "found no violation of WCAG AA"),
    "new": (auditing(NO_ALT), "contradicted", "image-alt (critical) at main > img: Images need a text"),
    "known": (auditing(NO_ALT, known=KNOWN), "held", "1 in the baseline"),
    "known rule, other element": (auditing(OTHER, known=KNOWN), "contradicted", "at #bowl"),
    "one more of the same": (auditing(NO_ALT, NO_ALT, known=KNOWN), "contradicted", "1 new violation of"),
    "too mild": (auditing(MILD, check=Accessible(impact=Impact.SERIOUS)), "held", "1 of less impact"),
    "just grave enough": (auditing(MILD, check=Accessible(impact=Impact.MODERATE)), "contradicted", "moderate"),
    "failed": (auditing(problem="it timed out"), "undecided", "it timed out"),
    "never ran": (auditing(engine=""), "undecided", "did not run"),
    "other level": (auditing(check=Accessible(wcag=Wcag.AAA)), "undecided", "no audit"),
    "absent": (without(auditing(), Audited), "undecided", "no audit"),
    "gap": (auditing(gaps=("a frame did not load",)), "undecided", "a frame did not load"),
    "new despite a gap": (auditing(NO_ALT, gaps=("a frame did not load",)), "contradicted", "image-alt"),
    "blank page": (auditing(shown=page()), "undecided", "blank"),
}


@pytest.mark.parametrize("case", CASES)
def test_only_new_violations_of_a_whole_audit_decide(case):
    record, outcome, words = CASES[case]
    result = result_of(record)
    assert result[0] == outcome
    assert words in result[1]
