"""What the symbols and figures on screen mean, in plain words and in the book's own letters."""

import re
from collections.abc import Iterator

from perceptron_gui.i18n import _, paragraph, pgettext
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.settings import Tie
from perceptron_gui.wording.books import Notation, Test

_MOST_TERMS = 6
_INDEX = "[₀-₉ᵢⱼₖₜ]*"


def explain(formula: str, notation: Notation) -> str:
    """A line for each symbol in it."""
    found = []
    for terms, used_up in ((_phrases(notation), False), (_symbols(notation), True)):
        for pattern, meaning in terms:
            if match := re.search(pattern, formula):
                found.append(_("{symbol}: {meaning}").format(symbol=match[0], meaning=meaning))
                formula = re.sub(pattern, " ", formula) if used_up else formula
    return "\n".join(found[:_MOST_TERMS])


def _letter(letter: str) -> str:
    """Letters stand side by side in a formula, but are not part of a word."""
    before, after = "(?<![A-Za-z'])", "(?![A-Za-z])"
    if not letter.isascii():
        return letter + _INDEX
    # The article is no symbol.
    after = "(?! ?[A-Za-z])" if letter == "a" else after
    return f"(?:{before}|(?<={before}[Wtye])){letter}(?:{after}|(?=[xp]{after})){_INDEX}"


def _phrases(notation: Notation) -> Iterator[tuple[str, str]]:
    yield "←", _("becomes. The new value is worked out from the old one on the right.")
    signed = _("the score times the label. It is above 0 when the point is on the right side.")
    one_score = not (notation.contest or notation.adaline)
    if notation.test == Test.SIGNED and one_score and not notation.negates:
        yield _shape(notation.signed_score_at("@")), signed
    score = _("the score. Its sign gives the class, and it is 0 on the line.")
    if notation.negates:
        score = signed
    elif notation.several:
        score = _("a class's score. The highest gives the class.")
    yield _shape(notation.score_at("@")), score
    yield _letter("s") + "|" + _letter("net"), score
    yield "‖[^‖]+‖", _("its length.")


def _symbols(notation: Notation) -> Iterator[tuple[str, str]]:
    """The earlier of two uses of a letter wins."""
    symbols = notation.symbols
    x, w, target = symbols.input, symbols.weights, symbols.target
    yield f"{x}⁽[⁰¹²³⁴-⁹]+⁾", _("one feature, or coordinate, of a point.")
    yield notation.activation + r"(?=\()", _("turns a score into a class.")
    letters = [
        (symbols.rate, _("the learning rate. It sets the size of every update.")),
        (w, _("the weights, one for each feature. They set which way the line faces.")),
        (notation.bias, _("the bias. It shifts the line without turning it.")),
        (x, _("a point, as the list of its features. A lowered number is its row in the table.")),
        (
            notation.input_at(""),
            _("a point with a 1 added, and negated if it is of class ω₂."),
        ),
        (target, _("the label: the class that the point really belongs to.")),
        (symbols.output, _("the output: the class that the weights give the point.")),
        (symbols.margin, _("the margin: how far beyond 0 a score must be to need no update.")),
        ("α", _("how much of this point is in the weights. It grows with each update on it.")),
        ("e", _("the error: the label less the output.")),
        ("K", _("the kernel, which measures how alike two points are.")),
        ("ω", _("a class.")),
        ("R", _("the length of the longest point.")),
        ("γ", _("the widest margin that any line has: how easily the classes are parted.")),
        ("k", _("a class.") if notation.contest else _("how many steps have been made.")),
        ("L", loss(None, notation)),
        ("Σ", _("the sum of what follows, over all the points or terms.")),
    ]
    if notation.joined:
        letters.insert(0, (w, _("the weights and the bias, as one vector. They fix the line.")))
    if notation.bias == "θ":
        letters.insert(0, ("θ", _("the threshold that the weighted sum must reach.")))
    if notation.kernel:
        letters.insert(0, ("γ", _("the kernel's scale. A larger one bends the boundary more.")))
    for letter, meaning in letters:
        yield _letter(letter), meaning
    yield "≈", _("nearly equal, since the numbers shown are rounded.")


def _shape(formula: str) -> str:
    """The same formula at any point."""
    return re.escape(formula).replace("@", _INDEX)


def mistakes(outcome: Outcome | None, notation: Notation) -> str:
    parts = [_("A mistake is a training point that is not on its own class's side.")]
    if notation.training.tie == Tie.MISTAKE:
        parts.append(_("A point exactly on the boundary is on neither side, so it is one too."))
    if (
        outcome
        and not outcome.classifier.exists
        and outcome.mistakes == len(outcome.at.run.problem)
    ):
        parts.append(_("Nothing has been learned yet: every score is 0, so all are mistakes."))
    return paragraph(*parts)


def loss(outcome: Outcome | None, notation: Notation) -> str:
    if notation.adaline:
        return _("The loss is the mean of the squared gaps between the scores and their targets.")
    text = _("The loss adds up how far the mistakes' scores are on the wrong side.")
    on_boundary = _(
        "Here each mistake is exactly on the boundary, and so adds 0. That is why the loss "
        "is 0 although there are mistakes."
    )
    return paragraph(text, on_boundary * bool(outcome and outcome.mistakes and outcome.loss == 0))


def steps() -> str:
    return _(
        "A visit tests one point.\n"
        "An update changes the weights, when a visit calls for it.\n"
        "A pass visits every point once. The run has converged when a whole pass needs no update."
    )


def column(heading: str, notation: Notation) -> str:
    """Of the table of steps."""
    words = {
        _("Pass"): steps(),
        _("Update"): steps(),
        pgettext("how many", "Updates"): steps(),
        _("Point"): _("The point of this step, numbered by its row in the table."),
        _("Class"): _("The point's true class."),
        _("Moves"): _("The classes whose weights gain the point (↑), or lose it (↓)."),
        _("Mistakes"): mistakes(None, notation),
        _("Loss"): loss(None, notation),
    }
    scores = heading in (_("Score"), _("Scores"))
    return words.get(heading) or explain("s" if scores else heading, notation)


def canvas_key() -> str:
    return _(
        "Each marker is a point, and its colour and shape are its true class.\n"
        "The tint behind it is the class that it is given now.\n"
        "A red ring is a mistake, and the yellow disc is the point of this update.\n"
        "The solid line is where the score is 0. Its arrow points to the higher scores.\n"
        "Grey dashes are the line before this update, and gold ones the best so far."
    )
