import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageSequence

from perceptron_gui.errors import Cancelled, InputError
from perceptron_gui.files.animation import sampled_updates, write_gif


def frame(step):
    """A line over still points, with smoothed edges."""
    image = Image.new("RGB", (600, 450), "white")
    draw = ImageDraw.Draw(image)
    for index, (x, y) in enumerate(np.random.default_rng(0).uniform(0, 600, (200, 2))):
        draw.circle((x, y), 14, ("#1c6bd0", "#e2700b")[index % 2])
    draw.line((0, 20 * step, 600, 450 - 20 * step), "#1a2029", 9)
    return np.asarray(image.resize((200, 150), Image.Resampling.BILINEAR))


def played(path):
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        return [
            (np.asarray(each.convert("RGB")), each.info["duration"])
            for each in ImageSequence.Iterator(gif)
        ]


@given(st.integers(0, 300) | st.integers(0, 10**12), st.integers(2, 200))
def test_samples_run_from_the_start_to_the_end(updates, most):
    chosen = sampled_updates(updates, most)
    assert (chosen[0], chosen[-1], len(chosen)) == (0, updates, min(most, updates + 1))
    assert chosen == sorted(set(chosen))


@pytest.mark.parametrize("updates", [1518, 100_000_000])
def test_samples_begin_with_every_update(updates):
    assert sampled_updates(updates)[:6] == [0, 1, 2, 3, 4, 5]


def test_the_gif_plays_the_frames_in_true_colours_and_holds_the_last(tmp_path):
    frames = [frame(step) for step in range(12)]
    write_gif(tmp_path / "run.gif", frames)
    pictures, pauses = zip(*played(tmp_path / "run.gif"), strict=True)
    for picture, original in zip(pictures, frames, strict=True):
        assert np.abs(picture.astype(int) - original).mean() < 1
        for flat in ((255, 255, 255), (0x1C, 0x6B, 0xD0)):
            assert np.all(picture[np.all(original == flat, axis=2)] == flat)
    assert pauses[-1] > 3 * max(pauses[:-1])


def test_what_stands_still_is_stored_once(tmp_path):
    write_gif(tmp_path / "one.gif", [frame(0)])
    write_gif(tmp_path / "ten.gif", [frame(step) for step in range(10)])
    assert (tmp_path / "ten.gif").stat().st_size < 4 * (tmp_path / "one.gif").stat().st_size


def test_repeated_frames_keep_their_time(tmp_path):
    write_gif(tmp_path / "run.gif", [frame(0), frame(1), frame(1), frame(2)])
    first, repeated, _last = (pause for _picture, pause in played(tmp_path / "run.gif"))
    assert repeated == 2 * first


def test_cancel_while_encoding_and_uneven_frames_leave_no_file(tmp_path):
    def cancel_late(share):
        if share >= 0.9:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_gif(tmp_path / "run.gif", [frame(0), frame(1)], cancel_late)
    with pytest.raises(InputError, match="changed size"):
        write_gif(tmp_path / "run.gif", [frame(0), frame(1)[:100]])
    assert not list(tmp_path.iterdir())
