"""The points and the line as they stand, with nothing that tells which point is a mistake."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QMouseEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.i18n import _
from perceptron_gui.state.practice import Practice
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.cloud import FEW_POINTS, Cloud
from perceptron_gui.ui.canvas.picture import Picture
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.projection import Space


class Board(Plot):
    def __init__(self, practice: Practice, font: QFont) -> None:
        super().__init__(font)
        self.setAccessibleName(_("Canvas"))
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._practice, self._pressed = practice, QPointF()
        watch(self._refresh, practice.changed)
        self._refresh()

    def _refresh(self) -> None:
        practice = self._practice
        if (quiz := practice.quiz) is None:
            self.show_cloud(None)
            return
        if not (self.cloud and self.cloud.dataset is quiz.dataset):
            # A slice, since the view along w would sort the points by their scores.
            self.show_cloud(Cloud(Space(quiz.dataset).projection((0, 1))))
            self.fit()
        now = quiz.question.now
        picture = Picture(
            now,
            previous=now.previous,
            notation=quiz.notation,
            concealed=not practice.finished,
            chosen=quiz.question.point if practice.chosen else None,
        )
        self.show_picture(self.cloud, picture)
        if self.fitted and len(quiz.dataset.train) <= FEW_POINTS:
            self.fit(picture.line)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        travel = (event.position() - self._pressed).manhattanLength()
        if self.cloud and travel < QApplication.startDragDistance():
            hits = self.cloud.nearest(self.frame, self.box.mapFromScene(event.position()))
            self._practice.choose_among([hit.point for hit in hits if not hit.held_out])
