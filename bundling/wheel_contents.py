"""Checks that a wheel holds every resource, and installs only perceptron_gui."""

import sys
import zipfile

from bundling import ROOT


def faults(names: list[str]) -> list[str]:
    tops = {name.partition("/")[0] for name in names}
    strays = [top for top in tops if top != "perceptron_gui" and not top.endswith(".dist-info")]
    resources = [
        f"perceptron_gui/{file.relative_to(ROOT).as_posix()}"
        for file in (ROOT / "resources").rglob("*")
        if file.is_file() and file.suffix != ".pyc"
    ]
    return [f"The wheel installs {top} at top level." for top in strays] + [
        f"The wheel lacks {name}." for name in resources if name not in names
    ]


if __name__ == "__main__":
    with zipfile.ZipFile(sys.argv[1]) as wheel:
        sys.exit("\n".join(faults(wheel.namelist())) or 0)
