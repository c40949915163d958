"""The key above the canvas: only what the picture now shows."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from perceptron_gui.i18n import _
from perceptron_gui.notation import number
from perceptron_gui.ui.canvas.cloud import MAX_MARKERS_ON_DENSITY, Cloud
from perceptron_gui.ui.canvas.drawing import line_kinds, line_pen
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.canvas.markers import (
    Marker,
    halo,
    held_out_marker,
    mistake_ring,
    training_marker,
)
from perceptron_gui.ui.canvas.scene import Scene
from perceptron_gui.ui.widgets.theme import colors

Entry = tuple[Marker | QPen, str]


def entries(cloud: Cloud, scene: Scene, frame: Frame, em: float) -> list[Entry]:
    radius, names = em * 0.36, cloud.dataset.selected.class_names
    result: list[Entry] = []
    for y, name in zip((-1, 1), names, strict=True):
        result.append((training_marker(y, radius), scene.notation.class_name(y, name)))
    if len(cloud.dataset.test):
        result.append((held_out_marker(-1, radius), _("test point")))
    if scene.snapshot and (scene.snapshot.number or scene.marks_mistakes):
        if cloud.density:
            deep = Marker(0, radius, colors().ink, colors().ink, 0.1)
            result.append((deep, _("deeper shade: mistakes")))
        else:
            result.append((mistake_ring(radius * 0.75), _("mistake")))
    if (step := scene.step) and (scene.visited is not None or len(step.batch)):
        updated = step.updated or len(step.batch) > 0
        text = _("this update") if updated else _("visited, no update")
        if cloud.density and len(step.batch) > MAX_MARKERS_ON_DENSITY:
            text = _("some of this update")
        result.append((replace(halo(radius, updated), radius=radius * 1.2, edge_width=1), text))
    if scene.snapshot and (margin := scene.snapshot.run.training.margin):
        result.append((line_pen("band", em), _("margin ±{margin}").format(margin=number(margin))))
    captions = {
        "previous": _("previous"),
        "best": _("best"),
        "leading": _("best"),
        "last": _("last"),
        "widest": _("widest margin"),
        "sklearn": "scikit-learn",
    }
    kinds = [kind for kind, _line in line_kinds(scene, cloud.projection, frame) if kind in captions]
    return result + [(line_pen(kind, em), captions[kind]) for kind in kinds]


def draw_legend(painter: QPainter, box: QRectF, font: QFont, em: float, items: list[Entry]) -> None:
    """One row, shrunk if it must be."""
    metrics = QFontMetricsF(font)
    texts = [
        metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, 15 * em) for _key, text in items
    ]
    keys = [em * (1.1 if isinstance(key, Marker) else 2.1) for key, _text in items]
    widths = [
        key + metrics.horizontalAdvance(text) + em for key, text in zip(keys, texts, strict=True)
    ]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font)
    painter.translate(box.left(), box.center().y())
    # In steps, since every new scale rasterises the font again.
    shrink = min(1.0, int(20 * box.width() / sum(widths)) / 20)
    painter.scale(shrink, shrink)
    for (key, _text), text, key_width, width in zip(items, texts, keys, widths, strict=True):
        if isinstance(key, Marker):
            key.trace(painter, QPointF(em * 0.4, 0))
        else:
            painter.setPen(key)
            painter.drawLine(QPointF(0, 0), QPointF(key_width - 0.4 * em, 0))
        painter.setPen(QColor(colors().ink))
        painter.drawText(QPointF(key_width, metrics.capHeight() / 2), text)
        painter.translate(width, 0)
    painter.restore()
