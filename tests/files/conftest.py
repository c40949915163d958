import csv
import gettext

import pytest

from perceptron_gui import i18n
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.table import Table
from perceptron_gui.errors import Cancelled
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import load_example
from perceptron_gui.learning.runs.run import Runner


@pytest.fixture(scope="session")
def train():
    """From an experiment, or an example's key, to its finished run and its dataset."""

    def train(experiment):
        if isinstance(experiment, str):
            experiment = load_example(experiment).experiment
        dataset = experiment.dataset()
        return Runner(dataset.train, experiment.training).finish(), dataset

    return train


@pytest.fixture
def awkward():
    """Example 2.1 under names that mean something to spreadsheets, HTML or LaTeX."""
    rows = [[3, 3, "<=50K"], [4, 3, "<=50K"], [1, 1, "=1+1"]]
    table = Table.from_rows("<b>R&D</b>", ["R&D", "a_b%", "@class"], rows)
    return Experiment(table, Selection((0, 1), 2, "=1+1", "<=50K"), note="<script>1 < 2</script>")


@pytest.fixture
def cancel():
    def cancel(share):
        raise Cancelled

    return cancel


@pytest.fixture
def read_csv():
    def read_csv(path):
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    return read_csv


@pytest.fixture
def translate(monkeypatch):
    """Put a function in the place of the catalogue."""

    def translate(function):
        catalog = gettext.NullTranslations()
        catalog.gettext = function
        monkeypatch.setattr(i18n, "_catalog", catalog)

    return translate
