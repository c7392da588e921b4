"""A page has the few lists that a person sees, and the messages that it tells them."""

import pytest
from read_pages import read_pages

from proofpass.page import condition, regions
from proofpass.page.listings import item_name, listings
from proofpass.page.tree import Page

BOATS = "<table><tr><th>Boat<th>Berth<tr><td>Tern<td>4<tr><td>Skua<td>9</table>"
TWO = [["Tern", "Skua"]]


def both(markup):
    return markup.format("Tern") + markup.format("Skua")


def virtual(rows):
    return f"<div role=grid><div role=row>{rows}</div></div>"


LINES = "<div><ul><li>{}<li>Moored since May</ul></div>"
LISTS = {
    "a virtual list with one wrapper for a row": (virtual(both(LINES)), TWO),
    "the same with one result": (virtual(LINES.format("Tern")), [["Tern"]]),
    "cards with a rule between": ("<div><div><p>Tern</div><div><hr><p>Skua</div></div>", TWO),
    "a card in each item": (f"<ul>{both('<li><article class=product>{}</article>')}</ul>", TWO),
    "a lone card": ("<div><div class=result-card><h3>Tern</h3></div></div>", [["Tern"]]),
    "a part of a card": ("<div><div class=card-body><h3>Tern</h3></div></div>", []),
    "a style": ("<div><div class=items-center><h3>Boats</h3></div></div>", []),
    "the page's article": ("<main><article class=post><h1>Tern</h1><p>A sloop</article></main>", []),
    "a card round a form": ("<div><div class=card><h3>New boat</h3><form><input><input></form></div></div>", []),
    "an index": (f"<div>{both('<div><h3>{0[0]}</h3><ul><li>{0}</ul></div>')}</div>", TWO),
    "links in prose": ("<p>You may sail <a href=#a>Tern</a> or else take <a href=#b>Skua</a> out.</p>", []),
    "radio buttons": (f"<div>{both('<div><label><input type=radio>By {}</label></div>')}</div>{BOATS}", TWO),
    "tick boxes of a form": (f"<form>{both('<label><input type=checkbox>By {}</label>')}</form>{BOATS}", TWO),
    "tasks": (f"<form><ul>{both('<li><label><input type=checkbox>{}</label>')}</ul></form>{BOATS}", TWO * 2),
    "buttons that wrap": (f"<div style=width:9px>{both('<button style=display:block>{}</button>')}</div>{BOATS}", TWO),
    "fields to read": (f"<div>{both('<div><label>{}:</label><div>Moored</div></div>')}</div>", []),
    "a form in a table": ("<table><tr><th>Boat<td><input><tr><td><td><button>Save</button></table>", []),
    "a post in a table": ("<table><tr><th>No. 3<th>Author: Ann<tr><td colspan=2>Moored</table>", []),
    "suggestions in the header": (
        f"<header><input><ul role=listbox style=position:fixed>{both('<li role=option>{}')}</ul></header>",
        TWO,
    ),
    "a badge first": (f"<ul>{both('<li><div class=badge>New</div><a href=#>{}</a>')}</ul>", TWO),
    "an age first": (f"<table><tr><th>Seen<th>Boat{both('<tr><td>2 hours ago<td>{}')}</table>", TWO),
    "a table in a box with a state": (f"<div class=has-error>{BOATS}</div>", TWO),
}
MESSAGES = {
    "a table in a box with a state": (f"<div class=has-error>{BOATS}</div>", []),
    "a column": ("<table><tr><th>Boat<th class=message>Note<tr><td>Tern<td class=message>Moored</table>", []),
    "a row's news": ("<table><tr><td>Tern<td><span class='message success'>Saved</span></table>", ["Saved"]),
    "a table for layout": ("<table><tr><td class=message>Welcome back</table>", ["Welcome back"]),
    "a legend": ("<p class=message>Required fields are marked <b style=color:red>*</b></p>", []),
}


@pytest.fixture
def read(runner):
    return lambda *bodies: [Page(page.snapshot.evidence()) for page in read_pages(runner, bodies)]


def test_a_page_has_the_lists_that_a_person_sees(read):
    pages = read(*(body for body, _ in LISTS.values()))
    found = [[list(map(item_name, each.items)) for each in listings(page) if each.is_content] for page in pages]
    assert dict(zip(LISTS, found, strict=True)) == {name: lists for name, (_, lists) in LISTS.items()}


def test_not_all_that_is_classed_as_a_message_is_one(read):
    pages = read(*(body for body, _ in MESSAGES.values()))
    found = [[message.text for message in regions.messages(page)] for page in pages]
    assert dict(zip(MESSAGES, found, strict=True)) == {name: texts for name, (_, texts) in MESSAGES.items()}


def test_an_error_in_a_row_tells_of_that_record_and_not_of_the_list(read):
    error = "<div class=error>Failed to fetch</div>"
    in_a_row, in_its_place = read(
        f"<table><tr><th>Boat<th>Feed<tr><td>Tern<td>{error}</table>",
        f"<table><tr><th>Boat<th>Feed<tr><td colspan=2>{error}</table>",
    )
    assert [len(regions.errors(page)) for page in (in_a_row, in_its_place)] == [1, 1]
    assert [condition.failed_to_load(page.root) for page in (in_a_row, in_its_place)] == [False, True]
