"""What the words in a cell say about a number: its unit, or which of 0 and 1 it stands for.

Every text here is already in `ascii_form`.
"""

import re
from collections.abc import Iterable

_CURRENCY = (
    r"[A-Z]{0,2}[$¢£¥\u20a0-\u20bf￠￡￥￦]|USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|Rs\.?"
    r"|[£ŁЈ｣][¤､]?|[ĄҐ･Ђㄓ]"  # £, ￥, ¥ and € in a file whose encoding was guessed wrong
)
_NUMERAL = r"[-+(]?[.,]?\d(?:[\d.,' ]{0,40}\d)?(?:[eE][-+]?\d+)?\)?"
_SIGN = r"[A-Za-z%]|[^\0-\x7f\d]"  # any beyond ASCII, since a wrong encoding can make any of ℃
_UNIT = rf"(?:{_CURRENCY}|{_SIGN})(?:{_SIGN}|/){{0,11}}(?:(?<=m)[23]|\.)?"
_QUANTITY = re.compile(rf"([-+(]?)({_CURRENCY})? ?({_NUMERAL}) ?({_UNIT})?(\)?)")
_PLURAL = re.compile(r"(?<=[a-z]{3})s$")
_NEGATIVE = re.compile(
    r"no?|f|false|neg(ative)?|fail(ed)?|bad|off|low|absent|\d*-|\(\d+\)|(not?|non)\b.*"
    r"|[否负假坏不非无未没].*"
)
_POSITIVE = re.compile(r"y|yes|t|true|pos(itive)?|pass(ed)?|good|on|high|present|\+|[是正真好有].*")


def split_unit(text: str) -> tuple[str, str]:
    """“-$1.20” as “-1.20” and “$”. The unit is blank unless the text is a numeral with one."""
    match = _QUANTITY.fullmatch(text)
    if match is None:
        return text, ""
    sign, before, numeral, after, bracket = match.groups("")
    numeral = sign + numeral + bracket
    if before and numeral[0] + numeral[-1] == "()":  # a debt
        numeral = "-" + numeral[1:-1]
    return numeral, before + _PLURAL.sub("", after)


def polarity(word: str) -> int:
    """1 for a word such as “yes”, −1 for one such as “no”, and otherwise 0."""
    word = word.casefold()
    return bool(_POSITIVE.fullmatch(word)) - bool(_NEGATIVE.fullmatch(word))


def zero_and_one(words: Iterable[str]) -> dict[str, float]:
    """The numbers of two words, or of a lone “yes” or “no”. Other sets of words have none."""
    ordered = sorted(set(words), key=lambda word: (polarity(word), word))
    if len(ordered) == 1 and polarity(ordered[0]):
        return {ordered[0]: float(polarity(ordered[0]) > 0)}
    return dict(zip(ordered, (0.0, 1.0), strict=True)) if len(ordered) == 2 else {}
