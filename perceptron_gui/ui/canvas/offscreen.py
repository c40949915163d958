"""The canvas as a picture for export, drawn on a plot of its own that is never shown."""

from copy import copy
from dataclasses import replace

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from shiboken6 import isValid

from perceptron_gui.errors import Cancelled
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept
from perceptron_gui.ui.bindings import on_gui_thread
from perceptron_gui.ui.canvas.boundaries import line_kinds
from perceptron_gui.ui.canvas.cloud import Cloud
from perceptron_gui.ui.canvas.follower import Follower
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.canvas.picture import Picture
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.canvas.staging import staged
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.theme import Colors, colors, drawn_in
from perceptron_gui.wording.verdict import describe_line, kept_title
from perceptron_gui.wording.working import step_title

SIZE = QSize(800, 600)
_FONT_PIXELS = 14
_TITLE_HEIGHT = 36


class OffscreenCanvas(Plot):
    """Keeps the points and the view that the canvas had, whatever the window does next."""

    def __init__(self, canvas: Plot, scheme: Colors) -> None:
        font = QFont(canvas.font())
        font.setPixelSize(_FONT_PIXELS)
        with drawn_in(scheme):
            super().__init__(font)
        self._scheme = scheme
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(SIZE.width(), SIZE.height() - _TITLE_HEIGHT)
        self.region_cache.borrow(canvas.region_cache)
        self.show_cloud(copy(canvas.cloud))
        self.show_picture(self.cloud, canvas.picture)
        self._first, self._follower = canvas.picture, Follower(self)
        self.set_equal_scales(canvas.equal_scales)
        self.copy_view(canvas)
        self.show()
        # The axes learn how wide their numbers are by being drawn once. No picture is needed yet.
        cloud, self.cloud = self.cloud, None
        self.grab()
        self.cloud = cloud
        self.centralWidget.layout.activate()

    def film(
        self,
        outcome: Outcome,
        sharpness: float = 1,
        previous: Classifier | None = None,
        last: Classifier | None = None,
    ) -> QImage:
        """A picture of any moment of the run. Call it from a worker, which does the scoring."""
        assert self.cloud
        picture = replace(
            self._first,
            snapshot=outcome.at,
            combined=outcome if outcome.is_combined else None,
            previous=previous,
            best=None,
            pinned=(),
            last=last,
            wrong=None,
        )
        cloud, picture = staged(self.cloud, picture)
        frame = on_gui_thread(lambda: self._move_to(cloud, picture))
        for kind, flat in line_kinds(picture, cloud.projection, frame):
            if not isinstance(flat, Line):
                self.region_cache.of(kind, flat, cloud.projection.plane, frame)
        _title(picture)  # it counts the mistakes
        return on_gui_thread(lambda: self._present().figure.image(sharpness))

    def _move_to(self, cloud: Cloud, picture: Picture) -> Frame:
        self._present().show_picture(cloud, picture)
        self._follower.follow()
        return self.frame

    def _present(self) -> OffscreenCanvas:
        if not isValid(self):  # the export was cancelled
            raise Cancelled
        return self

    @property
    def figure(self) -> Figure:
        return Figure(SIZE, self._draw, _title(self.picture), scheme=self._scheme)

    def _draw(self, painter: QPainter) -> None:
        font = QFont(self.font())
        font.setBold(True)
        title = QFontMetrics(font).elidedText(
            _title(self.picture), Qt.TextElideMode.ElideRight, SIZE.width()
        )
        painter.setFont(font)
        painter.setPen(QColor(colors().ink))
        painter.drawText(
            QRect(0, 4, SIZE.width(), _TITLE_HEIGHT), Qt.AlignmentFlag.AlignCenter, title
        )
        source = QRectF(self.rect())
        self.scene().render(painter, source.translated(0, _TITLE_HEIGHT), source)


def _title(picture: Picture) -> str:
    if (snapshot := picture.snapshot) is None:
        return ""
    update = step_title(snapshot) if snapshot.unit != Unit.UPDATE and snapshot.position else ""
    message = _("Best line, update {update:,}") if picture.last else _("Update {update:,}")
    update = update or message.format(update=snapshot.number)
    if picture.combined and picture.combined.kept == Kept.AVERAGED:  # a vote names its voters
        update += f"    {kept_title(picture.combined.kept, picture.notation)}"
    mistakes = (picture.combined or snapshot).mistakes
    line = describe_line(picture.classifier, mistakes, len(snapshot.run.problem), picture.notation)
    return f"{update}    {line}"
