"""Edits of the table, made in the order given. A large table is copied on a worker."""

from collections import deque
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.state.document import Document
from perceptron_gui.state.worker import Post, Worker

type Make = Callable[..., Experiment]
_FEW_CELLS = 500_000


class Editor:
    def __init__(
        self, post: Post, document: Document, report: Callable[[InputError], None]
    ) -> None:
        self._document, self._report = document, report
        self.worker = Worker(post)
        self._waiting: deque[Callable[[], object]] = deque()
        self._deletions: WeakKeyDictionary[Table, tuple[int, ...]] = WeakKeyDictionary()
        document.opened.connect(self._forget)

    @property
    def pending(self) -> bool:
        return self.worker.busy or bool(self._waiting)

    def edit(self, name: str, make: Make, *args: object, slow: bool = False) -> None:
        """As `Document.edit`. A `slow` one goes to the worker however small the table is."""
        self.after(partial(self._begin, name, lambda old: make(old, *args), slow))

    def edit_row(self, name: str, make: Make, seen: Table, row: int, *args: object) -> None:
        """An edit of that row of the table on screen, wherever deletions have moved it since."""

        def make_there(old: Experiment) -> Experiment:
            now = self._follow(seen, row, old.table)
            new = make(old, now, *args)
            if len(new.table) < len(old.table):
                self._deletions[new.table] = (*self._lineage(old.table), now)
            return new

        self.edit(name, make_there)

    def after(self, call: Callable[[], object]) -> None:
        """Call it once the edits so far are made, which is at once if there are none."""
        if self.worker.busy:
            self._waiting.append(call)
        else:
            call()

    def _begin(self, name: str, make: Make, slow: bool) -> None:
        old = self._document.experiment

        def work(progress: Progress) -> Experiment:
            new = make(old)
            for column in new.table.columns:
                _numeric = column.is_numeric  # slow only once, and the panels are about to ask
            return new

        def done(new: Experiment) -> None:
            if self._document.experiment is old:
                self._deletions.setdefault(new.table, self._lineage(old.table))
                self._document.change(name, new)
                self._go_on()
            else:  # a setting was changed meanwhile, and must be kept
                self._begin(name, make, slow=True)

        if slow or len(old.table) * len(old.table.columns) > _FEW_CELLS:
            self.worker.submit(work, done, self._fail)
            return
        try:
            done(make(old))
        except InputError as error:
            self._fail(error)

    def _fail(self, error: InputError) -> None:
        self._report(error)
        self._go_on()

    def _go_on(self) -> None:
        while self._waiting and not self.worker.busy:
            self._waiting.popleft()()

    def _forget(self) -> None:
        self._waiting.clear()
        self.worker.cancel()

    def _lineage(self, table: Table) -> tuple[int, ...]:
        """The id of the table that the edits began from, then each row deleted since."""
        return self._deletions.get(table, (id(table),))

    def _follow(self, seen: Table, row: int, table: Table) -> int:
        then, now = self._lineage(seen), self._lineage(table)
        lost = now[: len(then)] != then
        for deleted in now[len(then) :]:
            lost, row = lost or row == deleted, row - (row > deleted)
        if lost:
            raise InputError(_("That point had just been deleted or replaced, so nothing changed."))
        return row
