"""Which point comes next."""

from typing import Any

from perceptron_gui.learning.loops.compiled import inlined

# SplitMix64's constants, as signed numbers.
_GOLDEN, _FIRST_MIX, _SECOND_MIX = -0x61C8864680B583EB, -0x40A7B892E31B1A47, -0x6B2FB644ECCEEE15


@inlined
def _top_bits(bits: int, dropped: int) -> int:
    """Of a 64-bit word. Python's numbers, unlike compiled ones, go on beyond it."""
    return (bits >> dropped) & ((1 << (64 - dropped)) - 1)


@inlined
def shuffle(order: Any, seed: int, pass_number: int) -> None:
    """Put this pass's order in order[:-1] and its number in order[-1], unless they are there.

    Fisher–Yates on SplitMix64, so that a saved seed gives the same run with any NumPy.
    """
    if order[-1] == pass_number:
        return
    state = (seed << 32) + pass_number
    for placed in range(len(order) - 1):
        state += _GOLDEN
        bits = (state ^ _top_bits(state, 30)) * _FIRST_MIX
        bits = (bits ^ _top_bits(bits, 27)) * _SECOND_MIX
        slot = _top_bits(_top_bits(bits, 32) * (placed + 1), 32)
        order[placed] = order[slot]
        order[slot] = placed
    order[-1] = pass_number
