"""Practice problems to hand out, one to a page, and their keys as worked solutions."""

from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.pages.forms import save_page, suffix_of
from perceptron_gui.files.pages.page import Block, Listing, Page, Paragraph, Section
from perceptron_gui.files.problems import MOST_UPDATES, problems
from perceptron_gui.files.solution import givens, solution
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Form
from perceptron_gui.wording.results import Results
from perceptron_gui.wording.symbols import title_of
from perceptron_gui.wording.weights import weight_headings

MAX_SHEETS = 100_000
_BLANK = "_" * 12


@dataclass(frozen=True)
class Sheets:
    count: int = 30
    seed: int = 1  # the first sheet's
    book: Book = Book.LI_HANG
    form: Form = Form.PRIMAL

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_SHEETS:
            raise InputError(_("The number of sheets must be between 1 and 100,000."))


def keys_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-keys{path.suffix}")


def export_sheets(path: Path, sheets: Sheets, progress: Progress = no_progress) -> list[int]:
    """The keys go to a file of their own, at `keys_path`. Returns each sheet's seed."""
    suffix, seeds = suffix_of(path), list[int]()
    questions, keys = list[Section](), list[Section]()
    for seed, experiment in islice(problems(sheets.seed, sheets.book, sheets.form), sheets.count):
        progress(len(seeds) / sheets.count)
        results, name = _solved(experiment), experiment.table.name
        steps = solution(experiment, results, Unit.UPDATE).sections
        questions.append(Section(name, _sheet(results), new_page=bool(seeds)))
        keys.append(Section(name, steps[0].blocks, new_page=bool(seeds)))
        keys += (replace(each, title=f"{name} · {each.title}") for each in steps[1:])
        seeds.append(seed)
    book = title_of(sheets.book)
    save_page(path, Page(book, _("Practice sheets"), questions), suffix)
    save_page(keys_path(path), Page(book, _("Keys to the practice sheets"), keys), suffix)
    return seeds


def _solved(experiment: Experiment) -> Results:
    dataset = experiment.dataset()
    run = Runner(dataset.train, experiment.training).advance()
    return Results.of(dataset, snapshot(Replay(run), run.updates), experiment.book, no_progress)


def _sheet(results: Results) -> list[Block]:
    """Every sheet has room for the most updates, so that its length tells nothing."""
    notation = results.notation
    weights = ("α", notation.bias) if notation.dual else weight_headings(notation)
    header = (_("Update"), _("Point"), *weights)
    rows = tuple((str(row + 1), *[_BLANK] * (len(header) - 1)) for row in range(MOST_UPDATES))
    task = _(
        "Go round the points in order until none calls for an update. Write down each update's "
        "point and its result. You may not need every row."
    )
    return [
        Paragraph(_("Name:") + " " + _BLANK * 2),
        *givens(results),
        Paragraph(task),
        Listing("", header, rows),
    ]
