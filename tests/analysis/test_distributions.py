from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import gaussian_kde

from perceptron_gui.analysis.distributions import distribution
from tests.analysis.tables import iris

pytestmark = pytest.mark.filterwarnings("error")


def in_units(found, positions):
    return (np.asarray(positions) + found.bins.first) * float(found.bins.width)


def iris_feature(index):
    selected = iris().dataset().selected
    return selected.x[:, index], selected.y


def test_a_value_on_an_edge_is_in_the_bin_that_starts_there():
    values, y = iris_feature(0)
    found = distribution(values, y)
    assert found.bins.width == Fraction(1, 5)
    fifths = np.rint(values[y < 0] * 10).astype(int) // 2
    counts = np.bincount(fifths - found.bins.first, minlength=found.bins.count)
    assert found.shapes[-1].shares.tolist() == (counts / 50).tolist()


def test_the_box_of_setosa_sepal_width():
    found = distribution(*iris_feature(1))
    box = found.shapes[-1].box
    marks = [box.low, box.q1, box.median, box.q3, box.high]
    assert in_units(found, marks) == pytest.approx([2.9, 3.2, 3.4, 3.675, 4.2])
    assert in_units(found, box.outliers) == pytest.approx([2.3, 4.4])


def test_the_curve_is_scipys_kernel_estimate():
    values, y = iris_feature(0)
    found = distribution(values, y)
    positions, heights = found.shapes[1].curve
    expected = gaussian_kde(values[y > 0])(in_units(found, positions))
    assert heights / float(found.bins.width) == pytest.approx(expected, abs=1e-3)


def test_many_outliers_are_thinned_but_the_farthest_stay():
    values = np.random.default_rng(0).laplace(size=100_000)
    found = distribution(values, np.ones(len(values)))
    outliers = in_units(found, found.shapes[1].box.outliers)
    assert len(outliers) < 1000
    assert outliers[[0, -1]] == pytest.approx([values.min(), values.max()], abs=0.04)


def test_an_empty_class_has_no_shape_and_a_constant_one_no_curve():
    shapes = distribution(np.full(3, 0.1), np.ones(3)).shapes
    assert list(shapes) == [1]
    assert shapes[1].curve is None
    assert distribution(np.empty(0), np.empty(0)).shapes == {}


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_every_finite_value_is_in_one_of_a_few_bins(values):
    found = distribution(np.array(values), np.ones(len(values)))
    shape = found.shapes[1]
    assert found.bins.count < 20
    assert shape.shares.sum() == pytest.approx(1)
    assert 0 < shape.box.low <= shape.box.median <= shape.box.high < found.bins.count
