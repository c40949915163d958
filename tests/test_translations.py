"""The catalogue is complete and safe to format. To mend it, run scripts/translate.py."""

import ast
import gettext
import io
from string import Formatter

import pytest

from perceptron_gui.cli import main
from perceptron_gui.files.examples import load_example
from perceptron_gui.i18n import _, ngettext, pgettext, set_language
from scripts import translate

ROW = "Row {row:,}"
PASSES = ("{count:,} pass", "{count:,} passes")


@pytest.fixture(scope="module")
def wanted():
    return translate.extract()


@pytest.fixture
def catalog():
    return translate.read()


def missing(wanted, catalog):
    return translate.untranslated(translate.merge(wanted, catalog))


def obsolete(wanted, catalog):
    unused = [each.id for each in catalog if each.id and not wanted.get(each.id, each.context)]
    return unused + list(catalog.obsolete)


def placeholders(text):
    try:
        return {tuple(field) for _words, *field in Formatter().parse(text) if field[0] is not None}
    except ValueError:
        return {"unbalanced braces"}


def mismatched(catalog):
    def forms(each):
        return (each.id[1], each.string[0]) if each.pluralizable else (each.id, each.string)

    return [
        english
        for english, chinese in map(forms, catalog)
        if chinese and placeholders(english) != placeholders(chinese)
    ]


def in_step(catalog):
    def entries(content):
        return gettext.GNUTranslations(io.BytesIO(content))._catalog

    expected = translate.compiled(translate.merge(catalog, catalog))
    return entries(translate.MO.read_bytes()) == entries(expected)


def test_every_message_is_translated(wanted, catalog):
    assert missing(wanted, catalog) == []


def test_extraction_misses_no_message(wanted):
    """Babel overlooks some calls, such as one nested in an f-string."""
    files = (translate.CHECKOUT / "perceptron_gui").rglob("*.py")
    texts = {
        node.args[0].value
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "ngettext")
        and isinstance(node.args[0], ast.Constant)
    }
    assert ROW in texts
    assert [text for text in texts if text not in wanted] == []


def test_no_entry_is_obsolete(wanted, catalog):
    assert obsolete(wanted, catalog) == []


def test_placeholders_match(catalog):
    assert mismatched(catalog) == []


def test_the_compiled_catalogue_is_in_step(catalog):
    assert in_step(catalog)


def test_absent_empty_and_fuzzy_translations_are_noticed(wanted, catalog):
    before = set(missing(wanted, catalog))
    del catalog["setosa"]
    catalog[ROW].string = ""
    catalog[PASSES].string = ("",)
    catalog["Step"].flags.add("fuzzy")
    assert set(missing(wanted, catalog)) - before == {"setosa", ROW, PASSES[0], "Step"}


def test_an_obsolete_entry_is_noticed_and_dropped(wanted, catalog):
    catalog.add("Steps", "步")
    assert "Steps" in obsolete(wanted, catalog)
    assert obsolete(wanted, translate.merge(wanted, catalog)) == []


@pytest.mark.parametrize(
    "wrong", ["第几行", "{行:,}", "{row}", "{row!r:,}", "{row:,} {more}", "{row:,", "{row：,}"]
)
def test_a_mismatched_placeholder_is_noticed(catalog, wrong):
    catalog[ROW].string = wrong
    catalog[PASSES].string = (wrong,)
    assert set(mismatched(catalog)) == {ROW, PASSES[1]}


def test_an_uncompiled_edit_is_noticed(catalog):
    catalog["Step"].string = "走一步"
    assert not in_step(catalog)


def test_the_app_reads_the_catalogue():
    set_language("zh_CN")
    assert (_("Primal"), _("Dual")) == ("原始形式", "对偶形式")
    assert ngettext(*PASSES, 1) == ngettext(*PASSES, 2) == "{count:,} 轮"
    assert pgettext("how many", "Updates") != _("Updates")
    assert load_example("iris").experiment.selection.negative == "山鸢尾"


def test_the_command_line_answers_in_chinese_and_takes_english_words(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert main(["train", "iris", "--classes", "setosa", "versicolor"]) == 0
    assert "700 轮、1,518 次更新后收敛" in capsys.readouterr().out
