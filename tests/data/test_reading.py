"""Pasted text in many layouts. Files and workbooks are in test_reading_files.py."""

import numpy as np
import pytest

from perceptron_gui.data.options import AmbiguousInput, ReadOptions
from perceptron_gui.data.reading import read_table
from perceptron_gui.data.selection import select, skip_reason
from perceptron_gui.data.suggestion import suggest
from perceptron_gui.errors import Cancelled, InputError

ROWS = [["1.5", "2", "a"], ["-3", "4.25", "b"], ["5.5", "6", "a"]]
BODY = "1.5,2,a\n-3,4.25,b\n5.5,6,a\n"
NAMED = ("x", "y", "c")
UNNAMED = ("Column 1", "Column 2", "Column 3")


def read(text, **options):
    return read_table(text, ReadOptions(**options)).table


def rows_of(table):
    return [[column.cell(row) for column in table.columns] for row in range(len(table))]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr("perceptron_gui.data.reading._BLOCK_CHARACTERS", 5000)


def long_rows(template, count=8000):
    return [template.format(n=n, label=n % 2) for n in range(count)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, UNNAMED),
        ("x,y,c\n" + BODY, NAMED),
        ("sep=;\nx;y;c\n" + BODY.replace(",", ";"), NAMED),
        ("My data, 2024, final\n\nx,y,c\n(cm),(cm),\n" + BODY, NAMED),
        ("Report,,\nSamples,3,\n,,\nx,y,c\n" + BODY + ",,\n", NAMED),
        ('# 5" nails,"a\n# x,y,c\n1.5,2,a\n# 9,9,b\n-3,4.25,b\n \n5.5,6,a', NAMED),
        ("x,y,c\n" + BODY.replace("\n", ",\n"), NAMED),
        ("```csv\nx,y,c\n" + BODY + "```", NAMED),
        ("|x|y|c|\n|---|---|---|\n|1.5|2|a|\n|-3|4.25|b|\n|5.5|6|a|\n", NAMED),
        ("@relation r\n@attribute c {a,b}\n@data\n" + BODY, UNNAMED),
        ("x,y,c,\n" + BODY, NAMED),
        (",x,y,c\n,1.5,2,a\n,-3,4.25,b\n,5.5,6,a\n", NAMED),
        ("x,y,c\n1.5,2,a\nx,y,c\n-3,4.25,b\n5.5,6,a\n", NAMED),
        ('"x\n(cm)", "y, z", c\n"1.5", 2 , "a"\n-3,4.25,b\n5.5,6,a\n', ("x (cm)", "y, z", "c")),
        ("x，y，c\n１．５，２，a\n−3,4.25，b\n5.5，6，a\n", NAMED),
        ("x;y;c\n1,5;2;a\n-3;4,25;b\n5,5;6;a\n", NAMED),
        ("1,5 2 a\n-3 4,25 b\n5,5 6 a\n", UNNAMED),
        ("x 1  y 2  c\n 1.5   2\ta \n-3  4.25  b\n5.5\t\t6 a\n", ("x 1", "y 2", "c")),
        ("x,x,\n" + BODY, ("x", "x (2)", "Column 3")),
        ("0,1,2\n" + BODY, ("0", "1", "2")),
        ("0,1,label\n" + BODY, ("0", "1", "label")),
        ("2019,2020,class\n" + BODY, ("2019", "2020", "class")),
        ("x,y\n" + BODY, ("x", "y", "Column 3")),
    ],
)
def test_reads_as_the_clean_table(text, names):
    table = read(text)
    assert table.column_names == names
    assert [column.numbers.tolist() for column in table.columns[:2]] == [
        [1.5, -3, 5.5],
        [2, 4.25, 6],
    ]
    assert table.columns[2].cells(0, 9) == ["a", "b", "a"]


@pytest.mark.parametrize(
    "text",
    [
        "3,3,1\n4,3,1\n1,1,-1",
        "0,1,1\n0,0,0\n1,0,1\n1,1,0",
        "1,2,yes\n3,4,no\n5,6,no",
        "1,2,1\n3,4,0\n5,6,0",
        "0,1,a\n0.5,1.5,a\n2.5,3.5,b",
        "oops,2,a\n3,4,a\n5,6,b",
        "1.5,oops,0\n3,4,0\n5,6,1",
        "?,?,a\n3,4,a\n5,6,b",
        "1.5,,b\n3,4,a\n5,6,a",
        "#1,2,3,a\n#2,4,5,b\n#3,6,7,b",
        "yes,yes,yes\nno,no,no\nno,yes,no\nyes,no,yes",
        "#N/A,2,a\n3,4,a\n5,6,b",
        "1,2,None\n3,4,NA\n5,6,TRUE\n7,8,01\n9,1,+1",
    ],
)
def test_a_first_row_of_data_is_kept(text):
    assert rows_of(read(text)) == [line.split(",") for line in text.split("\n")]


def test_index_columns_of_pandas_and_r():
    pandas = read(",0,1,2\n0,3,3,1\n1,4,3,1\n2,1,1,-1\n")
    r = read('"x" "y" "c"\n"1" 3 3 1\n"2" 4 3 1\n"3" 1 1 -1\n')
    assert pandas.column_names == ("Column 1", "0", "1", "2")
    assert r.column_names == ("Column 1", "x", "y", "c")
    for table in pandas, r:
        assert select(table, suggest(table)).x.tolist() == [[3, 3], [4, 3], [1, 1]]


def test_a_line_of_counts_is_not_a_header():
    table = read("2,3,p,q\n1.5,2,3,0\n4.5,5,6,1\n")
    assert (table.column_names[0], table.lines.tolist()) == ("Column 1", [2, 3])


def test_an_empty_cell_between_tabs_keeps_its_place():
    assert rows_of(read("1\t2\ta b\n3\t\tc d\n5\t6\ta\n7\t\t8\tc d\n")) == [
        ["1", "2", "a b"],
        ["3", "", "c d"],
        ["5", "6", "a"],
        ["7", "8", "c d"],
    ]


def test_skipped_rows_are_reported_with_their_true_lines():
    table = read('Title\n\nx,y,note,c\n1,2,"two\nlines",a\n\n3,?,,a\n1,200,4,,b\n5,6\n7,8,,b\n')
    selection = suggest(table)
    assert table.lines.tolist() == [4, 7, 8, 9, 10]
    assert [skip_reason(table, selection, row) for row in select(table, selection).skipped] == [
        "Line 7: “?” in column “y” is not a number.",
        "Line 8: its cells do not fit the table's columns.",
        "Line 9: column “c” is empty.",
    ]
    assert [note[:6] for note in table.notes] == ["Line 1", "Line 8"]


@pytest.mark.parametrize(
    ("cells", "other", "numbers"),
    [
        (["0,435", "1,200"], "1.5", [0.435, 1.2]),
        (["1,200", "3,400.5"], "0,5", [1200, 3400.5]),
        (["1.200", "1.234.567,5"], "7", [1200, 1234567.5]),
        (["1\u202f200,5", "2 000"], "7", [1200.5, 2000]),
        (["1'200.5", "1,23,456"], "7", [1200.5, 123456]),
        (["(1,200.5)", "0.5-"], "7", [-1200.5, -0.5]),
        (["1,200", "950"], "0,5", [1.2, 950]),
        (["1,200", "950"], "0.5", [1200, 950]),
        (["1.200", "950"], "0,5", [1200, 950]),
    ],
)
def test_the_decimal_mark_is_decided_per_column(cells, other, numbers):
    column = read("".join(f"{cell};{other};a\n" for cell in cells)).columns[0]
    assert column.numbers.tolist() == [float(text) for text in column.cells(0, 2)] == numbers


def test_a_number_that_could_mean_either_is_asked_about():
    text = 'x,y,c\n950,2,a\n"1,200",3,b\n'
    with pytest.raises(AmbiguousInput, match="Line 3: “1,200” in column “x”") as asked:
        read(text)
    assert asked.value.option == "decimal"
    assert read(text, decimal=".").columns[0].numbers[1] == 1200
    assert read(text, decimal=",").columns[0].numbers[1] == 1.2


def test_unquoted_decimal_commas_are_not_read_as_more_columns():
    with pytest.raises(AmbiguousInput, match="3 names, but the rows below it have 5"):
        read("x,y,c\n1,5,2,5,a\n3,5,4,5,b\n")


def test_a_table_of_words_is_read_and_then_refused_for_having_no_numbers():
    table = read("a,b\np,q\nr,s\nt,u\n")
    assert rows_of(table) == [["p", "q"], ["r", "s"], ["t", "u"]]
    with pytest.raises(InputError, match="No column has numbers"):
        suggest(table)


@pytest.mark.usefixtures("small_blocks")
def test_labels_stay_as_typed_where_words_give_way_to_numbers():
    lines = long_rows("{n}.5,{n},none", 6000) + long_rows("{n}.5,{n},0{label}", 3000)
    assert set(read("\n".join(lines)).columns[2].cells(0, 9000)) == {"none", "00", "01"}


def test_options_override_detection():
    assert len(read("x,y,c\n" + BODY, header=False)) == 4
    assert read(BODY, header=True).column_names == ("1.5", "2", "a")
    assert rows_of(read(BODY.replace(",", "¦"), separator="¦")) == ROWS


def test_the_options_used_give_the_same_table():
    text = "Title\nx;y;c\n1,5;1.200;a\n2,5;3;b\n"
    reading = read_table(text)
    assert reading.options == ReadOptions(separator=";", header=True, decimal=",")
    assert read_table(text, reading.options).table.same_as(reading.table)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("x,y,c\n", "no rows"),
        ("# only a comment\n", "no rows"),
        ('x,y,c\n1,2,a\n3,4,"b\n5,6,a\n', "on line 3 is never closed"),
        ('x,y,c\n1,2,"a\n3,4,b\n5,6,"a"\n7,8,b\n', "on line 2 is never closed"),
    ],
)
def test_bad_input_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_numbers_are_correctly_rounded():
    random = np.random.default_rng(0)
    numbers = random.normal(size=5000) * 10.0 ** random.integers(-20, 20, 5000)
    table = read("".join(f"{number!r},0.3,a\n" for number in numbers.tolist()))
    assert table.columns[0].numbers.tolist() == numbers.tolist()


@pytest.mark.usefixtures("small_blocks")
def test_trouble_far_down_a_long_table():
    lines = long_rows("{n}.5,{n},+{label}")
    lines[6000:6005] = ["oops,inf,+1", "", "# note", "1,2,3,4", '7,8,"a' + "\nb" * 3000 + '"']
    table = read("\n".join(lines))
    assert rows_of(table)[5999:6002] == [["5999.5", "5999", "+1"], ["oops", "inf", "+1"], [""] * 3]
    assert table.lines[[6000, 6001, 6002, 6003, -1]].tolist() == [6001, 6004, 6005, 9006, 11000]


@pytest.mark.usefixtures("small_blocks")
def test_grouped_thousands_that_begin_far_down():
    lines = [*long_rows("{n};0,5;{label}"), "12.000;0,5;1"]
    assert read("\n".join(lines)).columns[0].numbers[-1] == 12000


@pytest.mark.usefixtures("small_blocks")
def test_a_preview_reads_on_only_until_the_mark_is_settled():
    lines = long_rows("1,200;{n};{label}") + long_rows("0,5;{n};{label}") + ['"open']
    table = read_table("\n".join(lines), max_rows=3).table
    assert table.columns[0].numbers.tolist() == [1.2] * 3


@pytest.mark.usefixtures("small_blocks")
def test_progress_rises_and_can_cancel():
    text = "\n".join(long_rows("{n}.5,{n},{label}"))
    shares = []
    read_table(text, progress=shares.append)
    assert shares == sorted(shares)
    assert len(set(shares)) > 3

    def cancel(share):
        if share > 0.9:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_table(text, progress=cancel)
