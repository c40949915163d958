import os

import pytest
from hypothesis import settings

from perceptron_gui.i18n import set_language
from perceptron_gui.learning.loops.compiled import Loop
from perceptron_gui.learning.runs.run import Runner

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
if os.name == "nt":  # offscreen, Qt does not ask Windows for its fonts
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")


@pytest.fixture(params=["plain", "compiled"], scope="module")
def either_tier(request):
    """Small problems through plain Python, and then as if they were large."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "plain":
            patch.setattr(Loop, "is_compiled", lambda *arguments: False)
            patch.setattr(Runner, "_PATIENCE", float("inf"))
        else:
            for module in ("runs.driver", "runs.tally", "decimals"):
                patch.setattr(f"perceptron_gui.learning.{module}.FEW_VALUES", 0)
            patch.setattr("perceptron_gui.learning.classifiers.votes.FEW_VOTES", 0)
            patch.setattr("perceptron_gui.learning.runs.tally.FEW_SCORES", 0)
            patch.setattr("perceptron_gui.learning.decimals._FEW_ROWS", 0)
        yield
