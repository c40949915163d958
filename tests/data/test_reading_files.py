import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui.data import limits
from perceptron_gui.data.options import ReadOptions
from perceptron_gui.data.reading import read_table
from perceptron_gui.errors import InputError

CHINESE = (["密度", "含糖率", "好瓜"], ["是", "否"])
WESTERN = (["Länge", "Größe (µm)", "espèce"], ["café noir", "thé"])
ENGLISH = (["x", "y; z", "class"], ["None", "a, b"])
NUMBERED = (["x1", "x2", "y"], ["+1", "-1"])
WORDS_FOR = {"gbk": [CHINESE], "cp1252": [WESTERN]}


@st.composite
def written_tables(draw):
    """The bytes of a table in some form, with the names and rows that it holds."""
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gbk", "cp1252"]))
    names, labels = draw(
        st.sampled_from(WORDS_FOR.get(encoding, [CHINESE, WESTERN, ENGLISH, NUMBERED]))
    )
    number = st.integers(-(10**7), 10**7).map(lambda hundredths: hundredths / 100)
    rows = draw(st.lists(st.tuples(number, number, st.sampled_from(labels)), min_size=3))
    spec = draw(st.sampled_from([".2f", ",.2f"]))
    marks = draw(st.sampled_from([{}, str.maketrans(".,", ",.")]))
    lines = [[format(x, spec).translate(marks) for x in row[:2]] + [row[2]] for row in rows]
    if draw(st.booleans()):
        lines.insert(draw(st.integers(0, len(lines))), [])
    if has_header := draw(st.booleans()):
        lines.insert(0, names)
    separator = draw(st.sampled_from(",;\t "))
    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    text = io.StringIO()
    text.write(
        draw(st.sampled_from(["", "# made at the school in 2024" + end, "Results" + end * 2]))
    )
    trailing = draw(st.sampled_from(["", separator]))
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    for line in lines:
        csv.writer(text, delimiter=separator, lineterminator="", quoting=quoting).writerow(line)
        text.write(trailing + end)
    return text.getvalue().encode(encoding), names if has_header else None, rows


@given(written_tables())
def test_a_table_reads_back_from_any_form(tmp_path_factory, written):
    data, names, rows = written
    path = tmp_path_factory.mktemp("数据") / "西瓜.data"
    path.write_bytes(data)
    table = read_table(path).table
    x, y, label = table.columns
    assert list(zip(x.numbers, y.numbers, label.cells(0, len(table)), strict=True)) == rows
    assert list(table.column_names) == (names or ["Column 1", "Column 2", "Column 3"])


@pytest.mark.parametrize(
    ("encoding", "label"), [("gbk", "鸢尾"), ("utf-8", "−1"), ("utf-8", "é"), ("cp1252", "Año")]
)
def test_the_first_foreign_text_can_come_late(tmp_path, encoding, label):
    path = tmp_path / "late.csv"
    path.write_bytes(("1.5,2.5,a\n" * 40_000 + f"3,4,{label}\n").encode(encoding))
    assert read_table(path).table.columns[2].cell(40_000) == label


def test_a_true_minus_is_not_taken_for_cp1252(tmp_path):
    (tmp_path / "t.csv").write_bytes("x,y,c\n1,−2,a\n3,4,b\n".encode())
    assert read_table(tmp_path / "t.csv").table.columns[1].numbers.tolist() == [-2, 4]


def test_the_encoding_can_be_chosen(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes("1,2,да\n3,4,нет\n".encode("koi8-r"))
    assert read_table(path, ReadOptions(encoding="koi8-r")).table.columns[2].cell(0) == "да"
    with pytest.raises(InputError, match="is not utf-8 text"):
        read_table(path, ReadOptions(encoding="utf-8"))
    with pytest.raises(InputError, match="no encoding “klingon”"):
        read_table(path, ReadOptions(encoding="klingon"))


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Made for the course"])
    sheet = book.create_sheet("数据")
    rows = [["x", "y", "c"], [1.234, "0,5", True], ["#DIV/0!", "1,5", False], [2.125, 3, True]]
    for row_number, row in enumerate(rows, 3):
        for column_number, value in enumerate(row, 2):
            sheet.cell(row_number, column_number, value)
    other = book.create_sheet("Other")
    for row in [[1, 2, "01"], [3, 4, "02"]]:
        other.append(row)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize("decimal", [None, ","])
def test_the_first_sheet_with_a_table_is_read(workbook, decimal):
    reading = read_table(workbook, ReadOptions(decimal=decimal))
    assert (reading.options.sheet, reading.sheets) == ("数据", ("About", "数据", "Other"))
    assert reading.table.lines.tolist() == [4, 5, 6]
    assert [column.cells(0, 3) for column in reading.table.columns] == [
        ["1.234", "#DIV/0!", "2.125"],
        ["0.5", "1.5", "3"],
        ["TRUE", "FALSE", "TRUE"],
    ]


def test_the_sheet_can_be_chosen(workbook):
    table = read_table(workbook, ReadOptions(sheet="Other")).table
    assert table.columns[2].cells(0, 2) == ["01", "02"]
    with pytest.raises(InputError, match="About, 数据, Other"):
        read_table(workbook, ReadOptions(sheet="Absent"))


def test_a_workbook_is_judged_by_its_unpacked_size(workbook, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", workbook.stat().st_size + 1)
    with pytest.raises(InputError, match="the limit is"):
        read_table(workbook)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "binary"),
        (b"\x80\x04\x95" + bytes(500), "binary"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b"1,2,a\n" * 5_002_000, "more than 5,000,000 rows"),
        ((b"1," * 2000 + b"a\n") * 3, "2,001 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_the_cause(tmp_path, data, cause):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "t.csv")


def test_missing_and_oversized_files(tmp_path):
    path = tmp_path / "t.csv"
    with pytest.raises(InputError, match="does not exist"):
        read_table(path)
    with pytest.raises(InputError, match="is a folder"):
        read_table(tmp_path)
    with path.open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="513 MB"):
        read_table(path)


@pytest.mark.parametrize(
    ("encoding", "header"),
    [("gbk", "長度,面积(㎡),類別"), ("cp1252", "Größe,Gewicht,Art"), ("utf-16-le", "x,y,class")],
)
def test_less_common_text_is_decoded(tmp_path, encoding, header):
    path = tmp_path / "a.csv"
    path.write_bytes((header + "\n" + "1.5,2.5,a\n3.5,1.5,b\n" * 3).encode(encoding))
    assert ",".join(read_table(path).table.column_names) == header


def test_each_kind_of_gap_keeps_its_text_in_a_long_file(tmp_path):
    cells = [f"{row / 8}" if row % 7 else "NA" for row in range(400_000)]
    cells[300_001], cells[399_998] = "", "?"
    path = tmp_path / "gaps.csv"
    path.write_text("x,y,c\n" + "".join(f"{cell},1,a\n" for cell in cells))
    read = read_table(path).table.columns[0].cells(0, len(cells))
    assert read == [cell.removesuffix(".0") for cell in cells]
