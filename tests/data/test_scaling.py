import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler

from perceptron_gui.data.scaling import Scaling, fit_scaler
from perceptron_gui.errors import InputError
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.decimals import Decimals
from tests.oracles import IRIS

pytestmark = pytest.mark.filterwarnings("error")
SCALERS = {
    Scaling.Z_SCORE: StandardScaler,
    Scaling.MIN_MAX: MinMaxScaler,
    Scaling.UNIT_NORM: Normalizer,
}
BY_COLUMN = [Scaling.Z_SCORE, Scaling.MIN_MAX]


def scaled(scaling, x):
    return fit_scaler(scaling, Decimals(x)).transform(x)


@pytest.mark.parametrize("scaling", SCALERS)
def test_scaled_values_are_scikit_learns_to_the_last_bit(scaling):
    assert np.array_equal(scaled(scaling, IRIS.x), SCALERS[scaling]().fit_transform(IRIS.x))


@pytest.mark.parametrize("scaling", BY_COLUMN)
@pytest.mark.parametrize("value", [0.0, 0.1, -7.3, 1e12 + 0.1])
def test_a_constant_column_becomes_exactly_zero(scaling, value):
    x = np.column_stack([IRIS.x[:, 0], np.full(100, value)])
    assert not scaled(scaling, x)[:, 1].any()


def test_unit_norm_leaves_a_row_of_zeros():
    x = np.array([[0.0, 0.0], [3.0, 4.0]])
    assert scaled(Scaling.UNIT_NORM, x).tolist() == [[0, 0], [0.6, 0.8]]


@pytest.mark.parametrize("scaling", SCALERS)
@pytest.mark.parametrize("unit", [1e-20, 1e-9, 1e12])
def test_the_unit_of_measurement_does_not_matter(scaling, unit):
    assert scaled(scaling, IRIS.x * unit) == pytest.approx(scaled(scaling, IRIS.x), abs=1e-9)


def test_a_narrow_column_far_from_zero_is_still_z_scored():
    x = 1e12 + np.tile([[0.0, 0.0], [8.0, 8.0]], (50_000, 1))
    assert scaled(Scaling.Z_SCORE, x).std(axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize("scaling", BY_COLUMN)
def test_points_and_lines_go_back_to_original_units(scaling):
    scaler, line = fit_scaler(scaling, IRIS.typed), Line((2.0, -3.0), 0.5)
    points = scaler.points(IRIS.typed)
    assert scaler.inverse(points.x) == pytest.approx(IRIS.x)
    assert scaler.inverse(points.x[:0]).shape == (0, 2)
    assert line.in_units_as_typed(points).scores(IRIS) == pytest.approx(line.scores(points))


@pytest.mark.parametrize("scaling", [Scaling.NONE, Scaling.UNIT_NORM])
def test_other_scalings_have_no_original_line(scaling):
    assert fit_scaler(scaling, IRIS.typed).points(IRIS.typed).scale is None


def test_values_that_would_overflow_are_refused():
    with pytest.raises(InputError, match="overflow"):
        fit_scaler(Scaling.Z_SCORE, Decimals(IRIS.x * -1e200))
