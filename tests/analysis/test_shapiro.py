import numpy as np
import pytest
from scipy import stats

from perceptron_gui.analysis.shapiro import shapiro_wilk


@pytest.mark.parametrize("count", [*range(3, 14), 50, 501, 5000])
def test_it_equals_scipy(count):
    random = np.random.default_rng(count)
    one_apart = np.eye(count)[0]
    for values in (random.normal(size=count), random.exponential(size=count), one_apart):
        (w, p), wanted = shapiro_wilk(values), stats.shapiro(values)
        assert w == pytest.approx(wanted.statistic, abs=1e-7)
        assert p == pytest.approx(wanted.pvalue, rel=1e-4, abs=1e-7)
