"""Small experiments for the tests of the Explore tab and its figures."""

import numpy as np
from sklearn.datasets import load_iris

from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Column, Table
from perceptron_gui.experiment import Experiment


def iris(negative="setosa", positive="versicolor"):
    data = load_iris()
    names = [name.removesuffix(" (cm)") for name in data.feature_names]
    species = data.target_names[data.target].tolist()
    rows = [[*row, name] for row, name in zip(data.data.tolist(), species, strict=True)]
    table = Table.from_rows("Iris", [*names, "species"], rows)
    return Experiment(table, Selection((0, 1), 4, negative, positive))


def numeric(x, labels):
    """Columns c0, c1, … and a class column, in which 0 is chosen against 1."""
    columns = [Column.from_numbers(f"c{i}", values) for i, values in enumerate(np.transpose(x))]
    columns.append(Column.from_numbers("class", labels))
    table = Table("numbers", tuple(columns), np.arange(len(labels)) + 1)
    return Experiment(table, Selection((0, 1), len(columns) - 1, "0", "1"))
