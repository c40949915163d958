"""The names of settings, alike in the window, the tables and the exports."""

from perceptron_gui.data.preparation import Preparation, Split
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Arithmetic, Form, Kernel, Multiclass, Order, Training


def order_names() -> dict[Order, str]:
    return {
        Order.FILE: _("File order"),
        Order.SHUFFLED: _("Shuffled each pass"),
        Order.SHUFFLED_ONCE: _("Shuffled once"),
        Order.FIRST_MISTAKE: _("First mistake"),
        Order.RANDOM_MISTAKE: _("Random mistake"),
        Order.BATCH: _("Batch"),
    }


def split_text(preparation: Preparation) -> str:
    split = {
        Split.NONE: _("None"),
        Split.RANDOM: _("Random, seed {seed}"),
        Split.STRATIFIED: _("Stratified random, seed {seed}"),
        Split.TAIL: _("Tail of each class"),
        Split.FILE: "{file}",
    }[preparation.split]
    test = preparation.test_table
    return split.format(seed=preparation.seed, file="" if test is None else test.name)


def order_text(training: Training) -> str:
    order = order_names()[training.order]
    if training.order.is_random:
        return _("{order}, seed {seed}").format(order=order, seed=training.seed)
    return order


def form_names() -> dict[Form, str]:
    return {Form.PRIMAL: _("Primal"), Form.DUAL: _("Dual")}


def arithmetic_names() -> dict[Arithmetic, str]:
    return {Arithmetic.EXACT: _("Exact"), Arithmetic.FLOAT: _("Float")}


def multiclass_names() -> dict[Multiclass, str]:
    return {
        Multiclass.TOP: _("Top rival loses"),
        Multiclass.RIVALS: _("All rivals lose"),
        Multiclass.ALL: _("All others lose"),
        Multiclass.OVR: _("One-versus-rest"),
    }


def kernel_names() -> dict[Kernel, str]:
    return {Kernel.POLY: _("Polynomial kernel"), Kernel.RBF: _("Gaussian kernel")}
