"""Saving and opening a lone experiment."""

from perceptron_gui.errors import no_progress
from perceptron_gui.files.experiment_file import load_scenes, save_scenes
from perceptron_gui.files.lesson import Scene


def save(path, experiment, playhead, progress=no_progress):
    save_scenes(path, (Scene(experiment, playhead),), progress)


def load(path, progress=no_progress):
    (scene,) = load_scenes(path, progress)
    return scene
