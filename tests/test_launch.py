import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from perceptron_gui.ui.app import launch
from perceptron_gui.ui.app.display import display_problem

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "argv", ["perceptron-gui"])


@pytest.fixture
def x_server(monkeypatch):
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f"unix/:{server.stdout.readline().strip()}")
        yield server
        server.terminate()


@pytest.fixture
def uninstall(monkeypatch):
    """Makes loading `library` fail for want of `lacking`, in the loader's own words."""
    load, broken = ctypes.CDLL, {}

    def loader(name):
        if name in broken:
            raise OSError(f"{broken[name]}: cannot open shared object file: No such file")
        return load(name)

    monkeypatch.setattr(ctypes, "CDLL", loader)
    return lambda library, lacking=None: broken.update({library: lacking or library})


def start(**environment):
    command = [sys.executable, ROOT / "main.py"]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize("environment", [{}, {"QT_QPA_PLATFORM": "xcb"}])
def test_no_display_points_to_the_command_line(environment):
    result = start(**environment)
    assert result.returncode == 2
    assert "perceptron-cli train iris" in result.stderr


def test_a_display_that_has_gone_points_to_the_command_line(x_server, tmp_path):
    assert display_problem() == ""
    x_server.terminate()
    x_server.wait()
    result = start(PATH=str(tmp_path))
    assert result.returncode == 2
    assert "perceptron-cli train iris" in result.stderr


def test_x11_stands_in_for_a_dead_wayland_display(x_server, monkeypatch, tmp_path):
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "gone"))
    assert display_problem() == ""
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    assert display_problem() != ""


def test_every_missing_library_is_named_by_its_package(x_server, uninstall):
    uninstall("libxcb-icccm.so.4")
    uninstall("libEGL.so.1")
    lines = display_problem().splitlines()
    assert "sudo apt install libegl1 libxcb-icccm4" in lines
    assert "sudo dnf install libglvnd-egl xcb-util-wm" in lines


def test_a_library_is_not_blamed_for_one_it_needs(x_server, uninstall):
    uninstall("libxcb-cursor.so.0", lacking="libxcb-image.so.0")
    assert "sudo apt install libxcb-image0" in display_problem().splitlines()


def test_offscreen_needs_no_display_and_no_x11_helpers(monkeypatch, uninstall):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    uninstall("libxcb-cursor.so.0")
    assert display_problem() == ""
    uninstall("libEGL.so.1")
    assert "libegl1" in display_problem()


def test_with_no_streams_the_first_working_tool_shows_the_package(
    x_server, uninstall, monkeypatch, tmp_path
):
    shown = tmp_path / "shown"
    record = f'echo "$0 $*" >>"{shown}"'
    for tool, script in {"zenity": "exit 1", "xmessage": record, "notify-send": record}.items():
        (tmp_path / tool).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    uninstall("libxcb-cursor.so.0")
    assert launch.main() == 2
    assert "sudo apt install libxcb-cursor0" in shown.read_text()
    assert "notify-send" not in shown.read_text()


@pytest.mark.parametrize(
    ("given", "changed"),
    [
        ({"QT_IM_MODULE": "fcitx"}, {"QT_IM_MODULE": "ibus"}),
        ({"QT_IM_MODULE": "fcitx5", "WAYLAND_DISPLAY": "w"}, {"QT_IM_MODULE": "ibus"}),
        ({"QT_IM_MODULES": "wayland;fcitx"}, {"QT_IM_MODULES": "wayland;ibus"}),
        ({"XMODIFIERS": "@im=fcitx"}, {"QT_IM_MODULE": "ibus"}),
        ({"XMODIFIERS": "@im=fcitx", "WAYLAND_DISPLAY": "w"}, {}),
        ({"XMODIFIERS": "@im=fcitx", "QT_IM_MODULE": "compose"}, {}),
        ({"XMODIFIERS": "@im=ibus"}, {}),
    ],
)
def test_fcitx_is_reached_as_ibus_and_other_input_methods_are_left(given, changed, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(given))
    launch.reach_fcitx()
    assert os.environ == given | changed | ({"IBUS_USE_PORTAL": "1"} if changed else {})


def test_qt_is_told_the_arguments_that_macos_would_send_as_files():
    code = "from perceptron_gui.ui.app.application import *; print(*Application().arguments())"
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-c", f"import sys; sys.argv = ['main.py', 'a.csv']; {code}"]
    told = subprocess.check_output(command, env=environment, cwd=ROOT, text=True).split()
    assert told[1:] == ["main.py", "a.csv"]
