import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from perceptron_gui.data.preparation import Preparation, Split, prepare, split_rows
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.settings import Arithmetic, Training
from tests.oracles import BOOK, IRIS
from tests.selections import selected_of

FLOWERS = selected_of(IRIS.x, IRIS.y)


@pytest.mark.parametrize(
    ("split", "scaling", "w", "accuracy"),
    [
        (Split.RANDOM, Scaling.NONE, (50.6, -94.5), 0.9),
        (Split.RANDOM, Scaling.Z_SCORE, (2.75484955, -2.89248187), 1.0),
        (Split.RANDOM, Scaling.MIN_MAX, (0.79166667, -0.63636364), 1.0),
        (Split.RANDOM, Scaling.UNIT_NORM, (4.27799989, -7.69454282), 0.9667),
        (Split.TAIL, Scaling.NONE, (3, -5.2), 0.9667),
    ],
)
def test_held_out_results_on_iris(split, scaling, w, accuracy):
    dataset = prepare(FLOWERS, Preparation(scaling, split, seed=7))
    line = Runner(dataset.train, Training(bias=False, arithmetic=Arithmetic.FLOAT)).finish().line
    assert line.w == pytest.approx(w, abs=1e-8)
    assert (line.predict(dataset.test) == dataset.test.y).mean() == pytest.approx(accuracy, 1e-4)


def test_z_scoring_cuts_iris_to_11_updates():
    dataset = prepare(FLOWERS, Preparation(Scaling.Z_SCORE))
    run = Runner(dataset.train, Training()).finish()
    assert (run.updates, run.passes, run.line.b) == (11, 4, 1)
    assert run.line.w == pytest.approx((3.960959, -2.936983), abs=1e-6)
    assert dataset.axis_names == ("length (z-score)", "width (z-score)")


@pytest.mark.parametrize("split", [Split.RANDOM, Split.STRATIFIED])
@pytest.mark.parametrize(("seed", "share"), [(0, 0.3), (7, 0.25), (123, 0.5)])
def test_random_splits_are_those_of_a_notebook(split, seed, share):
    dataset = prepare(FLOWERS, Preparation(split=split, test_size=share, seed=seed))
    stratify = IRIS.y if split == Split.STRATIFIED else None
    wanted = train_test_split(IRIS.x, IRIS.y, test_size=share, random_state=seed, stratify=stratify)
    found = (dataset.train.x, dataset.test.x, dataset.train.y, dataset.test.y)
    assert all(map(np.array_equal, found, wanted, strict=True))
    assert np.array_equal(IRIS.x[dataset.row(5)], dataset.train.x[5])


@pytest.mark.parametrize("split", [Split.RANDOM, Split.STRATIFIED])
def test_splits_and_refusals_are_scikit_learns_for_any_class_sizes(split):
    random = np.random.default_rng(0)
    for seed in range(300):
        sizes = random.choice([1, 2, 3, 7, 7, 22, 49, 49], random.integers(1, 7))
        y = random.permutation(np.repeat(np.arange(len(sizes), dtype=np.int8), sizes))
        share = random.integers(1, 20) / 20
        preparation = Preparation(split=split, test_size=share, seed=seed)
        stratify = y if split == Split.STRATIFIED else None
        try:
            wanted = train_test_split(
                np.arange(len(y)), test_size=share, random_state=seed, stratify=stratify
            )
        except ValueError:
            wanted = None
        if wanted and set(y[wanted[0]]) == set(y):
            assert all(map(np.array_equal, split_rows(y, preparation), wanted, strict=True))
        else:
            with pytest.raises(InputError, match="no training points" if wanted else "too few"):
                split_rows(y, preparation)


def test_the_tail_split_holds_out_the_end_of_each_class():
    dataset = prepare(FLOWERS, Preparation(split=Split.TAIL))
    assert dataset.test_index.tolist() == [*range(35, 50), *range(85, 100)]


@pytest.mark.parametrize("scaling", [Scaling.Z_SCORE, Scaling.MIN_MAX])
@pytest.mark.parametrize("split", [Split.RANDOM, Split.STRATIFIED, Split.TAIL])
def test_test_rows_never_reach_the_scaler(scaling, split):
    before = prepare(FLOWERS, Preparation(scaling, split))
    x = IRIS.x.copy()
    x[before.test_index] *= 1000
    after = prepare(selected_of(x, IRIS.y), Preparation(scaling, split))
    assert np.array_equal(after.train.x, before.train.x)
    assert after.test.x.min() > 100


@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("split", Split)
def test_a_blank_canvas_can_be_prepared(scaling, split):
    dataset = prepare(selected_of(np.empty((0, 2)), []), Preparation(scaling, split))
    assert dataset.train.x.shape == dataset.test.x.shape == (0, 2)


@pytest.mark.parametrize(
    ("split", "cause"), [(Split.STRATIFIED, "too few"), (Split.TAIL, "no training points")]
)
def test_a_split_of_too_few_points_says_so(split, cause):
    with pytest.raises(InputError, match=cause):
        prepare(selected_of(BOOK.x, BOOK.y), Preparation(split=split))


def test_a_huge_test_value_is_refused():
    x = IRIS.x.copy()
    x[-1] = 1e300
    with pytest.raises(InputError, match="overflow"):
        prepare(selected_of(x, IRIS.y), Preparation(split=Split.TAIL))


@pytest.mark.parametrize("share", [0, 1, 30, float("nan")])
def test_the_test_share_is_checked(share):
    with pytest.raises(InputError, match="between 0 and 1"):
        Preparation(test_size=share)
