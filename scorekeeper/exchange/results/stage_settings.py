"""A stage's settings as one cell of a results file, such as `slots=5; third_place=yes`.

A tier's own playoff is written after its name: `B.cut=2`.
"""

import re
from typing import Any
from urllib.parse import quote, unquote

from django.utils.translation import gettext as _

from ...models import Stage
from ...rules.refusals import Invalid
from ..tabular.grid import whole_number

_WORDS = ("format", "semifinal_format", "final_format", "grouping", "cut_by")
_NUMBERS = ("minutes", "walkover_points", "slots", "pool_count", "pool_size", "cut")
_FLAGS = ("third_place", "counts_for_twenties", "paired_up", "strong_with_weak")


def settings_text(stage: Stage) -> str:
    usual, names = Stage(), (*_WORDS, *_NUMBERS, "pool_sizes", *_FLAGS)
    settings = {n: getattr(stage, n) for n in names if getattr(stage, n) != getattr(usual, n)}
    for tier, own in sorted(stage.tier_playoffs.items()):
        settings |= {f"{quote(tier, safe=' ')}.{name}": own[name] for name in sorted(own)}
    return "; ".join(f"{name}={_written(value)}" for name, value in settings.items())


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def read_settings(text: str) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for part in filter(str.strip, text.split(";")):
        key, written = (word.strip() for word in part.partition("=")[::2])
        tier, _dot, name = key.rpartition(".")
        value = _value(name.lower(), written.lower())
        if value is None:
            raise Invalid(_("“%(text)s” is not a stage's setting.") % {"text": part.strip()[:40]})
        own = settings
        if tier:
            own = settings.setdefault("tier_playoffs", {}).setdefault(unquote(tier), {})
        own[name.lower()] = value
    return settings


def _value(name: str, written: str) -> object:
    """None if there is no such setting, or it cannot be that."""
    if name in _NUMBERS:
        return whole_number(written)
    if name in _FLAGS:
        return {"yes": True, "no": False}.get(written)
    if name == "pool_sizes":
        sizes = [whole_number(word) for word in re.findall(r"[^\s,]+", written)]
        return None if None in sizes else sizes
    return written if name in _WORDS else None
