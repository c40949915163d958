"""The part of a picture that scores every point. It touches no widget, so a worker can do it."""

from dataclasses import replace

from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.ui.canvas.cloud import Cloud
from perceptron_gui.ui.canvas.fields import QUICK, scoring_work
from perceptron_gui.ui.canvas.scene import Scene
from perceptron_gui.ui.canvas.score_views import facing


def staged(cloud: Cloud, scene: Scene) -> tuple[Cloud, Scene]:
    """The points as they lie for the scene's classifier, and the scene with its mistakes."""
    if not _scores_all(cloud, scene):
        return cloud, scene
    projection = facing(cloud.projection, scene.classifier)
    turned = cloud if projection is cloud.projection else Cloud(projection)
    return turned, replace(scene, wrong=scene.mistakes_among(None))


def is_quick(cloud: Cloud, scene: Scene) -> bool:
    if not _scores_all(cloud, scene):
        return True
    known = scene.combined or isinstance(scene.classifier, KernelSum)  # their mistakes are at hand
    if known and not cloud.projection.turns_with_line:
        return True
    train, test = cloud.dataset.train, cloud.dataset.test
    return scoring_work(scene.classifier, len(train) + len(test), train.x.shape[1]) <= QUICK


def _scores_all(cloud: Cloud, scene: Scene) -> bool:
    """With one line and no hidden feature, a point's place tells whether it is a mistake."""
    if scene.snapshot is None or scene.wrong is not None:
        return False
    return cloud.projection.hides_features or not isinstance(scene.classifier, Line)
