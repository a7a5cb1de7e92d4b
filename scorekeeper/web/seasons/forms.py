from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ...models import Season
from ...models.season import MOST_TOURNAMENTS_IN_A_SEASON
from ...models.tournament import MOST_TEAMS
from ...rules.names import LONGEST_NAME
from ...services.seasons.seasons import SETTINGS
from ...standings.scales import BY_POINTS, PRESETS

OWN = "own"


class SeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=2 * LONGEST_NAME)
    preset = forms.ChoiceField(
        label=_("What a tournament is worth"),
        choices=[
            (BY_POINTS, _("Points per game, for club nights")),
            ("tour", _("Tour: 50, 47, 45, 43, 41 and down to 20")),
            (OWN, _("Your own scores by place")),
        ],
        initial=BY_POINTS,
        widget=forms.RadioSelect,
    )
    scale = forms.CharField(
        label=_("Scores by place"),
        help_text=_("Such as 10, 8, 6, 5, 4. The last holds for every lower place."),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
    )
    tier_bonus = forms.CharField(
        label=_("Bonus in lower pools"),
        help_text=_("Such as 2, 1 for the best two of each pool below A."),
        required=False,
        max_length=60,
    )
    best = forms.IntegerField(
        label=_("Best scores that count"),
        help_text=_("Leave it empty for all."),
        required=False,
        min_value=1,
        max_value=MOST_TOURNAMENTS_IN_A_SEASON,
    )
    least = forms.IntegerField(
        label=_("Tournaments needed for a rank"),
        required=False,
        min_value=1,
        max_value=MOST_TOURNAMENTS_IN_A_SEASON,
    )
    averages = forms.BooleanField(label=_("Average the scores instead of adding"), required=False)
    is_private = forms.BooleanField(
        label=_("Private"),
        help_text=_("Only officers can see it, and private tournaments count in it too."),
        required=False,
    )

    def settings(self) -> dict[str, Any]:
        """The two lists are hidden, and passed over, unless they are chosen."""
        settings = {name: self.cleaned_data[name] for name in SETTINGS}
        if (preset := self.cleaned_data["preset"]) != OWN:
            settings |= {"scale": preset, "tier_bonus": None}
        return settings | {"least": settings["least"] or 1}


def initial_for(season: Season) -> dict[str, Any]:
    """A preset's numbers are filled in too, ready to be changed."""
    presets = {numbers: name for name, numbers in PRESETS.items()} | {(BY_POINTS, ""): BY_POINTS}
    return {name: getattr(season, name) for name in SETTINGS} | {
        "preset": presets.get((season.scale, season.tier_bonus), OWN),
        "scale": "" if season.scale == BY_POINTS else season.scale.replace(",", ", "),
        "tier_bonus": season.tier_bonus.replace(",", ", "),
    }


class FinalForm(forms.Form):
    count = forms.IntegerField(
        label=_("How many play"), initial=4, min_value=2, max_value=MOST_TEAMS
    )
