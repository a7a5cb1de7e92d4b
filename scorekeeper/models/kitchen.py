"""The kitchen table: quick matches that visitors start with no account."""

import re
import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

from .tournament import Tournament

KEPT_HOURS = 48
# A game's slug is its link to watch. The shape tells a cleared game from a mistyped event.
GAME_SLUG = re.compile(r"game-[0-9a-f]{32}")


def new_game_slug() -> str:
    return f"game-{secrets.token_hex(16)}"


class KitchenGameQuerySet(models.QuerySet["KitchenGame"]):
    def abandoned(self) -> "KitchenGameQuerySet":
        return self.filter(played_at__lt=timezone.now() - timedelta(hours=KEPT_HOURS))


class KitchenGame(models.Model):
    """What the caps and the clearing need to know of a tournament that has no owner."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="kitchen_game")
    # Keyed hashes: of the form that started it, and of the network address that sent that.
    form_digest = models.CharField(max_length=64, unique=True)
    address_digest = models.CharField(max_length=64)
    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)

    objects = KitchenGameQuerySet.as_manager()
