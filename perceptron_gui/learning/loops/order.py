"""Which point comes next: Fisher–Yates on SplitMix64, so a seed gives one run with any NumPy.

An order lists the points, then how many places are drawn, then the number of its pass.
"""

from typing import Any

import numpy as np

from perceptron_gui.learning.loops.compiled import inlined

# SplitMix64's constants, as signed numbers.
_GOLDEN, _FIRST_MIX, _SECOND_MIX = -0x61C8864680B583EB, -0x40A7B892E31B1A47, -0x6B2FB644ECCEEE15
_LARGEST = 2**31 - 1  # that an order holds


@inlined
def _top_bits(bits: int, dropped: int) -> int:
    """Of a 64-bit word. Python's numbers, unlike compiled ones, go on beyond it."""
    return (bits >> dropped) & ((1 << (64 - dropped)) - 1)


@inlined
def _below(limit: int, seed: int, pass_number: int, draw: int) -> int:
    state = (seed << 32) + pass_number + (draw + 1) * _GOLDEN
    bits = (state ^ _top_bits(state, 30)) * _FIRST_MIX
    bits = (bits ^ _top_bits(bits, 27)) * _SECOND_MIX
    return _top_bits(_top_bits(bits, 32) * limit, 32)


def blank_order(count: int) -> Any:
    return np.append(np.arange(count), (0, 0)).astype(np.int32)


@inlined
def shuffle(order: Any, seed: int, pass_number: int) -> None:
    """Put the points in this pass's order, unless they are in it."""
    if order[-1] != pass_number:
        for place in range(len(order) - 2):
            slot = _below(place + 1, seed, pass_number, place)
            order[place] = order[slot]
            order[slot] = place
        order[-1] = pass_number


@inlined
def draw(order: Any, seed: int, pass_number: int, wanted: int) -> int:
    """For a pass that may end early: draw only its first places. Returns how many are drawn."""
    count, drawn = len(order) - 2, int(order[-2])
    if order[-1] != pass_number & _LARGEST:
        for place in range(drawn):  # a later place has changed only if its own point was drawn
            point, order[place] = order[place], place
            if point >= drawn:
                order[point] = point
        drawn, order[-1] = 0, pass_number & _LARGEST
    for place in range(drawn, min(wanted, count)):
        slot = place + _below(count - place, seed, pass_number, place)
        order[place], order[slot] = order[slot], order[place]
    order[-2] = max(drawn, min(wanted, count))
    return int(order[-2])
