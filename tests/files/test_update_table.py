import shutil
import subprocess

import pytest

from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.files.examples import load_example
from perceptron_gui.files.update_table import Style, export_updates, row_cells, updates_text
from perceptron_gui.learning.replay import Replay

BOOK = """\
| k | Pass | Point | w | b | w·x + b = 0 |
|--:|--:|:-:|:-:|--:|:--|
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


def test_markdown_is_the_books_table(train, tmp_path):
    assert updates_text(*train("example-2.1"), Style.MARKDOWN) == BOOK
    export_updates(tmp_path / "t.md", *train("example-2.2"), Style.MARKDOWN)
    assert (tmp_path / "t.md").read_text(encoding="utf-8") == BOOK


@pytest.mark.parametrize("style", Style)
def test_the_users_names_cannot_disturb_the_table(train, awkward, style):
    assert updates_text(*train(awkward), style) == updates_text(*train("example-2.1"), style)


def test_a_point_is_named_by_its_table_row(train):
    run, dataset = train("iris-overlapping")
    assert row_cells(Replay(run).update(1), dataset)[:3] == ("1", "1", "x₅₁")


def test_csv_has_exact_decimals(train, tmp_path, read_csv):
    export_updates(tmp_path / "t.csv", *train(example("iris", rate=0.1)), Style.CSV)
    rows = read_csv(tmp_path / "t.csv")
    assert rows[0] == ["k", "Pass", "Point", "w1", "w2", "b", "w·x + b = 0"]
    assert [row[0] for row in rows[1:]] == [str(k) for k in range(1519)]
    assert rows[-1][3:6] == ["7.9", "-10.07", "-12.4"]
    assert max(len(cell.partition(".")[2]) for row in rows[1:] for cell in row[3:6]) == 2


def test_csv_has_every_bit_of_a_float(train, tmp_path, read_csv):
    run, dataset = train("iris-notebooks")
    export_updates(tmp_path / "t.csv", run, dataset, Style.CSV)
    rows = read_csv(tmp_path / "t.csv")
    assert rows[1][:6] == ["0", "", "", "1", "1", "0"]
    assert [float(cell) for cell in rows[-1][3:6]] == [*run.line.w, run.line.b]


def test_latex_is_ascii_maths_in_any_language(train, translate):
    translate(lambda text: f"译{text}")
    short = updates_text(*train(example("example-2.1", rate=1e-9)), Style.LATEX)
    assert short.isascii()
    assert r"\begin{tabular}" in short
    assert r"$-3\times 10^{-9}$" in short
    assert r"$1\times 10^{-9}x^{(1)} + " in short
    long = updates_text(*train("iris"), Style.LATEX)
    assert r"\begin{longtable}" in long
    assert "& $x_{42}$ &" in long


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
@pytest.mark.parametrize("size", ["10pt", "12pt"])
def test_latex_fits_the_page_of_an_article(train, tmp_path, size):
    experiments = [
        example("example-2.1"),
        example("example-2.1", rate=1e-9),
        example("example-2.1", rate=0.1234567890123, start=(-1e12, 1e12, 1), max_passes=3),
        example("iris-z-score"),
        example("iris-z-score", rate=1.234e-9),
        example("iris-notebooks", max_passes=17),
        example("iris"),
    ]
    tables = "\n\n".join(updates_text(*train(each), Style.LATEX) for each in experiments)
    page = r"\documentclass[%s]{article}\usepackage{longtable}\begin{document}%s\end{document}"
    (tmp_path / "page.tex").write_text(page % (size, tables))
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "page.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert "Overfull" not in (tmp_path / "page.log").read_text(errors="replace")


def test_long_runs_are_refused_whole_and_exported_in_part(train, tmp_path, read_csv):
    run = train(example("xor", max_passes=300_000))
    with pytest.raises(InputError, match=r"1,200,000 updates.*1,048,574"):
        export_updates(tmp_path / "t.csv", *run, Style.CSV)
    with pytest.raises(InputError, match="to a file"):
        updates_text(*run, Style.CSV)
    assert not list(tmp_path.iterdir())
    export_updates(tmp_path / "t.csv", *run, Style.CSV, last=20_000)
    assert [row[0] for row in read_csv(tmp_path / "t.csv")[1:]] == [*map(str, range(20_001))]
    assert len(updates_text(*run, Style.CSV, last=0).splitlines()) == 2


def test_cancel_leaves_no_table(train, tmp_path, cancel):
    with pytest.raises(Cancelled):
        export_updates(tmp_path / "t.csv", *train("iris"), Style.CSV, cancel)
    assert not list(tmp_path.iterdir())
