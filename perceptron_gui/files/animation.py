"""A run as an animated GIF: which updates to show, and the file."""

import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.files.atomic import atomic_write
from perceptron_gui.i18n import _

if TYPE_CHECKING:
    from PIL.Image import Image

type Pixels = NDArray[np.uint8]  # height × width × RGB; a fourth channel is ignored

# The 256th colour is left for “as in the frame before”, which keeps the file small.
_COLOURS = 255
_EXACT_COLOURS = 48
_PALETTE_FRAMES = 6
_MOST_BLENDS = 4096
_RUN_MS, _SHORTEST_MS, _LONGEST_MS, _LAST_MS = 10_000, 80, 700, 3000
_DRAWING_SHARE = 0.9


def sampled_updates(updates: int, most: int = 120) -> list[int]:
    """Up to `most` of 0 to `updates`: every one at first, then ever further apart, and the last."""
    if updates < most:
        return list(range(updates + 1))
    chosen = list(range(2 + most // 6))
    for left in range(most - len(chosen), 0, -1):
        # The frames that are left cover the rest of the run in equal ratios.
        following = round(chosen[-1] * (updates / chosen[-1]) ** (1 / left))
        chosen.append(min(max(following, chosen[-1] + 1), updates - left + 1))
    return [*chosen[:-1], updates]


def write_gif(path: str | Path, frames: Sequence[Pixels], progress: Progress = no_progress) -> None:
    """A looping GIF of frames of one size. Short runs play slowly, and the last frame is held."""
    if not len(frames) or len({frame.shape for frame in frames}) > 1:
        raise InputError(_("The picture changed size during the animation. Export it again."))
    # GIF counts in hundredths of a second.
    pause = round(min(max(_RUN_MS // len(frames), _SHORTEST_MS), _LONGEST_MS), -1)
    with atomic_write(path) as file:
        images = _indexed(frames, _palette(frames, progress), progress)
        next(images).save(
            _Watched(file, lambda: progress(_DRAWING_SHARE)),
            "GIF",
            save_all=True,
            append_images=images,
            duration=[pause] * (len(frames) - 1) + [_LAST_MS],
            loop=0,
            disposal=1,
        )


class _Watched(io.BytesIO):
    """Passes writes on, with a chance to cancel at each: Pillow encodes all frames in one call."""

    def __init__(self, file: BinaryIO, tick: Callable[[], None]) -> None:
        self._file, self._tick = file, tick

    def write(self, data: Any) -> int:
        self._tick()
        return self._file.write(data)


def _packed(frame: Pixels) -> NDArray[np.int32]:
    red, green, blue = (frame[..., channel].astype(np.int32) for channel in range(3))
    return red << 16 | green << 8 | blue


def _unpacked(colours: NDArray[np.int32]) -> Pixels:
    return (colours[:, np.newaxis] >> np.array([16, 8, 0])).astype(np.uint8)


def _palette(frames: Sequence[Pixels], progress: Progress) -> Pixels:
    """One palette, so nothing flickers. Flat colours stay exact; blended edges share the rest."""
    from PIL import Image

    samples = []
    for index in np.unique(np.linspace(0, len(frames) - 1, _PALETTE_FRAMES).astype(int)):
        progress(0)
        samples.append(_packed(frames[index]).ravel())
    colours, counts = np.unique(np.concatenate(samples), return_counts=True)
    by_use = _unpacked(colours[np.argsort(-counts)])
    if len(by_use) <= _COLOURS:
        return by_use
    blends = by_use[_EXACT_COLOURS:]
    blends = blends[:: 1 + len(blends) // _MOST_BLENDS]
    reduced = Image.fromarray(blends[np.newaxis].copy()).quantize(_COLOURS - _EXACT_COLOURS)
    shared = np.unique(np.asarray(reduced.convert("RGB"))[0], axis=0)
    return np.concatenate([by_use[:_EXACT_COLOURS], shared])


def _indexed(frames: Sequence[Pixels], palette: Pixels, progress: Progress) -> Iterator[Image]:
    """Pillow's own matching is approximate, and would tint a white background."""
    from PIL import Image

    nearest = np.full(2**24, _COLOURS, np.uint8)
    entries = palette.astype(np.float32)
    for done, frame in enumerate(frames):
        colours = _packed(frame)
        new = np.unique(colours[nearest[colours] == _COLOURS])
        for part in np.array_split(new, 1 + len(new) // _MOST_BLENDS):
            progress(_DRAWING_SHARE * done / len(frames))
            # The squared distance, less the term that is the same for every entry.
            distances = (entries**2).sum(axis=1) - 2 * (_unpacked(part) @ entries.T)
            nearest[part] = distances.argmin(axis=1)
        image = Image.fromarray(nearest[colours])
        image.putpalette(palette.tobytes())
        yield image
