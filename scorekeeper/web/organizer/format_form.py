"""A match format as plain controls. Each kind has numbers of its own, so a switch keeps none."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ...rules.formats import parse_format

_KINDS = [
    ("classic", _("Classic: the difference, to a target")),
    ("tournament", _("Tournament: a set number of rounds, 2/1/0")),
    ("race", _("Race: 2/1/0 to a target")),
    ("best-of", _("Best of several games")),
]
_SPECS = {
    "classic": "classic target={target}",
    "tournament": "tournament rounds={rounds}",
    "race": "race-{race_to}",
    "best-of": "best-of-{games} target={game_to}",
}
_LABELS = {"format": _("Format"), "semifinal_format": _("Semifinals"), "final_format": _("Final")}
_USUAL = {"target": 100, "rounds": 4, "race_to": 9, "games": 3, "game_to": 5}


class FormatForm(forms.Form):
    kind = forms.ChoiceField(label=_LABELS["format"], choices=_KINDS)
    target = forms.IntegerField(label=_("First to"), required=False, min_value=1)
    rounds = forms.IntegerField(label=_("Rounds"), required=False, min_value=1)
    race_to = forms.IntegerField(label=_("Race to"), required=False, min_value=1)
    games = forms.IntegerField(label=_("Best of"), required=False, min_value=1)
    game_to = forms.IntegerField(label=_("Each game to"), required=False, min_value=1)
    discs = forms.IntegerField(
        label=_("Discs a side"),
        required=False,
        min_value=1,
        widget=forms.NumberInput({"placeholder": _("Usual")}),
    )
    even_rounds = forms.BooleanField(
        label=_("When level one point short, end only after an even number of rounds"),
        required=False,
    )

    def __init__(
        self,
        data: QueryDict | None,
        setting: str,
        spec: str,
        team_size: int,
        *,
        within: str = "",
        blank: str = "",
    ) -> None:
        """`within` is the prefix of a form that holds this one. `blank` offers no format."""
        initial = {**_USUAL, **(_controls(spec, team_size) if spec else {})}
        super().__init__(data, prefix=f"{within}-{setting}".lstrip("-"), initial=initial)
        if blank:
            self.fields["kind"] = forms.ChoiceField(
                label=_LABELS[setting], choices=[("", blank), *_KINDS], required=False
            )

    def clean(self) -> None:
        """The numbers of the other kinds are hidden, so nobody could mend them."""
        spec = _SPECS.get(self.cleaned_data.get("kind", ""), "")
        for name in _USUAL:
            if f"{{{name}}}" not in spec:
                self.errors.pop(name, None)
                self.cleaned_data[name] = None

    def spec(self) -> str:
        typed = self.cleaned_data
        if not typed["kind"]:
            return ""
        words = [_SPECS[typed["kind"]].format(**{n: typed[n] or _USUAL[n] for n in _USUAL})]
        if typed["discs"]:
            words.append(f"discs={typed['discs']}")
        if typed["even_rounds"] and typed["kind"] in ("race", "best-of"):
            words.append("even")
        return " ".join(words)


def _controls(spec: str, team_size: int) -> dict[str, Any]:
    format = parse_format(spec)
    numbers = {
        "classic": {"target": format.target},
        "tournament": {"rounds": format.rounds},
        "race": {"race_to": format.target},
        "best-of": {"games": format.games, "game_to": format.target},
    }
    is_usual = format.discs == parse_format(format.name, team_size).discs
    return {
        "kind": format.kind,
        "discs": None if is_usual else format.discs,
        "even_rounds": format.even_rounds,
        **numbers[format.kind],
    }
