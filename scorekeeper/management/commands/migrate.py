"""Django's `migrate`, with a backup first whenever it is about to change an SQLite database."""

from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.utils.translation import gettext as _

from ...exchange.backups.making import back_up_before_migration
from ...rules.refusals import Refusal
from ...server.migrating import is_behind


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if not only_looks and (options["migration_name"] or is_behind()):
            try:
                back_up_before_migration()
            except (OSError, Refusal) as error:
                message = _("The database was not upgraded, as its backup failed: %(reason)s")
                raise CommandError(message % {"reason": error}) from error
        super().handle(*args, **options)
