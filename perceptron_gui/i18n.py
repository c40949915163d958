"""The language of every message, through gettext."""

import gettext

from perceptron_gui.resources import ROOT

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_catalog = gettext.NullTranslations()


def supported_language(locale_name: str) -> str:
    """The language to use for a locale such as zh_TW or en-GB."""
    return "zh_CN" if locale_name.lower().startswith("zh") else "en"


def set_language(language: str) -> None:
    global _catalog
    _catalog = gettext.translation("messages", ROOT / "locale", [language], fallback=True)


def _(message: str) -> str:
    return _catalog.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)
