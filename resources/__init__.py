"""Icons, examples and translations. A wheel installs this folder as perceptron_gui.resources."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent
