"""Data rows, and several documents in a file."""

from pathlib import Path

import pytest
from spec.spec_folders import SAVE, fault, load, told

from proofpass.pilot.replay.places import file_for
from proofpass.spec.loading import load_specs

SPEC = "url: /\ndata: {data}\nsteps:\n  - do: Add ${{item}}\n    expect: It costs ${{unit_price}}\n"
FROM_CSV = {"a.yaml": SPEC.format(data="my rows.csv")}
CLEAN = 'item,unit_price\nMug,010\nCafé set,"$1,200"\n'
TOLD = [[(1, "Add Mug", "It costs 010")], [(1, "Add Café set", "It costs $1,200")]]


def test_each_inline_row_is_a_test_with_its_own_key_name_version_and_replay_file():
    rows = '[{item: Mug, unit_price: 010}, {item: Café set, unit_price: "$1,200"}]'
    first, second = load({"a.yaml": SPEC.format(data=rows)})
    assert [told(first), told(second)] == TOLD
    assert (first.key, first.name) == ("a.yaml#Mug, 010", "a [Mug, 010]")
    assert first.version != second.version and file_for(first, Path()) != file_for(second, Path())


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        "item;unit_price\nMug;010\nCafé set;$1,200",
        "sep=;\nitem;unit_price\nMug;010\nCafé set;$1,200",
        "item\tunit_price\t\nMug\t010\t\nCafé set\t$1,200\t\n\t\t\n",
        f"Item\nExported, today\n,\n{CLEAN}",
        ' Unit Price , "ITEM", Notes\n010 , Mug,"two\nlines"\n\n"$1,200", Cafe\u0301\u00a0set,\n',
        CLEAN.replace("Mug,010\n", "Mug,010\nitem,unit_price\n"),
    ],
    ids=["clean", "UTF-16", "Windows", "semicolons", "sep", "tabs", "titles", "typed", "header again"],
)
def test_csv_reads_the_same_however_it_was_saved(saved):
    specs = load(FROM_CSV | {"my rows.csv": saved})
    assert [told(spec) for spec in specs] == TOLD
    assert [(spec.key, spec.version) for spec in specs] == [(s.key, s.version) for s in load({"my rows.csv": CLEAN})]


def test_adding_a_row_changes_no_other_test():
    before = {(spec.key, spec.version) for spec in load(FROM_CSV | {"my rows.csv": CLEAN})}
    after = {(spec.key, spec.version) for spec in load({"my rows.csv": CLEAN.replace("Mug", "Cup,1\nMug")})}
    assert before < after


def test_case_column_and_variables_in_the_name():
    files = {"a.yaml": "name: Buying ${item}\n" + FROM_CSV["a.yaml"], "my rows.csv": "Case,item,unit_price\nlow,Mug,1"}
    assert [(spec.key, spec.name) for spec in load(files)] == [("a.yaml#low", "Buying Mug")]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("item,unit_price\nMug,$1,200", "my rows.csv:2: the row has 3 values, and the header 2"),
        ("item,unit_price,\nMug,$1,200", "my rows.csv:2: the row has 3 values, and the header 2"),
        ("item,unit_price\nMug,1\nCup", "my rows.csv:3: the row has 1 value, and the header 2"),
        ('item,unit_price\nMug,"1\nCup,2', "my rows.csv:2: not valid CSV"),
        ("item,unit_price,note\nMug,$1,200", "my rows.csv:2: a comma cuts `$1,200` into two values"),
        ("item,unit_price,note\nCup,5,new\nMug,1,200", "my rows.csv:3: a comma cuts `1,200`"),
        ("item,unit_price,note\nMug,1,50 €", "my rows.csv:2: a comma cuts `1,50 €`"),
        ("item,unit_price,,note\nMug,$1,200,,", "my rows.csv:2: `200` is in a column that has no name"),
        ("item\nx\nitem;z\nq;r", "my rows.csv:3: this line or line 1 could be the header"),
        ("item,unit_price\n", "my rows.csv:1: the file has a header and no data row"),
        ("Mug,1\nCup,2", "my rows.csv:1: no column is named after a variable"),
        ("item,Item,unit_price\na,b,1", "my rows.csv:1: two columns are called `item`"),
        ("item,unit_prise\nMug,1", "my rows.csv:2: the spec never uses the column `unit_prise` Did you mean"),
        ("item,unit_price\nMug,1\nMug,1", "my rows.csv:3: two data rows are both `Mug, 1`"),
        ("item,unit_price\nMug,", "a.yaml:5: variable `unit_price` is empty"),
        ("item,unit_price\nCafé,1".encode("cp1252"), "my rows.csv:2: the file is not UTF-8"),
    ],
)
def test_doubtful_csv_is_refused_with_its_line(saved, message):
    assert fault(FROM_CSV | {"my rows.csv": saved}).startswith(message)


@pytest.mark.parametrize(
    ("data", "cause"), [("[]", "at least one entry"), ("[{x: 1}]", "uses no value"), ("gone.csv", "no CSV file")]
)
def test_data_that_would_test_nothing_is_refused(data, cause):
    assert cause in fault({"a.yaml": SPEC.format(data=data)})


def test_each_document_is_a_test_with_the_lines_of_its_file():
    specs = load({"a.yaml": f"---\nname: One\n{SAVE}---\n{SAVE}"})
    assert [(spec.key, spec.steps[0].line) for spec in specs] == [("a.yaml#One", 4), ("a.yaml#a 2", 7)]


def test_documents_of_one_name_are_refused():
    assert fault({"a.yaml": f"name: A\n{SAVE}---\nname: A\n{SAVE}"}).startswith("a.yaml:5: two tests in the file")


def test_blank_cell_may_be_typed_and_be_a_fields_value_but_never_shortens_an_expected_text():
    spec = "url: /\ndata: rows.csv\nsteps:\n  - do: Type ${name} into Name\n    expect: "
    files = {"rows.csv": "case,name\nblank,", "a.yaml": spec + '{label: Name, value: "${name}"}'}
    assert [spec.case for spec in load(files)] == ["blank"]
    assert fault({"a.yaml": spec + '{text: "Hello ${name}"}'}).startswith("rows.csv:2: `name` is empty")


def test_a_file_has_a_bounded_number_of_tests():
    rows = "item,unit_price\n" + "".join(f"Mug,{n}\n" for n in range(5001))
    assert "more than 5,000 tests" in fault(FROM_CSV | {"my rows.csv": rows})


@pytest.mark.parametrize(
    "saved",
    [
        "item,unit_price,stock\nMug,$1,200\nCup,$2,7",
        'item,unit_price,stock\nMug,"$1",200',
        "item,unit_price,stock\nMug,$1, 200",
        ",item,unit_price\n0,Mug,$1",
    ],
)
def test_a_number_in_the_next_column_and_a_rows_own_number_are_no_faults(saved):
    assert told(load(FROM_CSV | {"my rows.csv": saved})[0]) == [(1, "Add Mug", "It costs $1")]


def test_one_column_keeps_its_quoted_blanks_and_a_value_like_its_name():
    spec = "url: /\ndata: rows.csv\nsteps:\n  - Type [${name}] into Name"
    specs = load({"a.yaml": spec, "rows.csv": 'name\n""\n" "\n\nx\nname\n'})
    assert [told(spec)[0][1] for spec in specs] == [f"Type [{name}] into Name" for name in ("", " ", "x", "name")]


DEFAULTS = (
    "url: /\ndata: rows.csv\nvars: {qty: 1, total: $18}\nsteps:\n"
    "  - do: Add ${qty} ${item}\n    expect: The total is ${total}\n"
)


@pytest.mark.parametrize(
    ("header", "advice"),
    [
        ("Total ($)", "Did you mean `total`?"),
        ("orderTotal", "Did you mean `total`?"),
        ("Quantity", "Did you mean `qty`?"),
        ("Summe", "every row would expect the default of `total`"),
        ("total,Expected result", "Use it in an expectation."),
    ],
)
def test_a_column_is_not_passed_over_for_a_default(header, advice):
    assert advice in fault({"a.yaml": DEFAULTS, "rows.csv": f"item,{header}\nMug{',9' * (1 + header.count(','))}"})


@pytest.mark.parametrize("header", ["Notes", "Test ID", "# Summe", "#"])
def test_a_column_of_notes_is_passed_over(header):
    (spec,) = load({"a.yaml": DEFAULTS, "rows.csv": f"item,{header}\nMug,9"})
    assert told(spec) == [(1, "Add 1 Mug", "The total is $18")]


@pytest.mark.parametrize(
    "last",
    [
        "Total;$50.00",
        "TOTAL:;$51",
        "Gesamt;50,00 €",
        "Total (2 items);=SUM(B2:B3)",
        ";$50.00",
        "Pottery total;50",
        "Subtotal;50\nJug;1",
    ],
)
def test_a_row_of_totals_is_no_test(last):
    saved = f"item;unit_price\nMug;$18.00\nVase;$32.00\n{last}"
    assert fault(FROM_CSV | {"my rows.csv": saved}).startswith("my rows.csv:4: this row looks like the totals")


@pytest.mark.parametrize(
    "saved",
    [
        "item,unit_price\nMug,1\nCup,2\nJug,3",
        "item,unit_price\nMug,1\nCup,2\nTotal Recall,9",
        "item,unit_price\nMug,1\nTotal,5\nJug,2",
        "case,item,unit_price\na,Mug,1\nb,Cup,2\nlast line,Total,3",
    ],
)
def test_a_row_that_only_resembles_totals_is_a_test(saved):
    assert len(load(FROM_CSV | {"my rows.csv": saved})) == 3


def test_a_password_is_no_part_of_a_rows_name_or_key(tmp_path):
    file = tmp_path / "a.yaml"
    rows = "[{user: ada, word: tulip_42}, {user: ada, word: rose_7}]"
    file.write_text(f"url: /\ndata: {rows}\nsteps:\n  - Sign in as ${{user}} with password ${{word}}\n")
    specs = load_specs([file], base_url="http://app.test", overrides={}, environ={})
    assert [(spec.name, spec.case) for spec in specs] == [
        ("a [ada, •••]", "ada, •••"),
        ("a [ada, ••• (2)]", "ada, ••• (2)"),
    ]


@pytest.mark.parametrize("units", ["-,$", "text,(net)", "-,in EUR"])
def test_a_row_of_units_is_no_test_and_a_wrong_value_is_one(units):
    saved = "item,unit_price\n{}\nMug,18\nVase,32"
    assert fault(FROM_CSV | {"my rows.csv": saved.format(units)}).startswith(
        "my rows.csv:2: this row looks like the units"
    )
    assert len(load(FROM_CSV | {"my rows.csv": saved.format("Jug,$")})) == 3


@pytest.mark.parametrize("item", ["Mug\0", "\x1b[32mMug\x1b[0m"])
def test_a_value_that_no_page_could_show_is_refused(item):
    saved = f"item,unit_price\nJug,1\n{item},2"
    assert fault(FROM_CSV | {"my rows.csv": saved}).startswith("my rows.csv:3: an invisible control character")


@pytest.mark.parametrize("rows", ["Bowl,5\nitem,unit_price\nVase,$6\n", "Bowl,free\n\nitem,unit_price\nVase,low\n"])
def test_a_data_row_above_the_header_is_refused(rows):
    assert fault(FROM_CSV | {"my rows.csv": rows}).startswith(f"my rows.csv:1: `{rows.split()[0]}` is above the header")


@pytest.mark.parametrize("title", ["Prices,", "Year,2026", "Shop:,12", "Prices,spring"])
def test_a_title_above_the_header_is_skipped(title):
    assert [told(spec) for spec in load(FROM_CSV | {"my rows.csv": f"{title}\n{CLEAN}"})] == TOLD
