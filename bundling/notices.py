"""Gathering the licence notices of whatever went into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from bundling import HERE

_NOTICE = re.compile(r"licen[cs]e|copying|notice|\.(cdx|cyclonedx)\.json$", re.IGNORECASE)


def collect(entries: list[tuple[str, str, str]], folder: Path) -> None:
    """`entries` are PyInstaller's: the name in the bundle, the source file and the kind."""
    shutil.copytree(HERE / "licences", folder)
    sources = {Path(source) for _, source, kind in entries if source and kind != "SYMLINK"}
    for package in metadata.distributions():
        files = {Path(str(file.locate())) for file in package.files or ()}
        if files & sources or package.name == "pyinstaller":  # its bootloader starts the app
            _copy_package_notices(package, folder / f"{package.name}-{package.version}")

    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(file for home in homes for file in home.glob("LICENSE.txt"))
    shutil.copyfile(python, folder / "Python.txt")

    for source in sources:
        if re.match(r"(/usr)?/lib.*/lib[^/]*\.so", source.as_posix()):
            shutil.copyfile(_system_notice(source), folder / f"{source.name}.txt")


def _copy_package_notices(package: metadata.Distribution, folder: Path) -> None:
    notices = [
        file
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and _NOTICE.search("/".join(file.parts[1:]))
    ]
    if not notices:
        sys.exit(f"{package.name} is in the bundle but has no licence file.")
    for notice in notices:
        target = folder.joinpath(*notice.parts[1:])
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(notice.read_binary())


def _system_notice(library: Path) -> Path:
    if shutil.which("dpkg"):
        package = _output("dpkg", "--search", f"*/{library.resolve().name}").partition(":")[0]
        return Path("/usr/share/doc", package, "copyright")
    return Path(_output("rpm", "--query", "--licensefiles", "--file", str(library)).split()[0])


def _output(*command: str) -> str:
    return subprocess.check_output(command, text=True)
