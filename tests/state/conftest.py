from queue import SimpleQueue

import pytest

from perceptron_gui.state.preferences import Preferences
from perceptron_gui.state.workspace import Workspace


class Loop(SimpleQueue):
    """In place of Qt's event loop: workers post with `put`."""

    def run_until(self, condition):
        while not condition():
            self.get(timeout=120)()

    def settle(self, workspace):
        """Until all work is done, with a frame after each piece of news."""

        def idle():
            while workspace.playback.running:
                workspace.playback.tick()
                if any(
                    w.worker.busy
                    for w in (workspace.trainer, workspace.dataset, workspace.playback)
                ):
                    break
            return not any(worker.busy for worker in workspace.workers)

        self.run_until(idle)


class Store(dict):
    value, setValue = dict.get, dict.__setitem__


@pytest.fixture
def loop():
    return Loop()


@pytest.fixture
def example(loop):
    opened = []

    def example(key):
        workspace = Workspace(Preferences(Store()), loop.put, key)
        opened.extend(workspace.workers)
        loop.settle(workspace)
        return workspace

    yield example
    for worker in opened:
        worker.cancel()
