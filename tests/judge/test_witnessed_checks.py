"""Where the record cannot show it, a check on requests, downloads or an earlier value is undecided either way."""

import msgspec
import pytest
from hand_records import SERVER_ERROR, Step, click, no_text, page, record_of, write
from msgspec import structs

from proofpass.browser.downloads import text_of
from proofpass.grounding.admission.offers import objection
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.claims.expectations import decided
from proofpass.judge.evidence import steps_of
from proofpass.judge.verdict import judge
from proofpass.language.claims.sentences import read_sentence
from proofpass.language.tokens import mark_variable
from proofpass.page.snapshot import RawNode
from proofpass.pilot.replay.files import SavedSentence
from proofpass.record.actions import MOST_REQUESTS, Download
from proofpass.record.checks import Equation, Listed, Phrase, Status, Text, Url
from proofpass.record.events import Outcome, Verdict

HELD, CONTRADICTED, UNDECIDED = Outcome
OPPOSITE = {HELD: CONTRADICTED, CONTRADICTED: HELD, UNDECIDED: UNDECIDED}
MANY = tuple(write(id=at, url=f"http://app.test/api/part/{at}") for at in range(MOST_REQUESTS))
CUT = Download("a.csv", 10**7, "Name;Sum\nAda;1,50\n", cut=True)


def effect(**seen):
    return (Step(acts=(click(**seen),)),)


def showing(*lines):
    return Step(ends_on=page(*lines))


CASES = [
    ("A request to /api/notes was made", effect(requests=(write(),)), HELD),
    ("A request to /api/note was made", effect(requests=(write(),)), CONTRADICTED),
    ("A request to /api/pay was made", effect(requests=MANY), UNDECIDED),
    ("POST /api/notes returns 200", effect(requests=(write(0, pending=True),)), UNDECIDED),
    ("POST /api/notes returns 2xx", (*effect(requests=(write(),)), Step("", acts=())), HELD),
    ("POST /api/notes returns 2xx", (*effect(requests=(write(),)), *effect()), CONTRADICTED),
    ("The download contains Ada", effect(downloads=(CUT,)), HELD),
    ("The download contains Bo", effect(downloads=(CUT,)), UNDECIDED),
    ("The download has 1 row", effect(downloads=(CUT,)), UNDECIDED),
    ("The download has 2 rows", effect(downloads=(Download("a.csv", 9, "N,Total\nAda,3\nBo,\n"),)), HELD),
    ("The download has 2 rows", effect(downloads=(Download("a.csv", 9, "May,\nN,Q\nAda,3\n"),)), UNDECIDED),
    ("The download has 1 row", effect(downloads=(Download("a.csv", 9, "N,Q\nAda,3\nTotal,3\n"),)), UNDECIDED),
    ("The download contains Ada", effect(downloads=(Download("a.pdf", 9),)), UNDECIDED),
    ("The download contains 3", effect(downloads=(Download("a.csv", 9, "N,Q,S\nAda,3,300\n"),)), HELD),
    ("A file is downloaded", effect(downloads=(Download("a.csv", failure="canceled"),)), UNDECIDED),
    ("The count is one more than before", (showing("Count: 1"), showing("Count: 2")), HELD),
    ("The count is one more than before", (showing("Empty"), showing("Count: 1")), UNDECIDED),
    ("The total is 10% lower than before", (showing("Total: 19,99 €"), showing("Total: 17,99 €")), HELD),
    ("The total is 10% lower than before", (showing("Total: $9"), showing("Total: $8")), HELD),
    ("The total is 10% lower than before", (showing("Total: $9"), showing("Total: $9")), CONTRADICTED),
    ("The total is 10% lower than before", (showing("Total: $9.50"), showing("Total: $9")), CONTRADICTED),
    ("The total is 10% higher than before", (showing("Total: $1"), showing("Total: $1")), UNDECIDED),
    ("The total is 10% lower than before", (showing("Total: $0.00"), showing("Total: $0.00")), UNDECIDED),
    (f"The count is one more than {mark_variable('4')}", (showing("Count: 5"),), HELD),
    (f"The count is one more than {mark_variable('many')}", (showing("Count: 5"),), UNDECIDED),
    (
        "The count is unchanged from before",
        (showing("Count: 1"), showing("Count: 2"), Step("", acts=(), ends_on=page("Count: 2"))),
        CONTRADICTED,
    ),
    ("The total equals the subtotal plus tax", (showing("Subtotal: $5.00", "Total: $5.00"),), UNDECIDED),
    ("The totals add up", (showing("Nothing to add"),), UNDECIDED),
    ("The HTTP status is 200", (Step(ends_on=page("Notes", status=0)),), UNDECIDED),
    ("The HTTP status is 200", (Step(ends_on=page("Notes")),), HELD),
    ("The HTTP status is 200", (Step(ends_on=page("No such note", url="http://app.test/notes/9")),), UNDECIDED),
]


@pytest.mark.parametrize(("sentence", "steps", "outcome"), CASES)
def test_a_check_and_its_negation_are_decided_from_the_record(sentence, steps, outcome):
    (check,), step = read_sentence(sentence).checks, steps_of(record_of(*steps))[-1]
    assert decided(check, step).outcome is outcome
    assert decided(structs.replace(check, negated=True), step).outcome is OPPOSITE[outcome]


@pytest.mark.parametrize("sentence", dict.fromkeys(case[0] for case in CASES))
def test_the_new_kinds_survive_a_replay_file_and_cannot_be_taught(sentence):
    saved = SavedSentence(sentence, "built-in", read_sentence(sentence).checks)
    assert msgspec.json.decode(msgspec.json.encode(saved), type=SavedSentence) == saved
    assert "cannot be compared" in objection(Sentence(sentence), saved.checks)


@pytest.mark.parametrize("sentence", ["The name is Ada - Byron", "The size is 10 × 20"])
def test_a_sign_inside_a_value_is_no_arithmetic(sentence):
    (check,) = read_sentence(sentence).checks
    assert not isinstance(check, Equation)


def test_an_expected_status_asks_for_an_error_page():
    step = Step(ends_on=SERVER_ERROR, expect=(("status: 200", Status("200")),))
    assert judge(record_of(step)).verdict is Verdict.FAILED


@pytest.mark.parametrize("do", ["Click Delete", "Enter the code 123"])
def test_a_good_status_does_not_ask_for_an_error_page_that_comes_with_one(do):
    broken = page(then=(RawNode(1, "h1", 5, role="heading"), RawNode(2, text="Something went wrong", gap="\n")))
    step = Step(do, ends_on=broken, expect=(("status: 200", Status("200")), no_text("Mug")))
    assert judge(record_of(step)).verdict is Verdict.INCOMPLETE


@pytest.mark.parametrize(
    ("check", "outcome"),
    [
        (Url("/w/acme"), UNDECIDED),
        (Url("2025/notes"), UNDECIDED),
        (Url("/notes"), HELD),
        (Url("/w/⟦secret:session 1⟧/notes"), HELD),
        (Url("/w/acme/settings"), CONTRADICTED),
        (Url("/teams/acme"), CONTRADICTED),
        (Text(Phrase("Workspace acme")), UNDECIDED),
        (Text(Phrase("Saved")), CONTRADICTED),
        (Text(Phrase("session 1")), CONTRADICTED),
    ],
)
def test_a_text_that_may_run_into_a_hidden_session_value_is_undecided(check, outcome):
    shown = page("Workspace ⟦secret:session 1⟧", url="http://app.test/w/⟦secret:session 1⟧/notes")
    step = steps_of(record_of(Step(ends_on=shown)))[-1]
    assert decided(check, step).outcome is outcome
    assert decided(structs.replace(check, negated=True), step).outcome is OPPOSITE[outcome]


@pytest.mark.parametrize("sentence", ['The title is ""', 'The Name field should contain ""'])
def test_an_empty_value_of_nothing_on_the_page_is_undecided(sentence):
    (check,) = read_sentence(sentence).checks
    assert decided(check, steps_of(record_of(Step()))[-1]).outcome is UNDECIDED


def test_a_negated_address_proves_nothing_on_an_error_page():
    step = steps_of(record_of(Step(ends_on=SERVER_ERROR)))[-1]
    assert decided(Url("/login", negated=True), step).outcome is UNDECIDED


def test_a_word_of_the_title_is_not_dropped_from_a_name():
    items = tuple(
        node
        for key, name in ((21, "Mug"), (22, "Jug"))
        for node in (RawNode(2, "li", key, role="listitem"), RawNode(3, text=name, gap="\n"))
    )
    step = steps_of(record_of(Step(ends_on=page(then=(RawNode(1, "ul", 20, role="list"), *items)))))[-1]
    assert decided(Listed(Phrase("Mug")), step).outcome is HELD
    assert decided(Listed(Phrase("Notes Mug")), step).outcome is not HELD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_download_is_read_in_its_own_encoding(encoding):
    assert text_of("Zoë,5 €".encode(encoding)) == "Zoë,5 €"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë,5 €", "cp1252"),
        ("Łódź", "cp1250"),
        ("Иван", "cp1251"),
        ("Иван", "utf-16-le"),
        ("Ann", "utf-16-be"),
        ("Ann", "utf-32"),
        ("山田", "shift_jis"),
        ("山田", "iso2022_jp"),
    ],
)
def test_a_download_that_does_not_say_its_encoding_has_no_text_to_judge(text, encoding):
    assert text_of(text.encode(encoding)) is None


@pytest.mark.parametrize(
    ("sentence", "path", "outcome"),
    [
        ("I am on /orders", "/orders", HELD),
        ("I am on /orders", "/Orders/?page=2#top", HELD),
        ("I am on the /orders/ page", "/orders", HELD),
        ("I am on /orders", "/app/#!/orders?page=2", HELD),
        ("I am on /orders", "/orders/new", UNDECIDED),
        ("I am on /orders", "/old/orders", UNDECIDED),
        ("I am on /orders", "/orders#/new", UNDECIDED),
        ("I am on /orders", "/login?next=/orders", CONTRADICTED),
        ("I am not on /login", "/home?from=/login", HELD),
        ("I am on /", "/#/", HELD),
        ("I am on /", "/cart", CONTRADICTED),
        ("I am redirected to /orders", "/orders/new", UNDECIDED),
        ("The URL is /orders", "/orders/new", UNDECIDED),
        ("The URL is /find?q=mug", "/find?page=1&q=mug", HELD),
        ("The URL is /find?q=mug", "/find?q=mug+rack", CONTRADICTED),
        ("The URL is /#/active", "/#/active", HELD),
        ("The URL is /#/active", "/#/done", CONTRADICTED),
        ("The URL is http://app.test", "/", HELD),
        ("The URL is http://other.test/orders", "/orders", CONTRADICTED),
        ("The URL contains /orders", "/orders/new", HELD),
    ],
)
def test_being_at_an_address_means_all_of_its_path(sentence, path, outcome):
    (check,) = read_sentence(sentence).checks
    step = steps_of(record_of(Step(ends_on=page("Orders", url=f"http://app.test{path}"))))[-1]
    assert decided(check, step).outcome is outcome
