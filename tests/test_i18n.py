import pytest

from perceptron_gui.i18n import supported_language


@pytest.mark.parametrize(
    ("locale", "language"),
    [("zh_CN", "zh_CN"), ("zh_TW", "zh_CN"), ("zh-Hans-SG", "zh_CN"), ("de_DE", "en"), ("", "en")],
)
def test_every_locale_maps_to_a_supported_language(locale, language):
    assert supported_language(locale) == language
