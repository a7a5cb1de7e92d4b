"""What every command shares: a database that is up to date, UTF-8, and plain refusals."""

import io
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from ..exchange.backups.health import notice_damage
from ..rules.refusals import Refusal
from ..server.migrating import migrate_if_needed


class ScorekeeperCommand(BaseCommand):
    """Subclasses write `handle` as usual. Nothing else writes to standard output."""

    requires_system_checks = []
    migrates_first = True

    def execute(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # No newline translation either, or CSV would gain a second CR on Windows.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        try:
            if self.migrates_first:
                migrate_if_needed()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        except DatabaseError as error:
            if damage := notice_damage(error):
                raise CommandError(str(damage)) from error
            raise
