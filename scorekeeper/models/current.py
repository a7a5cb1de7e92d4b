"""Rows that are undone or replaced are kept, with `is_current` turned off."""

from typing import Self, TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model)


class CurrentQuerySet(models.QuerySet[Row]):
    def current(self) -> Self:
        return self.filter(is_current=True)
