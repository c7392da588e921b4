"""What is put to a person after a pick, and when one reading is the default."""

from evaluation.expectations.runs import expecting
from proofpass.grounding.claims.expectations import bound
from proofpass.judge.evidence import step_at
from proofpass.studio.subjects import SentenceQuestion, things_at

PAGE = """<title>Fleet</title><h1>Fleet</h1>
<button onclick="shown.hidden = false; rows.append(rows.firstChild); stage.textContent = 'sold'">Go</button>
<div id="shown" hidden><p role="status">Van 17 was booked for you</p><p role="alert" class="error">Error: no tyres</p>
<p role="status">Synced 31 Dec 2026 12:00</p>
<p>2 of 10 chosen</p><p>Serviced June 12, 2024</p><a href="/a">scans/a1/manual.pdf</a></div>
<table><thead><tr><th>Van</th><th>Keeper</th><th>Stage</th></tr></thead><tbody id="rows"><tr><td>Otter</td><td>Ines</td>
<td id="stage">on hold</td></tr><tr><td>Heron</td><td>Omar</td><td>ready</td></tr></tbody></table>"""

# The sentence, the texts that are picked, words of the first reading, its outcome, and whether it is the default.
CASES = [
    ("Booking was successful", ["Van 17"], "a message shows “was booked for you”", "held", True),
    ("Booking was successful", ["Error"], "a message shows “Error: no tyres”", "held", False),
    ("The transfer was successful", ["Synced"], "a message shows “Synced”", "held", True),
    ("The deal went through", ["sold"], "“Stage” of the row “Otter” shows “sold”", "held", True),
    ("Fleet booking is successful", ["Fleet"], "does not show “Fleet”", "contradicted", True),
    ("The minder of Heron is Omar", ["Omar"], "“Keeper” of the row “Heron” is “Omar”", "held", False),
    ("The minder of Heron is Ines", ["Omar"], "“Keeper” of the row “Heron” is “Ines”", "contradicted", False),
    ("The phase of Heron is on hold", ["ready"], "“Stage” of the row “Heron” is “on hold”", "contradicted", False),
    ("The tally is right (e.g., 2 of 43 chosen)", ["2 of 10"], "“2 of 43 chosen”", "contradicted", False),
    ("The attachment is a link ending in manual.pdf", ["scans"], "ends with “manual.pdf”", "held", False),
    ("The vehicles follow the alphabet", ["Van"], "“Van” is in ascending order", "held", False),
    ("Otter is minded by Ines, and Heron by Omar", ["Ines", "Omar"], "of the row “Heron” is “Omar”", "held", False),
]


def picked(record, sentence, texts):
    trial = expecting(record, 1, sentence)
    trial.events += bound(step_at(trial, 1), [sentence])
    question = SentenceQuestion(step_at(trial, 1), 0)
    for text in texts:
        runs = sorted(question.page.root.runs(), key=lambda run: len(run.text))
        question.pick(things_at(next(run for run in runs if run.text.startswith(text))), adds=True)
    return question


def test_the_first_reading_says_what_the_sentence_says(runner):
    record = runner.run_on(PAGE, "steps:\n  - Click Go\n").record
    record.events[1:] = [event for event in record.events if hasattr(event, "step")]
    for sentence, texts, words, outcome, is_default in CASES:
        question = picked(record, sentence, texts)
        assert question.readings, (sentence, question.refusal)
        first = question.readings[0]
        said = "; ".join(result.expected for result in first.results)
        assert (words in said, first.outcome, question.has_a_default) == (True, outcome, is_default), (sentence, said)

    wrong_month = picked(record, "The check-up was in July", ["Serviced"])
    assert "held" not in [reading.outcome for reading in wrong_month.readings]
    typed = picked(record, "Booking was successful", ["Van 17"])
    typed.read("was paid")
    assert [reading.outcome for reading in typed.readings] == ["contradicted"]
