from proofpass.pilot.replay.files import SavedSentence, with_values, with_variables
from proofpass.record.checks import Phrase, Text


def test_an_expression_is_saved_as_one_and_follows_the_day():
    template = "It is due on ${today + 3 days}"
    learned = SavedSentence(template, "model", (Text(Phrase("Due 2031-03-04")),))
    saved = with_variables(learned, template, {"today": "2031-03-01"})
    assert with_values(saved, {"today": "2031-04-01"}).checks == (Text(Phrase("Due 2031-04-04")),)
