"""Makes .venv ready on any system. scripts/setup and setup.bat find a Python and run this.

An old Python must get far enough to say that it is too old, so the syntax is that of 3.7.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MINORS = (14, 15)
# The oldest glibc that Qt's wheel for each processor runs on.
GLIBC = {"x86_64": "2.34", "aarch64": "2.39"}
_WILL_DO = "import prepare, sys; sys.exit(prepare.python_problem(sys.argv[1]) or 0)"


def python_problem(extra):
    """Why the pinned packages have no wheels for this Python, or nothing."""
    minor, kind = sys.version_info[1], sysconfig.get_platform()
    if minor not in MINORS:
        return f"needs Python 3.{MINORS[0]} or 3.{MINORS[-1]}, and this is 3.{minor}"
    if extra == "bench" and minor != 14:
        return f"needs Python 3.14 for its benchmarks, since mlpack has no build for 3.{minor}"
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "needs the standard Python, not PyPy or a free-threaded build"
    if kind == "win32" or (kind == "win-arm64" and minor != 14):
        return f"needs the 64-bit (x64) Python, and this one is for {kind}"
    return ""


def system_problem():
    """Why they have none for this system, or nothing."""
    machine = platform.machine()
    if sys.platform == "darwin":
        if machine != "arm64":
            return "needs a Mac with Apple silicon and its arm64 Python: numba has no Intel build"
        if _numbers(platform.mac_ver()[0]) < [14]:
            return f"needs macOS 14 or newer, for Qt, and this is {platform.mac_ver()[0]}"
    elif sys.platform != "win32":
        if sys.platform != "linux" or machine not in GLIBC:
            return f"has no packages for {platform.system()} on {machine}"
        library, version = platform.libc_ver()
        if library != "glibc" or _numbers(version) < _numbers(GLIBC[machine]):
            found = version if library == "glibc" else "another C library"
            return f"needs glibc {GLIBC[machine]} or newer, for Qt, and this Linux has {found}"
    return ""


def _numbers(version):
    return [int(part) for part in version.split(".")]


def other_python(extra):
    """The command of an installed Python that will do. This one may be an outdated .venv's."""
    versions = [f"3.{minor}" for minor in reversed(MINORS)]
    if os.environ.get("PYTHON"):
        commands = [[os.environ["PYTHON"]]]
    elif os.name == "nt":
        commands = [["py", f"-{version}"] for version in versions]
    else:
        commands = [[f"python{version}"] for version in ("3", *versions)]
    return next((each for each in commands if _succeeds(*each, "-c", _WILL_DO, extra)), None)


def _succeeds(*command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    try:
        return subprocess.call(list(map(str, command)), cwd=ROOT / "scripts", **quiet) == 0
    except OSError:
        return False


def debian_packages(extra):
    """What the work needs from the system and does not find."""
    sys.path.insert(0, str(ROOT))
    from perceptron_gui.i18n import system_language
    from perceptron_gui.ui.app.display import missing_packages

    platforms = ["xcb", "wayland"] if os.environ.get("WAYLAND_DISPLAY") else ["xcb"]
    packages = {debian for name in platforms for debian, _ in missing_packages(name)}
    if not find_spec("ensurepip"):
        packages.add(f"python3.{sys.version_info[1]}-venv")
    programs = {"dev": {"Xvfb": "xvfb", "xdotool": "xdotool"}, "bundle": {"objdump": "binutils"}}
    packages |= {name for tool, name in programs.get(extra, {}).items() if not shutil.which(tool)}
    chinese = extra == "dev" or system_language() != "en"
    if chinese and not _succeeds("fc-list", "--quiet", ":lang=zh-cn"):
        packages |= {"fontconfig", "fonts-dejavu-core", "fonts-noto-cjk"}
    return sorted(packages)


def get_system_packages(extra):
    """Whether all are now there. Elsewhere than Debian and Ubuntu, the app names what it lacks."""
    packages = debian_packages(extra) if sys.platform == "linux" and shutil.which("apt-get") else []
    return not packages or subprocess.call([ROOT / "scripts" / "apt-install", *packages]) == 0


def install(extra):
    usable = _succeeds(PYTHON, "-c", f"import pip; {_WILL_DO}", extra)
    # A Python cannot clear the environment that it runs in.
    base = getattr(sys, "_base_executable", sys.executable)
    if not usable and subprocess.call([base, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit(f"Python could not create {VENV}.")
    print("Installing into .venv. This takes a few minutes, once.", file=sys.stderr, flush=True)
    command = [PYTHON, "-m", "pip", "install", "--no-input", "--only-binary=:all:"]
    command += ["--constraint=constraints.txt", "--editable", f".[{extra}]" if extra else "."]
    if not sys.stderr.isatty():
        command.append("--quiet")
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "The packages could not be installed; pip's reason is above. Check the network and "
            "the free disk space, then try again."
        )


def is_done(stamp, wanted):
    return stamp.exists() and stamp.read_text() == wanted


def main(extra=""):
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # The install points at the checkout, and at one Python's folder of packages.
    wanted = hashlib.sha256(pins + bytes(ROOT) + bytes(sys.version_info[:2])).hexdigest()
    system, installed = (VENV / f"{step}-{extra or 'app'}" for step in ("system", "installed"))
    if is_done(system, wanted) and is_done(installed, wanted):
        return
    if python_problem(extra):
        other = other_python(extra)
        if other:
            sys.exit(subprocess.call([*other, *sys.argv]))
        sys.exit(f"Perceptron Lab {python_problem(extra)}. Install one, or set PYTHON to its path.")
    if system_problem():
        sys.exit(
            f"Perceptron Lab {system_problem()}. docs/install.md lists the systems it runs on."
        )

    # The command line needs no system package, so a refusal stops nothing here.
    complete = get_system_packages(extra)
    if not is_done(installed, wanted):
        install(extra)
        installed.write_text(wanted)
    if complete:
        system.write_text(wanted)


if __name__ == "__main__":
    main(*sys.argv[1:])
