"""Whether a window can open here. Qt aborts when it cannot, so this is checked first."""

import ctypes
import os
import sys

from perceptron_gui.i18n import _

# The system libraries Qt links to, each with its package on Debian and Ubuntu, and on Fedora.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_FOR_PLATFORM = {
    "xcb": {
        "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
        "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
        "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
        "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
        "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
        "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
        "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
        "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
        "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
        "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
        "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
        "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
        "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
        "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
        "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    },
    "wayland": {
        "libwayland-client.so.0": ("libwayland-client0", "libwayland-client"),
        "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor"),
    },
}


def display_problem() -> str:
    """What stops a window from opening and what to do about it, or nothing."""
    if sys.platform != "linux":
        return ""
    problem = ""
    for platform in _platforms():
        if missing := missing_packages(platform):
            problem = problem or _install_message(missing)
        elif _answers(platform):
            return ""
    return problem or _(
        "There is no display to open the window on. "
        "Without one, use the command line: perceptron-cli train iris"
    )


def _platforms() -> list[str]:
    """The platform plugins that Qt would try in turn."""
    variables = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    chosen = os.environ.get("QT_QPA_PLATFORM") or ";".join(variables)
    names = [each.partition(":")[0].partition("-")[0].lower() for each in chosen.split(";") if each]
    return [name for name in names if name not in variables or os.environ.get(variables[name])]


def missing_packages(platform: str) -> set[tuple[str, str]]:
    """Qt would load all of these next, so loading them here costs little."""
    libraries, missing = _ALWAYS | _FOR_PLATFORM.get(platform, {}), set()
    for name, packages in libraries.items():
        try:
            ctypes.CDLL(name)
        except OSError as error:
            # The loader names the file it lacks, which may be one that this library needs.
            # In the bundle its error comes wrapped in another.
            lacking = str(error.__cause__ or error).partition(":")[0]
            missing.add(libraries.get(lacking, packages))
    return missing


def _install_message(missing: set[tuple[str, str]]) -> str:
    debian, fedora = (" ".join(sorted(set(names))) for names in zip(*missing, strict=True))
    return _(
        "Perceptron Lab cannot open its window, because this system lacks libraries it needs. "
        "Install them from a terminal, then start it again.\n\n"
        "Debian or Ubuntu:\n{debian}\n\nFedora:\n{fedora}"
    ).format(debian=f"sudo apt install {debian}", fedora=f"sudo dnf install {fedora}")


def _answers(platform: str) -> bool:
    """The connection stays open: an X server resets when its only client leaves."""
    if platform == "xcb":
        xcb = ctypes.CDLL("libxcb.so.1")
        xcb.xcb_connect.restype = ctypes.c_void_p
        return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
    if platform == "wayland":
        wayland = ctypes.CDLL("libwayland-client.so.0")
        wayland.wl_display_connect.restype = ctypes.c_void_p
        return bool(wayland.wl_display_connect(None))
    return True
