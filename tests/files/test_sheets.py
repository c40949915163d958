import json
import re
from itertools import islice

import pytest

from perceptron_gui.cli.running import run
from perceptron_gui.files.problems import problem, problems
from perceptron_gui.learning.books import Book, rule_of
from perceptron_gui.learning.settings import MAX_SEED, Form
from tests.oracles import any_book_on_paper, order_of


def points_of(experiment):
    train = experiment.dataset().train
    assert (train.x == train.x.round()).all()
    return train.x.astype(int).tolist(), train.y.tolist()


@pytest.mark.parametrize("form", Form)
@pytest.mark.parametrize("book", Book)
def test_a_problem_is_small_and_takes_three_to_eight_updates_in_its_book(book, form):
    for _seed, made in islice(problems(0, book, form), 15):
        (x, y), training = points_of(made), made.training
        visits, ending = any_book_on_paper(x, y, training, order_of(training, len(y)))
        assert made == made.with_book(book) and rule_of(book)["tie"] == training.tie
        assert ending == "converged" and 3 <= sum(visit[3] for visit in visits) <= 8
        assert len(y) in (4, 5) and max(abs(v) for row in x for v in row) <= 3


def test_a_seed_gives_the_problem_that_was_printed_for_it():
    made = problem(1, Book.LI_HANG)
    assert (*points_of(made), made.training.rate, made.training.start) == (
        [[2, -3], [3, 0], [2, -2], [0, -2]],
        [1, -1, -1, 1],
        2.0,
        (-1.0, -2.0, -1.0),
    )


def test_seeds_go_round_past_the_last():
    seeds = [seed for seed, _made in islice(problems(MAX_SEED, Book.HAGAN, Form.PRIMAL), 2)]
    assert seeds == [MAX_SEED, 0]


def test_sheets_differ_and_only_the_keys_hold_the_answers(tmp_path, capsys):
    words = ["sheets", "--count", "12", "--seed", "5", "--output", str(tmp_path / "week.md")]
    assert run([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["seeds"] == list(range(5, 17))
    sheets, keys = ((tmp_path / name).read_text("utf-8") for name in ("week.md", "week-keys.md"))
    assert len(set(re.split(r"## Problem \d+", sheets)[1:])) == keys.count("Converged") == 12
    assert "Converged" not in sheets and "Update 1" not in sheets
    for seed, key in zip(range(5, 17), re.split(r"## Problem \d+\n", keys)[1:], strict=True):
        made = problem(seed, Book.LI_HANG)
        x, y = points_of(made)
        *_visit, w, b = any_book_on_paper(x, y, made.training, order_of(made.training, len(y)))[0][
            -1
        ]
        assert f"w = ({w[0]}, {w[1]})    b = {b}\n".replace("-", "−") in key.split("Conclusion")[1]


@pytest.mark.parametrize(("suffix", "mark"), [(".html", "break-before"), (".tex", r"\clearpage")])
def test_each_sheet_has_its_own_page(tmp_path, suffix, mark):
    path = tmp_path / f"a{suffix}"
    assert run(["sheets", "--count", "3", "--book", "augmented", "--output", str(path)]) == 0
    assert path.read_text("utf-8").count(mark) == 2


@pytest.mark.parametrize("words", [["--count", "0"], ["--seed", "-1"], ["--output", "a.pdf"]])
def test_bad_options_write_nothing(tmp_path, words, capsys):
    assert run(["sheets", "--output", str(tmp_path / "a.html"), *words]) == 2
    assert capsys.readouterr().err and not list(tmp_path.iterdir())
