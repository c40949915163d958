"""The w and b of any classifier, as its rule learned them."""

from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.notation import Number


def members(classifier: Classifier) -> tuple[Line, ...]:
    """Each w and b. A kernel and a vote have none."""
    if isinstance(classifier, Line):
        return (classifier.learned,)
    return classifier.members if isinstance(classifier, Lines) else ()


def biases(classifier: Classifier) -> tuple[Number, ...]:
    if isinstance(classifier, KernelSum):
        return classifier.b
    return tuple(line.b for line in members(classifier))
