from django.apps import AppConfig
from django.utils import translation

from .rules import wording


class ScorekeeperConfig(AppConfig):
    name = "scorekeeper"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        wording.translate_with(translation.gettext, translation.ngettext)
