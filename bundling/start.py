"""The bundle's program. The name it is started by chooses the window or the command line."""

import os
import sys
from multiprocessing import freeze_support
from pathlib import Path

os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "bundling.loop_locator.BundleLocator"

if sys.platform == "linux":
    # The loader has read this already. Programs the app starts must not get its libraries.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    # With no HOME, Qt would try to keep settings and unsaved work in /.
    os.environ.setdefault("HOME", os.path.expanduser("~"))  # noqa: PTH111 (pathlib may raise)

freeze_support()  # the solver, and on macOS tqdm, start this executable again as a helper

if Path(sys.argv[0]).stem.lower() == "perceptron-cli":
    from perceptron_gui import cli

    sys.exit(cli.main())
else:
    from perceptron_gui.ui.app import launch

    sys.exit(launch.main())
