"""Many runs as CSV, a row for each."""

import math
from dataclasses import astuple
from pathlib import Path

from perceptron_gui.analysis.runs import Runs
from perceptron_gui.data.random_problems import RandomProblems
from perceptron_gui.errors import Progress
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.files.spreadsheet import CSV_START

_HEADER = "run,seed,points,dimensions,gap,updates,converged,test_error,bound,w1,w2,b\r\n"
_BLOCK = 200  # a longer one would keep the window waiting for the GIL


def write_runs(path: Path, runs: Runs, progress: Progress) -> None:
    with atomic_write(path) as file:
        file.write(CSV_START + _HEADER.encode())
        for index, plan in enumerate(runs.plans):
            drawn = isinstance(source := plan.source, RandomProblems)
            problem = ",".join(map(_cell, astuple(source))) if drawn else ",,"
            start = index * plan.runs
            group = runs.results[start : start + plan.runs]
            for first in range(0, len(group), _BLOCK):
                progress((start + first) / len(runs))
                rows = (
                    f"{start + number + 1},{plan.seed_of(number)},{problem},{updates},{ended:d},"
                    f"{','.join(map(_cell, (error, bound, *line.tolist())))}\r\n"
                    for number, (updates, ended, error, bound, line) in enumerate(
                        group[first : first + _BLOCK].tolist(), first
                    )
                )
                file.write("".join(rows).encode())


def _cell(value: float) -> str:
    return f"{value + 0.0:.12g}" if math.isfinite(value) else ""
