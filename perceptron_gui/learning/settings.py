"""Everything about a run that is not the data."""

from collections.abc import Iterable
from dataclasses import Field, dataclass, replace
from enum import EnumType, StrEnum
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.notation import as_typed

if TYPE_CHECKING:
    from perceptron_gui.notation import Number
else:  # one class for float and Fraction, which the file's reader can be taught
    from numbers import Real as Number

# Within these bounds no score can overflow or underflow a float64, however long the run.
LARGEST_VALUE = 1e100
SMALLEST_VALUE = 1e-100
RATE_RANGE = (1e-12, 1e12)

MAX_PASSES = 1_000_000_000
MAX_SEED = 2**31 - 1
MAX_DUAL_ROWS = 20_000
MAX_CLASSES = 50
MAX_DEGREE = 20


class Form(StrEnum):
    PRIMAL = "primal"
    DUAL = "dual"


class Order(StrEnum):
    FILE = "file"
    SHUFFLED = "shuffled"
    SHUFFLED_ONCE = "shuffled-once"
    FIRST_MISTAKE = "first-mistake"
    RANDOM_MISTAKE = "random-mistake"
    BATCH = "batch"

    @property
    def is_random(self) -> bool:
        return self in (Order.SHUFFLED, Order.SHUFFLED_ONCE, Order.RANDOM_MISTAKE)

    @property
    def restarts(self) -> bool:
        """Whether every update ends its pass."""
        return self in (Order.FIRST_MISTAKE, Order.RANDOM_MISTAKE)


class Tie(StrEnum):
    """What a score of exactly 0 is."""

    MISTAKE = "mistake"
    POSITIVE = "positive"
    NEGATIVE = "negative"

    @property
    def output(self) -> int:
        """The class that it is right for, or 0 for neither."""
        return (self == Tie.POSITIVE) - (self == Tie.NEGATIVE)


class Targets(StrEnum):
    BIPOLAR = "bipolar"
    BINARY = "binary"


class Step(StrEnum):
    """An update adds ηyx, or η(t − output)x."""

    LABEL = "label"
    ERROR = "error"


class Decay(StrEnum):
    """What k counts in the rate η / (1 + k)."""

    NONE = "none"
    PASS = "pass"
    VISIT = "visit"


class Arithmetic(StrEnum):
    EXACT = "exact"
    FLOAT = "float"


class Rule(StrEnum):
    PERCEPTRON = "perceptron"
    ADALINE = "adaline"


class Multiclass(StrEnum):
    """Who loses what the true class gains. In the order of other_rules.py."""

    TOP = "top"
    RIVALS = "rivals"
    ALL = "all"
    OVR = "ovr"


class Kernel(StrEnum):
    LINEAR = "linear"
    POLY = "poly"
    RBF = "rbf"


class Kept(StrEnum):
    """Which classifier is a run's result. It changes no update."""

    LAST = "last"
    BEST = "best"
    AVERAGED = "averaged"
    VOTED = "voted"

    @property
    def is_combined(self) -> bool:
        return self in (Kept.AVERAGED, Kept.VOTED)


class Pick(NamedTuple):
    """A point chosen by hand for the update that follows update number `after`."""

    after: int
    point: int


@dataclass(frozen=True)
class Training:
    """A number is a float, which stands for the decimal typed, or a Fraction such as 1/3."""

    rate: Number = 1.0
    start: tuple[Number, ...] | None = None  # w, then b, class by class; None is zero
    bias: bool = True
    order: Order = Order.FILE
    seed: int = 0
    max_passes: int = 1000
    arithmetic: Arithmetic = Arithmetic.EXACT
    form: Form = Form.PRIMAL
    picks: tuple[Pick, ...] = ()
    tie: Tie = Tie.MISTAKE
    margin: Number = 0.0  # above 0, update whenever y(w·x + b) ≤ margin
    fixed_bias: bool = False
    targets: Targets = Targets.BIPOLAR
    step: Step = Step.LABEL
    decay: Decay = Decay.NONE
    max_updates: int | None = None
    rule: Rule = Rule.PERCEPTRON
    multiclass: Multiclass = Multiclass.TOP
    kernel: Kernel = Kernel.LINEAR
    gamma: Number = 1.0
    degree: int = 2
    coef0: Number = 1.0

    def __post_init__(self) -> None:
        if self.kernel != Kernel.LINEAR:
            object.__setattr__(self, "form", Form.DUAL)
        if not RATE_RANGE[0] <= float(self.gamma) <= RATE_RANGE[1]:
            raise InputError(_("The kernel's γ must be between 1e-12 and 1e12. Try 1."))
        if not 1 <= self.degree <= MAX_DEGREE:
            raise InputError(_("The kernel's degree must be between 1 and 20. Try 2."))
        if not abs(float(self.coef0)) <= RATE_RANGE[1]:
            raise InputError(_("The kernel's constant must be between −1e12 and 1e12. Try 1."))
        if not RATE_RANGE[0] <= float(self.rate) <= RATE_RANGE[1]:
            raise InputError(_("The learning rate η must be between 1e-12 and 1e12. Try 1 or 0.1."))
        if not all(abs(float(value)) <= LARGEST_VALUE for value in self.start or ()):
            raise InputError(_("The starting w and b must be numbers between −1e100 and 1e100."))
        if not 1 <= self.max_passes <= MAX_PASSES:
            raise InputError(_("The pass limit must be between 1 and 1,000,000,000."))
        check_seed(self.seed)
        if not 0 <= float(self.margin) <= LARGEST_VALUE:
            raise InputError(_("The margin must be 0, or a positive number such as 0.2."))
        if self.max_updates is not None and not 1 <= self.max_updates <= MAX_PASSES:
            raise InputError(_("The update limit must be between 1 and 1,000,000,000."))
        if self.picks and self.order == Order.BATCH:
            raise InputError(
                _("A batch update takes all its points at once, so none can be picked by hand.")
            )

    @property
    def learns_bias(self) -> bool:
        return self.bias and not self.fixed_bias

    @property
    def step_factor(self) -> int:
        """t − output is twice the label when the targets are ±1."""
        return 2 if (self.step, self.targets) == (Step.ERROR, Targets.BIPOLAR) else 1

    @property
    def midpoint(self) -> float:
        """The score at which two classes part: Adaline parts targets 0 and 1 at ½."""
        return 0.5 if (self.rule, self.targets) == (Rule.ADALINE, Targets.BINARY) else 0.0

    @cached_property
    def eta(self) -> Fraction:
        """What multiplies yx in an update, before any decay."""
        return as_typed(self.rate) * self.step_factor

    @property
    def margin_tie(self) -> int:
        """The class that makes no update when exactly on the margin, or 0 for neither."""
        return 0 if self.margin else self.tie.output

    @property
    def bound_applies(self) -> bool:
        """Whether Novikoff's theorem covers this rule."""
        plain = not self.margin and self.decay == Decay.NONE and self.order != Order.BATCH
        linear = (self.rule, self.kernel) == (Rule.PERCEPTRON, Kernel.LINEAR)
        return plain and linear and self.starts_at_zero

    @property
    def usual_line(self) -> Kept:
        return Kept.LAST if self.rule == Rule.ADALINE else Kept.BEST

    def pass_limit(self, points: int) -> int:
        """Where every update ends a pass, the limit is on points × passes."""
        return self.max_passes * (points if self.order.restarts else 1)

    def starts(self, features: int, vectors: int) -> list[tuple[Number, ...]]:
        """Each w and b that the run really starts from: without a bias, b stays 0."""
        width = features + 1
        start = self.start or (0.0,) * (width * vectors)
        if len(start) != width * vectors:
            message = _("The start needs {count} numbers: one for each feature, then b.")
            if vectors > 1:
                message = _(
                    "The start needs {count} numbers: for each class in turn, one for each "
                    "feature and then b."
                )
            raise InputError(message.format(count=width * vectors))
        rows = (start[first : first + width] for first in range(0, len(start), width))
        return [(*row[:-1], row[-1] if self.bias else 0.0) for row in rows]

    def start_weights(self, features: int) -> tuple[Number, ...]:
        """With two classes."""
        return self.starts(features, 1)[0]

    @property
    def starts_at_zero(self) -> bool:
        return self.start is None or not any(self.start_weights(len(self.start) - 1))

    def with_pick(self, pick: Pick) -> Training:
        """A new future from this pick on: later picks are dropped."""
        return replace(self, picks=(*(old for old in self.picks if old.after < pick.after), pick))

    def branches_from(self, other: Training) -> bool:
        """Whether the two differ at most in hand picks and limits, and so start alike."""
        limits: Any = {"max_passes": other.max_passes, "max_updates": other.max_updates}
        return replace(self, picks=(), **limits) == replace(other, picks=())

    def fork(self, other: Training) -> int | None:
        """The last update before the two runs' hand picks differ; None if they never do."""
        return min((pick.after for pick in set(self.picks) ^ set(other.picks)), default=None)


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(_("The seed must be a whole number between 0 and 2,147,483,647."))


def check_size(largest: float) -> None:
    """Refuse features whose largest size would overflow or underflow a score."""
    if largest > LARGEST_VALUE:
        message = _(
            "The features reach {value:g}, and scores would overflow. "
            "Divide the column by a power of ten, so that it stays below 1e100."
        )
        raise InputError(message.format(value=largest))
    if 0 < largest < SMALLEST_VALUE:
        message = _(
            "The features are all below {value:g}, and scores would round to zero. "
            "Multiply the columns by a power of ten, so that they reach 1e-100."
        )
        raise InputError(message.format(value=largest))


def as_setting(field: Field[Any], value: Any) -> Any:
    """A caller's value in the type that the setting is declared with."""
    kind = int if field.type == int | None and value is not None else field.type
    if isinstance(kind, EnumType):
        if value not in (options := [option.value for option in cast(Any, kind)]):
            message = _("{name} must be one of {options}, not {value!r}.")
            listed = ", ".join(map(repr, options))
            raise InputError(message.format(name=field.name, options=listed, value=value))
    elif kind is int and not isinstance(value, Integral):
        message = _("{name} must be a whole number, not {value!r}.")
        raise InputError(message.format(name=field.name, value=value))
    elif kind not in (int, float, bool):
        return _numbers(value)
    return cast(Any, kind)(value)


def _numbers(value: Any) -> Any:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(_numbers, value))
    return value if value is None or isinstance(value, Fraction) else float(value)
