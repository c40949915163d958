"""Points as problem sheets print them: “(1,1)+”, “x1 = (3,3), y1 = +1”, “正例: (3,3), (4,3)”."""

import re
from collections.abc import Iterator, Sequence

from perceptron_gui.data.cells import ascii_form
from perceptron_gui.data.table import Table
from perceptron_gui.i18n import _

type Labels = list[str | None]

_MOST_CHARACTERS = 200_000
_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉、【】⟨⟩—", "0123456789,[]()-", "$\\_{}")
_NUMBER = r"(?:[-+] ?)?(?:\d+(?:\.\d+)?|\.\d+)(?:/\d+|[eE][-+]?\d+)?"
_INDEX = r"(?:\^?\(\d+\)|\d*|⁽.⁾)"
# An optional name, the coordinates in brackets, and an optional sign for “transposed”.
_POINT = re.compile(
    rf"(?:(?<![A-Za-z])(?P<name>[A-Za-z]){_INDEX}(?: *= *)?)?"
    rf"[(\[] *(?P<cells>{_NUMBER}(?:(?: *[,;] *| +(?![,;])){_NUMBER})+)"
    r"(?: *[,;] *(?P<sign>[-+]))? *[)\]]"
    r"(?: ?\^? ?(?:T(?![A-Za-z\d])|[ᵀ⊤′']|top))?"
)
_SYMBOL = rf"[-+] ?1(?![\d.]\d)|{_NUMBER}|[-+]"
_LEAD = r"^(?:[ \t,:;=)\]|→⇒]|->|=>)*"
_CALLED = rf"(?:(?:[ytdc]{_INDEX}|label|class|target|类别|标签|标记) *[=:为是]? *)?"
_POLAR = r"positive|negative|[正负負]"
_LISTED = re.compile(rf"(?<![a-z])[ytd]{_INDEX} *= *({_SYMBOL})")
# Ways to find a label in the text that follows a point, or that comes before it. Surest first.
_WAYS = [
    (True, rf"{_LEAD}{_CALLED}({_SYMBOL})"),
    (True, rf"{_LEAD}[^,.;\n]{{0,20}}?({_POLAR})"),
    (False, rf"^.*({_POLAR})"),
    (True, rf"{_LEAD}(?:- )?{_CALLED}([^\W\d]\w*)[ \t]*(?:[,.;)\n]|$)"),
    (False, rf"({_SYMBOL}|[^\W\d]\w*) *[:=][\s(\[]*$|([-+]1?)\s*$"),
]
_LABEL_VECTOR = re.compile(r"[ytd] *=")
_LABEL_INSIDE = re.compile(r"; *[-+]?[01]? *[)\]]")
_JOINER = re.compile(r"[ \t,;]*(?:and|和|与|及)? *")
_ROW_OF_NUMBERS = re.compile(r"\d[,;\t ]+[-+]?\d|[;\t][\d.,]+[;\t]\w")
_SIGNS = {
    "+": "+1",
    "positive": "+1",
    "正": "+1",
    "-": "-1",
    "negative": "-1",
    "负": "-1",
    "負": "-1",
}


def printed_points(text: str) -> Table | None:
    """The points and their labels, or None if the text is not of this kind."""
    if len(text) > _MOST_CHARACTERS:
        return None
    text = "\n".join(map(ascii_form, text.translate(_PLAIN).splitlines()))
    # A sheet also gives the weights to start from.
    points = [match for match in _POINT.finditer(text) if match["name"] not in ("w", "W")]
    vector = _cells(points.pop(), False) if points and _LABEL_VECTOR.match(points[-1][0]) else []
    edges = [0, *(edge for point in points for edge in point.span()), len(text)]
    gaps = [text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    # A semicolon stands before a label, as in (3,3;+1), or between decimal commas.
    labelled = all(_LABEL_INSIDE.search(point[0]) for point in points)
    rows = [_cells(point, ";" in point["cells"] and not labelled) for point in points]
    if len(set(map(len, rows))) != 1 or _is_table(gaps):
        return None

    labels = [*vector] if len(vector) == len(rows) else max(_labellings(gaps), key=_merit)
    if not all(labels) and len(rows[0]) > 2 and all(row[-1].lstrip("+-") in "01" for row in rows):
        labels = [row.pop() for row in rows]
    names = [f"x{place}" for place in range(1, len(rows[0]) + 1)]
    if any(labels):
        names.append("y")
        for row, label in zip(rows, labels, strict=True):
            row.append(_SIGNS.get(label.lower(), label.replace(" ", "")) if label else "")
    return Table.from_rows(_("Pasted table"), names, rows)


def _cells(point: re.Match[str], decimal_comma: bool) -> list[str]:
    cells = re.sub(r"([-+]) ", r"\1", point["cells"])
    cells = cells.replace(",", ".") if decimal_comma else cells
    return re.split(r"[,; ]+", cells) + ([point["sign"]] if point["sign"] else [])


def _is_table(gaps: Sequence[str]) -> bool:
    """Whether rows of numbers stand outside the brackets, as beside an accountant's (1,200.5)."""
    lines = [line for gap in gaps for line in gap.split("\n")]
    return sum(_ROW_OF_NUMBERS.search(line) is not None for line in lines) >= len(gaps) - 1


def _labellings(gaps: Sequence[str]) -> Iterator[Labels]:
    """Each way to give the points labels. There is a gap before, between and after them."""
    if len(listed := _LISTED.findall("\n".join(gaps))) == len(gaps) - 1:
        yield listed
    for follows, pattern in _WAYS:
        labels: Labels = []
        for gap in gaps[:0:-1] if follows else gaps[:-1]:
            match = re.search(pattern, gap[:200] if follows else gap[-200:], re.I | re.S)
            # A heading holds until the next one; a label that follows, for one list of points.
            shared = labels and (not follows or _JOINER.fullmatch(gap))
            found = match and not _JOINER.fullmatch(gap) and match[match.lastindex or 0]
            labels.append(found or (labels[-1] if shared else None))
        if follows or labels[0]:
            yield labels[::-1] if follows else labels


def _merit(labels: Labels) -> tuple[bool, int]:
    given = [label for label in labels if label]
    return len(set(given)) > 1, len(given)
