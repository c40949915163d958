from itertools import product

import numpy as np
import pytest

from perceptron_gui.analysis.comparison import Finished
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError, no_progress
from perceptron_gui.files.examples import load_example
from perceptron_gui.learning.settings import Kept, Kernel


def finished(experiment, kept=Kept.LAST):
    return Finished.of(experiment.dataset(), experiment.applied, kept, no_progress)


@pytest.mark.parametrize(
    ("key", "kernel", "kept"),
    [
        ("iris", Kernel.LINEAR, Kept.BEST),
        ("iris", Kernel.RBF, Kept.LAST),
        ("iris", Kernel.LINEAR, Kept.VOTED),
        ("iris-species", Kernel.LINEAR, Kept.AVERAGED),
    ],
)
def test_a_carried_boundary_gives_every_row_its_old_score(key, kernel, kept):
    base = load_example(key).experiment.with_training(kernel=kernel, max_passes=3)
    for own, other in product(Scaling, Scaling):
        end = finished(base.with_selection(features=(0, 1)).with_preparation(scaling=own), kept)
        features = (0, 1) if other == Scaling.UNIT_NORM else (3, 1, 0)
        target = base.with_selection(features=features).with_preparation(scaling=other).dataset()
        if other == Scaling.UNIT_NORM != own:
            with pytest.raises(InputError, match="unit norm"):
                end.carried_to(target)
            continue
        scores = end.carried_to(target).estimates(target.train)[0]
        assert np.allclose(scores, end.classifier.estimates(end.dataset.train)[0])


def test_a_missing_feature_is_named():
    iris = load_example("iris").experiment.with_training(max_passes=2)
    with pytest.raises(InputError, match="width"):
        finished(iris).carried_to(iris.with_selection(features=(0, 2)).dataset())
