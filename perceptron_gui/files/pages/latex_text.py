"""Plain Unicode text and formulas in LaTeX's own spelling."""

import re
import unicodedata
from functools import lru_cache

_GREEK = "alpha beta gamma delta eta theta lambda mu pi rho sigma phi omega Delta Sigma"
_SYMBOLS = {
    **dict(zip("αβγδηθλμπρσφωΔΣ", (rf"\{name} " for name in _GREEK.split()), strict=True)),
    "−": "-",
    "×": r"\times ",
    "·": r"\cdot ",
    "…": r"\ldots ",
    "⋮": r"\vdots ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "≠": r"\ne ",
    "≈": r"\approx ",
    "±": r"\pm ",
    "←": r"\leftarrow ",
    "→": r"\rightarrow ",
    "↑": r"\uparrow ",
    "↓": r"\downarrow ",
    "∈": r"\in ",
    "∞": r"\infty ",
    "√": r"\surd ",
    "‖": r"\|",
    "ŷ": r"\hat{y}",
    "′": "{}'",
    "<": "<",
    ">": ">",
    "|": "|",
}
_ESCAPES = {
    **{each: "\\" + each for each in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    # After a line break these two would be taken for its options.
    "[": "{[}",
    "*": "{*}",
    "`": r"\textasciigrave{}",
}
_LOW, _HIGH = "[₀-₎ₐ-ₜᵢⱼ]+", "[⁰¹²³⁴-ⁿᵀ]+"
_SPECIAL = re.compile(
    f"{_LOW}|{_HIGH}|-(?=-)|[{re.escape(''.join([*_SYMBOLS, *_ESCAPES]))}]|[\0-\x1f\x7f-\x9f]"
)
# Within a formula, three letters or more are a word, and so is anything Chinese.
_SHORT = r"\b(?:No|In|If|an|as|at|be|by|if|in|is|it|no|of|on|or|so|to|a(?= [a-z]{3}))\b"
_NO_MATHS = r"[\u2e80-\uffef“”—#$%&_{}\\^~]"
_WORD = rf"(?:[A-Za-z]{{3,}}(?:['’]s)?|{_SHORT}|{_NO_MATHS}+)"
_MAY_HAVE_WORDS = re.compile(f"[A-Za-z]{{2}}|  |{_NO_MATHS}")  # far quicker than _WORDS
_WORDS = re.compile(rf"((?:[,;:]? *{_WORD})+[,;:.]? *|[,;]? {{2,}})")
# Where a formula may wrap, besides at its operators: after a comma, and within very long numbers.
_BREAK = re.compile(", |[0-9]{6}(?=[0-9]{6})")
_EXPONENT = re.compile(r"e(?:(?<=[0-9]e)|(?<=\\ldots e))(-?[0-9]+)")
_THOUSANDS = re.compile(",(?<=[0-9],)(?=[0-9]{3})")


def text(plain: str) -> str:
    """Anyone's text, to be printed as it is."""

    def spell(found: re.Match[str]) -> str:
        if found[0] == "-":
            return "-{}"
        if unicodedata.category(found[0][0]) == "Cc":
            return " "
        return _ESCAPES.get(found[0]) or f"${_symbol(found[0])}$"

    return _SPECIAL.sub(spell, plain)


@lru_cache(4096)
def maths(formula: str, wrapped: bool = False) -> str:
    """A formula, which may have words in it."""
    if not _MAY_HAVE_WORDS.search(formula):
        return _formula(formula, wrapped)
    pieces = _WORDS.split(formula)
    pieces[::2] = [_formula(piece, wrapped) for piece in pieces[::2]]
    pieces[1::2] = [re.sub(" {2,}", r"\\quad ", text(piece)) for piece in pieces[1::2]]
    return "".join(pieces)


def _formula(formula: str, wrapped: bool) -> str:
    formula = _SPECIAL.sub(lambda found: _symbol(found[0]), formula)
    formula = _THOUSANDS.sub("{,}", _EXPONENT.sub(_power_of_ten, formula))
    if wrapped:
        formula = _BREAK.sub(r"\g<0>\\allowbreak ", formula)
    return f"${formula}$" if formula.strip() else formula


def _power_of_ten(found: re.Match[str]) -> str:
    return rf"\times 10^{{{found[1]}}}"


@lru_cache(4096)
def _symbol(special: str) -> str:
    for pattern, mark in ((_LOW, "_"), (_HIGH, "^")):
        if re.match(pattern, special):
            return f"{mark}{{{unicodedata.normalize('NFKC', special).replace('−', '-')}}}"
    return _SYMBOLS.get(special, special)
