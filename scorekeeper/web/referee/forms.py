"""Reads what the referee's page sends. The outbox sends the very fields that the plain forms do."""

import json
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ...models.fields import SIDE_CHOICES
from ...rules.board import Point
from ...rules.entries import Counts, Discs, Entry, Points, Total, WholeGame
from ...rules.refusals import Invalid
from ...rules.rounds import Round
from ...rules.shots import Place, Shot
from ...rules.sides import SIDES, Pair, Side

F = TypeVar("F", bound=forms.Form)

COUNTS = ("twenties", "fifteens", "tens", "fives")
_POINTS = {"a": Pair(2, 0), "tie": Pair(1, 1), "b": Pair(0, 2)}


def read(form_class: type[F], data: QueryDict) -> F:
    form = form_class(data)
    if not form.is_valid():
        raise Invalid(str(next(iter(form.errors.values()))[0]))
    return form


def _number(*, required: bool = False) -> forms.IntegerField:
    wrong = gettext_lazy("Scores and counts are whole numbers.")
    return forms.IntegerField(required=required, error_messages={"invalid": wrong})


# They keep no state, so every form can share them.
_SIDE_FIELDS: dict[str, forms.Field] = {
    **{f"{name}_{side}": _number() for side in SIDES for name in (*COUNTS, "total")},
    **{f"discs_{side}": forms.CharField(required=False) for side in SIDES},
}


class CommandForm(forms.Form):
    command_id = forms.CharField(strip=False)
    version = _number(required=True)
    number = _number()  # of the round
    sets_aside = _number()
    starter = _number()


class RoundForm(forms.Form):
    mode = forms.ChoiceField(choices=[(m, m) for m in ("board", "counts", "totals", "points")])
    won = forms.ChoiceField(choices=[(who, who) for who in _POINTS], required=False)
    uncounted = forms.BooleanField(required=False)
    starter = _number()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields.update({name: field for name, field in _SIDE_FIELDS.items() if name in data})

    @property
    def round(self) -> Round:
        return Round(Pair(self._entry("a"), self._entry("b")), self.cleaned_data["starter"])

    def _entry(self, side: Side) -> Entry:
        data = self.cleaned_data
        counts = [data.get(f"{name}_{side}") or 0 for name in COUNTS]
        # A figure that was typed says more than a box that was left ticked.
        twenties = counts[0] or (None if data["uncounted"] else 0)
        match data["mode"]:
            case "board":
                places = _parsed(data.get(f"discs_{side}", ""), list)
                return Discs(tuple(map(_point, places)), counts[0])
            case "counts":
                return Counts(*counts)
            case "totals":
                return Total(data.get(f"total_{side}") or 0, twenties)
        if not data["won"]:
            raise Invalid(_("Say who won the round."))
        return Points(_POINTS[data["won"]].of(side), twenties)


def round_fields(round: Round) -> dict[str, Any] | None:
    """What RoundForm would read as this round. A whole game has no such fields."""
    modes = {Discs: "board", Counts: "counts", Total: "totals", Points: "points"}
    kind = type(round.entries.a) if len(set(map(type, round.entries))) == 1 else Total
    fields: dict[str, Any] = {"starter": round.starter, "uncounted": None in round.twenties}
    for side, entry in zip(SIDES, round.entries, strict=True):
        if isinstance(entry, WholeGame):
            return None
        fields.update({f"{name}_{side}": getattr(entry, name, 0) or 0 for name in COUNTS})
        fields[f"discs_{side}"] = entry.places if isinstance(entry, Discs) else []
        if not isinstance(entry, Points):
            fields[f"total_{side}"] = entry.total
        elif side == "a":
            fields["won"] = ("b", "tie", "a")[entry.points]
    return {**fields, "mode": modes[kind]}


class ShotForm(forms.Form):
    moved = forms.CharField(required=False)
    touched = forms.CharField(required=False)
    contact = forms.BooleanField(required=False)

    @property
    def shot(self) -> Shot:
        data = self.cleaned_data
        moved = {_disc(disc): _place(at) for disc, at in _parsed(data["moved"], dict).items()}
        touched = frozenset(map(_disc, _parsed(data["touched"], list)))
        return Shot(moved, data["contact"], touched)


class SeatingForm(forms.Form):
    light_side = forms.ChoiceField(choices=SIDE_CHOICES)
    swapped_a = forms.BooleanField(required=False)
    swapped_b = forms.BooleanField(required=False)
    first_seat = _number(required=True)


class IncidentForm(forms.Form):
    seat = _number(required=True)
    breach = forms.CharField()
    penalty = forms.CharField()
    keeps_shots = forms.BooleanField(required=False)


class RemovalForm(forms.Form):
    incident = _number(required=True)


def _unreadable() -> Invalid:
    return Invalid(_("The discs' places could not be read."))


def _parsed(text: str, kind: type) -> Any:
    try:
        value = json.loads(text) if text else kind()
    except (ValueError, RecursionError) as error:
        raise _unreadable() from error
    if not isinstance(value, kind):
        raise _unreadable()
    return value


def _point(value: Any) -> Point:
    match value:
        case [int() | float() as x, int() | float() as y] if max(abs(x), abs(y)) < 1e9:
            return Point(float(x), float(y))
    raise _unreadable()


def _place(value: Any) -> Place:
    return "hole" if value == "hole" else "ditch" if value == "ditch" else _point(value)


def _disc(value: Any) -> int:
    text = str(value)
    if not (text.isascii() and text.isdigit() and len(text) <= 3):
        raise _unreadable()
    return int(text)
