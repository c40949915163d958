"""How to look at more than two features. With fewer there is nothing to choose, and it hides."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.i18n import _
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.canvas.projection import ALONG_W
from perceptron_gui.ui.widgets import STRETCH, holder, label, row
from perceptron_gui.ui.widgets.choices import Choice


class ViewChooser(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._pair = canvas, (0, 1)
        tip = _(
            "With all the features, each point's side of the boundary is true. "
            "With two, the boundary is only a slice."
        )
        self.kind = Choice(_("View"), tip, ((_("All features"), False), (_("Two features"), True)))
        self.kind.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.across, self.up = Choice(_("Feature across")), Choice(_("Feature up"))
        pair = row(self.across, label("×"), self.up)
        for choice in (self.across, self.up):
            pair.setStretchFactor(choice, 1)
        self._features = holder(pair)
        layout = row(label(_("View")), self.kind, self._features, STRETCH)
        layout.setStretchFactor(self._features, 100)
        self._features.setMaximumWidth(round(30 * canvas.em))
        self.setLayout(layout)
        self.kind.chosen.connect(self._show)
        for choice in (self.across, self.up):
            choice.chosen.connect(self._choose_pair)
        canvas.projected.connect(self._refresh)
        self.hide()
        self._refresh()

    def _choose_pair(self) -> None:
        pair = (self.across.value, self.up.value)
        # Choosing the other axis's feature swaps the two.
        self._pair = pair if pair[0] != pair[1] else self._pair[::-1]
        self._show()

    def _show(self) -> None:
        self._canvas.show_pair(self._pair if self.kind.value else ALONG_W)

    def _refresh(self) -> None:
        if (cloud := self._canvas.cloud) is None:
            return
        names = cloud.dataset.selected.feature_names
        self.setVisible(len(names) > 2)
        pair = self._canvas.pair or self._pair
        self._pair = pair if max(pair) < len(names) else (0, 1)
        sliced = not cloud.projection.turns_with_line
        self.kind.show_value(sliced)
        self._features.setVisible(sliced)
        if not sliced:  # hundreds of names are slow to list
            return
        for choice, index in zip((self.across, self.up), self._pair, strict=True):
            choice.set_options((name, place) for place, name in enumerate(names))
            choice.show_value(index)
