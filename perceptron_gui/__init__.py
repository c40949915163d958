"""Perceptron Lab: the perceptron, one update at a time."""

__version__ = "1.0.0"
