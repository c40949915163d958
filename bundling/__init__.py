"""Building the app that needs no Python. scripts/bundle is the way in."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build" / "bundle"
NAME = "perceptron-lab"
CLI = "perceptron-cli"
APP = ROOT / "dist" / ("Perceptron Lab.app" if sys.platform == "darwin" else NAME)
ICON = ROOT / "resources" / "icons" / "app.svg"
