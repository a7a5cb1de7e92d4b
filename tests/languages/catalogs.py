"""The translated languages, and what each catalog says."""

import polib
from django.conf import settings
from django.utils import translation

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(language, ending):
    locale = translation.to_locale(language)
    return settings.PACKAGE_DIR / "locale" / locale / "LC_MESSAGES" / f"django.{ending}"


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def catalog_of(language):
    return polib.pofile(path_of(language, "po"))


def said(language, english):
    """The catalog's words for a text, so that a corrected translation breaks no test."""
    with translation.override(language):
        translated = translation.gettext(english)
    assert translated != english, f"{english!r} is not translated into {language}"
    return translated
