"""The part of a picture that scores every point. It touches no widget, so a worker can do it."""

from dataclasses import replace

from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.ui.canvas.cloud import Cloud
from perceptron_gui.ui.canvas.fields import QUICK, scoring_work
from perceptron_gui.ui.canvas.picture import Picture
from perceptron_gui.ui.canvas.score_views import facing


def staged(cloud: Cloud, picture: Picture) -> tuple[Cloud, Picture]:
    """The points as they lie for the picture's classifier, and the picture with its mistakes."""
    if not _scores_all(cloud, picture):
        return cloud, picture
    projection = facing(cloud.projection, picture.classifier)
    turned = cloud if projection is cloud.projection else Cloud(projection)
    return turned, replace(picture, wrong=picture.mistakes_among(None))


def is_quick(cloud: Cloud, picture: Picture) -> bool:
    if not _scores_all(cloud, picture):
        return True
    known = picture.combined or isinstance(
        picture.classifier, KernelSum
    )  # their mistakes are at hand
    if known and not cloud.projection.turns_with_line:
        return True
    train, test = cloud.dataset.train, cloud.dataset.test
    return scoring_work(picture.classifier, len(train) + len(test), train.x.shape[1]) <= QUICK


def _scores_all(cloud: Cloud, picture: Picture) -> bool:
    """With one line and no hidden feature, a point's place tells whether it is a mistake."""
    if picture.snapshot is None or picture.wrong is not None:
        return False
    return cloud.projection.hides_features or not isinstance(picture.classifier, Line)
