"""Regions on a grid, against the classifier's own answers."""

import numpy as np
import pytest

from perceptron_gui.learning.points import Points, Problem, labels_of
from perceptron_gui.learning.results.kept import fit
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.settings import Kept, Kernel, Training
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.canvas.outlines import outlines
from perceptron_gui.ui.canvas.projection import Plane
from perceptron_gui.ui.canvas.regions import RegionCache, Regions

FRAME = Frame((-2.03, 2.11), (-1.52, 1.93), 150, 110)
PLANES = {
    "line": Plane(np.zeros(1), np.eye(2, 1)),
    "plane": Plane(np.zeros(2), np.eye(2)),
    "slice": Plane(np.array([0, 0.3, 0, -0.2]), np.eye(4)[[2, 0]]),
}
GAUSSIAN = Training(kernel=Kernel.RBF, gamma=1.5, max_passes=3)
CUBIC = Training(kernel=Kernel.POLY, degree=3, gamma=0.5, max_passes=3)


def problem_in(plane, classes):
    x = np.random.default_rng(0).normal(size=(40, len(plane.origin))).round(2)
    return Problem(
        x, labels_of(np.argsort(np.argsort(x[:, 0] ** 2)) * classes // 40, classes), classes
    )


def predicted(regions):
    rows, columns = regions.winners.shape
    grid = np.meshgrid(
        np.linspace(*FRAME.x_range, columns), np.linspace(*FRAME.y_range, rows)[::-1]
    )
    x = regions.plane.lift(np.stack(grid, axis=-1).reshape(-1, 2))
    return np.maximum(regions.classifier.predict(Points(x)), 0).reshape(rows, columns)


@pytest.mark.parametrize("plane", PLANES.values(), ids=PLANES)
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    ("training", "kept"), [(GAUSSIAN, Kept.LAST), (CUBIC, Kept.AVERAGED), (GAUSSIAN, Kept.VOTED)]
)
def test_every_node_has_the_predicted_class(plane, classes, training, kept):
    regions = Regions(fit(problem_in(plane, classes), training, kept)[1], plane, FRAME)
    assert regions.outlines
    assert (regions.winners == predicted(regions)).all()


@pytest.mark.parametrize("classes", [2, 4])
def test_stepping_either_way_draws_what_a_fresh_start_does(classes):
    plane, region_cache = PLANES["plane"], RegionCache()
    replay = Replay(fit(problem_in(plane, classes), GAUSSIAN, Kept.LAST)[0])
    for update in (1, 2, 3, 9, 9, 8, 2, 12):
        regions = region_cache.of("current", snapshot(replay, update).classifier, plane, FRAME)
        assert (regions.winners == predicted(regions)).all()


def test_a_circle_is_one_closed_path_of_its_radius():
    rows, columns = np.mgrid[:30, :40]
    scores = np.array([np.zeros((30, 40)), 9.3 - np.hypot(columns - 20, rows - 14)])
    (path,) = outlines(scores, scores.argmax(axis=0))
    assert (path[0] == path[-1]).all()
    assert np.hypot(*(path - (20, 14)).T) == pytest.approx(9.3, abs=0.02)


def test_three_regions_meet_at_one_place():
    rows, columns = np.mgrid[:20, :20]
    scores = np.array([9.4 - columns, columns - 9.4, rows - 10.3])
    paths = outlines(scores, scores.argmax(axis=0))
    inner = [min(path[[0, -1]], key=lambda end: np.hypot(*(end - 10))) for path in paths]
    assert np.array(inner) == pytest.approx(np.tile((9.4, 10.3), (3, 1)), abs=1)
