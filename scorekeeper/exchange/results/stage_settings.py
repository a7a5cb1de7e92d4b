"""A stage's settings as one cell of a results file, such as `slots=5; third_place=yes`."""

from typing import Any

from django.utils.translation import gettext as _

from ...models import Stage
from ...rules.refusals import Invalid
from ..tabular.grid import whole_number

_WORDS = ("format", "semifinal_format", "final_format", "grouping", "cut_by")
_NUMBERS = ("minutes", "walkover_points", "slots", "pool_count", "pool_size", "cut")


def settings_text(stage: Stage) -> str:
    usual = Stage()
    names = [n for n in (*_WORDS, *_NUMBERS) if getattr(stage, n) != getattr(usual, n)]
    parts = [f"{name}={getattr(stage, name)}" for name in names]
    return "; ".join([*parts, *(["third_place=yes"] if stage.third_place else [])])


def read_settings(text: str) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for part in filter(str.strip, text.lower().split(";")):
        name, value = (word.strip() for word in part.partition("=")[::2])
        if name in _WORDS:
            settings[name] = value
        elif name in _NUMBERS and whole_number(value) is not None:
            settings[name] = whole_number(value)
        elif name == "third_place" and value in ("yes", "no"):
            settings[name] = value == "yes"
        else:
            raise Invalid(_("“%(text)s” is not a stage's setting.") % {"text": part.strip()[:40]})
    return settings
