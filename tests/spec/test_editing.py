import codecs
from pathlib import Path

import pytest

from proofpass.spec import editing
from proofpass.spec.editing import ChangedOnDisk, NewStep, SpecFile
from proofpass.spec.errors import SpecError
from proofpass.spec.loading import read_spec
from proofpass.spec.variables import expand
from proofpass.spec.writing import literal

SPEC = """\
# Checkout
url:   /shop   # the front page

steps:
    # first the mug
    - Add the mug  # cheap

    - do: Open the cart
      expect: The total is $5  # with tax
    -   do: Pay
        expect:
        - text: Paid
        - {url: /done}
    # the end
"""


def spec_of(text):
    return read_spec(text, Path("a.yaml"), base_url="http://shop.test", overrides={}, environ={"PW": "hunter-22"})


EDITS = {
    "at the end": (
        lambda text: editing.add_step(text, NewStep("Leave", expect=("Bye", {"url": "/"}), allow_final=True)),
        "    # the end",
        '    - do: Leave\n      allow_final: true\n      expect:\n        - Bye\n        - {url: "/"}\n    # the end',
    ),
    "after": (lambda text: editing.add_step(text, NewStep("Wait"), after=6), "cheap\n", "cheap\n    - Wait\n"),
    "first": (
        lambda text: editing.add_step(text, NewStep(goto="/a"), before=6),
        "    - Add",
        "    - goto: /a\n    - Add",
    ),
    "replaced": (
        lambda text: editing.replace_step(text, 9, NewStep("Look", expect=("Hi",))),
        "do: Open the cart\n      expect: The total is $5",
        "do: Look\n      expect: Hi",
    ),
    "removed": (lambda text: editing.remove_step(text, 6), "    - Add the mug  # cheap\n", ""),
    "reworded": (lambda text: editing.set_key(text, 9, "do", "Go: on"), "Open the cart", '"Go: on"'),
    "a key": (
        lambda text: editing.set_key(text, 10, "allow_final", True),
        "done}\n",
        "done}\n        allow_final: true\n",
    ),
    "a first expectation": (
        lambda text: editing.add_expectation(text, 6, "It is added"),
        "- Add the mug  # cheap\n",
        "- do: Add the mug  # cheap\n      expect: It is added\n",
    ),
    "a second": (
        lambda text: editing.add_expectation(text, 8, "No tax"),
        "expect: The total is $5  # with tax\n",
        "expect:\n        - The total is $5  # with tax\n        - No tax\n",
    ),
    "a third": (lambda text: editing.add_expectation(text, 10, "Done"), "done}\n", "done}\n        - Done\n"),
    "another expectation": (lambda text: editing.replace_expectation(text, 12, "Thanks"), "text: Paid", "Thanks"),
    "one less": (lambda text: editing.remove_expectation(text, 12), "        - text: Paid\n", ""),
    "none left": (lambda text: editing.remove_expectation(text, 9), "      expect: The total is $5  # with tax\n", ""),
    "a secret": (
        lambda text: editing.add_secret(text, "password", "PW"),
        "front page\n",
        "front page\nvars:\n  password: {secret: PW}\n",
    ),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("case", EDITS)
def test_an_edit_changes_its_place_and_nothing_else(case, line_end):
    edit, old, new = EDITS[case]
    assert edit(SPEC.replace("\n", line_end)) == SPEC.replace(old, new).replace("\n", line_end)


@pytest.mark.parametrize(
    "steps",
    [
        "\n- Click A",
        "\n  - {do: Click A}",
        " [Click A]",
        "\n  -\n    Click\n    A",
        "\n  - >-\n    Click\n    A\n\n",
        "\n  - DO: Click A\n    Expect:\n      role: button\n      visible: true\n",
        "\n  - do: Click A\n    expect: >-\n      It is\n      so\n    timeout: 1\n",
        "\n  - {do: Click A, expect: Fine}",
        "\n  - expect: [Fine, Good]\n    do: Click A",
        "\n  - do: Click A\n    expect:\n",
    ],
)
def test_any_way_of_writing_a_step_takes_an_expectation_a_secret_and_a_next_step(steps):
    text = editing.add_secret(f"url: /\nvars: {{a: b}}\nsteps:{steps}", "password", "PW")
    text = editing.add_expectation(text, editing.step_lines(text)[0], "The page shows one, two")
    first, second = spec_of(editing.add_step(text, NewStep("Type ${password}"))).steps
    assert (first.do, first.expectations[-1].sentence) == ("Click A", "The page shows one, two")
    assert second.do == "Type ${password}"


@pytest.mark.parametrize(
    "words", ["Order #5: paid", "${HOME}", "- no", "a\nsteps: []", 'it\'s "so"', "010", "*a", "\x1b"]
)
def test_a_pages_text_stays_text(words):
    text = editing.add_step(editing.new_spec("A: b", "/"), NewStep("Go", expect=({"text": literal(words)},)))
    text = editing.add_expectation(text, 4, literal(words))
    check, sentence = spec_of(text).steps[0].expectations
    assert expand(check.keys["text"], {}) == expand(sentence.sentence, {}) == words


def test_a_step_that_only_expected_goes_with_its_last_expectation():
    text = editing.remove_expectation("url: /\nsteps:\n  - Go\n  - expect: [A, B]\n", 4, nth=1)
    assert text.endswith("expect: [A]\n")
    assert editing.remove_expectation(text, 4) == "url: /\nsteps:\n  - Go\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("url: /\nsteps: [A, B]", "several steps share this line"),
        ("url: /\n\nsteps: [A]", "no step is on this line"),
        ("steps:\n- &again A\n- *again", "stands for text in several places"),
        ("url: /\nsteps: [A", "not valid YAML"),
    ],
)
def test_an_edit_whose_place_is_unclear_is_refused(text, cause):
    with pytest.raises(SpecError, match=cause):
        editing.remove_step(text, 2)


@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")]
)
def test_a_file_keeps_its_encoding(tmp_path, mark, encoding):
    path, text = tmp_path / "a.yaml", "url: /\r\nsteps:\r\n\u00a0 - Cafe\u0301"
    path.write_bytes(mark + text.encode(encoding))
    file = SpecFile.read(path)
    file.save(editing.add_step(file.text, NewStep("Thé")))
    assert path.read_bytes() == mark + f"{text}\r\n  - Thé".encode(encoding)


def test_a_save_never_writes_over_another(tmp_path):
    file = SpecFile(tmp_path / "a.yaml").save(SPEC).save(SPEC + "# mine\n")
    file.path.write_text("theirs")
    with pytest.raises(ChangedOnDisk, match="changed on disk"):
        file.save(SPEC)
    with pytest.raises(ChangedOnDisk, match="there already"):
        SpecFile(file.path).save(SPEC)
    assert file.path.read_text() == "theirs"


def test_steps_go_in_at_a_place_of_the_run_for_the_user_whose_turn_it_is():
    text = "url: /\nusers: [bob]\nsetup: [Begin]\nsteps:\n  - {as: bob, do: Look}\nteardown: [End]\n"

    def added_at(position):
        steps = spec_of(editing.add_steps_at(text, spec_of(text), position, [NewStep("One"), NewStep("Two")])).steps
        return [(step.do, step.number, step.user) for step in steps[1:-1]]

    assert added_at(1) == [("One", 1, ""), ("Two", 2, ""), ("Look", 3, "bob")]
    assert added_at(2) == [("Look", 1, "bob"), ("One", 2, "bob"), ("Two", 3, "bob")]
