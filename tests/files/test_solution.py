import io
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, no_progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import load_example
from perceptron_gui.files.pages.forms import save_page, suffix_of
from perceptron_gui.files.pages.html import rich_text
from perceptron_gui.files.pages.latex import latex
from perceptron_gui.files.pages.markdown import markdown
from perceptron_gui.files.pages.page import Paragraph, Section
from perceptron_gui.files.solution import solution
from perceptron_gui.i18n import set_language
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Decay, Form, Order
from perceptron_gui.wording.results import Results

MARKUP = "# $x_1^2$ \\input{a} 50% ~ [b] *c* <i>\n1. --d"


def example(key, **training):
    return load_example(key).experiment.with_training(**training)


def with_markup(page):
    return replace(page, sections=[*page.sections, Section("", [Paragraph(MARKUP)])])


def wide():
    rows = np.random.default_rng(0).integers(-9, 10, (40, 30)).tolist()
    names = [*(f"f{j}" for j in range(30)), "class"]
    table = Table.from_rows("wide", names, [[*row, "ab"[row[0] > 0]] for row in rows])
    return Experiment(table, Selection(tuple(range(30)), 30, "a", "b"))


@pytest.fixture
def solve(train):
    def solve(experiment, unit=None):
        run, dataset = train(experiment)
        end = snapshot(Replay(run), run.updates)
        results = Results.of(dataset, end, experiment.book, no_progress)
        Image.new("RGB", (8, 6)).save(picture := io.BytesIO(), "PNG")
        return solution(experiment, results, unit or results.notation.unit, picture.getvalue())

    return solve


def test_the_dual_example_has_all_that_the_book_gives(solve):
    text = markdown(solve(example("example-2.2")))
    for part in (
        "| x₂ | (4, 3) | +1 |",
        "| x₂ | 21 | 25 | 7 |",
        "**Update 7 · pass 5**",
        "| 7 | 5 | x₃ | 2 | 0 | 5 | −3 |",
        "x⁽¹⁾ + x⁽²⁾ − 3 = 0",
    ):
        assert part in text
    assert "left out" not in text


def test_by_visit_the_correct_visits_and_the_clean_pass_are_worked_too(solve):
    text = markdown(solve(example("example-2.1"), Unit.VISIT))
    assert text.count("**Visit ") == 18
    assert "Gram" not in text


def test_a_batch_is_worked_by_its_sums_even_when_the_table_lists_visits(solve):
    text = markdown(solve(example("example-2.1", order=Order.BATCH), Unit.VISIT))
    assert "3 points have y(w·x + b) ≤ 0" in text
    assert "**Visit " not in text
    assert "| 2 | 1 | x₂ |" in text


def test_a_long_run_on_many_points_gives_its_beginning_and_end(solve):
    text = markdown(solve(example("iris", form=Form.DUAL)))
    for part in ("Points left out: 75", "Updates left out: 1,468", "first 10 of 100", "| 1518 |"):
        assert part in text


def test_an_unconverged_run_concludes_with_its_best_line_too(solve):
    text = markdown(solve(example("iris-overlapping", max_passes=300)))
    assert "**Last line**" in text
    assert "**Best line, update" in text


def test_users_text_stays_text(solve, awkward):
    page = with_markup(solve(awkward))
    assert "<b>" not in rich_text(page)
    assert "&lt;i&gt;<br>1. --d" in rich_text(page)
    assert r"\# \$x\_1^2\$ \\input{a} 50% \~ \[b\] \*c\* \<i\>" + "  \n1\\. --d" in markdown(page)
    assert r"\textbackslash{}input\{a\} 50\%" in latex(page)


def test_the_picture_is_written_beside_markdown_and_inside_html(solve, tmp_path):
    page = solve(example("example-2.1"))
    assert save_page(tmp_path / "s.html", page, ".html") == []
    [name] = save_page(tmp_path / "s.md", page, ".md")
    assert f"]({name})" in (tmp_path / "s.md").read_text(encoding="utf-8")
    assert Image.open(tmp_path / name).size == (8, 6)
    with pytest.raises(InputError, match=r"\.html, \.md or \.tex"):
        suffix_of(tmp_path / "s.docx")


@pytest.mark.parametrize(("language", "engine"), [("en", "pdflatex"), ("zh_CN", "xelatex")])
def test_latex_compiles_and_fits_the_page(solve, awkward, tmp_path, request, language, engine):
    needs = ["kpsewhich", "ctexart.cls" if engine == "xelatex" else "lmodern.sty"]
    if not shutil.which(engine) or subprocess.run(needs, capture_output=True).returncode:
        pytest.skip("needs LaTeX")
    request.addfinalizer(lambda: set_language("en"))
    set_language(language)
    experiments = [
        *(example("example-2.1", max_passes=2).with_book(book) for book in Book),
        example("example-2.2"),
        example("example-2.1", order=Order.BATCH, decay=Decay.PASS, max_passes=3),
        example("example-2.1", rate=1e-9),
        example("iris-z-score", form=Form.DUAL),
        awkward,
        wide().with_training(max_updates=3),
    ]
    pages = list(map(solve, experiments))
    sections = [section for page in pages for section in page.sections]
    save_page(tmp_path / "s.tex", with_markup(replace(pages[-2], sections=sections)), ".tex")
    command = [engine, "-halt-on-error", "-interaction=batchmode", "s.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    log = (tmp_path / "s.log").read_text(errors="replace")
    assert "Overfull" not in log
    assert "Missing character" not in log
