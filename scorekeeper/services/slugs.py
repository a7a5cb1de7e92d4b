"""Addresses made from names."""

from django.db import models
from django.utils.text import slugify

from ..models import Tournament


def free_slug(name: str, model: type[models.Model] = Tournament) -> str:
    base = slugify(name)[:56].strip("-") or "event"
    alike = model._default_manager.filter(slug__startswith=base)
    taken = set(alike.values_list("slug", flat=True))
    candidates = (base if n == 1 else f"{base}-{n}" for n in range(1, len(taken) + 2))
    return next(slug for slug in candidates if slug not in taken)
