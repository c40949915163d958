"""Work on daemon threads. An executor's threads would hold up quitting until their work ended."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait

from perceptron_gui.errors import Cancelled, Progress, part

POLL_SECONDS = 0.02


def in_background[Result](work: Callable[[], Result]) -> Future[Result]:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Cancelled:
            future.set_exception(Cancelled())  # without the traceback, which holds the work's data
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def result_of[Result](future: Future[Result], tick: Callable[[], None]) -> Result:
    """`tick` is called while it waits, and may end the wait by raising."""
    while not wait([future], POLL_SECONDS).done:
        tick()
    return future.result()


def run_all[Result](
    tasks: Sequence[Callable[[Progress], Result]], threads: int, progress: Progress
) -> list[Result]:
    """Each task's result. `progress` is called on this thread, and any error stops every task."""
    if threads == 1:
        return [task(part(progress, index, len(tasks))) for index, task in enumerate(tasks)]
    shares = [0.0] * len(tasks)
    results: dict[int, Result] = {}
    waiting = iter(range(len(tasks)))
    stopped = threading.Event()

    def work() -> None:
        def report(share: float) -> None:
            if stopped.is_set():
                raise Cancelled
            shares[index] = share

        for index in waiting:
            results[index] = tasks[index](report)
            report(1.0)

    running = {in_background(work) for _thread in range(threads)}
    try:
        while running:
            ended, running = wait(running, POLL_SECONDS, FIRST_EXCEPTION)
            for future in ended:
                future.result()
            progress(sum(shares) / len(tasks))
    finally:
        stopped.set()
    return [results[index] for index in range(len(tasks))]
