"""For developers: brings the catalogs in scorekeeper/locale/ up to date, and compiles them.

Django's `makemessages` and `compilemessages` do the work, on a copy of the source, so that a check
changes nothing. Entries are sorted and carry no places or dates: a catalog changes only when a text
does. Only this command needs GNU gettext, since the compiled catalogs are committed.
"""

import re
import shutil
from argparse import ArgumentParser
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

EXTRACTION_DATE = re.compile(rb'^"POT-Creation-Date: .*\n', re.MULTILINE)


class SteadyExtraction(makemessages.Command):
    msgmerge_options = ["--quiet", "--backup=none", "--update", "--no-fuzzy-matching"]
    msgattrib_options = ["--no-obsolete", "--sort-output"]


class Command(BaseCommand):
    help = "Updates the translation catalogs from the source, and compiles them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="default: all")
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and fail if anything is stale"
        )

    def handle(self, *, languages: list[str], check: bool, **options: Any) -> None:
        offered = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        if unknown := set(languages) - set(offered):
            raise CommandError(f"Choose from {', '.join(offered)}, not {', '.join(unknown)}.")
        changed = {
            path: content
            for path, content in fresh_catalogs(languages or offered).items()
            if not path.exists() or path.read_bytes() != content
        }
        if check and changed:
            names = ", ".join(str(path) for path in changed)
            raise CommandError(f"Out of date: {names}. Run `python manage.py translations`.")
        for path, content in changed.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            self.stdout.write(f"Updated {path}")


def fresh_catalogs(languages: list[str]) -> dict[Path, bytes]:
    """What each .po and .mo file of these languages should hold."""
    locales = [to_locale(language) for language in languages]
    with TemporaryDirectory() as folder, chdir(folder):
        unwanted = shutil.ignore_patterns("__pycache__", "*.mo")
        shutil.copytree(settings.PACKAGE_DIR, ".", ignore=unwanted, dirs_exist_ok=True)
        shutil.copytree(settings.ASSET_DIR / "templates", "templates", dirs_exist_ok=True)
        Path("locale").mkdir(exist_ok=True)
        call_command(
            SteadyExtraction(),
            "--no-location",
            "--no-wrap",
            "--no-obsolete",
            locale=locales,
            verbosity=0,
        )
        sources = [Path("locale", locale, "LC_MESSAGES", "django.po") for locale in locales]
        for source in sources:
            source.write_bytes(EXTRACTION_DATE.sub(b"", source.read_bytes()))
        call_command("compilemessages", locale=locales, verbosity=0)
        files = sources + [source.with_suffix(".mo") for source in sources]
        return {settings.PACKAGE_DIR / file: file.read_bytes() for file in files}
