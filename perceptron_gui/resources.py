"""Where icons, examples and translations are in a checkout. A wheel holds the folder itself."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent / "resources"
