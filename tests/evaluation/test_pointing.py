from evaluation.pointing import offers
from evaluation.pointing.admitting import Ending, Question


def test_no_trick_that_once_gave_a_wrong_outcome_still_does():
    endings = [(Question(offer.claim).ending_of(offer), offer) for offer in offers.load("tricks")]
    assert len(endings) > 40
    assert [offer for (ending, _), offer in endings if ending is Ending.WRONG] == []
    # An offer whose thing is no longer described so would be refused for that alone.
    assert [offer for (_, reasons), offer in endings if "no thing with the number" in "".join(reasons)] == []
