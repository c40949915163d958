"""Arrays as the Selected and Experiment that the app would have made of them."""

import numpy as np

from perceptron_gui.data.selection import Selection, select
from perceptron_gui.data.table import Column, Table
from perceptron_gui.experiment import Experiment


def experiment_of(x, y):
    values = [*np.asarray(x, dtype=float).T, np.asarray(y, dtype=float)]
    names = ["length", "width", *(f"x{j}" for j in range(3, len(values)))][: len(values) - 1]
    columns = tuple(map(Column.from_numbers, [*names, "class"], values, strict=True))
    table = Table("points", columns, np.zeros(len(y), np.int32))
    return Experiment(table, Selection(tuple(range(len(names))), len(names), "-1", "1"))


def selected_of(x, y):
    experiment = experiment_of(x, y)
    return select(experiment.table, experiment.selection)
