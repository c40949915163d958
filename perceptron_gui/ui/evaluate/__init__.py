"""The Evaluate tab, and the long-lived objects behind it."""

from perceptron_gui.ui.evaluate.evaluator import Evaluator
from perceptron_gui.ui.evaluate.peer_line import PeerLine
from perceptron_gui.ui.evaluate.tab import EvaluateTab

__all__ = ["EvaluateTab", "Evaluator", "PeerLine"]
