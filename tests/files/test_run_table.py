import shutil
import subprocess
from fractions import Fraction

import pytest

from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.files.examples import load_example
from perceptron_gui.files.run_table import RunTable, Style
from perceptron_gui.i18n import set_language
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Order
from perceptron_gui.wording.books import Notation

BOOK = """\
| k | Pass | Point | w | b | w·x + b = 0 |
|:--|:--|:--|:--|:--|:--|
| 0 |  |  | (0, 0) | 0 | no line |
| 1 | 1 | x₁ | (3, 3) | 1 | 3x⁽¹⁾ + 3x⁽²⁾ + 1 = 0 |
| 2 | 1 | x₃ | (2, 2) | 0 | 2x⁽¹⁾ + 2x⁽²⁾ = 0 |
| 3 | 2 | x₃ | (1, 1) | −1 | x⁽¹⁾ + x⁽²⁾ − 1 = 0 |
| 4 | 3 | x₃ | (0, 0) | −2 | no line |
| 5 | 4 | x₁ | (3, 3) | −1 | 3x⁽¹⁾ + 3x⁽²⁾ − 1 = 0 |
| 6 | 4 | x₃ | (2, 2) | −2 | 2x⁽¹⁾ + 2x⁽²⁾ − 2 = 0 |
| 7 | 5 | x₃ | (1, 1) | −3 | x⁽¹⁾ + x⁽²⁾ − 3 = 0 |
"""


def example(key, **training):
    return load_example(key).experiment.with_training(**training)


@pytest.fixture
def table(train):
    def table(experiment, unit=Unit.UPDATE):
        experiment = example(experiment) if isinstance(experiment, str) else experiment
        return RunTable(*train(experiment), Notation.of(experiment), unit)

    return table


def test_markdown_is_the_books_table(table, tmp_path):
    assert table("example-2.1").text(Style.MARKDOWN) == BOOK
    table("example-2.1").export(tmp_path / "t.md", Style.MARKDOWN)
    assert (tmp_path / "t.md").read_text(encoding="utf-8") == BOOK


@pytest.mark.parametrize("style", Style)
def test_the_users_names_cannot_disturb_the_table(table, awkward, style):
    assert table(awkward).text(style) == table("example-2.1").text(style)


def test_a_point_is_named_by_its_table_row(table):
    assert "| 1 | 1 | x₅₁ |" in table("iris-overlapping").text(Style.MARKDOWN, last=1)


def test_the_dual_table_is_the_books_alphas(table):
    lines = table("example-2.2").text(Style.CSV).splitlines()
    assert (lines[0], lines[-1]) == ("k,Pass,Point,α₁,α₂,α₃,b", "7,5,x₃,2,0,5,-3")


def test_a_batch_row_names_its_points(table):
    text = table(example("example-2.1", order=Order.BATCH)).text(Style.MARKDOWN)
    assert "| 1 | 1 | x₁, x₂, x₃ | (6, 5) | 1 |" in text


def test_the_table_follows_the_unit(table):
    visits, passes = (
        table("example-2.1", unit).text(Style.CSV) for unit in (Unit.VISIT, Unit.PASS)
    )
    assert len(visits.splitlines()) == 2 + 18
    assert [line.split(",")[1] for line in passes.splitlines()[2:]] == list("211210")


def test_csv_has_the_books_weights_in_its_order(table):
    experiment = example("example-2.1").with_book(Book.LEARNING_FROM_DATA)
    header, _start, first, *_rest = table(experiment).text(Style.CSV).splitlines()
    assert (header.split(",")[3:6], first.split(",")[3:6]) == (["w0", "w1", "w2"], ["1", "3", "3"])


def test_csv_has_no_fraction_for_a_spreadsheet_to_take_for_a_date(table):
    text = table(example("example-2.1", rate=Fraction(1, 3)), Unit.VISIT).text(Style.CSV)
    assert "/" not in text
    assert ",7.333333333333333," in text


def test_csv_has_exact_decimals(table, tmp_path, read_csv):
    table(example("iris", rate=0.1)).export(tmp_path / "t.csv", Style.CSV)
    rows = read_csv(tmp_path / "t.csv")
    assert rows[0] == ["k", "Pass", "Point", "w1", "w2", "b", "w·x + b = 0"]
    assert [row[0] for row in rows[1:]] == [str(k) for k in range(1519)]
    assert rows[-1][3:6] == ["7.9", "-10.07", "-12.4"]
    assert max(len(cell.partition(".")[2]) for row in rows[1:] for cell in row[3:6]) == 2


def test_csv_has_every_bit_of_a_float(table, tmp_path, read_csv):
    notebooks = table("iris-notebooks")
    notebooks.export(tmp_path / "t.csv", Style.CSV)
    rows = read_csv(tmp_path / "t.csv")
    assert rows[1][:6] == ["0", "", "", "1", "1", "0"]
    assert [float(cell) for cell in rows[-1][3:6]] == [*notebooks.run.line.w, notebooks.run.line.b]


def test_latex_is_ascii_maths_in_any_language(table, translate):
    translate(lambda text: f"译{text}")
    short = table(example("example-2.1", rate=1e-9)).text(Style.LATEX)
    assert short.isascii()
    assert r"\begin{tabular}" in short
    assert r"$-3\times 10^{-9}$" in short
    assert r"$1\times 10^{-9}x^{(1)} + " in short
    long = table("iris").text(Style.LATEX)
    assert r"\begin{longtable}" in long
    assert "& $x_{42}$ &" in long


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
@pytest.mark.parametrize("size", ["10pt", "12pt"])
def test_latex_fits_the_page_of_an_article(table, tmp_path, size):
    experiments = [
        example("example-2.1"),
        example("example-2.1", rate=1e-9),
        example("example-2.1", rate=0.1234567890123, start=(-1e12, 1e12, 1), max_passes=3),
        example("iris-z-score"),
        example("iris-z-score", rate=1.234e-9),
        example("iris-notebooks", max_passes=17),
        example("iris"),
    ]
    tables = "\n\n".join(table(each).text(Style.LATEX) for each in experiments)
    page = r"\documentclass[%s]{article}\usepackage{longtable}\begin{document}%s\end{document}"
    (tmp_path / "page.tex").write_text(page % (size, tables))
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "page.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert "Overfull" not in (tmp_path / "page.log").read_text(errors="replace")


def test_long_runs_are_refused_whole_and_exported_in_part(table, tmp_path, read_csv):
    run = table(example("xor", max_passes=300_000))
    with pytest.raises(InputError, match=r"1,200,000 rows.*1,048,574"):
        run.export(tmp_path / "t.csv", Style.CSV)
    with pytest.raises(InputError, match="to a file"):
        run.text(Style.CSV)
    assert not list(tmp_path.iterdir())
    run.export(tmp_path / "t.csv", Style.CSV, last=20_000)
    assert [row[0] for row in read_csv(tmp_path / "t.csv")[1:]] == [*map(str, range(20_001))]
    assert len(run.text(Style.CSV, last=0).splitlines()) == 2


def test_cancel_leaves_no_table(table, tmp_path, cancel):
    with pytest.raises(Cancelled):
        table("iris").export(tmp_path / "t.csv", Style.CSV, progress=cancel)
    assert not list(tmp_path.iterdir())


def test_in_chinese_a_count_of_updates_is_not_headed_as_their_log(table, request):
    request.addfinalizer(lambda: set_language("en"))
    set_language("zh_CN")
    passes = table("example-2.1", Unit.PASS)
    assert passes.text(Style.CSV).split(",")[1] == "更新次数"
    assert "& Updates &" in passes.text(Style.LATEX)
