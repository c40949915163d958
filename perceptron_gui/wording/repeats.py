"""The results of many runs, as a table for people and as JSON for scripts."""

from typing import Any

import numpy as np

from perceptron_gui.analysis.repeat import spread
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.notation import number, percent


def repeats_json(results: np.ndarray) -> dict[str, Any]:
    spreads = {name: spread(results[name]) for name in ("updates", "test_error")}
    return {
        "runs": len(results),
        "converged": int(results["converged"].sum()),
        **{name: found and found._asdict() for name, found in spreads.items()},
    }


def repeats_grid(results: np.ndarray) -> Grid:
    rows = []
    if updates := spread(results["updates"]):
        rows.append((pgettext("how many", "Updates"), *(number(round(v, 1)) for v in updates)))
    if errors := spread(results["test_error"]):
        rows.append((_("Test error"), *map(percent, errors)))
    title = _("Runs: {count:,}. Converged: {converged:,}.").format(
        count=len(results), converged=int(results["converged"].sum())
    )
    header = ("", _("Mean"), _("Standard deviation"), _("Median"), _("Least"), _("Most"))
    note = "" if errors else _("With no test rows there is no test error.")
    return Grid(title, header, tuple(rows), note)
