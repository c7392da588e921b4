"""What the parts of a page mean to a person: icons, the current item, errors, loading, and its notation."""

from read_pages import read_pages

from proofpass.page import condition, figures, icons, names, regions
from proofpass.page.snapshot import Frame, RawNode, Snapshot
from proofpass.page.tree import Page
from proofpass.text.numbers import Notation

SVG = '<svg width="16" height="16" {}>{}</svg>'


def read_each(runner, table, question):
    assert dict(zip(table, map(question, read_pages(runner, list(table))), strict=True)) == table


def test_an_icon_is_known_by_its_markup_or_its_glyph(runner):
    table = {
        '<button class="menu-item"><i class="fa fa-trash-o fa-2x" style="padding:9px"></i></button>': ["bin"],
        f"<button>{SVG.format('data-testid=MoreVertIcon', '')}</button>": ["dots"],
        f"<button>{SVG.format('data-testid=ExpandMoreIcon', '')}</button>": ["down"],
        f"<button>{SVG.format('', '<circle r=1 />' * 3)}</button>": ["dots"],
        f"<button>{SVG.format('', '<use href=#icon-gear />')}</button>": ["cog"],
        "<button><span style='font-family:Material Icons;padding:9px'>notifications</span></button>": ["bell"],
        '<button style="padding:9px;background:url(/img/pencil.png)"></button>': ["pencil"],
        f"<div hidden><button>{SVG.format('class=lucide-plus', '')}</button></div>": ["plus"],
        "<button>×</button>": ["x"],
        f"<button>{SVG.format('class=menu-image', '')} Boats</button>": [],
        '<button class="delete">Archive</button>': [],
        f'<button class="px-2 translate-x-1 hover:bin">{SVG.format("", "")}</button>': [],
    }
    read_each(runner, table, lambda page: [icon.name for icon in icons.drawn_on(page.controls[0])])


def test_a_banner_is_no_icon_on_a_stored_page_either(runner):
    (page,) = read_pages(
        runner, [f'<button aria-label="Rename boat" style="width:200px">{SVG.format("", "")}</button>']
    )
    assert icons.icon_words(Page(page.snapshot.evidence()).controls[0]) == set()


def test_an_unnamed_picture_is_likely_the_usual_one_and_lends_no_meaning(runner):
    (page,) = read_pages(runner, [f'<button aria-label="Rename boat">{SVG.format("", "")}</button>'])
    assert icons.icon_words(page.controls[0]) == {"pencil", "pen"}
    assert [icon.name for icon in icons.icons_called("Three-dots")] == ["dots"]


def test_a_label_is_told_from_the_value_in_it(runner):
    table = {
        "<button>Sort: Oldest first</button>": ("Sort", "Oldest first"),
        "<a href=#>Drafts (12)</a>": ("Drafts", "12"),
        "<a href=#>Drafts <span>12</span></a>": ("Drafts", "12"),
        "<span>Sort by:</span> <button aria-haspopup=menu>Price</button>": ("Sort by", "Price"),
        "<a href=#>Berth 12</a>": ("Berth 12", ""),
        "<button>10:30</button>": ("10:30", ""),
    }
    read_each(runner, table, lambda page: names.label_and_value(page.controls[0]))


def test_the_current_item_is_the_marked_one(runner):
    table = {
        "<ol><li>Sent<li aria-current=step>Packed<li>Here</ol>": [False, True, False],
        "<ul><li><a href=#>One</a><li><a href=# class=is-active>Two</a></ul>": [False, True],
        "<ul><li class=activeTab><a href=#>One</a><li class=inactive><a href=#>Two</a></ul>": [True, False],
        "<ul><li class=active:underline>One<li id=current-user>Two</ul>": [None, None],
    }
    read_each(runner, table, lambda page: [names.is_current(item) for item in page.with_role("listitem")])


def test_red_words_by_a_field_are_its_error_in_any_language(runner):
    red = 'style="color:#f56c6c"'
    table = {
        f"<div><input><p {red}>Täytä tämä kenttä</p></div><div><input></div>": [["Täytä tämä kenttä"], []],
        f"<div><input></div><div><p {red}>Täytä tämä kenttä</p><input></div>": [[], ["Täytä tämä kenttä"]],
        f"<label {red}>Nimi <input></label><b {red}>*</b><a href=# {red}>Poista tili</a>": [[]],
        f"<input><ul><li>Tern <b {red}>Overdue</b></ul>": [[]],
    }
    read_each(runner, table, lambda page: [[each.text for each in regions.errors_of(field)] for field in page.fields])


def test_neither_a_hint_nor_a_count_is_a_message(runner):
    table = {
        "<div><input><p class=form-message>It must not be empty</p></div>": [],
        "<p>Faults <b class=count-error>3</b></p>": [],
        "<div><input><p class='form-message error'>It must not be empty</p></div>": ["It must not be empty"],
        "<div><input><button>Save</button><p class=message>Saved</p></div>": ["Saved"],
    }
    read_each(runner, table, lambda page: [message.text for message in regions.messages(page)])


def test_a_part_is_loading_while_it_shows_a_sign_of_that(runner):
    table = {
        "<div aria-busy=true><p>Boats</p></div>": True,
        "<p>Loading boats…</p>": True,
        "<p>Chargement</p>": True,
        '<div class="skeleton" style="height:40px"></div>': True,
        '<style>@keyframes a{to{rotate:1turn}}</style><div style="height:20px;animation:a 1s infinite"></div>': True,
        "<progress></progress>": True,
        '<p><i class="spin" style="padding:9px"></i> Syncing boats</p>': True,
        '<p><i class="spin" style="padding:9px"></i> Live since noon</p>': False,
        '<progress value="3" max="9"></progress>': False,
        "<ul><li>Loading<li>Loading bay</ul>": False,
        '<div class="loading-done">Tern</div>': False,
    }
    read_each(runner, table, lambda page: condition.is_loading(page.root))


def test_a_part_failed_to_load_where_an_error_stands_for_its_content(runner):
    table = {
        "<h1>Boats</h1><p role=alert>Something went wrong</p><button>Retry</button>": True,
        "<p>All our boats</p><input><p role=alert>Could not load the boats</p>": True,
        "<p role=alert>Tern could not be deleted</p><ul><li>Tern</ul>": False,
        "<label>Name <input></label><p class=error>Name is required</p>": False,
        "<h1>Boats</h1><p role=status>No boats yet</p>": False,
    }
    read_each(runner, table, lambda page: condition.failed_to_load(page.root))


def test_notation_is_that_of_the_prices_and_else_of_the_language():
    def of(lang, text):
        return figures.notation(Page(Snapshot((Frame("", "", (RawNode(0, text=text),), lang=lang),))))

    assert of("de", "1.250 kg") is of("en", "1.250 € or 12,50 €") is of("", "0,5 kg") is Notation.COMMA
    assert of("de-CH", "1.250") is of("de", "$12.50") is of("", "1,250") is Notation.POINT
    assert of("en", "12,50 € or $12.50") is of("de", "12.50 kg") is Notation.UNCLEAR
