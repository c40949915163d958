"""Opens the Perceptron Lab window."""

import sys

from perceptron_gui.ui.app.launch import main

if __name__ == "__main__":
    sys.exit(main())
