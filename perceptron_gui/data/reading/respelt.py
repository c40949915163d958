"""Finding numerals that a float would respell, such as 007, +86138 or one of too many digits.

Every block of a large file is searched, so places in the text are kept as bits. Each 64-bit word
answers for 40 places, and its other bits look ahead, so no test needs the next word.
"""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]

_OWN_BYTES = 5
_MOST_DIGITS = 22  # what the bits that look ahead allow
_PIECE = 40 * 2**13  # small enough for the processor's cache
_OVERLAP = 64


def spoil_respelt(data: bytes, delimiter: str, decimal: str, digits: int) -> bytes | None:
    """The data with a letter in each such numeral. None if there are none, as is usual."""
    lines = b"\n" + data
    places = [
        start + _find(lines[start : start + _PIECE + _OVERLAP], delimiter, decimal, digits)
        for start in range(0, len(data), _PIECE)
    ]
    if not any(map(len, places)):
        return None
    spoilt = np.frombuffer(data, np.uint8).copy()
    spoilt[np.concatenate(places)] = ord("x")
    return spoilt.tobytes()


def _find(data: bytes, delimiter: str, decimal: str, digits: int) -> NDArray[np.intp]:
    """The places just before such numerals."""
    text = np.frombuffer(data, np.uint8)
    words = len(text) // 40 + 1
    flags = np.zeros(words * 40 + 24, dtype=bool)

    def where(test: np.ufunc, character: str) -> Bits:
        test(text, ord(character), out=flags[: len(text)])
        packed = np.packbits(flags, bitorder="little")
        return np.ndarray(words, np.uint64, packed, strides=_OWN_BYTES).copy()

    def any_of(characters: str) -> Bits:
        found = [where(np.equal, each) for each in characters if each.encode() in data]
        return reduce(np.bitwise_or, found) if found else np.zeros(words, np.uint64)

    digits = min(digits, _MOST_DIGITS)
    digit, zero = where(np.greater_equal, "0") & where(np.less_equal, "9"), any_of("0")
    long = _runs(digit, digits + 1) | _runs(digit | any_of(decimal), digits + 2)
    code = (zero & digit >> 1) | (any_of("+") & _runs(digit, 3) >> 1)
    found = (long & digit & ~zero) >> 1 | (any_of(delimiter + '\n "') & code >> 1)
    found &= 2**40 - 1
    if not found.any():
        return np.empty(0, np.intp)
    own = found.view(np.uint8).reshape(-1, 8)[:, :_OWN_BYTES]
    return np.flatnonzero(np.unpackbits(own, bitorder="little"))


def _runs(bits: Bits, length: int) -> Bits:
    """Where `length` of these places in a row begin."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        bits = bits & bits >> np.uint64(step)
        covered += step
    return bits
