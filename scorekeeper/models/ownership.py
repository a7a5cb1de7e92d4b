"""Keeps a row's `organization` in step with its `owner`.

A program written for the first release knows only the owner, and may set it in any way that Django
offers. The row then belongs to that account's own organization. Services always set both.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import models, transaction
from django.db.models import F, Q

from .organization import Organization

Row = TypeVar("Row", bound=models.Model)


class OwnedQuerySet(models.QuerySet[Row]):
    def update(self, **values: Any) -> int:
        if values.keys().isdisjoint({"owner", "owner_id"}):
            return super().update(**values)
        with transaction.atomic(self.db):
            count = super().update(**values)
            _follow_owners(self.model._default_manager.using(self.db))
        return count

    def bulk_create(self, objs: Iterable[Row], *args: Any, **options: Any) -> list[Row]:
        rows = super().bulk_create(objs, *args, **options)
        # A backup is copied with its organizations named, in any order of tables.
        if any(vars(row)["owner_id"] and not vars(row)["organization_id"] for row in rows):
            _follow_owners(self.model._default_manager.using(self.db).filter(organization=None))
        return rows


def after_saving(
    sender: Any, instance: Any, raw: bool, update_fields: frozenset[str] | None, **_rest: Any
) -> None:
    """A signal, because a fixture is loaded without `save()`."""
    has_owner = update_fields is None or not update_fields.isdisjoint({"owner", "owner_id"})
    # A fixture's own organizations may come later in it.
    is_due = has_owner and instance.owner_id and not (raw and instance.organization_id)
    if is_due and _follow_owners(sender.objects.filter(pk=instance.pk)):
        instance.refresh_from_db(fields=["organization"])


def _follow_owners(rows: models.QuerySet[Any]) -> bool:
    is_astray = Q(organization=None) | ~Q(organization__owner=F("owner"))
    astray = rows.exclude(owner=None).filter(is_astray)
    owners = set(astray.values_list("owner", flat=True))
    for owner in sorted(owners):
        own = Organization.objects.of(owner).filter(owner=owner).first()
        astray.filter(owner=owner).update(
            organization=own or Organization.objects.founded_by(owner)
        )
    return bool(owners)
