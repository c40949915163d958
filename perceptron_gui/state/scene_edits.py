"""Adding, moving, renaming and deleting the scenes of a lesson. Each is one step for Undo."""

from dataclasses import replace

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.i18n import _
from perceptron_gui.state.document import Document


def add(document: Document, new: Lesson = ()) -> None:
    """After the current scene: these, or a copy of it that has no words yet."""
    scenes, after = document.seen, document.place + 1
    new = new or (replace(scenes[document.place], title="").with_note(""),)
    document.arrange(_("Add a scene"), (*scenes[:after], *new, *scenes[after:]), after)


def substitute(document: Document, new: Lesson) -> None:
    scenes, place = document.scenes, document.place
    first = replace(new[0], title=new[0].title or document.scene.title)
    scenes = (*scenes[:place], first, *new[1:], *scenes[place + 1 :])
    document.arrange(_("Replace this scene"), scenes, place)


def move(document: Document, by: int) -> None:
    scenes, place = list(document.seen), document.place + by
    if 0 <= place < len(scenes):
        scenes.insert(place, scenes.pop(document.place))
        document.arrange(_("Move the scene"), tuple(scenes), place)


def delete(document: Document) -> None:
    scenes, place = document.scenes, document.place
    if rest := (*scenes[:place], *scenes[place + 1 :]):
        document.arrange(_("Delete the scene"), rest, min(place, len(rest) - 1))


def rename(document: Document, title: str) -> None:
    title = " ".join(title.split())
    document.change_scene(_("Rename the scene"), replace(document.scene, title=title))


def write_note(document: Document, note: str) -> None:
    document.change_scene(_("Note"), document.scene.with_note(note))
