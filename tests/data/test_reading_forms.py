"""One small table in awkward forms, and formats that are refused."""

import io
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import scipy.io

from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.reading import read_table
from perceptron_gui.errors import InputError

NAMES = ("x", "y", "c")
ROWS = [["1.5", "2", "a"], ["3", "4.5", "a"], ["5.5", "6", "red b"], ["7", "8.5", "red b"]]
LINES = [",".join(row) for row in [NAMES, *ROWS]]
TEXT = "\n".join(LINES) + "\n"


def read(source, **options):
    table = read_table(source, ReadOptions(**options)).table
    rows = [[column.cell(row) for column in table.columns] for row in range(len(table))]
    return table.column_names, rows, " ".join(table.notes)


def book_of(path, rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return book


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (TEXT.replace("2,a", "2,a # checked, twice"), "ends line 2"),
        (TEXT.replace("2,a", "2,a,// checked"), "ends line 2"),
        (TEXT.replace("a\n", "a  % fine\n").replace("b\n", "b #fine\n"), "end lines 2, 3, 4, 5"),
        ('x y c\n1.5 2 a # one\n3 4.5 a # and two\n5.5 6 "red b" # 3\n7 8.5 "red b" # 4\n', "end"),
        (TEXT + "17,21,Total\n4.25,5.25,Mean\n", "Lines 6, 7 hold totals"),
        (TEXT + "合计,21,\n", "Line 6 holds totals"),
        (TEXT.replace("5.5,", "4.5,6.5,Subtotal\n5.5,"), "Line 4 holds totals"),
        ("".join(f'"{line}"\n' for line in LINES), ""),
        ("".join(f'"{line}";;\n' for line in LINES).replace("red b", '""red b""'), ""),
        (
            "% it's a file\n@RELATION r\n@ATTRIBUTE 'x' real\n@attribute y real\n"
            "@attribute c{a,'red b'}\n@data\n" + TEXT[6:].replace("red b", "'red b'"),
            "",
        ),
    ],
)
def test_text_reads_as_the_plain_table(text, note):
    names, rows, notes = read(text)
    assert (names, rows) == (NAMES, ROWS)
    assert note in notes


@pytest.mark.parametrize("label", ["Team #2", "C#", "#ff0000", "average", "total"])
def test_labels_that_only_look_like_comments_or_totals(label):
    assert read(TEXT.replace("red b", label))[1][-1] == ["7", "8.5", label]


def test_a_quoted_cell_whose_lines_look_like_rows():
    _names, rows, notes = read('x,y,c\n1,2,"a\n3,4,b\n5,6,c"\n7,8,b\n')
    assert rows == [["1", "2", "a\n3,4,b\n5,6,c"], ["7", "8", "b"]]
    assert "line 2" in notes


def test_names_that_were_cut_apart_are_not_put_over_the_wrong_columns():
    names, rows, notes = read(TEXT.replace("x,y", "x, cm,y, m"))
    assert (names[0], rows) == ("Column 1", ROWS)
    assert "5 names" in notes
    assert read(TEXT.replace("x,y,c", "x,y,c,remark"))[0] == (*NAMES, "remark")


@pytest.mark.parametrize("separator", ",;\t，")
def test_one_point_in_each_column(separator):
    lines = ["Trees", *(separator.join(cells) for cells in zip(NAMES, *ROWS, strict=True))]
    assert read("\n".join(lines), transpose=True)[:2] == (NAMES, ROWS)


def test_more_points_in_columns_than_a_table_may_have_columns(tmp_path):
    rows = [[name, *range(200_000)] for name in NAMES]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    assert len(read_table(text, ReadOptions(transpose=True)).table) == 200_000
    book_of(tmp_path / "t.xlsx", [row[:6001] for row in rows])
    assert len(read(tmp_path / "t.xlsx", transpose=True)[1]) == 6000


def test_merged_cells_away_from_the_corner(tmp_path):
    rows = [["Trees"], ["size", None, "c"], ["x", "y"], *ROWS]
    merged = ["B2:D2", "B3:C3", "D3:D4", "D5:D6", "D7:D8"]
    book_of(tmp_path / "t.xlsx", [[], *([None, *row] for row in rows)], merged)
    assert read(tmp_path / "t.xlsx")[:2] == (NAMES, ROWS)


@pytest.mark.parametrize("separator", ",;\t")
def test_everything_in_column_a(tmp_path, separator):
    book_of(tmp_path / "t.xlsx", [[line.replace(",", separator)] for line in LINES])
    assert read(tmp_path / "t.xlsx")[:2] == (NAMES, ROWS)


@pytest.mark.parametrize("address", ["Z1048576", "XFD1048576", "XFD3"])
def test_a_stray_far_cell_is_left_out(tmp_path, address):
    book = book_of(tmp_path / "t.xlsx", [NAMES, *ROWS])
    book.active[address] = " "
    book.save(tmp_path / "t.xlsx")
    names, rows, notes = read(tmp_path / "t.xlsx")
    assert (names, rows) == (NAMES, ROWS)
    assert address in notes


def test_an_xls_sheet_with_a_cell_in_its_last_corner():
    names, rows, notes = read(Path(__file__).with_name("far_cell.xls"))
    assert (names, rows) == (NAMES, ROWS)
    assert "IV65536" in notes


def test_an_ods_sheet_with_a_far_cell(tmp_path):
    def row(cells):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, cells))}</table:table-row>"

    gap = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/>'
    rows = "".join(map(row, [NAMES, *ROWS])) + gap + "</table:table-row>" + row([" "] * 1000)
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')
    assert read(tmp_path / "t.ods")[:2] == (NAMES, ROWS)


def test_an_impossible_date_costs_only_its_row(tmp_path, capfd):
    book = book_of(tmp_path / "t.xlsx", [NAMES, [-1e13, 1, "a"], *ROWS])
    book.active["A2"].number_format = "yyyy-mm-dd"
    book.save(tmp_path / "t.xlsx")
    names, rows, notes = read(tmp_path / "t.xlsx")
    assert (names, rows) == (NAMES, ROWS)
    assert "Row 2 has an impossible date" in notes
    assert capfd.readouterr().err == ""


def written(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (b'{"x": 1, "y": 2}\n{"x": 3, "y": 4}\n', "JSON"),
        (b"[\n [1, 2, 0],\n [3, 4, 1]\n]", "JSON"),
        (b"[1, 2, 0]\n[3, 4, 1]\n", "JSON"),
        (b"[" + b"[1, 2, 0]," * 200_000, "JSON"),
        (b"-1 1:1.5 3:2\n+1 2:1e-3\n", "LIBSVM"),
        (b"@relation r\n@attribute x real\n@DATA\n% rows\n{0 1.5}\n", "sparse ARFF"),
        (written(lambda file: np.savez_compressed(file, X=np.eye(2))), "NumPy"),
        (written(lambda file: np.save(file, np.eye(2))), "NumPy"),
        (written(lambda file: scipy.io.savemat(file, {"X": np.eye(2)})), "MATLAB"),
        (b"1," * 2_000_000, "a line of over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_refused_by_name(tmp_path, data, cause):
    (tmp_path / "t").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "t")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "x,y,c,正,负"),
        ("gbk", "长,宽,类,甲,乙"),
        ("big5", "身高,體重,性別,男,女"),
        ("cp932", "身長,体重,性別,男,女"),
        ("cp949", "너비,높이,종류,참나무,느릅나무"),
        ("cp1251", "рост,вес,пол,м,ж"),
        ("cp1250", "šířka,výška,třída,dub,jilm"),
        ("cp1252", "höjd,vikt,kön,man,kvinna"),
        ("cp1252", "x,y,price,5.20 €,6.10 €"),
    ],
)
def test_a_guessed_encoding_is_right_and_is_named(tmp_path, encoding, words):
    *header, first, second = words.split(",")
    (tmp_path / "t").write_bytes(f"{','.join(header)}\n1,2,{first}\n3,4,{second}".encode(encoding))
    names, rows, notes = read(tmp_path / "t")
    assert [*names, rows[0][2], rows[1][2]] == words.split(",")
    assert "encoding was guessed" in notes


@pytest.mark.parametrize("other", ["x", "šířka", "рост", "身高體重"])
@pytest.mark.parametrize(
    ("encoding", "form"),
    [
        *(("cp1252", form) for form in ["£{}", "¥{}", "€{}", "{} €", "{}°C"]),
        *(("gbk", form) for form in ["{}元", "￥{}", "{}℃"]),
    ],
)
def test_a_lone_sign_leaves_numbers_whatever_the_guess(tmp_path, encoding, form, other):
    name = other.encode({"šířka": "cp1250", "рост": "cp1251"}.get(other, "big5"))
    rows = "".join(f"{form.format(row[0])},{row[1]},{row[2]}\n" for row in ROWS)
    (tmp_path / "t").write_bytes(name + b",y,c\n" + rows.encode(encoding))
    column = read_table(tmp_path / "t").table.columns[0]
    assert column.numbers.tolist() == [1.5, 3, 5.5, 7]
    if (encoding, other) == ("cp1252", "x"):
        assert column.cell(1) == form.format(3)
