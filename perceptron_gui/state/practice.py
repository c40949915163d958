"""Practice: the student finds each update of the run, which stays hidden until then."""

from collections.abc import Callable, Sequence
from functools import partial

from psygnal import Signal

from perceptron_gui.analysis.slips import PracticeQuestion
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Form
from perceptron_gui.state.document import Document
from perceptron_gui.state.playback import Playback
from perceptron_gui.state.trainer import Trainer
from perceptron_gui.wording import verdict
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.practice import Quiz, obstacle


class Practice:
    """It keeps its own place in the run, so nothing that moves the playhead can give one away.

    Each update is asked in two halves: the point, and once that is `chosen`, the new weights.
    """

    changed = Signal()
    chosen: bool

    def __init__(self, document: Document, trainer: Trainer, playback: Playback) -> None:
        self._document, self._trainer, self._playback = document, trainer, playback
        self.active = False
        self.last_seed = 0
        self.seed: int | None = None  # if the open points are a problem
        self.quiz: Quiz | None = None
        self.posed_for: tuple[Book, Form] | None = None
        self._subject: object = None
        self._expected: tuple[int, Table | None] = 0, None
        self._forget()
        document.opened.connect(self._follow_opening)
        document.changed.connect(self._follow)
        trainer.changed.connect(self._follow)

    @property
    def obstacle(self) -> str:
        dataset, notation = self._trainer.inputs[0], Notation.of(self._document.experiment)
        return obstacle(dataset, notation) if dataset else ""

    @property
    def summary(self) -> str:
        """Once it is `finished`."""
        assert self.quiz
        message = _("{ending} Wrong answers: {wrong}. Answers shown: {shown}.")
        ending = verdict.ending(self.quiz.question.now.run, None)
        return message.format(ending=ending, wrong=self.wrong, shown=self.shown)

    def start(self) -> None:
        """From the run's first update."""
        self._document.edit(_("Clear the hand picks"), Experiment.with_training, picks=())
        self.active = True
        self._forget()
        self._playback.reset()
        self._follow()

    def expect(self, seed: int, problem: Experiment) -> None:
        """Start when this new problem opens, which the user may yet refuse."""
        self._expected = seed, problem.table
        self.posed_for = problem.book, problem.training.form

    def stop(self) -> None:
        """The playhead is left where the student got to."""
        if self.active:
            self._playback.seek(self.solved, Unit.UPDATE)
            self._end()

    def choose(self, point: int | None) -> None:
        """None says that no point calls for an update."""
        if self.quiz and not (self.chosen or self.finished):
            self._mark(partial(self.quiz.judge_choice, point))

    def choose_among(self, points: Sequence[int]) -> None:
        """Of several at one spot, the one that is due."""
        if self.quiz and points:
            due = self.quiz.question.point
            self.choose(due if due in points else points[0])

    def answer(self, texts: Sequence[str]) -> None:
        """A point's number, or once that is chosen, a text for each of the quiz's fields."""
        if (quiz := self.quiz) and self.chosen:
            self._mark(partial(quiz.judge_update, texts))
        elif quiz and not self.finished:
            self._mark(lambda: quiz.judge_choice(quiz.read_point(texts[0])))

    def reveal(self) -> None:
        if self.quiz and not self.finished:
            self.shown += 1
            self._advance("")

    def _mark(self, judge: Callable[[], str]) -> None:
        try:
            slip = judge()
        except InputError as error:  # a typing error is no wrong answer
            slip = str(error)
        else:
            self.wrong += bool(slip)
        if slip:
            self.remark, self.slipped = slip, True
            self.changed.emit()
        else:
            self._advance(_("Right."))

    def _advance(self, remark: str) -> None:
        assert self.quiz
        self.remark, self.slipped = remark, False
        self.finished = self.quiz.question.answer is None
        self.solved += self.chosen
        self.chosen = not (self.chosen or self.finished)
        self._playback.seek(self.solved, Unit.UPDATE)  # which keeps the trainer ahead
        self._follow()

    def _forget(self) -> None:
        self.solved = self.wrong = self.shown = 0
        self.chosen = self.finished = self.slipped = False
        self.remark = ""

    def _follow_opening(self) -> None:
        if self._expected[1] is self._document.experiment.table:
            self.seed = self.last_seed = self._expected[0]
            self._expected = 0, None
            self.start()
        else:
            self.seed = None
            self._end()

    def _end(self) -> None:
        if self.active:
            self.active, self.quiz = False, None
            self.changed.emit()

    def _follow(self) -> None:
        if not self.active:
            return
        run, (dataset, training) = self._trainer.run, self._trainer.inputs
        if self._subject != (dataset, training):
            self._subject = dataset, training
            self._forget()
        self.quiz = None
        if run and not self.obstacle and (run.finished or run.updates > self.solved):
            question = PracticeQuestion.after(Replay(run), self.solved)
            notation = Notation.of_run(self._document.experiment.book, run, dataset)
            self.quiz = Quiz(question, dataset, notation)
            self.finished |= question.now.status.at_limit
        self.changed.emit()
