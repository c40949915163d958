"""Opens the Perceptron Lab window."""

import sys

from perceptron_gui.ui.launch import main

if __name__ == "__main__":
    sys.exit(main())
