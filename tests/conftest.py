import os

import pytest
from hypothesis import settings

from perceptron_gui.i18n import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")
