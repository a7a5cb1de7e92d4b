"""A SQLite file opened beside the real database, and the copying of every row between the two."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import load_backend
from django.utils.translation import gettext as _

from ...models import Organizer
from ...rules.refusals import Invalid

_SQLITE = "django.db.backends.sqlite3"


@contextmanager
def side_database(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """For this thread only, under an alias of its own."""
    alias = f"side-{uuid.uuid4().hex}"
    given = {
        "ENGINE": _SQLITE,
        "NAME": str(path),
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    config = connections.configure_settings({"default": given})["default"]
    connections[alias] = side = load_backend(_SQLITE).DatabaseWrapper(config, alias)
    try:
        yield side
    finally:
        side.close()
        del connections[alias]


def migrate(side: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(side)
    loader = executor.loader
    applied = {key for key in loader.applied_migrations if key[0] == "scorekeeper"}
    if applied - set(loader.graph.nodes):
        raise Invalid(_("That backup is from a newer version. Upgrade this installation first."))
    executor.migrate(loader.graph.leaf_nodes("scorekeeper"))


def copy_rows(source: str, target: str) -> None:
    """In place of the target's rows, with the same ids. Call it inside the target's transaction."""
    models = list(apps.get_app_config("scorekeeper").get_models(include_auto_created=True))
    unused = {Organizer.groups.through, Organizer.user_permissions.through}
    database = connections[target]
    with database.cursor() as cursor:
        for model in reversed(models):
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
        for model in (model for model in models if model not in unused):
            rows = model._base_manager.using(source).order_by("pk").iterator()
            while batch := list(islice(rows, 1000)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
