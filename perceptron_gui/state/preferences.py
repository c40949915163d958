"""How the user likes the app, remembered between launches."""

from enum import StrEnum
from pathlib import Path
from typing import Any, Protocol

from psygnal import Signal

from perceptron_gui.learning.books import Book
from perceptron_gui.state.playback import DEFAULT_SPEED, SPEEDS

SYSTEM = "system"
_RECENT_FILES = 8


class Overlay(StrEnum):
    PREVIOUS = "previous"
    BEST = "best"
    DISTANCES = "distances"
    HULLS = "hulls"
    WIDEST = "widest"
    FOLLOW = "follow"
    EQUAL_SCALES = "equal-scales"
    EFFECT = "effect"  # the sentence on what an update did
    ARROWS = "arrows"
    NEURON = "neuron"
    WEIGHT_SPACE = "weight-space"
    PROOF = "proof"


# These share one place beside the canvas, so at most one is on.
DIAGRAMS = (Overlay.ARROWS, Overlay.NEURON, Overlay.WEIGHT_SPACE, Overlay.PROOF)


class Store(Protocol):
    """Values kept between launches, as QSettings keeps them."""

    def value(self, key: str, /) -> Any: ...

    def setValue(self, key: str, value: Any, /) -> None: ...


class Preferences:
    look_changed = Signal()  # language, theme or presentation mode
    overlays_changed = Signal()

    def __init__(self, store: Store) -> None:
        self.store = store
        # Each launch starts calm, so these two are not remembered.
        self.overlays = {Overlay.FOLLOW, Overlay.PREVIOUS, Overlay.BEST, Overlay.EFFECT}
        self.presenting = False

    def look(self, key: str) -> str:
        """The choice for "language" or "theme"."""
        return str(self.store.value(key) or SYSTEM)

    def set_look(self, key: str, choice: str) -> None:
        if choice != self.look(key):
            self.store.setValue(key, choice)
            self.look_changed.emit()

    def set_presenting(self, presenting: bool) -> None:
        if presenting != self.presenting:
            self.presenting = presenting
            self.look_changed.emit()

    def show_overlay(self, overlay: Overlay, shown: bool) -> None:
        rivals = DIAGRAMS if shown and overlay in DIAGRAMS else ()
        others = self.overlays - {overlay, *rivals}
        self.set_overlays(others | {overlay} if shown else others)

    @property
    def diagram(self) -> Overlay | None:
        return next((each for each in DIAGRAMS if each in self.overlays), None)

    def set_overlays(self, overlays: set[Overlay]) -> None:
        self.overlays = overlays
        self.overlays_changed.emit()

    @property
    def offers_tour(self) -> bool:
        return not self.store.value("tour-offered")

    def stop_offering_tour(self) -> None:
        self.store.setValue("tour-offered", "yes")

    @property
    def speed(self) -> float:
        stored = str(self.store.value("speed"))
        return next((speed for speed in SPEEDS if str(speed) == stored), DEFAULT_SPEED)

    def set_speed(self, speed: float) -> None:
        self.store.setValue("speed", str(speed))

    @property
    def book(self) -> Book:
        """The textbook last chosen, which new work starts in."""
        stored = str(self.store.value("book"))
        return next((book for book in Book if book == stored), Book.LI_HANG)

    def set_book(self, book: Book) -> None:
        self.store.setValue("book", book.value)

    @property
    def recent_files(self) -> list[Path]:
        stored = (self.store.value(f"recent/{place}") for place in range(_RECENT_FILES))
        return [Path(str(name)) for name in stored if name]

    def add_recent_file(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent_files]))
        for place, each in enumerate(paths[:_RECENT_FILES]):
            self.store.setValue(f"recent/{place}", str(each))

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        return next((path.parent for path in self.recent_files), Path.home())
