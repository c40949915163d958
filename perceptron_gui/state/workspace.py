"""The long-lived objects behind the window. Views come and go; these keep the work."""

from psygnal import Signal

from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.examples import load_example
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.state.document import Document
from perceptron_gui.state.editor import Editor
from perceptron_gui.state.evaluator import Evaluator
from perceptron_gui.state.origin import Origin
from perceptron_gui.state.pins import Pins
from perceptron_gui.state.playback import Playback
from perceptron_gui.state.points import LiveDataset, LiveTheory
from perceptron_gui.state.practice import Practice
from perceptron_gui.state.preferences import Preferences
from perceptron_gui.state.repeater import Repeater
from perceptron_gui.state.scene_keeper import SceneKeeper
from perceptron_gui.state.shown_line import ShownLine
from perceptron_gui.state.sklearn_line import SklearnLine
from perceptron_gui.state.survey import LiveSurvey
from perceptron_gui.state.trainer import Trainer
from perceptron_gui.state.worker import Post
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.verdict import stray_picks


class Workspace:
    notice = Signal(str, bool)  # a sentence for the banner, and whether it is an error
    # Import options may help with that notice: how to ask for them, and whether to wait for that.
    options_offered = Signal(object, bool)

    def __init__(self, preferences: Preferences, post: Post, example: str = "iris") -> None:
        self.preferences = preferences
        document = self.document = Document(
            load_example(example).experiment, Origin(example=example)
        )
        self.dataset = LiveDataset(post, document)
        self.trainer = Trainer(post, document, self.dataset)
        self.playback = Playback(post, self.trainer, preferences.speed)
        self.theory = LiveTheory(post, document, self.dataset)
        self.survey = LiveSurvey(post, document, self.trainer)
        self.shown = ShownLine(post, document, self.dataset, self.playback, self.survey)
        self.evaluator = Evaluator(post, document, self.dataset)
        self.sklearn = SklearnLine(post, document, self.dataset)
        self.practice = Practice(document, self.trainer, self.playback)
        self.pins = Pins(post, document, self.dataset)
        self.keeper = SceneKeeper(document, self.playback, preferences, self.sklearn)
        self.repeater = Repeater(post, document)
        self.editor = Editor(post, document, self.report)
        live = (self.dataset, self.trainer, self.theory, self.survey, self.evaluator, self.sklearn)
        self.workers = [self.editor.worker, self.playback.worker, *(each.worker for each in live)]
        self.workers += [*self.shown.workers, *self.pins.workers, *self.repeater.workers]
        self.repeater.run_opened.connect(self.playback.reset)
        document.picks_dropped.connect(self._explain_picks)
        document.points_dropped.connect(self._explain_points)
        self.trainer.changed.connect(self._drop_stray_picks)
        # As an edit, so that the example's note is known to be about another rule.
        if preferences.book != self.experiment.book:
            self.choose_book(preferences.book)

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def notation(self) -> Notation:
        return Notation.of(self.experiment)

    def choose_book(self, book: Book) -> None:
        self.preferences.set_book(book)
        self.document.edit(_("Textbook"), Experiment.with_book, book)
        self.playback.set_unit(self.notation.unit)

    @property
    def error(self) -> str:
        """Why there is no run, if something prevents one."""
        return self.dataset.error or self.trainer.error or self.shown.error

    def restate_error(self) -> None:
        """Meet the error again, so that it is in the current language."""
        if self.error:
            (self.dataset if self.dataset.error else self.trainer).restart()

    def tell(self, news: str) -> None:
        self.notice.emit(news, False)

    def report(self, error: InputError) -> None:
        self.notice.emit(str(error), True)

    def _explain_picks(self) -> None:
        self.tell(_("That change cleared the hand picks. Undo brings them back."))

    def _explain_points(self) -> None:
        self.tell(_("That run has replaced the points that you edited. Undo brings them back."))

    def _drop_stray_picks(self) -> None:
        if (run := self.trainer.run) and run.stray_picks:
            kept = run.training.picks[: -len(run.stray_picks)]
            self.document.edit(_("Clear the hand picks"), Experiment.with_training, picks=kept)
            self.notice.emit(stray_picks(run), True)
