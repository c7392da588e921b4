import pytest
from spec_texts import ENVIRON, PROMO, read, with_steps

from proofpass.spec.document import MAX_BYTES
from proofpass.spec.errors import UnreadableSpecs
from proofpass.spec.loading import load_specs

ZOE = PROMO.replace("ada", "Zoë")


def load(*paths, base_url="http://app.test"):
    return load_specs(paths, base_url=base_url, overrides={}, environ=ENVIRON)


def message(*paths, **options):
    with pytest.raises(UnreadableSpecs) as raised:
        load(*paths, **options)
    return str(raised.value)


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(ZOE.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(ZOE.encode("utf-16"), id="UTF-16"),
        pytest.param(ZOE.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(ZOE.replace("\n", "\r").encode(), id="CR"),
        pytest.param(ZOE.replace("\n  - ", "\n\u00a0\u00a0-\u00a0").encode(), id="no-break spaces"),
        pytest.param(ZOE.replace("\n", "  \n").rstrip().encode(), id="trailing spaces"),
        pytest.param(f"{ZOE}---\n".encode(), id="closing rule"),
    ],
)
def test_spec_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "a.yaml").write_bytes(saved)
    assert load(tmp_path)[0].steps == read(ZOE).steps


def test_folder_gives_its_specs_in_order_once_each_and_skips_hidden_ones(tmp_path):
    for name in ("b.yaml", "a/c.YML", "notes.txt", ".proofpass/replay.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(with_steps("- Click Save"))
    assert [spec.name for spec in load(tmp_path, tmp_path / "b.yaml")] == ["c", "b"]


def test_every_wrong_file_is_named_with_its_line(tmp_path):
    (tmp_path / "a.yaml").write_text(with_steps("- do: Save", "  expcet: Saved"))
    (tmp_path / "b.yaml").write_text(PROMO)
    (tmp_path / "c.yaml").write_bytes(ZOE.encode("cp1252"))
    assert message(tmp_path).splitlines() == [
        f"{tmp_path / 'a.yaml'}:4: unknown key `expcet` in a step",
        "  Did you mean `expect`?",
        f"{tmp_path / 'c.yaml'}:7: the file is not UTF-8 or UTF-16 text",
        "  Save it as UTF-8.",
    ]


def test_no_spec_at_all_is_an_error(tmp_path):
    assert message(tmp_path).startswith(f"no spec in {tmp_path}")


def test_missing_file_is_named(tmp_path):
    assert message(tmp_path / "gone.yaml").startswith(f"{tmp_path / 'gone.yaml'}: cannot be read")


def test_huge_file_is_refused(tmp_path):
    (tmp_path / "a.yaml").write_text(with_steps("- Click Save") + "#" * MAX_BYTES)
    assert "the file is larger than" in message(tmp_path)


def test_base_url_must_be_a_web_address(tmp_path):
    assert message(tmp_path, base_url="localhost:8000").startswith("--base-url `localhost:8000` is not a web address")


def test_a_linked_folder_gives_its_specs_once_and_a_link_back_up_gives_none(tmp_path):
    for name in ("specs/own/a.yaml", "shared/b.yaml", "outside.yaml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(PROMO)
    links = {"specs/more": "shared", "specs/alias": "specs/own", "specs/up": ".", "shared/back": "specs"}
    for link, target in links.items():
        (tmp_path / link).symlink_to(tmp_path / target)

    found = [spec.path.relative_to(tmp_path).as_posix() for spec in load(tmp_path / "specs")]

    assert found == ["specs/more/b.yaml", "specs/own/a.yaml"]
