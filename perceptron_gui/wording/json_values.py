"""Numbers, weights and α as JSON values."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.weights import biases, members
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.notation import Number, sure_digits
from perceptron_gui.wording.step import active_points


def json_number(value: Number, classifier: Classifier) -> float | None:
    """With the digits that this classifier's arithmetic vouches for. JSON has no infinity."""
    written = sure_digits(value) if classifier.on_paper else float(value)
    return written if math.isfinite(written) else None


def json_numbers(values: Iterable[Number], classifier: Classifier) -> Any:
    """One for each class, or a lone number with two classes."""
    return _lone([json_number(value, classifier) for value in values])


def line_json(classifier: Classifier) -> dict[str, Any]:
    w = [[json_number(value, line) for value in line.w] for line in members(classifier)]
    return {"w": _lone(w), "b": json_numbers(biases(classifier), classifier)}


def alpha_json(snapshot: Snapshot, dataset: Dataset) -> Any:
    """One for each row in use; a test row's is 0. Each of several classes has a signed list."""
    alphas = np.zeros((dataset.train.vectors, len(dataset.selected.y)))
    for point in active_points(snapshot):
        alphas[:, dataset.train_index[point]] = snapshot.coefficients(point)
    return (alphas if len(alphas) > 1 else np.abs(alphas[0])).tolist()


def _lone(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values or None
