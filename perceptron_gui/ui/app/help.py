"""The Help pages."""

import html
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from perceptron_gui import __version__
from perceptron_gui.i18n import _
from perceptron_gui.ui.widgets import column


def show_algorithm(parent: QWidget) -> None:
    sections = [
        (
            _("The model"),
            "f(x) = sign(w·x + b)",
            _(
                "The line w·x + b = 0, the separating hyperplane, cuts the plane in two. Points on "
                "the side that w points to are classed +1, as are points on the line itself."
            ),
        ),
        (
            _("Mistakes and loss"),
            "yᵢ(w·xᵢ + b) ≤ 0,    L(w, b) = −Σ yᵢ(w·xᵢ + b)",
            _(
                "A training point on the wrong side, or on the line, is a mistake. The loss sums "
                "over the mistakes; divided by ‖w‖, it is their total distance to the line."
            ),
        ),
        (
            _("The primal form"),
            "w ← w + ηyᵢxᵢ,    b ← b + ηyᵢ",
            _(
                "Take the points in turn, and update on each mistake. A sweep over all the points "
                "is a pass. The run has converged when a whole pass finds no mistake."
            ),
        ),
        (
            _("The dual form"),
            "αᵢ ← αᵢ + η,    b ← b + ηyᵢ,    w = Σ αᵢyᵢxᵢ",
            _(
                "From a zero start, w is a sum of the points that caused updates. So it is enough "
                "to keep α, and to test points with the inner products in the Gram matrix."
            ),
        ),
        (
            _("Novikoff's theorem"),
            "k ≤ (R/γ)²",
            _(
                "On linearly separable data a run from zero makes at most this many updates. R is "
                "the largest ‖(x, 1)‖, and γ is the best margin of a unit vector (w, b). On other "
                "data the run never ends, and the best line so far is the one to keep."
            ),
        ),
        (
            _("Exact and float arithmetic"),
            "0.1 + 0.2 − 0.3 = 0",
            _(
                "Typed decimals often land exactly on the line. Exact arithmetic sees 0 there, as "
                "on paper. Float arithmetic sees a tiny error of either sign, as NumPy does, and "
                "can take other updates."
            ),
        ),
    ]
    page = "".join(
        f"<h3>{html.escape(title)}</h3><p style='white-space: pre; margin-left: 24px'>"
        f"<big>{formula}</big></p><p>{html.escape(text)}</p>"
        for title, formula, text in sections
    )
    source = _("The notation follows Li Hang, Statistical Learning Methods, chapter 2.")
    _show_page(parent, _("The perceptron"), f"{page}<p><i>{html.escape(source)}</i></p>")


def show_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    rows = [(each.shortcut().toString(native), each.iconText()) for each in actions]
    rows += [
        ("Shift + ← ↑ → ↓", _("Pan the canvas")),
        ("Tab", _("Move to the next control")),
        ("Enter", _("Go to the next row of the table")),
        ("F2", _("Type in a cell of the table")),
        ("Del", _("Clear the cells")),
        ("F6", _("Leave the table")),
    ]
    cells = "".join(
        f"<tr><td><b>{html.escape(keys)}</b></td><td>{html.escape(text)}</td></tr>"
        for keys, text in rows
        if keys
    )
    _show_page(parent, _("Keyboard shortcuts"), f"<table cellpadding='3'>{cells}</table>")


def show_about(parent: QWidget) -> None:
    paragraphs = (
        _("Learn and teach the perceptron, one update at a time."),
        _("The Iris data is R. A. Fisher's (1936), as scikit-learn distributes it."),
        _(
            "Built with Qt for Python (LGPL v3), pyqtgraph, NumPy, numba, pandas, SciPy and "
            "scikit-learn."
        ),
    )
    text = "".join(f"<p>{html.escape(each)}</p>" for each in paragraphs)
    _show_page(parent, _("About"), f"<h2>Perceptron Lab {__version__}</h2>{text}", height=260)


def _show_page(parent: QWidget, title: str, page: str, height: int = 640) -> None:
    dialog, browser = QDialog(parent), QTextBrowser()
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    browser.setAccessibleName(title)
    browser.document().setDocumentMargin(14)
    browser.setHtml(page)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(browser, buttons, margin=10))
    dialog.resize(680, height)
    dialog.show()
