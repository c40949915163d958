"""The results of many runs, as sentences and a table for people and as JSON for scripts."""

import math
from typing import Any

from perceptron_gui.analysis.runs import Bar, Runs
from perceptron_gui.data.random_problems import RandomProblems
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.notation import number, percent


def repeats_json(runs: Runs) -> dict[str, Any]:
    spreads = {name: runs.spreads[0][name] for name in ("updates", "test_error")}
    return {
        "runs": len(runs),
        "converged": runs.converged,
        **{name: found and found._asdict() for name, found in spreads.items()},
    }


def repeats_grid(runs: Runs) -> Grid:
    spreads = runs.spreads[0]
    rows = tuple(
        (measure_name(name), *(measured(name, value) for value in found))
        for name in ("updates", "test_error")
        if (found := spreads[name])
    )
    header = ("", _("Mean"), _("Standard deviation"), _("Median"), _("Least"), _("Most"))
    note = "" if spreads["test_error"] else _("With no test rows there is no test error.")
    return Grid(tally(runs), header, rows, note)


def measure_name(name: str) -> str:
    return pgettext("how many", "Updates") if name == "updates" else _("Test error")


def measured(name: str, value: float) -> str:
    return percent(value) if name == "test_error" else f"{value:,.1f}".removesuffix(".0")


def field_names() -> dict[str, str]:
    """Of RandomProblems."""
    return {"points": _("Points"), "dimensions": _("Dimensions"), "gap": _("Margin")}


def tally(runs: Runs) -> str:
    message = _("Runs: {count:,}. Converged: {converged:,}.")
    return message.format(count=len(runs), converged=runs.converged)


def subject(runs: Runs, swept: str) -> str:
    """What was repeated, so that an exported picture explains itself."""
    plan = runs.plans[0]
    if isinstance(source := plan.source, RandomProblems):
        shown = (_setting(source, name) for name in field_names() if name != swept)
        parts = [_("Random problems"), *shown]
    else:
        parts = [source.table.name, _("Random orders") if plan.same_split else _("Random splits")]
    return " · ".join([*parts, _("Seed") + f" {plan.seed}"])


def run_facts(runs: Runs, run: int, swept: str) -> str:
    result, source = runs.results[run], runs.place(run)[0].source
    parts = [_setting(source, swept)] if swept and isinstance(source, RandomProblems) else []
    names = {name: measure_name(name) for name in ("updates", "test_error")}
    for name, caption in (names | {"bound": _("Bound")}).items():
        if math.isfinite(result[name]):
            value = math.floor(result[name]) if name == "bound" else result[name]
            parts.append(f"{caption} {measured(name, value)}")
    return " · ".join(parts if result["converged"] else [*parts, _("Not converged")])


def bar_facts(name: str, bar: Bar) -> str:
    span = " – ".join(dict.fromkeys(measured(name, end) for end in (bar.least, bar.most)))
    message = _("{measure} {span}. Runs: {count:,}. Click to open run {number:,}.")
    return message.format(
        measure=measure_name(name), span=span, count=bar.runs, number=bar.example + 1
    )


def bound_remark(runs: Runs) -> str:
    if (share := runs.nearest_to_bound) is not None:
        message = _("The run that came nearest to its own bound, (R/γ)², used {share} of it.")
        return message.format(share=percent(share))
    return _("Novikoff's bound does not apply here. Open a run, and Theory says why.")


def _setting(problems: RandomProblems, name: str) -> str:
    return f"{field_names()[name]} {number(getattr(problems, name))}"
