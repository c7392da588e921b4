"""Filters, shards and listing."""

from pathlib import Path

import pytest
from spec.spec_folders import SAVE, fault, load, write
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.spec.loading import list_tests
from proofpass.spec.project import ProjectChoice
from proofpass.spec.selection import Selection, Shard

FILES = {
    "a.yaml": f"name: Pay by card\ntags: [Smoke, slow]\n{SAVE}",
    "b.yaml": f"name: Sign in\ntags: smoke, account\n{SAVE}",
    "c.yaml": f"name: Pay later\n{SAVE}",
}


@pytest.mark.parametrize(
    ("selection", "stems"),
    [
        (Selection(tags=("@SMOKE",)), "ab"),
        (Selection(tags=("slow", "account")), "ab"),
        (Selection(not_tags=("slow,unused",)), "bc"),
        (Selection(names=("pay",)), "ac"),
        (Selection(("smoke",), (), ("pay",)), "a"),
        (Selection(names=("pay",), shard=Shard(2, 2)), "c"),
    ],
)
def test_filters_choose_tests(selection, stems):
    assert "".join(spec.path.stem for spec in load(FILES, selection=selection)) == stems


def test_shards_are_even_disjoint_and_complete_in_whatever_order_files_are_named():
    files = FILES | {"d.yaml": "url: /\ndata: [n: 1, n: 2, n: 3, n: 4]\nsteps: ['Type ${n}']"}
    orders = [list(files), list(files)[::-1], ["."]]
    shards = [load(files, *paths, selection=Selection(shard=Shard(n, 3))) for n, paths in enumerate(orders, 1)]
    assert [len(shard) for shard in shards] == [3, 2, 2]
    assert sorted(spec.key for shard in shards for spec in shard) == [spec.key for spec in load(files)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--shard 4/4", "shard 4/4 is empty"),
        ("--shard 0/4", "is not I/N"),
        ("--shard 5/4", "is not I/N"),
        ("--tag smoke --tag slwo", "Did you mean `slow`?"),
        ("--name refund", "no test's name contains `refund`"),
        ("--tag slow --not-tag smoke", "leave none of the 3 tests"),
    ],
)
def test_choosing_nothing_is_a_wrong_call(options, message):
    write(FILES)
    result = CliRunner().invoke(application(), ["list", ".", *options.split()])
    assert result.exit_code == 2 and message in result.stderr


def test_only_chosen_tests_need_their_secrets_but_every_file_must_be_readable():
    smoke = Selection(tags=("smoke",))
    assert len(load(FILES | {"d.yaml": f"vars: {{pw: {{secret: PW}}}}\n{SAVE}"}, selection=smoke)) == 2
    assert fault({"d.yaml": f"tgas: smoke\n{SAVE}"}, selection=smoke).startswith("d.yaml:1: unknown key `tgas`")


def test_listing_needs_no_secret_and_agrees_with_a_run():
    files = {
        "proofpass.yaml": "logins: {admin: {spec: auth/in.yaml}}\nvars: {pw: {secret: PW}, other: {secret: OTHER}}",
        "auth/in.yaml": SAVE,
        "flows/send.yaml": "steps: ['Upload ${file} as the photo', 'Type ${pw} ${given}']",
        "rows.csv": "file\nme.png",
        "a.yaml": "url: /\nlogin: admin\ndata: rows.csv\nsteps: [use: send]",
    }
    (spec,) = load(files, "a.yaml", environ={"PW": "x"}, overrides={"given": "y"})
    (listed,) = list_tests([Path("a.yaml")], project=ProjectChoice())
    assert (listed.key, listed.version, listed.secrets) == (spec.key, spec.version, ("PW",))
    assert set(map(str, listed.files)) == {*files, "me.png"} - {"a.yaml"}
