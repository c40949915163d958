import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import PureWindowsPath

import pytest

from bundling.installer import removal
from scripts import prepare


@pytest.mark.parametrize(
    ("minor", "kind", "extra", "named"),
    [
        (14, "win-amd64", "", ""),
        (15, "linux-x86_64", "dev", ""),
        (14, "win-arm64", "", ""),
        (14, "linux-x86_64", "bench", ""),
        (13, "linux-x86_64", "", "3.14 or 3.15, and this is 3.13"),
        (16, "win-amd64", "", "3.14 or 3.15, and this is 3.16"),
        (15, "linux-x86_64", "bench", "3.14 for its benchmarks"),
        (14, "win32", "", "64-bit"),
        (15, "win-arm64", "", "x64"),
    ],
)
def test_a_python_with_no_wheels_is_told_which_it_needs(minor, kind, extra, named, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sysconfig, "get_platform", lambda: kind)
        patch.setattr(sys, "version_info", (3, minor))
        problem = prepare.python_problem(extra)
    assert named in problem if named else not problem


def test_an_outdated_environment_gives_way_to_the_chosen_python(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHON", sys.executable)
    assert prepare.other_python("") == [sys.executable]
    monkeypatch.setenv("PYTHON", str(tmp_path / "missing"))
    assert prepare.other_python("") is None


@pytest.mark.parametrize(
    ("system", "machine", "version", "named"),
    [
        ("win32", "AMD64", "", ""),
        ("darwin", "arm64", "14.0", ""),
        ("darwin", "arm64", "13.6.1", "macOS 14"),
        ("darwin", "x86_64", "15.1", "Apple silicon"),
        ("linux", "x86_64", "2.34", ""),
        ("linux", "x86_64", "2.4", "glibc 2.34"),
        ("linux", "aarch64", "2.36", "glibc 2.39"),
        ("linux", "x86_64", "", "another C library"),
        ("linux", "loongarch64", "2.41", "loongarch64"),
    ],
)
def test_a_system_with_no_wheels_is_told_why(system, machine, version, named, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(platform, "machine", lambda: machine)
        patch.setattr(platform, "system", lambda: system)
        patch.setattr(platform, "mac_ver", lambda: (version,))
        patch.setattr(platform, "libc_ver", lambda: (version and "glibc", version))
        patch.setattr(sys, "platform", system)
        problem = prepare.system_problem()
    assert named in problem if named else not problem


@pytest.fixture
def apt_install(tmp_path):
    """Runs the script as a user who is not root. Gives its result and what it asked of sudo."""
    if sys.platform != "linux":
        pytest.skip("the script is for Debian and Ubuntu")
    asked = tmp_path / "asked"
    asked.touch()
    for tool, script in {"id": "echo 1000", "sudo": f'echo "$*" >>"{asked}"'}.items():
        (tmp_path / tool).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / tool).chmod(0o755)

    def run(typed=None, **environment):
        keyboard, terminal = os.openpty()
        os.write(keyboard, typed or b"")
        stream = subprocess.DEVNULL if typed is None else terminal
        command = [prepare.ROOT / "scripts" / "apt-install", "libegl1"]
        environment["PATH"] = str(tmp_path)
        code = subprocess.call(command, stdin=stream, stderr=stream, env=environment, timeout=30)
        os.close(keyboard)
        os.close(terminal)
        return code, asked.read_text()

    return run


@pytest.mark.parametrize("typed", [b"\n", b"y\n"])
def test_packages_are_installed_once_the_user_agrees(apt_install, typed):
    code, asked = apt_install(typed)
    assert code == 0
    assert "install" in asked and asked.endswith("libegl1\n")


@pytest.mark.parametrize("typed", [b"n\n", b"\x04", None])
def test_sudo_is_not_run_without_a_yes(apt_install, typed):
    assert apt_install(typed) == (1, "")


def test_ci_is_asked_neither_a_question_nor_a_password(apt_install):
    code, asked = apt_install(b"", CI="true")
    assert code == 0
    assert {line.split()[0] for line in asked.splitlines()} == {"-n"}


def test_the_uninstaller_names_each_file_and_then_each_folder_from_the_inside_out():
    assert removal([*map(PureWindowsPath, ["app.exe", "lib/qt/core.dll"])]).splitlines() == [
        r'Delete "$INSTDIR\app.exe"',
        r'Delete "$INSTDIR\lib\qt\core.dll"',
        r'RMDir "$INSTDIR\lib\qt"',
        r'RMDir "$INSTDIR\lib"',
    ]
