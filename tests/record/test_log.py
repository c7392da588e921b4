"""A live run is judged on the pages that it stored, and `verify` on their blobs. Both must read the same."""

import ast
import zlib
from pathlib import Path

import pytest
from hand_records import page

import proofpass
from proofpass.page.snapshot import Flag, RawNode
from proofpass.record.log import Record


@pytest.mark.parametrize("flags", [Flag.CONTROL, Flag.CONTROL | Flag.CONCEALED])
def test_a_stored_page_reads_as_its_blob_does(flags):
    live = Record()
    name = live.store_page(page("Notes", then=(RawNode(1, "button", 9, flags=int(flags), box=(0, 0, 9, 9)),)))
    stored, read = live.page(name), Record([], live.blobs).page(name)
    assert stored.snapshot.evidence() == read.snapshot
    assert len(stored.controls) == len(read.controls) == (Flag.CONCEALED not in flags)


def test_nothing_that_decides_reads_geometry():
    source = Path(proofpass.__file__).parent
    files = [file for package in ("judge", "oracles", "page") for file in (source / package).rglob("*.py")]
    nodes = ((file, node) for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    readers = {file.name for file, node in nodes if isinstance(node, ast.Attribute) and node.attr == "box"}
    assert readers == {"snapshot.py"}


@pytest.mark.parametrize("frames", [b"", b'{"url":"","title":"","nodes":[{"d":-1}]}'])
def test_a_blob_that_makes_no_tree_is_no_page(frames):
    record = Record()
    assert record.page(record.store(zlib.compress(b'{"frames":[%b]}' % frames))) is None
