"""What PyInstaller puts in the bundle. Run by bundling/build.py."""

import sys
import uuid

from bundling import APP, CLI, HERE, NAME, ROOT, WORK, contents, notices
from perceptron_gui import __version__

build_id = WORK / "build-id"
build_id.write_text(uuid.uuid4().hex)

found = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "resources"), (str(build_id), ".")],
    hiddenimports=["bundling.loop_locator"],
    excludes=contents.UNUSED_MODULES,
    optimize=2,  # without docstrings
)
if sys.platform == "linux":
    found.exclude_system_libraries(contents.CARRIED_SYSTEM_LIBRARIES)
binaries = [entry for entry in found.binaries if contents.is_wanted(entry[0])]
datas = [entry for entry in found.datas if contents.is_wanted(entry[0])]

notices.collect([*found.pure, *binaries], WORK / "licences")
archive = PYZ(found.pure)


def executable(name):
    return EXE(
        archive,
        found.scripts,
        [("X utf8", None, "OPTION")],  # Chinese file names work with no locale set
        exclude_binaries=True,
        name=name,
        console=name == CLI,
        icon=None if sys.platform == "linux" else str(WORK / "icon.png"),
        upx=False,
    )


# On Linux the command line is a link to the one executable.
names = [NAME] if sys.platform == "linux" else [NAME, CLI]
folder = COLLECT(*map(executable, names), binaries, datas, name=NAME, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(WORK / "licences"), prefix="licences"),
        name=APP.name,
        icon=str(WORK / "icon.png"),
        bundle_identifier=NAME,
        version=__version__,
        info_plist={
            "CFBundleExecutable": NAME,
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Perceptron Lab experiment",
                    "CFBundleTypeExtensions": ["perceptron"],
                    "CFBundleTypeRole": "Editor",
                }
            ],
        },
    )
