"""What the page script works out from geometry, as a stored page keeps it."""

import pytest
from read_pages import read_pages

from proofpass.page import icons, names, regions
from proofpass.page.listings import item_name, listings
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Page


@pytest.fixture
def read(runner):
    return lambda *bodies: [Page(page.snapshot.evidence()) for page in read_pages(runner, bodies)]


def main_listing(page):
    (main,) = (listing for listing in listings(page) if listing.prominence > 0.7)
    return main


def at(left, top, markup):
    return f'<div style="position:absolute;left:{left}px;top:{top}px;white-space:nowrap">{markup}</div>'


def test_a_field_goes_by_the_words_drawn_beside_or_above_it(read):
    pages = read(
        '<div style="display:flex;line-height:21px"><div>Town<br>County</div><div><input><br><input></div></div>',
        '<div style="display:grid;grid-template-columns:200px 200px"><b>Town</b><b>County</b><input><input></div>',
        at(90, 10, "<input>") + at(90, 50, "<input>") + at(10, 50, "County") + at(10, 10, "Town"),
        "<div><div>Town</div><input><br><small>As on the map</small></div><div><div>County</div><input></div>",
        '<label><input type="hidden"></label><p><input type="checkbox"> Town <input type="checkbox"> County</p>',
        '<p>Town <input type="checkbox"> County <input type="checkbox"></p>',
        "<table><tr><th>Address<td>Town <input> County <input></table>",
        "<p><input size=3> Town</p><p style='margin-top:60px'><input size=3> County</p>",
        "<div><label>Town</label><p>Where you live now</p><input></div><div><label>County</label><input></div>",
    )
    assert [[names.label(field) for field in page.fields] for page in pages] == [["Town", "County"]] * len(pages)


def test_text_behind_a_dialog_labels_nothing_in_it(read):
    (page,) = read(at(10, 10, "Town:") + '<div style="position:fixed;left:90px;top:10px"><input></div>')
    assert page.fields[0].raw.caption == ""


def test_text_comes_in_screen_order(read):
    pages = read(
        '<div style="display:flex;flex-direction:column-reverse"><p>c</p><p>b</p><p>a</p></div>',
        '<div style="display:flex;gap:9px"><p style="order:2">c</p><p>a</p><p>b</p></div>',
        at(0, 60, "c") + at(0, 0, "a") + at(0, 30, "b"),
        '<div dir="rtl" style="display:flex;gap:9px"><p>a</p><p>b</p><p>c</p></div>',
        '<div style="display:grid;grid-auto-flow:column;grid-template-rows:30px 30px"><p>a</p><p>b</p><p>c</p></div>',
        '<div><p style="float:right;margin:9px">c</p><p style="float:right;margin:9px">b</p>'
        '<p style="float:right;margin:9px">a</p></div>',
    )
    assert [page.text.split() for page in pages] == [["a", "b", "c"]] * len(pages)


def test_rows_that_a_pinned_column_cuts_in_two_are_whole(read):
    def half(heading, *texts):
        rows = "".join(f'<div role="row"><div role="gridcell">{text}</div></div>' for text in texts)
        return f'<div style="width:99px"><div role="row"><div role="columnheader">{heading}</div></div>{rows}</div>'

    (page,) = read(f'<div role="grid" style="display:flex">{half("Boat", "Tern", "Skua")}{half("Berth", 4, 9)}</div>')
    assert page.text.strip() == "Boat\tBerth\nTern\t4\nSkua\t9"
    assert [row.text for row in main_listing(page).items] == ["Tern\t4", "Skua\t9"]


def line(*texts, style=""):
    cells = "".join(f'<div style="width:120px">{text}</div>' for text in texts)
    return f'<div style="display:flex;{style}">{cells}</div>'


def test_boxes_in_columns_under_bold_headings_are_a_table(read):
    rows = line("Tern", "4", "<input>") + line("Skua", "9", "<input>")
    head = line("Boat", "Berth", "Note", style="font-weight:bold")
    *headed, plain = read(f"<div>{head}{rows}</div>", f"<div>{head}<div>{rows}</div></div>", f"<div>{rows}</div>")
    for page in headed:
        assert [item_name(row) for row in main_listing(page).table.rows] == ["Tern", "Skua"]
        assert column_heading(page.fields[1]) == "Note"
    assert main_listing(plain).table is None


def test_a_term_that_is_a_link_makes_one_item_with_its_description(read):
    (page,) = read('<dl><dt><a href="#1">Tern</a><dd>Sloop<dt><a href="#2">Skua</a><dd>Ketch<dd>For sale</dl>')
    assert [item.text for item in main_listing(page).items] == ["Tern\nSloop", "Skua\nKetch\nFor sale"]


def test_cells_and_line_numbers_stand_apart(read):
    pages = read(
        '<div role="row"><span role="cell">7</span><span role="cell">boats</span></div>',
        '<style>p::before{content:attr(data-n)}</style><p data-n="7">boats</p>',
        '<pre><span style="user-select:none">7</span>boats</pre>',
        '<p style="width:9px"><b style="display:inline-block">7</b><b style="display:inline-block">boats</b></p>',
    )
    assert [page.text.split() for page in pages] == [["7", "boats"]] * len(pages)


def links(*texts, style=""):
    items = "".join(f'<li style="margin:4px"><a href="#{text}">{text}</a>' for text in texts)
    return f'<ul style="list-style:none;{style}">{items}</ul>'


def test_only_the_records_are_content(read):
    days = "".join("<tr>" + "".join(f"<td>{week * 7 + day}" for day in range(1, 8)) for week in range(4))
    furniture = (
        links("Sloops (3)", "Ketches (12)")
        + links("Previous", 1, 2, "Next")
        + links("Home", "Harbour", "Boats", style="display:flex")
        + f"<table><tr><th>Mo<th>Tu<th>We<th>Th<th>Fr<th>Sa<th>Su{days}</table>"
    )
    page, alone = read(furniture + links("Tern", "Skua"), links("Sloops (3)", "Ketches (12)"))
    assert [item_name(each.items[0]) for each in listings(page) if each.is_content] == ["Tern"]
    assert main_listing(alone)


def test_a_history_in_one_list_for_each_day_is_one_list(read):
    entry = '<li><a href="#">Ann</a> moored <a href="#">Tern</a> for the winter (<a href="#">undo</a>)'
    day = f'<h4>{{}}</h4><ul class="log">{entry}</ul>'
    dated, named = (
        f"<div class=pager-body>{day.format(a)}{day.format(b)}</div>" for a, b in (("2 May", "1 May"), "AB")
    )
    one, two = read(f"{dated}{'<p>Harbour' * 40}", f"{named}{'<p>Harbour' * 40}")
    assert len(main_listing(one).items) == 2
    assert [each.title for each in listings(two) if each.is_content] == ["A", "B"]


def test_a_narrow_column_is_a_sidebar_and_its_list_is_not_the_main_one(read):
    side = f'<div style="width:200px">{links("Harbour office", "Chandlery", "Fuel berth", "Slipway")}</div>'
    (page,) = read(
        f'<div style="display:flex;height:600px">{side}<div style="flex:1">{links("Tern", "Skua")}</div></div>'
    )
    assert [part.text.split("\n")[0] for part in regions.sidebars(page)] == ["Harbour office"]
    assert item_name(main_listing(page).items[0]) == "Tern"


def test_a_box_over_a_veil_is_a_dialog_whatever_its_markup(read):
    veil = '<div style="position:fixed;inset:0;background:#0008"><div>Really leave? <button>Yes</button></div></div>'
    (page,) = read(f"<button>Leave</button>{veil}")
    assert [dialog.text.split("?")[0] for dialog in regions.dialogs(page)] == ["Really leave"]


def test_only_a_sizeable_canvas_is_unread(read):
    chart, icon = read('<canvas width="400" height="200"></canvas>', '<canvas width="20" height="20"></canvas>')
    assert chart.flagged(Flag.PARTIAL)
    assert not icon.flagged(Flag.PARTIAL)


def test_content_that_the_browser_has_not_rendered_yet_is_read(read):
    lazy = '<section style="content-visibility:auto;contain-intrinsic-size:20px"><p>Tern<p>Skua<p>Auk</section>'
    (page,) = read(f'<div style="height:9000px"></div>{lazy}')
    assert page.text.split() == ["Tern", "Skua", "Auk"]


def test_initials_or_a_photograph_in_a_round_control_are_an_avatar(read):
    box = '<button><div style="width:32px;height:32px;border-radius:%s;overflow:hidden">%s</div></button>'
    photo = '<img src="data:image/png," style="display:block;width:32px;height:32px">'
    pages = read(
        *(box % each for each in (("50%", "MA"), ("99px", photo), ("4px", "MA"), ("50%", "OK"), ("50%", "12")))
    )
    assert ["avatar" in icons.icon_words(page.controls[0]) for page in pages] == [True, True, False, False, False]
