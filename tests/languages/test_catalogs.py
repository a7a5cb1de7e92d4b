import io
import re
import shutil

import polib
import pytest
from django.core.management import CommandError, call_command

from tests.harness.skips import missing

from .catalogs import LANGUAGES, catalog_of, forms_of, path_of

PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?[a-z%]?|</?\w+[^>]*>")


@pytest.fixture
def gettext_programs():
    if not shutil.which("xgettext"):
        missing("GNU gettext is not installed")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_translated_and_none_is_a_guess(language):
    catalog = catalog_of(language)
    assert catalog
    assert [entry.msgid for entry in catalog if not entry.translated()] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_its_placeholders_and_markup(language):
    for entry in catalog_of(language).translated_entries():
        wanted = set(PLACEHOLDER_OR_TAG.findall(entry.msgid_plural or entry.msgid))
        for form in forms_of(entry):
            assert set(PLACEHOLDER_OR_TAG.findall(form)) == wanted, form


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_can_end_an_html_attribute(language):
    # Templates trust the catalog, and do not escape what it says.
    catalog = catalog_of(language)
    assert [form for entry in catalog for form in forms_of(entry) if '"' in form] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_compiled_catalog_says_what_its_source_says(language):
    def texts(entries):
        return {(entry.msgctxt, entry.msgid): forms_of(entry) for entry in entries}

    source = catalog_of(language).translated_entries()
    assert texts(polib.mofile(path_of(language, "mo"))) == texts(source)


def test_the_catalogs_hold_exactly_the_texts_of_the_source(gettext_programs):
    call_command("translations", "--check")


@pytest.fixture
def small_source(gettext_programs, settings, tmp_path):
    """A template of one text, with catalogs of its own."""
    settings.PACKAGE_DIR, settings.ASSET_DIR = tmp_path / "package", tmp_path
    settings.PACKAGE_DIR.mkdir()
    (tmp_path / "templates").mkdir()
    page = tmp_path / "templates" / "page.html"
    page.write_text('{% translate "A red disc" %}')
    call_command("translations", "es", stdout=io.StringIO())
    return page


def test_updating_one_language_leaves_the_others_alone(small_source):
    assert path_of("es", "mo").exists()
    assert not path_of("eu", "po").exists()


def test_a_changed_text_fails_the_check_and_loses_its_old_translation(small_source):
    source = path_of("es", "po")
    catalog = polib.pofile(source)
    catalog[0].msgstr = "Una ficha roja"
    catalog.save()
    call_command("translations", "es", stdout=io.StringIO())
    call_command("translations", "es", "--check")

    small_source.write_text('{% translate "A red disc." %}')
    with pytest.raises(CommandError, match="Out of date"):
        call_command("translations", "es", "--check")
    assert "Una ficha roja" in source.read_text(encoding="utf-8")

    call_command("translations", "es", stdout=io.StringIO())
    assert [(entry.msgid, entry.msgstr) for entry in polib.pofile(source)] == [("A red disc.", "")]


def test_a_language_that_is_not_offered_is_refused():
    with pytest.raises(CommandError, match="not xx"):
        call_command("translations", "xx")
