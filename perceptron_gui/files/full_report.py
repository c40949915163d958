"""Working out everything that the HTML report shows."""

from pathlib import Path

from perceptron_gui.analysis.evaluation import evaluate
from perceptron_gui.analysis.scores import Evaluation
from perceptron_gui.analysis.summary import describe
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress, part
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.report import export_report
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.results import Results
from perceptron_gui.wording.scores import evaluation_grids
from perceptron_gui.wording.summary import summary_grids

# Up to this many rows × passes, cross-validating takes a few seconds at most.
_QUICK_VISITS = 10**6


def write_report(
    path: Path,
    experiment: Experiment,
    dataset: Dataset,
    snapshot: Snapshot,
    picture: tuple[bytes, int],
    evaluation: Evaluation | None,
    progress: Progress,
) -> None:
    """`picture` is a PNG and the update that it shows, which may be the run's best."""
    summary = describe(experiment.table, experiment.selection, dataset, False, part(progress, 0, 4))
    results = Results.of(dataset, snapshot, experiment.book, part(progress, 1, 4), experiment.kept)
    scores = _scores(experiment, dataset, evaluation, part(progress, 2, 4))
    export_report(
        path,
        experiment=experiment,
        dataset=dataset,
        run=snapshot.run,
        playhead=picture[1],
        picture_png=picture[0],
        summary=summary_grids(summary, Notation.of(experiment)),
        results=[results.grid()],
        evaluation=scores,
        progress=part(progress, 3, 4),
    )


def _scores(
    experiment: Experiment, dataset: Dataset, found: Evaluation | None, progress: Progress
) -> list[Grid]:
    training = experiment.training
    if not found and len(dataset.train) * training.max_passes > _QUICK_VISITS:
        note = _(
            "Cross-validation was not run. To include it, use the Evaluate tab before exporting."
        )
        return [Grid("", (), (), note)]
    try:
        found = found or evaluate(
            dataset.selected,
            experiment.preparation,
            training,
            progress=progress,
            kept=experiment.kept,
        )
    except InputError as error:
        return [Grid("", (), (), str(error))]
    return evaluation_grids(found, training)
