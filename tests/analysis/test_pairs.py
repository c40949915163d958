from itertools import permutations

import numpy as np
import pytest

from perceptron_gui.analysis.pairs import scatter_matrix, separability
from tests.analysis.tables import iris, numeric

pytestmark = pytest.mark.filterwarnings("error")


def matrix_of(experiment):
    return scatter_matrix(experiment.table, experiment.selection)


@pytest.mark.parametrize(
    ("negative", "positive", "separable"),
    [
        ("setosa", "versicolor", True),
        ("setosa", "virginica", True),
        ("versicolor", "virginica", False),
    ],
)
def test_the_known_verdicts_on_iris(negative, positive, separable):
    verdicts = separability(matrix_of(iris(negative, positive)))
    assert verdicts == dict.fromkeys(permutations(range(4), 2), separable)


def test_one_stray_row_among_many_spoils_a_pair():
    y = np.arange(50_000) % 2
    x = np.random.default_rng(0).uniform(size=(len(y), 3)).round(3)
    x[:, 1:] += 2 * y[:, None]
    x[12_345, :2] = 0.5
    verdicts = separability(matrix_of(numeric(x, y)))
    assert (verdicts[0, 1], verdicts[0, 2]) == (False, True)


def test_a_row_that_lacks_a_chosen_feature_counts_in_other_pairs():
    x = [[0, 0, 0], [1, 1, 1], [np.nan, 0, 0]]
    matrix = matrix_of(numeric(x, [0, 1, 1]))
    verdicts = separability(matrix)
    assert (verdicts[0, 1], verdicts[1, 2]) == (True, False)
    assert (matrix.counts[0, 1].sum(), matrix.counts[1, 2].sum()) == (2, 3)


def test_pairs_that_cannot_be_trained_on_have_no_verdict():
    x = [[0, 0, np.nan, -1.7e308], [1, 1, 1, 1.7e308]]
    assert separability(matrix_of(numeric(x, [0, 1]))) == {(0, 1): True, (1, 0): True}


def test_counts_equal_numpys_histogram():
    random = np.random.default_rng(1)
    x, y = random.normal(size=(5000, 2)) * [1e-9, 1e12], random.integers(3, size=5000)
    matrix = matrix_of(numeric(x, y))
    extents = [(each.min(), each.max()) for each in x[y < 2].T]
    for label, counts in enumerate(matrix.counts[0, 1]):
        assert np.array_equal(counts, np.histogram2d(*x[y == label].T, len(counts), extents)[0])


def test_a_wide_table_shows_the_chosen_and_the_most_telling_columns():
    y = np.arange(200) // 100
    x = np.random.default_rng(2).normal(size=(200, 2000))
    x[:, [7, 500, 900, 1999]] += 3 * y[:, None]
    x[:, 500] *= 1e-9
    x[:, 8] = 1e12
    matrix = matrix_of(numeric(x, y).with_selection(features=(1200, 3)))
    assert [variable.column for variable in matrix.variables] == [3, 7, 500, 900, 1200, 1999]
    assert matrix.numeric_columns == 2000
