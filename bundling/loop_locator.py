"""Where the bundle caches compiled loops.

Left alone, numba keys a frozen program's cache on the working directory and on a hash of the
executable: a launch from another folder compiles again, and the two executables evict each other.
"""

import sys
from pathlib import Path

from numba.core.caching import UserWideCacheLocator
from numba.misc.appdirs import user_cache_dir


class BundleLocator(UserWideCacheLocator):
    def get_cache_path(self) -> str:
        return str(Path(user_cache_dir("perceptron-lab", appauthor=False), "loops"))

    def get_source_stamp(self) -> str:
        return Path(vars(sys)["_MEIPASS"], "build-id").read_text()
