import csv
from dataclasses import replace

import pytest

from perceptron_gui.analysis.accuracy import confusion
from perceptron_gui.learning.settings import Kept
from perceptron_gui.ui.tabs.train.updates_panel import UpdatesPanel


def test_a_heavy_runs_table_is_filled_from_a_worker(app):
    app.example("digits")
    app.keys("Right", "Right")
    assert "s₉" in app.train.working.lines.text()
    panel = UpdatesPanel(app.workspace)
    app.qtbot.addWidget(panel)
    panel.show()
    assert panel.model.cells[1][-1] == ""
    app.qtbot.waitUntil(lambda: "↑" in panel.model.cells[2][-1])


@pytest.mark.parametrize(
    ("example", "kept", "said"),
    [
        ("iris-species", Kept.AVERAGED, "It is the average"),
        ("xor-kernel", Kept.VOTED, "It is the vote"),
        ("iris-adaline", Kept.LAST, "The line is that of update"),
    ],
)
def test_exports_are_of_the_chosen_classifier(app, answers, tmp_path, example, kept, said):
    app.example(example)
    experiment = replace(app.workspace.experiment.with_training(max_passes=3), line=kept)
    app.document.change("Line", experiment)
    app.settle()
    app.keys("End")
    exporter, dataset = app.window.exporter, app.workspace.dataset.value
    with (source := tmp_path / "rows.csv").open("w", newline="", encoding="utf-8") as file:
        rows = app.rows()
        csv.writer(file).writerows(
            [
                experiment.table.column_names,
                *(rows[dataset.row(i)] for i in range(len(dataset.train))),
            ]
        )
    answers.files += [source, tmp_path / "p.csv", tmp_path / "s.md", tmp_path / "r.html"]
    exporter.save_predictions()
    app.settle()
    assert said in app.banner
    right = confusion(app.workspace.shown.outcome.classifier, dataset.train).right
    assert f"({right} right of" in app.banner
    exporter.save_solution(".md")
    app.settle()
    assert said in (tmp_path / "s.md").read_text(encoding="utf-8")
    exporter.save_report()
    app.settle()
    count = f"{app.workspace.shown.outcome.mistakes} mistake"
    assert count in (tmp_path / "r.html").read_text(encoding="utf-8")
