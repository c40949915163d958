"""A practice question in the book's own symbols: what is asked, and what a wrong answer is told."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from perceptron_gui.analysis.slips import PracticeQuestion, Slip
from perceptron_gui.data.exact_values import typed_numbers
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.classifiers.weights import biases
from perceptron_gui.learning.settings import Order, Training
from perceptron_gui.notation import Number, number, vector
from perceptron_gui.wording.books import Notation, Test
from perceptron_gui.wording.rule import bias_rule, changes, condition
from perceptron_gui.wording.step import WorkedStep
from perceptron_gui.wording.symbols import BiasPlace, symbol
from perceptron_gui.wording.weights import weight_names, weights_text
from perceptron_gui.wording.working import step_title, working

MOST_POINTS, MOST_FEATURES = 200, 8
_VISITS_LISTED = 24


def obstacle(dataset: Dataset, notation: Notation) -> str:
    """Why this run cannot be practised. Blank if it can."""
    training, (points, features) = notation.training, dataset.train.x.shape
    if notation.several:
        return _("Practice is for two classes. Choose two, or take a new problem.")
    if notation.adaline or training.order == Order.BATCH:
        return _(
            "Practice is for the perceptron, one mistake at a time. Choose that algorithm and an "
            "order other than Batch, or take a new problem."
        )
    if points > MOST_POINTS or features > MOST_FEATURES:
        message = _(
            "Practice takes up to {points} points of {features} features, to be worked by hand. "
            "Choose fewer, or take a new problem."
        )
        return message.format(points=MOST_POINTS, features=MOST_FEATURES)
    if training.picks:
        return _("Hand picks cannot be foreseen. Choose Training ▸ Clear the hand picks.")
    return ""


@dataclass(frozen=True)
class Quiz:
    question: PracticeQuestion
    dataset: Dataset
    notation: Notation

    @property
    def training(self) -> Training:
        return self.notation.training

    def name(self, point: int) -> str:
        return self.notation.point(self.dataset, point)

    def points(self) -> Grid:
        now, notation = self.question.now, self.notation
        step, rows = WorkedStep(now, self.dataset, notation, fold=False), []
        for point in range(len(self.dataset.train)):
            alpha = [number(now.alpha(point))] if notation.dual else []
            label = notation.label(step.y(point))
            rows.append((self.name(point), vector(step.x(point)), label, *alpha))
        target = _("Class") if notation.negates else notation.target
        return Grid("", (_("Point"), notation.input, target, *["α"] * notation.dual), tuple(rows))

    def weights(self) -> str:
        """As they stand. The dual form's α are beside the points."""
        notation, classifier = self.notation, self.question.now.classifier
        if not notation.dual:
            return weights_text(classifier, notation, fold=False)
        alphas = map(self.question.now.alpha, range(len(self.dataset.train)))
        b = number(notation.bias_value(biases(classifier)[0]))
        return f"α = {vector(alphas, fold=True)}    {notation.bias} = {b}"

    def choice_prompt(self) -> str:
        visits, question = self.question.visits, _("Which is the next mistake?")
        if self.training.margin:
            question = _("Which is the next that is wrong, or inside the margin?")
        if self.training.order.is_random:
            names = [
                *map(self.name, visits[:_VISITS_LISTED]),
                *"…" * (len(visits) > _VISITS_LISTED),
            ]
            message = _("Visit {points}, in that order. {question}")
            return message.format(points=", ".join(names), question=question)
        message = _("Go round the points from {point}. {question}")
        return message.format(point=self.name(visits[0]), question=question)

    def update_prompt(self) -> str:
        assert self.question.point is not None
        message = _("Update on {point}, and type the result.")
        return message.format(point=self.name(self.question.point))

    def fields(self) -> list[tuple[str, tuple[str, ...]]]:
        """What is to be typed, each with the names of its entries."""
        notation, point = self.notation, self.question.point
        assert point is not None
        names = weight_names(notation, self.dataset.train.x.shape[1])
        if notation.joined:
            return [(notation.symbols.weights, names)]
        alpha = symbol("α", self.dataset, point)
        first = (alpha, (alpha,)) if notation.dual else (notation.symbols.weights, names[:-1])
        return [first, *[(notation.bias, names[-1:])] * self.training.bias]

    def read_point(self, text: str) -> int:
        """From its number, with or without its letter."""
        rows = [self.dataset.row(point) + 1 for point in range(len(self.dataset.train))]
        found = re.fullmatch(r"[a-zA-Z]?_?(\d{1,9})", normalize("NFKC", text).strip())
        if not found or int(found[1]) not in rows:
            message = _("Type a point's number, such as {row} for {point}, or click the point.")
            raise InputError(message.format(row=rows[0], point=self.name(0)))
        return rows.index(int(found[1]))

    def judge_choice(self, point: int | None) -> str:
        """What is wrong with it. Blank if it is right."""
        if (slip := self.question.slip_in_choice(point)) is None:
            return ""
        notation, now = self.notation, self.question.now
        if point is None:
            verdict = _("Not yet: a point still calls for an update.")
        elif now.calls_for_update(point):
            verdict = _("{point} calls for an update, but another comes before it.")
        else:
            verdict = _("{point} calls for no update: {score}.")
        hint = {
            Slip.NO_MISTAKE: _("An update needs {test}."),
            Slip.ZERO_IS_RIGHT: _("Under this rule a score of 0 counts as {zero}."),
            Slip.SCORE_WITHOUT_BIAS: _("Did you leave {bias} out of the score?"),
            Slip.OLD_WEIGHTS: _("It did before the last update. Use the newest weights."),
            Slip.MISSED: _("Score each point in turn, starting at {first}."),
            Slip.MISSED_ZERO: _("Look for a score of exactly 0: here it calls for an update."),
            Slip.MISSED_MARGIN: _("A point on the right side does too, if {test}."),
            Slip.RESTARTED: _("After an update, carry on from {first}, not from the top."),
        }[slip]
        return f"{verdict}\n{hint}".format(
            point="" if point is None else self.name(point),
            score="" if point is None else self._score(point),
            test=condition(notation, ""),
            zero=notation.tie_label,
            bias=self._bias_name,
            first=self.name(self.question.visits[0]),
        )

    def judge_update(self, texts: Sequence[str]) -> str:
        """What is wrong with the typed `fields`. Blank if they are right."""
        values = [v for pair in zip(self.fields(), texts, strict=True) for v in _read(*pair)]
        w, b = self._parts(values, self.notation.symbols.bias_place)
        if not any(slips := self.question.slips_in(w, b)):
            return ""
        if self.notation.joined and self.training.bias:
            last = self.notation.symbols.bias_place == BiasPlace.LAST
            other = self._parts(values, BiasPlace.FIRST if last else BiasPlace.LAST)
            if not any(self.question.slips_in(*other)):
                message = _("The numbers are right, but this book's order is ({names}).")
                return message.format(names=", ".join(self.fields()[0][1]))
        name, entries = self.fields()[0]
        if self.notation.symbols.bias_place == BiasPlace.FIRST and self.training.bias:
            entries = entries[1:]
        wrong = ", ".join(entries[place] for place in self.question.wrong_entries(w))
        names = [wrong if slips[0] == Slip.ARITHMETIC else name, self._bias_name]
        if slips[0] == slips[1] and self.notation.joined and slips[0] != Slip.ARITHMETIC:
            return self._explain(slips[0], name, 0)
        if slips[0] == slips[1]:
            return self._explain(slips[0], ", ".join(names), None)
        told = (self._explain(slip, names[part], part) for part, slip in enumerate(slips) if slip)
        return "\n".join(told)

    def last_working(self) -> list[str]:
        """Of the update just made."""
        now = self.question.now
        lines = working(now, self.dataset, self.notation, fold=True)
        return [step_title(now), *lines] if now.number else []

    def _parts(self, values: Sequence[Number], place: BiasPlace) -> tuple[Sequence[Number], Number]:
        """From the book's order and signs to w and b."""
        if not self.training.bias:
            return values, 0
        if place == BiasPlace.FIRST:
            return values[1:], values[0]
        return values[:-1], self.notation.bias_value(values[-1])

    @property
    def _bias_name(self) -> str:
        if self.notation.symbols.bias_place != BiasPlace.LAST:
            return self.notation.bias
        return weight_names(self.notation, self.dataset.train.x.shape[1])[-1]

    def _score(self, point: int) -> str:
        notation, score = self.notation, self.question.now.score(point)
        at, y = symbol("", self.dataset, point), int(self.dataset.train.y[point])
        if notation.test == Test.SIGNED:
            return f"{notation.signed_score_at(at)} = {number(y * score)}"
        target = f"{notation.target}{at} = {notation.label(y)}"
        return f"{notation.score_at(at)} = {number(score)}, {target}"

    def _explain(self, slip: Slip | None, name: str, part: int | None) -> str:
        point = self.question.point
        assert slip and self.question.answer and point is not None
        notation, y = self.notation, int(self.dataset.train.y[point])
        lines = changes(notation, symbol("", self.dataset, point))
        formulas = [line.replace(" ", "\N{NO-BREAK SPACE}") for line in lines]
        formula = ", ".join(formulas) if part is None else formulas[min(part, len(formulas) - 1)]
        fixed = part == 1 and not self.training.learns_bias
        sign = _(
            "Check the sign of the step in {name}: {point} is in class {label}, and {formula}."
        )
        if notation.negates and y < 0:
            sign = _("Check the sign of the step in {name}: {point} is in ω₂, so negate all of it.")
        message = {
            Slip.SIGN: sign,
            Slip.NO_RATE: _("{name}: did you forget the rate? Multiply the step by {rate}."),
            Slip.NO_DECAY: _("{name}: the rate has decayed, and is now {rate}."),
            Slip.UNCHANGED: _("Did you forget to update {name}? {formula}."),
            Slip.ZERO_UNCHANGED: _("Here a score of exactly 0 calls for an update too: {formula}."),
            Slip.STEP_ALONE: _("{name}: that is the step alone. Add it to the old value."),
            Slip.DOUBLED: _("{name}: your step is twice too large. {formula}."),
            Slip.HALVED: _("{name}: your step is half its size. With targets ±1 the error is ±2."),
            Slip.OTHER_POINT: _("{name}: that is another point's step. Use {point}."),
            Slip.FIXED: _("{name} is not learnt here: {formula}."),
            Slip.NEGATED: _("{name} has the opposite sign. The score is {score}."),
            Slip.ARITHMETIC: _("Check the arithmetic in {name}: {formula}."),
        }[slip]
        return message.format(
            name=name,
            point=self.name(point),
            label=notation.label(y),
            formula=bias_rule(notation) if fixed else formula,
            rate=f"{notation.rate} = {number(self.question.answer.rate)}",
            score=notation.score,
        )


def _read(field: tuple[str, tuple[str, ...]], text: str) -> list[Number]:
    name, entries = field
    if len(values := typed_numbers(text)) != len(entries):
        message = ngettext(
            "Type {count} number for {name}.",
            "Type {count} numbers for {name}, with commas between them.",
            len(entries),
        )
        raise InputError(message.format(count=len(entries), name=name))
    return values
