"""For those who hold a run to the evidence, though it was signed in Report only."""

from proofpass.judge.judgement import Judgement
from proofpass.record.events import Verdict


def enforced(judgement: Judgement) -> Verdict:
    """What Enforce makes of a run, whichever mode it was made in."""
    is_disowned = judgement.shadow is Verdict.PASSED and judgement.claimed is not Verdict.PASSED
    return Verdict.INCOMPLETE if is_disowned else judgement.shadow
