"""The examples and lessons in resources/, generated points and a blank canvas."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from perceptron_gui.data.generator import SIGNED_POINTS, Recipe, Shape, blank_table, generate
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.experiment_file import SUFFIX, load_scenes
from perceptron_gui.files.lesson import Lesson, Scene
from perceptron_gui.i18n import _
from perceptron_gui.notation import number
from perceptron_gui.resources import ROOT

TOUR = "tour"

# Symbols such as x⁽¹⁾, y and +1 hold no word, and are the same in every language.
_WORD = re.compile(r"[A-Za-z]{2}")


@dataclass(frozen=True)
class Example:
    key: str
    title: str


def examples() -> list[Example]:
    return [
        Example("example-2.1", _("Example 2.1: the primal form")),
        Example("example-2.2", _("Example 2.2: the dual form")),
        Example("iris", _("Iris")),
        Example("iris-notebooks", _("Iris as the notebooks compute it")),
        Example("iris-z-score", _("Iris, z-scored")),
        Example("iris-overlapping", _("Iris, overlapping classes")),
        Example("iris-adaline", _("Adaline beside the perceptron")),
        Example("and", _("AND")),
        Example("xor", _("XOR")),
        Example("xor-kernel", _("XOR with a kernel")),
        Example("iris-species", _("Iris, all three species")),
        Example("wine", _("Wine")),
        Example("digits", _("Handwritten digits")),
    ]


def lessons() -> dict[str, str]:
    return {TOUR: _("A short tour"), "chapter-2": _("Chapter 2: the perceptron")}


def load_example(key: str, translated: bool = True) -> Scene:
    return built_in_scenes(key, translated)[0]


def built_in_scenes(key: str, translated: bool = True) -> Lesson:
    """Of an example or a lesson."""
    keys = [example.key for example in examples()]
    if key not in (*keys, *lessons()):
        message = _("There is no example “{name}”. The examples are: {examples}.")
        raise InputError(message.format(name=key, examples=", ".join(keys)))
    scenes = load_scenes(ROOT / ("examples" if key in keys else "lessons") / f"{key}{SUFFIX}")
    return _reworded(scenes, _) if translated else scenes


def example_texts() -> list[str]:
    """Every English string that `built_in_scenes` translates, for the translation catalogue."""
    texts: dict[str, str] = {}
    for key in (*(example.key for example in examples()), *lessons()):
        _reworded(built_in_scenes(key, translated=False), lambda text: texts.setdefault(text, text))
    return list(texts)


def generated(recipe: Recipe, progress: Progress = no_progress) -> Experiment:
    if recipe.shape == Shape.CIRCLES:
        note = _(
            "{size:,} points from seed {seed}, on one circle inside another. No line separates "
            "them. Choose a polynomial or Gaussian kernel under Algorithm."
        )
    elif recipe.shape == Shape.MOONS:
        note = _(
            "{size:,} points from seed {seed}, on two moons that hook into each other. Choose a "
            "Gaussian kernel under Algorithm, or a polynomial one of degree 3."
        )
    elif recipe.shape == Shape.BLOBS:
        note = _(
            "{size:,} points from seed {seed}, in {classes} blobs, each a class. Try a wider "
            "spread, and compare the last line with the average."
        )
    elif recipe.flipped:
        note = _(
            "{size:,} points from seed {seed}, each at least {margin} from a hidden line, with "
            "{flipped:,} of the labels flipped. One flipped label can be enough to keep the run "
            "from converging. Compare the last line with the best line."
        )
    else:
        note = _(
            "{size:,} points from seed {seed}, each at least {margin} from a hidden line that "
            "separates the classes. Try a narrower margin, and watch the number of updates and "
            "Novikoff's bound."
        )
    note = note.format(
        size=recipe.size,
        seed=recipe.seed,
        margin=number(recipe.margin),
        flipped=recipe.flipped,
        classes=recipe.classes,
    )
    first, second, *more = recipe.labels
    selection = replace(SIGNED_POINTS, negative=first, positive=second, more=tuple(more))
    return Experiment(generate(recipe, progress), selection, note=note)


def blank() -> Experiment:
    note = _(
        "Click the canvas to place points of the class chosen above it, or type them in the "
        "Table tab. When both classes have a point, press Step."
    )
    return Experiment(blank_table(), SIGNED_POINTS, note=note)


def _reworded(scenes: Lesson, reword: Callable[[str], str]) -> Lesson:
    def say(text: str) -> str:
        return reword(text) if _WORD.search(text) else text

    @cache  # scenes that share a table still do
    def table_of(table: Table) -> Table:
        columns = tuple(
            replace(column, name=say(column.name), texts=tuple(map(say, column.texts)))
            for column in table.columns
        )
        return replace(table, name=say(table.name), columns=columns)

    def experiment_of(old: Experiment) -> Experiment:
        chosen = old.selection
        negative, positive = (name and say(name) for name in (chosen.negative, chosen.positive))
        more = tuple(map(say, chosen.more))
        selection = replace(chosen, negative=negative, positive=positive, more=more)
        return replace(old, table=table_of(old.table), selection=selection, note=say(old.note))

    return tuple(
        replace(scene, experiment=experiment_of(scene.experiment), title=say(scene.title))
        for scene in scenes
    )
