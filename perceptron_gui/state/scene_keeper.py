"""Sets the playhead and the overlays from a scene, and gives them back to it."""

from collections.abc import Callable
from dataclasses import replace

from perceptron_gui.files.lesson import Scene, View
from perceptron_gui.state.document import Document
from perceptron_gui.state.playback import Playback
from perceptron_gui.state.preferences import Overlay, Preferences
from perceptron_gui.state.sklearn_line import SklearnLine
from perceptron_gui.wording.books import Notation

_SKLEARN = "scikit-learn"


class SceneKeeper:
    """A scene stays as it is left, except in a lecture or a built-in lesson."""

    def __init__(
        self, document: Document, playback: Playback, preferences: Preferences, sklearn: SklearnLine
    ) -> None:
        self._document, self._playback = document, playback
        self._preferences, self._sklearn = preferences, sklearn
        self.window_view: Callable[[], View] = View  # the zoom and the tabs
        self._own_overlays: set[Overlay] | None = None  # from before a scene brought its own
        self._presenting = False
        self._unmoved: object = None  # what was on screen when the user had arranged nothing
        document.as_seen = self._as_seen
        document.opened.connect(self._show)

    def set_presenting(self, presenting: bool) -> None:
        self._document.keep_view()
        self._presenting = presenting

    def take_as_unmoved(self) -> None:
        self._unmoved = self._on_screen()

    def _on_screen(self) -> tuple[object, View]:
        overlays = [*map(str, self._preferences.overlays), *[_SKLEARN] * self._sklearn.enabled]
        view = replace(self.window_view(), overlays=tuple(sorted(overlays)))
        return self._playback.place, view

    def _as_seen(self, scene: Scene) -> Scene:
        document, now = self._document, self._on_screen()
        as_set = now == self._unmoved and scene.view is not None
        if document.is_lesson and (self._presenting or document.is_built_in_lesson or as_set):
            return scene
        playhead, unit = self._playback.place
        return replace(scene, playhead=playhead, unit=unit, view=now[1])

    def _show(self) -> None:
        document, preferences = self._document, self._preferences
        scene, own = document.scene, self._own_overlays
        if scene.view:
            self._own_overlays = preferences.overlays if own is None else own
            preferences.set_overlays({each for each in Overlay if each in scene.view.overlays})
        elif own is not None:
            self._own_overlays = None
            preferences.set_overlays(own)
        self._sklearn.set_enabled(scene.view is not None and _SKLEARN in scene.view.overlays)
        # A saved experiment brings its own unit, in which its playhead counts.
        saved = scene.playhead or scene.view or document.origin.path
        self._playback.set_unit(scene.unit if saved else Notation.of(scene.experiment).unit)
        self._playback.seek(scene.playhead)
        self._unmoved = None
