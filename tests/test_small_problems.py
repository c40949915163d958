"""Each runs in a fresh process, where no loop has been compiled."""

import json
import subprocess
import sys

import pytest

SCRIPT = """
import sys
from perceptron_gui.cli import main
status = main(sys.argv[1:])
assert "numba" not in sys.modules
sys.exit(status)
"""
OVERLAPPING = "--features 3 4 --classes versicolor virginica"


def train_iris(options):
    command = [sys.executable, "-c", SCRIPT, "train", "iris", "--json", *options.split()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize(("options", "updates"), [("", 1518), (OVERLAPPING, 3907)])
def test_iris_never_waits_for_the_compiler(options, updates):
    assert train_iris(options)["updates"] == updates


@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_run_answers_without_warnings(seed):
    answer = train_iris(f"{OVERLAPPING} --order shuffled --seed {seed} --max-passes 40")
    assert (answer["passes"], answer["status"]) == (40, "pass-limit")
