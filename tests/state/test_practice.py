from dataclasses import replace

import pytest

from perceptron_gui.data.scaling import Scaling
from perceptron_gui.files.problems import problem
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.settings import Decay, Form, Order, Step
from tests.oracles import any_book_on_paper, order_of


@pytest.fixture
def practise(example, loop):
    def practise(key="example-2.1", book=None, change=None, **settings):
        workspace = example(key)
        now = workspace.experiment.with_book(book) if book else workspace.experiment
        workspace.document.change("", (change(now) if change else now).with_training(**settings))
        workspace.practice.start()
        loop.settle(workspace)
        return workspace.practice

    return practise


def skip(practice, halves):
    for _half in range(halves):
        practice.reveal()
    return practice


def as_the_book_writes(book, w, b):
    listed = ", ".join(map(str, w))
    if book == Book.AUGMENTED:
        return [f"({listed}, {b})"]
    if book == Book.LEARNING_FROM_DATA:
        return [f"{b} {listed}"]
    return [listed, str(-b if book == Book.NEGNEVITSKY else b)]


@pytest.mark.parametrize("order", [Order.FILE, Order.FIRST_MISTAKE, Order.SHUFFLED])
@pytest.mark.parametrize("book", Book)
def test_answers_worked_on_paper_are_all_right(practise, book, order):
    made = problem(3, book).with_training(order=order)
    practice, train = practise(change=lambda now: made), made.dataset().train
    x, y = train.x.astype(int).tolist(), train.y.tolist()
    visits = any_book_on_paper(x, y, made.training, order_of(made.training, len(y)))[0]
    for _pass, point, _score, updated, w, b in visits:
        if updated:
            question = practice.quiz.question
            assert next(filter(question.now.calls_for_update, question.visits)) == point
            practice.answer([f"x{point + 1}"])
            practice.answer(as_the_book_writes(book, w, b))
    assert not practice.finished
    practice.choose(None)
    assert practice.finished and (practice.wrong, practice.shown) == (0, 0)


# At η = 2 the second update is on x₃ = (1, 1), y = −1, from w = (6, 6), b = 2 to (4, 4), 0.
@pytest.mark.parametrize(
    ("w", "b", "told"),
    [
        ("8, 8", "4", "sign of the step in w, b"),
        ("4, 4", "4", "sign of the step in b"),
        ("5, 5", "1", "forget the rate"),
        ("4, 4", "2", "forget to update b"),
        ("-2, -2", "0", "step alone"),
        ("2, 2", "0", "twice too large"),
        ("14, 12", "0", "another point's"),
        ("4, 3", "0", "arithmetic in w₂"),
        ("4.01, 4", "0", "arithmetic in w₁"),
    ],
)
def test_a_wrong_update_is_told_its_slip(practise, w, b, told):
    practice = skip(practise(rate=2), 3)
    practice.answer([w, b])
    assert told in practice.remark and (practice.solved, practice.wrong) == (1, 1)
    practice.answer(["（４，４）", "0"])
    assert practice.solved == 2


@pytest.mark.parametrize(
    ("settings", "halves", "texts", "told"),
    [
        ({}, 0, ["2"], "exactly 0"),
        ({}, 1, ["0, 0", "0"], "exactly 0"),
        ({}, 2, ["2"], "newest weights"),
        ({}, 4, ["1"], "y₁(w·x₁ + b) = 12"),
        ({"book": Book.HAGAN}, 0, ["1"], "0 counts as 1"),
        ({"start": (1, 0, -2)}, 0, ["3"], "leave b out"),
        ({"start": (0, 1, -2.9), "book": Book.FAUSETT}, 0, ["2"], "right side"),
        ({"start": (-9, 0, 0)}, 2, ["1"], "carry on from x₂"),
        ({"book": Book.AUGMENTED}, 1, ["1, 3, 3"], "order is (a₁, a₂, a₃)"),
        ({"book": Book.AUGMENTED}, 3, ["2, 2, 2"], "negate all"),
        ({"book": Book.NEGNEVITSKY, "start": (0, 0, -2)}, 1, ["3, 3", "1"], "θ stays 2"),
        ({"book": Book.NEGNEVITSKY, "start": (0, 0, -2)}, 1, ["3, 3", "-2"], "opposite sign"),
        ({"step": Step.ERROR}, 1, ["3, 3", "1"], "half"),
        ({"decay": Decay.VISIT}, 3, ["2, 2", "0"], "decayed"),
        ({"form": Form.DUAL}, 3, ["-1", "0"], "α₃"),
    ],
)
def test_each_convention_has_its_slips(practise, settings, halves, texts, told):
    practice = skip(practise(**settings), halves)
    practice.answer(texts)
    assert told in practice.remark and practice.wrong == 1


def test_a_typing_error_is_explained_and_not_counted(practise):
    practice = practise()
    for texts, told in ((["9"], "number"), (["1"], "Right"), (["3", "1"], "2 numbers for w")):
        practice.answer(texts)
        assert told in practice.remark and not practice.wrong


def test_kernels_ask_for_alpha_and_long_numbers_may_be_rounded(practise):
    practice = skip(practise("xor-kernel"), 1)
    practice.answer(["1", "-1"])
    assert practice.solved == 1
    practice = skip(practise(change=lambda now: now.with_preparation(scaling=Scaling.Z_SCORE)), 1)
    practice.answer(["0.267, 0.707", "1"])
    assert practice.solved == 1


def test_a_run_that_cannot_converge_ends_at_its_limit(practise):
    practice = skip(practise("xor", max_updates=2), 4)
    assert practice.finished and "limit" in practice.summary


@pytest.mark.parametrize("key", ["iris-species", "iris-adaline"])
def test_it_says_what_cannot_be_practised(practise, key):
    practice = practise(key)
    assert practice.quiz is None and "new problem" in practice.obstacle


def test_another_run_starts_it_again_and_a_note_does_not(example, loop):
    workspace = example("example-2.1")
    workspace.practice.start()
    skip(workspace.practice, 4)
    workspace.document.edit("", replace, note="mine")
    assert workspace.practice.solved == 2
    workspace.document.change("", workspace.experiment.with_training(rate=2))
    loop.settle(workspace)
    assert workspace.practice.quiz.question.now.number == 0
