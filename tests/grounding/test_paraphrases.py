import pytest

from proofpass.grounding.claims.paraphrases import paraphrase


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("The book “War and Peace” was added successfully. You may edit it below.", "the book was added"),
        ("The book was added and published", "the book was published"),
        ("The book was added, and it is now published", "the book is published"),
        ("Tea and Jam were removed", "Tea was removed"),
        ("Tea was added and Jam was removed", "Jam has been removed"),
        ("Do not knead it. This old recipe is vegan.", "the recipe is vegan"),
        ("Email\nThis field is required.", "the email is required"),
        ("A letter to Dr. Amin was sent", "the letter was sent"),
        ("Tea was added, but Jam was not added", "Jam has not been added"),
    ],
)
def test_one_clause_says_it(said, wanted):
    assert paraphrase([(said, None)], wanted).agrees


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("Tea was added. Jam was removed.", "Tea was removed"),
        ("Tea was added and Jam was removed", "Tea was removed"),
        ("Tea added, Jam removed", "Tea was removed"),
        ("Tea was added; 2 jars were removed", "Tea was removed"),
        ("Name is required\nEmail is invalid", "the name is invalid"),
        ("The recipe comes from Ana. Her other cake is vegan.", "the recipe is vegan"),
        ("Tea was added, but Jam was not", "Tea was not added"),
        ("The book was not saved and published", "it was published"),
    ],
)
def test_words_from_several_clauses_do_not(said, wanted):
    assert paraphrase([(said, None)], wanted) is None


@pytest.mark.parametrize(
    ("said", "denies"),
    [
        ("Six eggs. This recipe isn't vegan.", True),
        ("If the recipe is not vegan", False),
        ("Is the recipe not vegan?", False),
        ("The other recipe is not vegan.", False),
    ],
)
def test_only_the_same_sentence_with_a_not_denies(said, denies):
    found = paraphrase([(said, None)], "the recipe is vegan")
    assert bool(found and not found.agrees) is denies
