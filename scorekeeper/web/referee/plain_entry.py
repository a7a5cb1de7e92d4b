"""The round's form as the server fills it in, which is all there is without JavaScript."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from ...rules.score import Score
from .forms import round_fields


def entry_shown(request: HttpRequest, score: Score, refused: bool) -> dict[str, Any]:
    """What was just refused, or the round being corrected, or a clean sheet."""
    if refused and request.POST.get("do") in ("round", "correct"):
        return request.POST.dict()
    entry: dict[str, Any] = {"do": "round", "mode": "counts"}
    for line in score.lines:
        if str(line.number) == request.GET.get("correct") and (fields := round_fields(line.round)):
            mode = "totals" if fields["mode"] == "board" else fields["mode"]
            entry = {**fields, "do": "correct", "number": line.number, "mode": mode}
    if request.GET.get("mode") in ("counts", "totals", "points"):
        entry["mode"] = request.GET["mode"]
    return entry


def entry_rows(entry: dict[str, Any], sides: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A row of counters for each thing counted, with the modes that show it."""
    rows = [
        ("twenties", "20", _("Twenties"), 1, "board counts totals points"),
        ("fifteens", "15", _("Fifteens"), 1, "counts"),
        ("tens", "10", _("Tens"), 1, "counts"),
        ("fives", "5", _("Fives"), 1, "counts"),
        ("total", _("Total"), _("Total, twenties included"), 5, "totals"),
    ]
    return [
        {
            "sign": sign,
            "label": label,
            "step": step,
            "modes": modes,
            "cells": [
                (f"{name}_{side['key']}", side["name"], entry.get(f"{name}_{side['key']}") or "")
                for side in sides
            ],
        }
        for name, sign, label, step, modes in rows
    ]
