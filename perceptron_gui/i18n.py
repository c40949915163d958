"""The language of every message, through gettext."""

import gettext
import locale
import os

from perceptron_gui.resources import ROOT

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_catalog = gettext.NullTranslations()


def supported_language(locale_name: str) -> str:
    """The language to use for a locale such as zh_TW or en-GB."""
    return "zh_CN" if locale_name.lower().startswith(("zh", "chinese")) else "en"


def system_language() -> str:
    """The language of a terminal. The window asks Qt instead, which also knows the desktop's."""
    names = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return supported_language(next(filter(None, names), None) or locale.getlocale()[0] or "")


def set_language(language: str) -> None:
    global _catalog
    _catalog = gettext.translation("messages", ROOT / "locale", [language], fallback=True)


def _(message: str) -> str:
    return _catalog.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word that English uses in two senses and a translation must tell apart."""
    return _catalog.pgettext(context, message)


def paragraph(*sentences: str) -> str:
    """Those that are not blank. A Chinese full stop brings its own space."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")
