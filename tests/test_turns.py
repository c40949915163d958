from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from perceptron_gui import turns


@pytest.fixture
def worker():
    with ThreadPoolExecutor(1) as pool:
        yield pool


def test_work_waits_for_the_end_of_the_windows_turn(worker, monkeypatch):
    monkeypatch.setattr(turns, "_LONGEST_WAIT", 60)
    (shared := turns.Turns()).claim()
    shared.give_way()  # the window's own thread goes on
    work = worker.submit(shared.give_way)
    assert not wait([work], 0.05).done
    shared.release()
    assert wait([work], 30).done


def test_a_turn_that_never_ends_does_not_stop_the_work(worker):
    (shared := turns.Turns()).claim()
    assert wait([worker.submit(shared.give_way)], 30).done
