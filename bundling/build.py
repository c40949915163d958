"""Builds the bundle, checks it and packs it. Run by scripts/bundle."""

import json
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from bundling import APP, CLI, HERE, ICON, NAME, WORK, installer
from bundling.contents import REQUIRED_FILES
from perceptron_gui import __version__

LIMIT_MEGABYTES = 450


def main() -> None:
    if sys.platform == "win32":
        installer.find_nsis()  # before the long part
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    draw_icon(WORK / "icon.png")
    folders = ["--distpath", str(APP.parent), "--workpath", str(WORK)]
    PyInstaller.__main__.run([str(HERE / "app.spec"), "--noconfirm", "--log-level=WARN", *folders])
    if sys.platform != "darwin":  # a signed .app cannot be added to, so the spec does this there
        shutil.copytree(WORK / "licences", APP / "licences")
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", APP, dirs_exist_ok=True)
        shutil.copyfile(ICON, APP / "desktop" / f"{NAME}.svg")
        (APP / CLI).symlink_to(NAME)
        strip_symbols()
    megabytes = check_contents()
    check_commands()
    packed = pack()
    print(f"{packed.name}: {packed.stat().st_size / 1e6:.0f} MB, {megabytes:.0f} MB unpacked")


def draw_icon(target: Path) -> None:
    """PyInstaller turns this into the .ico or .icns."""
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(str(target)):
        sys.exit(f"Cannot draw {ICON}: {reader.errorString()}")


def files() -> list[Path]:
    return [file for file in APP.rglob("*") if file.is_file() and not file.is_symlink()]


def strip_symbols() -> None:
    """strip can corrupt what auditwheel has patched: libraries in a *.libs folder, or using one."""
    for file in files():
        if ".so" in file.suffixes and file.parent.suffix != ".libs" and file.suffix != ".txt":
            headers = subprocess.check_output(["objdump", "--private-headers", file])
            if b".libs" not in headers:
                subprocess.run(["strip", "--strip-unneeded", file], check=True)


def check_contents() -> float:
    if missing := [pattern for pattern in REQUIRED_FILES if not any(APP.rglob(pattern))]:
        sys.exit(f"The bundle lacks {', '.join(missing)}.")
    megabytes = sum(file.stat().st_size for file in files()) / 1e6
    if megabytes >= LIMIT_MEGABYTES:
        sys.exit(f"The bundle is {megabytes:.0f} MB unpacked; the limit is {LIMIT_MEGABYTES} MB.")
    return megabytes


def check_commands() -> None:
    cli = APP / ("Contents/MacOS" if sys.platform == "darwin" else "") / CLI
    with tempfile.TemporaryDirectory() as elsewhere:
        for command in ("describe", "evaluate"):  # these import the trimmed SciPy and scikit-learn
            subprocess.check_output([cli, command, "iris", "--json"], cwd=elsewhere)
        # Only so long a run loads the compiler.
        endless = ["--classes", "versicolor", "virginica", "--max-passes", "100000"]
        subprocess.check_output([cli, "train", "iris", *endless], cwd=elsewhere)
        answer = subprocess.check_output([cli, "train", "iris", "--json"], cwd=elsewhere)
    if json.loads(answer)["status"] != "converged":
        sys.exit(f"The bundle does not train Iris to the end: {answer!r}")


def pack() -> Path:
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    stem = APP.parent / f"{NAME}-{__version__}-{system}-{platform.machine().lower()}"
    if sys.platform == "win32":
        return installer.make(files(), Path(f"{stem}-setup.exe"))
    target = Path(f"{stem}.tar.gz")  # unlike zip, keeps links and permissions
    with tarfile.open(target, "w:gz", compresslevel=6) as archive:
        archive.add(APP, APP.name)
    return target


if __name__ == "__main__":
    main()
