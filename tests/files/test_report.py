import base64
from html.parser import HTMLParser
from itertools import pairwise

import pytest

from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import Cancelled, no_progress
from perceptron_gui.files.examples import load_example
from perceptron_gui.files.report import write_report
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.settings import Pick

PICTURE = b"\x89PNG picture...." + bytes([0, 0, 3, 32, 0, 0, 2, 88])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts, self.rows, self.marked = set(), [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]
        if tag == "tr":
            self.rows.append([])
            if ("class", "current") in attributes:
                self.marked.append(self.rows[-1])

    def handle_data(self, text):
        if text.strip():
            self.texts.append(text)
            if self.lasttag in ("td", "th"):
                self.rows[-1].append(text)


@pytest.fixture
def report(tmp_path, train):
    def report(experiment, pictured=0, progress=no_progress):
        run, dataset = train(experiment)
        end, path = snapshot(Replay(run), run.updates), tmp_path / "r.html"
        write_report(path, experiment, dataset, end, (PICTURE, pictured), None, progress)
        return Page(path.read_text(encoding="utf-8"))

    return report


@pytest.mark.parametrize("picks", [(), (Pick(0, 70),)])
def test_the_evaluation_says_when_it_leaves_hand_picks_out(report, picks):
    page = report(load_example("iris-z-score").experiment.with_training(picks=picks))
    assert any("Hand picks are not used" in text for text in page.texts) == bool(picks)


def test_the_best_line_and_the_last_are_both_given_in_original_units(report):
    experiment = load_example("iris-overlapping").experiment.with_training(max_passes=20)
    rows = report(experiment.with_preparation(scaling=Scaling.Z_SCORE)).rows
    units = {above[0]: row[1] for above, row in pairwise(rows) if row[:1] == ["In original units"]}
    assert list(units) == ["Best line", "Last line"]
    assert units["Best line"] != units["Last line"]


def test_the_page_stands_alone_and_keeps_users_text_as_text(report, awkward):
    page = report(awkward, 7)
    assert page.links == ["data:image/png;base64," + base64.b64encode(PICTURE).decode()]
    assert not page.tags & {"script", "b", "i", "link"}
    typed = {awkward.note, "<b>R&D</b>", "R&D", "a_b%"}
    assert typed <= set(page.texts)
    for row in (["y = −1", "=1+1 (1)"], ["y = +1", "<=50K (2)"]):
        assert row in page.rows
    assert page.marked == [["7", "5", "x₃", "(1, 1)", "−3", "x⁽¹⁾ + x⁽²⁾ − 3 = 0"]]
    assert not any("Updates left out" in text or "first and last" in text for text in page.texts)


def test_settings_are_stated(report):
    page = report(load_example("iris-notebooks").experiment.with_preparation(split=Split.TAIL))
    for row in (["Start", "w = (1, 1), b = 0"], ["Arithmetic", "Float"], ["Test points", "30"]):
        assert row in page.rows


def test_a_long_run_shows_both_ends_and_the_pictured_update(report):
    page = report(load_example("iris").experiment, 700)
    shown = [int(row[0]) for row in page.rows if row[0].isdigit()]
    assert shown == [*range(201), 700, *range(1319, 1519)]
    assert {"Updates left out: 499", "Updates left out: 618"} <= set(page.texts)
    assert any("first and last 200 of 1,518" in text for text in page.texts)


def test_cancel_leaves_no_report(report, awkward, cancel, tmp_path):
    with pytest.raises(Cancelled):
        report(awkward, progress=cancel)
    assert not list(tmp_path.iterdir())


def test_a_report_has_every_term_in_the_original_units(report):
    wine = load_example("wine").experiment.with_preparation(scaling=Scaling.Z_SCORE)
    (equation, *_others) = [row[1] for row in report(wine).rows if row[0] == "In original units"]
    assert equation.count("x⁽") == len(wine.selection.features) == 13
