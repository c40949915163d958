"""The perceptron and its theory, on plain arrays."""
