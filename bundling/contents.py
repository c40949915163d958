"""What the bundle leaves out, to stay small, and what it must keep."""

import re
from pathlib import PurePath

UNUSED_MODULES = [
    # Optional imports of the libraries, found only when a developer's tools are installed.
    *("babel", "hypothesis", "matplotlib", "mypy", "openpyxl", "psutil", "pygments", "pytest"),
    *("rich", "setuptools", "pkg_resources", "_distutils_hack", "Cython", "cython", "pyximport"),
    # The app opens no connection, database or prompt.
    *("ssl", "_ssl", "_hashlib", "sqlite3", "readline", "curses", "tkinter"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PIL._avif", "PIL._webp", "PIL._imagingft"),
    *("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool", "PIL._imagingcms", "PIL._imagingtk"),
    # Imported only inside functions that the app never calls.
    *("scipy.cluster", "scipy.signal", "sklearn.cluster", "sklearn.decomposition"),
    *("sklearn.gaussian_process", "sklearn.manifold", "sklearn.neighbors", "sklearn.tree"),
]

# Desktops often lack these, or have another version. The rest, such as fontconfig and libstdc++,
# must be the system's own, to match its settings and graphics drivers.
CARRIED_SYSTEM_LIBRARIES = [
    f"lib{name}.so*"
    for name in (
        *("xcb-cursor", "xcb-icccm", "xcb-image", "xcb-keysyms", "xcb-render-util", "xcb-util"),
        *("ffi", "bz2", "lzma"),
    )
]

_UNUSED_FILES = re.compile(
    r"""
    __pycache__
    | ^resources/.*\.pot?$
    | ^PySide6/.*translations/(?!qtbase_zh_CN)
    | ^PySide6/.*plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | ^PySide6/.*plugins/imageformats/(?!(lib)?qsvg)
    | ^PySide6/.*(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|gtk3|virtualkeyboard)
    | Qt6?(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard)
    | opengl32sw
    | ^pyqtgraph/icons/peegee/
    | ^sklearn/datasets/
    | \.(pyx|pxd|pxi|tp|cpp|h|build)$
    """,
    re.VERBOSE,
)

# Nothing fails without these: the icons would be blank, or Qt's buttons in English.
REQUIRED_FILES = ["qtbase_zh_CN.qm", "*qsvg.*", "*qsvgicon.*", "app.svg", "LGPL-3.0.txt"]


def is_wanted(path_in_bundle: str) -> bool:
    return not _UNUSED_FILES.search(PurePath(path_in_bundle).as_posix())
