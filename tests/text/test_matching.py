import pytest

from proofpass.text.folding import fold, tidy
from proofpass.text.matching import Presence, occurs, presence


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("  Your \t\n order ", "Your order"),
        ("Your\u00a0order\u2003now", "Your order now"),
        ("Cafe\u0301", "Café"),
        ("Ｏｆﬁce １２", "Office 12"),
        ("It’s “new”", 'It\'s "new"'),
        ("Donau\u00addampf\u200bschiff", "Donaudampfschiff"),
        ("\u202aAda\u202c \u2066Lovelace\u2069", "Ada Lovelace"),
        ("a \u200b b", "a b"),
        ("\u2714\ufe0f Done", "\u2714 Done"),
        ("\u22125", "-5"),
        ("1\u202f200", "1 200"),
    ],
)
def test_differences_that_a_reader_does_not_notice_are_folded(one, other):
    assert tidy(one) == tidy(other)
    assert occurs(one, other)
    assert occurs(other, one)


@pytest.mark.parametrize(("one", "other"), [("SAVED", "Saved"), ("STRASSE", "Straße"), ("ΟΔΟΣ", "οδος")])
def test_letter_case_is_folded_only_where_asked(one, other):
    assert fold(one) == fold(other)
    assert tidy(one) != tidy(other)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Note saved.", "Saved"),
        ("Unsaved, then saved", "saved"),
        ("Total\n$16.20", "Total $16.20"),
        ("Ada's notes", "Ada"),
        ("保存しました", "保存"),
        ("购物车有5件商品", "5"),
        ("บันทึกแล้ว", "บันทึก"),
        ("You have 5.", "5"),
        ("4, 5, 6", "5"),
        ("Cart (5)", "5"),
        ("Pages 3-5", "5"),
        ("Mug - $5.00", "$5.00"),
        ("Total: $16.20", "16.20"),
        ("Balance -5", "-5"),
        ("Discount -$1.80", "-$1.80"),
        ("Not saved, and then: Saved", "Saved"),
        ("Whether you like it or not\nSaved", "Saved"),
        ("Not saved", "Not saved"),
        ("Knot saved", "saved"),
        ("Room no 5", "5"),
        ("No results for Archived", "Archived"),
        ("No errors, and it was saved", "saved"),
        ("Not only saved", "saved"),
        ("Showing 0 of 5 entries", "entries"),
        ("10 files uploaded", "uploaded"),
        ("Version 2.0 released", "released"),
        ("0\tApproved", "Approved"),
        ("Do not forget the saved drafts", "saved drafts"),
    ],
)
def test_phrase_is_present(text, phrase):
    assert presence(text, phrase) is Presence.PRESENT


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Unsaved", "saved"),
        ("Inactive", "Active"),
        ("Cartography", "Cart"),
        ("Несохранено", "сохранено"),
        ("Un\u00adsaved", "saved"),
        ("Café", "Cafe"),
        ("You can't edit", "You can"),
        ("Saved", ""),
        ("Saved", "\u200b"),
    ],
)
def test_match_does_not_begin_or_end_inside_a_word(text, phrase):
    assert presence(text, phrase) is Presence.ABSENT


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        *((text, "5") for text in ("15", "51", "-5", "\u22125", "–5", "5.50", "0.5", ".5", "5,000", "1,5", "5:30")),
        *((text, "5.00") for text in ("-$5.00", "$-5.00", "-$ 5.00", "-US$5.00", "-CHF 5.00")),
        *((text, "$5.00") for text in ("-$5.00", "-US$5.00", "$5.001")),
        ("$1,200", "200"),
        ("1\u00a0200 €", "200 €"),
        ("15 items", "5 items"),
        ("Total: 5.50", "Total: 5"),
        ("Pages 3-5", "-5"),
    ],
)
def test_sign_decimals_and_separators_belong_to_a_number(text, phrase):
    assert presence(text, phrase) is Presence.ABSENT


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Not saved", "Saved"),
        ("NOT\u00a0SAVED", "Saved"),
        ("It wasn’t saved", "Saved"),
        ("It has not yet been saved", "Saved"),
        ("It could not be saved", "Saved"),
        ("Nothing was saved", "Saved"),
        ("No longer available", "Available"),
        ("Failed to connect", "Connect"),
        ("No results found", "results found"),
        ("Non-refundable", "Refundable"),
        ("Not properly saved", "Saved"),
        ("None of the boats were moored", "moored"),
        ("No changes have been saved", "Saved"),
        ("0 of 5 files uploaded", "files uploaded"),
        ("Done: 0 letters sent", "sent"),
        ("Réservation non validée", "validée"),
        ("Elle n'a pas encore été validée", "validée"),
        ("No se ha guardado", "Guardado"),
        ("Non è stato salvato", "Salvato"),
        ("Não foi salvo", "Salvo"),
        ("Niet opgeslagen", "Opgeslagen"),
        ("Nie został zapisany", "Zapisany"),
        ("Не был сохранён", "Сохранён"),
        ("未保存", "保存"),
    ],
)
def test_directly_negated_match_is_no_proof(text, phrase):
    assert presence(text, phrase) is Presence.NEGATED
