import gc
import threading
import weakref

import numpy as np
import pytest

from perceptron_gui.state.worker import Worker


def endless(data):
    def work(progress):
        while data.size and not threading.Event().wait(0.001):
            progress(0.5)

    return work


def test_a_new_job_replaces_the_last_and_frees_its_data_without_a_collection(loop, request):
    if gc.isenabled():
        request.addfinalizer(gc.enable)
    gc.disable()
    results, data = [], np.zeros(10)
    worker, alive = Worker(loop.put), weakref.ref(data)
    worker.submit(endless(data), results.append, results.append)
    del data
    worker.submit(lambda progress: "second", results.append, results.append)
    loop.run_until(lambda: not worker.busy)
    assert results == ["second"]
    assert alive() is None


def test_nothing_arrives_from_a_job_that_was_cancelled_after_it_ended(loop):
    worker, results = Worker(loop.put), []
    worker.submit(
        lambda progress: worker.deliver(lambda: results.append("part")),
        results.append,
        results.append,
    )
    loop.get(timeout=60)()  # starts it
    posted = [loop.get(timeout=60), loop.get(timeout=60)]
    worker.cancel()
    for call in posted:
        call()
    assert results == []


def test_an_unexpected_error_is_both_shown_and_raised(loop):
    worker, errors = Worker(loop.put), []
    worker.submit(lambda progress: 1 / 0, errors.append, errors.append)
    with pytest.raises(ZeroDivisionError):
        loop.run_until(lambda: False)
    assert "unexpected error" in str(errors[0])
    assert not worker.busy
