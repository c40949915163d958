import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler

from perceptron_gui.analysis import evaluation as module
from perceptron_gui.analysis.candidates import Comparison
from perceptron_gui.analysis.evaluation import evaluate, evaluate_by_rows
from perceptron_gui.analysis.scores import EvaluationSettings, Question
from perceptron_gui.analysis.sklearn_fit import SklearnSettings
from perceptron_gui.data.generator import Recipe, Shape
from perceptron_gui.data.preparation import Preparation, Split, split_rows
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.data.selection import Selection, select
from perceptron_gui.data.table import Table
from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.estimator import TextbookPerceptron
from perceptron_gui.files.examples import generated, load_example
from perceptron_gui.learning.settings import Arithmetic, Form, Kept, Kernel, Order, Rule, Training
from perceptron_gui.wording.scores import evaluation_grids, evaluation_json
from tests.oracles import BOOK, IRIS, PETALS
from tests.selections import selected_of

FLOWERS = selected_of(IRIS.x, IRIS.y)
SCALERS = dict(zip(Scaling, (None, StandardScaler(), MinMaxScaler(), Normalizer()), strict=True))
ALGORITHMS, SCALINGS = Comparison
BRIEF = Training(max_passes=10)


def evaluation_grid(evaluation, training):
    """The scalings' table, with every note."""
    grids = evaluation_grids(evaluation, training)
    return replace(grids[0], note=" ".join(grid.note for grid in grids))


def by_rows(training, known=(), progress=lambda share: None):
    settings = EvaluationSettings(comparisons=(SCALINGS,))
    question = Question(settings, 2, Scaling.NONE, training, Kept.BEST, training)
    return evaluate_by_rows(FLOWERS, Preparation(), question, dict(known), progress)


def wine():
    x, y = load_wine(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(y))
    return x[order], y[order]


def selected_from(x, y):
    names = [str(each) for each in np.unique(y)]
    table = Table.from_rows(
        "",
        [*map(str, range(x.shape[1])), "y"],
        [[*row, str(label)] for row, label in zip(x.tolist(), y, strict=True)],
    )
    return select(
        table, Selection(tuple(range(x.shape[1])), x.shape[1], *names[:2], more=tuple(names[2:]))
    )


def noisy(rows):
    """With far outliers, so that a scaler which saw a fold's own rows would change its scores."""
    random = np.random.default_rng(1)
    y = random.choice([-1, 1], rows)
    x = np.round(random.normal(size=(rows, 2)) + 0.7 * y[:, None] + 3, 2)
    x[:: rows // 3, 0] *= (30, 100, 300, 1000)[: len(x[:: rows // 3])]
    return x, y


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("points", "stratified", "threads"),
    [
        ((PETALS.x, PETALS.y), True, 1),
        (noisy(90), False, 1),
        (noisy(600), True, 3),
        (wine(), True, 1),
    ],
)
def test_every_row_equals_cross_val_score_on_a_pipeline(points, stratified, threads, monkeypatch):
    monkeypatch.setattr(module, "THREADS", threads)
    settings = EvaluationSettings((3, 5), stratified, SklearnSettings(0.01, False, 12))
    preparation = Preparation(Scaling.MIN_MAX, Split.RANDOM, seed=3)
    training = Training(rate=0.5, max_passes=40)
    evaluation = evaluate(selected_from(*points), preparation, training, settings)
    x, test_x, y, test_y = train_test_split(*points, test_size=0.3, random_state=3)
    assert len(evaluation.scored(SCALINGS)) == 12
    assert len(evaluation.scored(ALGORITHMS)) == (11 if len(set(y)) == 2 else 17)
    peer = {"eta0": 0.5, "tol": 0.01, "shuffle": False, "max_iter": 12}
    for row, score in evaluation.scores.items():
        names = ("rate", "max_passes", "rule", "multiclass", "kernel", "gamma")
        model = TextbookPerceptron(line=row.line, **{n: getattr(score.training, n) for n in names})
        if row.method.sklearn:
            average = {"alpha": 0, "learning_rate": "constant", "average": True}
            model = SGDClassifier("perceptron", **average, **peer)
            model = Perceptron(**peer) if row.line == Kept.LAST else model
        pipeline = make_pipeline(SCALERS[row.method.scaling], model)
        for k in (3, 5):
            wanted = cross_val_score(pipeline, x, y, cv=k if stratified else KFold(k))
            found = score.by_folds[k]
            assert found.accuracies == tuple(wanted)
            assert (found.mean, found.std) == (wanted.mean(), wanted.std())
        assert score.test_accuracy == pipeline.fit(x, y).score(test_x, test_y)


def test_the_test_rows_choose_neither_a_setting_nor_a_leader():
    x, y = noisy(90)
    preparation = Preparation(split=Split.TAIL)
    test = split_rows(selected_of(x, y).y, preparation)[1]
    moved = x.copy()
    moved[test] *= -1000
    first, second = (evaluate(selected_of(each, y), preparation, BRIEF) for each in (x, moved))
    assert first.scores != second.scores
    for row, score in first.scores.items():
        assert replace(second.scores[row], test_accuracy=score.test_accuracy) == score
    for table in Comparison:
        sums = {
            row: sum(v.mean for v in s.by_folds.values()) for row, s in first.scored(table).items()
        }
        assert max(sums, key=sums.get) in first.leaders(table)
        assert first.leaders(table) == second.leaders(table)


def test_z_scored_digits_whose_common_denominator_passes_every_float():
    digits = load_example("digits").experiment.dataset().selected
    settings = EvaluationSettings(
        (2,), sklearn=SklearnSettings(max_iter=1), comparisons=(SCALINGS,)
    )
    found = evaluate(digits, Preparation(), Training(max_passes=1), settings)
    assert all(score.merit > 0.5 for score in found.scores.values())


def test_kernels_lead_on_circles():
    circles = generated(Recipe(shape=Shape.CIRCLES)).dataset().selected
    found = evaluate(circles, Preparation(), BRIEF)
    assert Kernel.LINEAR not in {row.method.training.kernel for row in found.leaders(ALGORITHMS)}
    assert "Gaussian kernel (γ = 0.2)" in evaluation_grids(found, BRIEF)[1].note


@pytest.mark.parametrize(
    ("changes", "lacking"),
    [({"order": Order.BATCH}, {"voted"}), ({"order": Order.FIRST_MISTAKE}, {"adaline"})],
)
def test_only_algorithms_that_apply_are_listed(changes, lacking):
    def listed(training):
        rows = evaluation_json(evaluate(FLOWERS, Preparation(), training))["algorithms"]
        return {row[key] for row in rows for key in ("algorithm", "line")}

    assert listed(BRIEF) - listed(replace(BRIEF, **changes)) == lacking


def test_the_users_own_algorithm_keeps_its_settings_and_its_divergence_is_said():
    training = replace(BRIEF, rule=Rule.ADALINE)
    found = evaluate(FLOWERS, Preparation(), training)
    (row,) = (row for row in evaluation_json(found)["algorithms"] if row["algorithm"] == "adaline")
    assert row["settings"]["rate"] == 1 and "diverged" in row["note"]


def test_kernels_get_fewer_passes_on_many_rows_and_then_step_aside():
    settings = EvaluationSettings((2,), comparisons=(ALGORITHMS,))
    fewer, none = (
        evaluation_grids(
            evaluate(selected_of(*noisy(rows)), Preparation(), BRIEF, settings), BRIEF
        )[0]
        for rows in (3600, 7200)
    )
    assert "2 passes" in fewer.note and "Kernels would be slow" in none.note
    assert {row[0] for row in none.rows if row[2] == "—"} == {
        "Polynomial kernel",
        "Gaussian kernel",
    }


def test_a_lasting_process_gets_the_same_rows_without_loading_scikit_learn():
    code = """
import sys
from perceptron_gui.analysis.evaluation import DEFAULTS, Question, evaluate_by_rows
from perceptron_gui.analysis.summary import describe
from perceptron_gui.files.examples import load_example
iris = load_example("iris").experiment.with_training(max_passes=5)
asked = Question(DEFAULTS, 2, iris.preparation.scaling, iris.training, iris.kept, iris.training)
given = (iris.dataset().selected, iris.preparation, asked, {})
*_, apart = evaluate_by_rows(*given, lasting=True)
describe(iris.table, iris.selection, iris.dataset())
assert apart.complete and not {"sklearn", "pandas", "scipy.stats"} & set(sys.modules)
assert apart == list(evaluate_by_rows(*given))[-1]
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_held_out_results_on_iris():
    training = Training(bias=False, arithmetic=Arithmetic.FLOAT)
    evaluation = evaluate(FLOWERS, Preparation(split=Split.RANDOM, seed=7), training)
    grid = evaluation_grid(evaluation, Training())
    assert grid.header == ("Scaling", "Result", "5 folds", "10 folds", "Test")
    assert [row[-1] for row in grid.rows[::3]] == ["0.900", "1.000", "1.000", "0.967"]


def test_without_a_split_it_says_how_to_get_a_test_accuracy():
    evaluation = evaluate(FLOWERS, Preparation(), Training())
    assert "choose a split" in evaluation_grid(evaluation, Training()).note
    assert {row["test_accuracy"] for row in evaluation_json(evaluation)["results"]} == {None}


@pytest.mark.parametrize(("max_passes", "said"), [(1000, False), (10**6, True)])
def test_it_says_when_the_best_line_may_be_sampled(max_passes, said):
    blank = next(by_rows(Training(max_passes=max_passes)))
    assert ("sampled" in evaluation_grid(blank, Training()).note) == said


def test_constant_columns_and_zero_rows_give_numbers_and_no_warning(recwarn):
    x = np.column_stack([np.arange(20.0), np.zeros(20)])
    settings = EvaluationSettings(sklearn=SklearnSettings(max_iter=2))
    evaluation = evaluate(
        selected_of(x, np.repeat([-1, 1], 10)), Preparation(), Training(), settings
    )
    assert list(evaluation.scored(SCALINGS).values())[3].by_folds[5].mean >= 0.9
    assert all(0 <= score.by_folds[10].mean <= 1 for score in evaluation.scores.values())
    assert not recwarn.list


@pytest.mark.parametrize(
    ("stratified", "message"),
    [(True, "5 stratified folds.*smallest has 1"), (False, "5 folds.*there are 3")],
)
def test_too_few_rows_for_any_folds(stratified, message):
    settings = EvaluationSettings(stratified=stratified)
    with pytest.raises(InputError, match=message):
        evaluate(selected_of(BOOK.x, BOOK.y), Preparation(), Training(), settings)


def test_enough_rows_for_five_folds_but_not_ten():
    evaluation = evaluate(selected_of(IRIS.x[43:], IRIS.y[43:]), Preparation(), Training())
    grid = evaluation_grid(evaluation, Training())
    assert "Too few rows for 10 stratified folds" in grid.note
    assert "±" in grid.rows[0][2] and grid.rows[0][3] == "—"
    assert (evaluation_json(evaluation)["folds"], evaluation_json(evaluation)["skipped_folds"]) == (
        [5],
        [10],
    )


def test_plain_folds_that_leave_one_class_have_no_score():
    evaluation = evaluate(FLOWERS, Preparation(), Training(), EvaluationSettings((2,), False))
    first = json.loads(json.dumps(evaluation_json(evaluation), allow_nan=False))["results"][0]
    assert first["cross_validation"] == [
        {"folds": 2, "mean": None, "std": None, "accuracies": [None, None]}
    ]
    assert "Use stratified folds" in evaluation_grid(evaluation, Training()).note


def test_our_rows_come_first_and_known_rows_are_kept():
    shares = []
    tables = list(by_rows(Training(), progress=shares.append))
    assert [len(table.scores) for table in tables] == [0, 2, 4, 6, 8, 9, 10, 11, 12]
    assert shares == sorted(shares) and 0.95 < shares[-1] <= 1
    resumed = list(by_rows(Training(), known=tables[4].scores))
    assert resumed == tables[4:]


@pytest.mark.parametrize("threads", [1, 2])
def test_cancel_ends_an_endless_run(threads, monkeypatch):
    def cancel_once_training(share):
        if share > 0:
            raise Cancelled

    monkeypatch.setattr(module, "THREADS", threads)
    selected, training = selected_of(*noisy(600)), Training(max_passes=10**9)
    with pytest.raises(Cancelled):
        evaluate(selected, Preparation(), training, progress=cancel_once_training)


def test_a_problem_in_a_fold_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(module, "THREADS", 2)
    with pytest.raises(InputError, match="dual form starts"):
        evaluate(selected_of(*noisy(600)), Preparation(), Training(form=Form.DUAL, start=(1, 1, 1)))


@pytest.mark.parametrize("folds", [(), (1,), (5, 1001)])
def test_the_number_of_folds_is_checked(folds):
    with pytest.raises(InputError, match="between 2 and"):
        EvaluationSettings(folds)


def test_the_settings_and_the_tab_import_no_slow_library():
    code = (
        "import sys, perceptron_gui.analysis.evaluation, perceptron_gui.ui.tabs.evaluate;"
        "sys.exit(any(name in sys.modules for name in ('sklearn', 'pandas', 'scipy.stats')))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
