from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine

from perceptron_gui.analysis.accuracy import confusion
from perceptron_gui.data.generator import Recipe, Shape
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.files.examples import blank, example_texts, examples, generated, load_example
from perceptron_gui.learning.results.kept import kept_of
from perceptron_gui.learning.results.survey import LineChecker
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import Arithmetic, Form, Kept, Kernel, Pick, Rule
from perceptron_gui.notation import number, vector
from perceptron_gui.resources import ROOT
from tests.oracles import updates_of

RUNS = {
    "example-2.1": ((1, 1, -3), 7, 5, Status.CONVERGED),
    "example-2.2": ((1, 1, -3), 7, 5, Status.CONVERGED),
    "iris": ((79, -100.7, -124), 1518, 700, Status.CONVERGED),
    "iris-notebooks": ((7.8, -10, -12.1), 1473, 678, Status.CONVERGED),
    "iris-z-score": ((3.960959, -2.936983, 1), 11, 4, Status.CONVERGED),
    "iris-overlapping": ((11.6, 96.5, -183), 3907, 1000, Status.PASS_LIMIT),
    "and": ((3, 2, -4), 18, 8, Status.CONVERGED),
    "xor": ((0, 0, 0), 4000, 1000, Status.PASS_LIMIT),
}
KEYS = [*RUNS, "iris-adaline", "xor-kernel", "iris-species", "wine", "digits"]


def example(key):
    return load_example(key).experiment


def written(line):
    return f"w = {vector(line.w)}, b = {number(line.b)}"


def causes(run):
    return Counter(update.point for update in updates_of(run))


def test_the_menu_lists_every_file():
    assert sorted(each.key for each in examples()) == sorted(KEYS)
    assert {path.stem for path in (ROOT / "examples").iterdir()} == set(KEYS)
    with pytest.raises(InputError, match="no example “rose”"):
        load_example("rose")


@pytest.mark.parametrize("key", RUNS)
def test_each_run_is_the_known_one(key, train):
    run = train(key)[0]
    weights, *rest = RUNS[key]
    assert [*run.line.w, run.line.b] == pytest.approx(weights, abs=1e-6)
    assert [run.updates, run.passes, run.status] == rest
    assert load_example(key).playhead == 0
    assert example(key).note.count(". ") in (1, 2)


@pytest.mark.parametrize("key", [key for key in KEYS if key.startswith("iris")])
def test_iris_is_scikit_learns(key):
    iris, table = load_iris(), example(key).table
    assert [f"{name} (cm)" for name in table.column_names[:4]] == iris.feature_names
    assert np.array_equal(np.column_stack([c.numbers for c in table.columns[:4]]), iris.data)
    assert table.columns[4].cells(0, 150) == iris.target_names[iris.target].tolist()


def test_the_note_of_example_2_1(train):
    experiment = example("example-2.1")
    run = train(experiment)[0]
    assert f"{run.updates} updates to {written(run.line)}" in experiment.note
    assert not Replay(run).line(4).exists
    names = [word for word in experiment.note.split() if word.startswith("x")]
    picks = tuple(Pick(k, "₁₂₃".index(name[1])) for k, name in enumerate(names))
    by_hand = train(experiment.with_training(picks=picks))[0]
    assert by_hand.converged_at(len(picks))
    assert written(by_hand.line) == "w = (2, 1), b = −5"
    assert written(by_hand.line) in experiment.note


def test_the_note_of_example_2_2(train):
    run = train("example-2.2")[0]
    assert run.training.form == Form.DUAL
    assert (
        f"α = {vector(abs(Replay(run).state(7).counts[0]).tolist())}, b = −3"
        in example("example-2.2").note
    )


def test_the_note_of_iris(train):
    run, dataset = train("iris")
    ((point, count),) = causes(run).most_common(1)
    flower = f"flower {dataset.row(point) + 1} at {vector(dataset.train.x[point])}"
    assert f"{flower}, which causes {count}" in example("iris").note
    assert f"{run.updates:,} updates in {run.passes} passes" in example("iris").note


def test_the_note_of_the_notebooks_run(train):
    experiment = example("iris-notebooks")
    run, dataset = train(experiment)
    assert f"{run.passes} passes at {written(run.line)}" in experiment.note
    on_paper = [Fraction(str(x)) for x in (*dataset.train.x[41], 1)]
    assert np.dot([Fraction(w) for w in ("7.8", "-10", "-12.1")], on_paper) == 0
    exact = train(experiment.with_training(arithmetic=Arithmetic.EXACT))[0]
    assert f"takes {exact.passes} passes" in experiment.note


def test_the_note_of_z_scored_iris(train):
    raw, scaled = train("iris")[0], train("iris-z-score")[0]
    assert f"from {raw.updates:,} updates to {scaled.updates}." in example("iris-z-score").note


def test_the_note_of_overlapping_iris(train):
    run, dataset = train("iris-overlapping")
    note, best = example("iris-overlapping").note, LineChecker(run).finish().best(run.updates)
    mistakes = np.sum(dataset.train.y * run.line.scores(dataset.train) <= 0)
    assert f"last line makes {mistakes} mistakes" in note
    assert f"at update {best.update:,}, makes only {best.mistakes}." in note


def test_the_notes_of_and_and_xor(train):
    run = train("and")[0]
    assert f"{run.updates} updates to reach {written(run.line)}" in example("and").note
    assert 0 in [snapshot(Replay(run), k).score_before for k in range(2, 19)]
    replay = Replay(train("xor")[0])
    assert [k for k in range(13) if replay.line(k) == replay.line(0)] == [0, 4, 8, 12]
    assert "Every 4 updates" in example("xor").note


@pytest.mark.parametrize(("key", "load"), [("wine", load_wine), ("digits", load_digits)])
def test_wine_and_digits_are_scikit_learns(key, load):
    selected = example(key).dataset().selected
    assert np.array_equal(selected.x, load().data)
    assert np.array_equal(selected.y, load().target)


def mistakes(run, kept):
    return kept_of(run, kept).mistakes(run.problem).sum()


def test_the_note_of_xor_with_a_kernel(train):
    run = train("xor-kernel")[0]
    assert run.status == Status.CONVERGED
    assert (run.training.gamma, run.training.coef0, run.training.degree) == (1, 1, 2)
    assert f"converges after {run.updates} updates" in example("xor-kernel").note


def test_the_note_of_adaline(train):
    adaline = example("iris-adaline")
    run, perceptron = train(adaline)[0], train(adaline.with_training(rule=Rule.PERCEPTRON))[0]
    assert f"{run.passes} passes its last line makes {mistakes(run, Kept.LAST)} " in adaline.note
    assert f"the last one makes {mistakes(perceptron, Kept.LAST)}." in adaline.note
    assert train(adaline.with_training(rate=1.0))[0].status == Status.DIVERGED


def test_the_note_of_three_species(train):
    run = train("iris-species")[0]
    last, best, mean = (mistakes(run, kept) for kept in (Kept.LAST, Kept.BEST, Kept.AVERAGED))
    assert run.status == Status.PASS_LIMIT
    assert example("iris-species").note.endswith(
        f"make {last} mistakes, its best {best}, and its averaged lines {mean}."
    )


def test_the_note_of_wine(train):
    wine = example("wine")
    run, dataset = train(wine)
    test = confusion(run.classifier, dataset.test)
    assert run.status == Status.CONVERGED
    assert f"after {run.updates} updates and gets {test.right} of the {test.total} " in wine.note
    assert train(wine.with_preparation(scaling=Scaling.NONE))[0].status == Status.PASS_LIMIT


def test_the_note_of_digits(train):
    run, dataset = train("digits")
    last, mean = (confusion(kept_of(run, k), dataset.test) for k in (Kept.LAST, Kept.AVERAGED))
    assert (
        f"{run.passes} passes the last weights read {last.right} of the {last.total} test digits, "
        f"and the averaged weights {mean.right}."
    ) in example("digits").note


@pytest.mark.parametrize(
    ("shape", "kernel", "degree"),
    [("circles", "poly", 2), ("circles", "rbf", 2), ("moons", "poly", 3), ("moons", "rbf", 2)],
)
def test_the_kernel_that_a_shapes_note_suggests_learns_it(shape, kernel, degree, train):
    points = generated(Recipe(shape=Shape(shape))).with_training(max_passes=100)
    assert train(points)[0].status == Status.PASS_LIMIT
    curved = points.with_training(kernel=Kernel(kernel), degree=degree)
    assert train(curved)[0].status == Status.CONVERGED


@pytest.mark.parametrize("blobs", [2, 3, 50])
def test_every_blob_is_a_class(blobs, train):
    run, dataset = train(generated(Recipe(150, shape=Shape.BLOBS, blobs=blobs, spread=0.05)))
    assert dataset.selected.counts == (150 // blobs,) * blobs
    assert run.status == Status.CONVERGED


@pytest.mark.parametrize("key", KEYS)
def test_translation_changes_the_words_and_keeps_the_points(key, translate):
    english, texts = example(key), example_texts()
    translate(lambda text: f"译{text[::-1]}" if text in texts else text)
    translated = example(key)
    assert translated.note.startswith("译")
    assert translated.table.name.startswith("译")
    selected = translated.dataset().selected
    for name in (*selected.class_names, *selected.feature_names):
        assert name.startswith("译") == key.startswith(("iris", "wine"))
    assert np.array_equal(selected.y, english.dataset().selected.y)
    assert load_example(key, translated=False).experiment.note == english.note


def test_generated_points_train_and_say_how_they_were_made(train):
    assert train(generated(Recipe()))[0].status == Status.CONVERGED
    assert "100 points from seed 0, each at least 0.5" in generated(Recipe()).note
    assert "10 of the labels flipped" in generated(Recipe(noise=0.1)).note


def test_the_blank_canvas_takes_points():
    experiment = blank()
    assert experiment.dataset().selected.counts == (0, 0)
    table = experiment.table.with_row({0: 1.0, 1: 2.0, 2: experiment.selection.negative})
    selected = experiment.with_data(table=table).dataset().selected
    assert (selected.class_names, selected.counts) == (("−1", "+1"), (1, 0))
