import io

import pytest
from drawn_pictures import comparing, drawn, result_of
from PIL import Image, PngImagePlugin

from proofpass.judge import pixels

BAR = (20, 20, 80, 40)


def saved(picture, notes="{}"):
    out, info = io.BytesIO(), PngImagePlugin.PngInfo()
    info.add_text("proofpass", notes)
    picture.save(out, "PNG", pnginfo=info)
    return out.getvalue()


def test_one_pixel_in_a_large_picture_is_a_change_and_is_placed():
    found = pixels.compare(drawn(size=(1280, 2000)), drawn((900, 1500, 900, 1500), size=(1280, 2000)))
    assert (found.pixels, found.regions) == (1, ((900, 1500, 901, 1501),))


def test_changes_far_apart_are_regions_of_their_own():
    found = pixels.compare(drawn(), drawn((10, 10, 40, 12), (150, 80, 152, 82)))
    assert found.regions == ((10, 10, 41, 13), (150, 80, 153, 83))


def test_a_softer_edge_is_no_change_but_a_moved_one_is():
    soft = pixels.decode(drawn(BAR))[0]
    soft.paste((190, 190, 190), (81, 20, 82, 41))
    assert not pixels.compare(drawn(BAR), saved(soft)).changed
    assert pixels.compare(drawn(BAR), drawn((20, 20, 81, 40))).changed


@pytest.mark.parametrize(("paper", "changed"), [("#fefefe", False), ("#fafafa", True), ("#fffff8", True)])
def test_flat_colour_must_match_to_within_rounding(paper, changed):
    assert pixels.compare(drawn(), drawn(paper=paper)).changed is changed


@pytest.mark.parametrize(
    ("masks", "changed"),
    [(((10, 10, 150, 30),), False), ((), True), (((10, 10, 50, 90),), True), (((100, 60, 140, 80),), True)],
    ids=["wider", "gone", "much taller", "elsewhere"],
)
def test_a_mask_may_only_grow_along_its_line(masks, changed):
    assert pixels.compare(drawn(masks=((10, 10, 50, 30),)), drawn(masks=masks)).changed is changed


EVERYTHING = drawn(masks=((0, 0, 200, 100),))


@pytest.mark.parametrize(
    ("seen", "approved", "outcome", "words"),
    [
        (drawn(BAR), drawn(BAR), "held", "is as approved"),
        (drawn(BAR), drawn(), "contradicted", "61 × 21 at 20, 20"),
        (drawn(size=(200, 101)), drawn(), "contradicted", "200 × 101 pixels, and was approved at 200 × 100"),
        (drawn(), None, "undecided", "run `proofpass approve "),
        (None, drawn(), "undecided", "no picture was taken"),
        (EVERYTHING, EVERYTHING, "undecided", "masks cover all"),
        (b"junk", b"junk", "undecided", "not a whole PNG"),
        (drawn(BAR)[:-40], drawn(BAR), "undecided", "not a whole PNG"),
        (drawn(), saved(Image.new("RGB", (200, 100)), '{"format": 2}'), "undecided", "newer proofpass"),
        (saved(Image.new("1", (6000, 6000))), drawn(), "undecided", "more than 30,000,000 pixels"),
    ],
    ids=["same", "changed", "taller", "unapproved", "untaken", "masked", "junk", "cut", "newer", "huge"],
)
def test_the_judge_compares_the_recorded_pictures(seen, approved, outcome, words):
    result = result_of(comparing(seen, approved))
    assert result[0] == outcome
    assert words in result[1]


def test_a_picture_that_the_record_lacks_proves_nothing():
    record = comparing(drawn(), drawn())
    record.blobs = {name: blob for name, blob in record.blobs.items() if blob != drawn()}
    assert result_of(record) == ("undecided", "the record lacks a picture of “cart”")
