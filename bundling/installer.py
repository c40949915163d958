"""Packs the Windows bundle into an installer, by NSIS and installer.nsi."""

import os
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from PIL import Image

from bundling import APP, HERE, WORK
from perceptron_gui import __version__

LIMIT_MEGABYTES = 120


def find_nsis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return (
        shutil.which("makensis")
        or shutil.which("makensis", path=usual)
        or sys.exit("The installer is made by NSIS. Install it with: winget install NSIS.NSIS")
    )


def make(files: list[Path], target: Path) -> Path:
    _draw_pictures()
    names = [PureWindowsPath(file.relative_to(APP)) for file in files]
    (WORK / "remove.nsh").write_text(removal(names), encoding="utf-8")
    paths = {"APP": APP, "TARGET": target}
    values = [f"-D{name}={os.path.relpath(path, WORK)}" for name, path in paths.items()]
    options = ["-V2", "-WX", "-NOCD", "-INPUTCHARSET", "UTF8", f"-DVERSION={__version__}", *values]
    recipe = os.path.relpath(HERE / "installer.nsi", WORK)
    subprocess.run([find_nsis(), *options, recipe], cwd=WORK, check=True)
    if (megabytes := target.stat().st_size / 1e6) > LIMIT_MEGABYTES:
        sys.exit(f"The installer is {megabytes:.0f} MB; the limit is {LIMIT_MEGABYTES} MB.")
    return target


def _draw_pictures() -> None:
    """The installer's icon, and the side of its last page at twice NSIS's size."""
    icon = Image.open(WORK / "icon.png")
    icon.save(WORK / "icon.ico")
    side, small = Image.new("RGB", (328, 628), "white"), icon.resize((240, 240))
    side.paste(small, (60, 40), small)
    side.save(WORK / "side.bmp")


def removal(files: list[PureWindowsPath]) -> str:
    """Each file by name, and each folder only once empty, so whatever a user put there stays."""
    folders = {folder for file in files for folder in file.parents[:-1]}
    steps = [("Delete", file) for file in files]
    steps += [("RMDir", folder) for folder in sorted(folders, reverse=True)]
    return "".join(f'{verb} "$INSTDIR\\{path}"\n' for verb, path in steps)
