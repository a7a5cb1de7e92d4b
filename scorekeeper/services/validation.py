"""A model's own field rules, applied as a refusal."""

import zoneinfo
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from ..rules.refusals import Invalid


def check_fields(row: models.Model, names: Iterable[str]) -> None:
    try:
        row.clean_fields(exclude={field.name for field in row._meta.fields} - set(names))
    except ValidationError as error:
        causes = (f"{name}: {' '.join(texts)}" for name, texts in error.message_dict.items())
        raise Invalid(" ".join(causes)) from error


def check_range(value: int | None, least: int, most: int, what: str) -> None:
    if value is not None and not least <= value <= most:
        raise Invalid(
            _("%(what)s must be from %(least)d to %(most)d.")
            % {"what": what, "least": least, "most": most}
        )


def check_time_zone(name: str) -> None:
    try:
        zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise Invalid(_("“%(zone)s” is not a time zone.") % {"zone": name}) from error
