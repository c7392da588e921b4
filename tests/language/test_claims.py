import random
import sys

import pytest

from proofpass.judge.checks.phrasing import describe
from proofpass.language.claims.sentences import meaning, read_sentence
from proofpass.language.claims.words import WORDS


def checks_of(sentence, previous=""):
    read = read_sentence(sentence, previous)
    assert not read.problem
    return [describe(check) for check in read.checks]


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ('User is redirected to the Orders page ("/orders")', "I am on /orders. I am on the Orders page"),
        ('The user remains on the "Add customer" page', 'I am on the "Add customer" page'),
        ('A banner appears stating "Saved"', 'A message says "Saved"'),
        ('"Saved" message pops up', 'A message says "Saved"'),
        ("An error saying that the name is taken is shown", "An error says that the name is taken"),
        ("The badge disappears", "The badge is not shown"),
        ("Title = Chain prices", "Title is Chain prices"),
        ("Notes empty, depot still Leeds", "Notes is empty. The depot is Leeds"),
        ("The dialog opens with Level set to Beginner", "The dialog opens. Level is Beginner"),
        ("Flour goes up to 12 and water to 8", "Flour is 12. The water is 8"),
        ("The Save button is disabled by default", "The Save button is disabled"),
        ("Newsletter stays ticked after saving", "Newsletter is ticked"),
        ('"Ada" is gone, and so is "Bob"', '"Ada" is gone. "Bob" is gone'),
        ('"Ada" is gone while "Bob" stays', '"Ada" is gone. "Bob" is shown'),
        ('Two tickets are listed: "A" and "B"', 'Two tickets are listed. "A" is listed. "B" is listed'),
        ('"Ada" is listed. Its price is $5', '"Ada" is listed. Ada\'s price is $5'),
        ("The Username field cannot be edited", "The Username field is not editable"),
        ("The Name and Cost fields contain Lamp and 9", "The Name field contains Lamp. The Cost field contains 9"),
        ('The only result is "Ada"', 'Only "Ada" is listed'),
        ("The type is varchar(80).", 'The type is "varchar(80)"'),
        ("The footer shows 1-10 of 24", "1-10 of 24 is shown"),
    ],
)
def test_loose_wording_is_read_as_the_plain_one_is(loose, plain):
    def without_nouns(sentence):
        return [said.replace(" fields", "").replace(" field", "") for said in checks_of(sentence)]

    assert without_nouns(loose) == without_nouns(plain) != []


@pytest.mark.parametrize(
    "sentence",
    [
        "Registration was successful",
        "The correct total is shown",
        "The other guides are filtered out",
        "The total is about $5 unless there is a discount",
        "There is a View tab instead of an Edit tab",
    ],
)
def test_words_that_give_no_check_or_would_lose_a_value_are_named(sentence):
    assert read_sentence(sentence).problem


def test_a_name_that_the_app_has_shown_is_not_cut_at_its_and():
    sentence = "The Save and continue button is disabled"
    assert "Save and continue" in str(meaning(sentence, names={"save and continue"}))


def calls_to_read(sentence):
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        read_sentence(sentence)
    finally:
        sys.setprofile(None)
    return len(calls)


def test_the_work_grows_in_line_with_the_clauses():
    def sentence(clauses):
        return " and ".join(f'the price of "Mug {n}" is ${n + clauses}' for n in range(clauses))

    read_sentence(sentence(2))
    assert len(checks_of(sentence(13))) == 13
    assert calls_to_read(sentence(24)) < 5 * calls_to_read(sentence(6))


def test_any_run_of_its_own_words_is_read_or_named():
    lists = ("verbs", "complements", "conditions", "links", "kinds", "relations", "placings", "adverbs", "earlier")
    marks = [*",:;().=-", "and", "with", "no", "only", "both", "its", "from", "to", '"X"', "Ada", "3", "1-10 of 24"]
    vocabulary, chance = [*(phrase for name in lists for phrase in WORDS.phrases(name)), *marks * 30], random.Random(13)
    for _ in range(1500):
        read = read_sentence(sentence := " ".join(chance.choices(vocabulary, k=chance.randint(1, 7))))
        assert read.checks or read.problem, sentence
