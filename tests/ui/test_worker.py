import threading
import weakref

import numpy as np
from PySide6.QtCore import QObject

from perceptron_gui.ui.worker import Worker


def endless(data):
    def work(progress):
        while data.size and not threading.Event().wait(0.001):
            progress(0.5)

    return work


def test_a_new_job_replaces_the_last_and_frees_its_data_without_a_collection(qtbot):
    owner, results, data = QObject(), [], np.zeros(10)
    worker, alive = Worker(owner), weakref.ref(data)
    worker.submit(endless(data), results.append, results.append)
    del data
    worker.submit(lambda progress: "second", results.append, results.append)
    qtbot.waitUntil(lambda: not worker.busy)
    assert results == ["second"]
    qtbot.waitUntil(lambda: alive() is None)
