"""Forms for an event as a whole."""

from functools import cache
from typing import TYPE_CHECKING, Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from ...models.tournament import MOST_BOARDS
from ...rules.formats import parse_format
from ...rules.names import LONGEST_NAME
from ...services.events.presets import DEFAULT_PRESET, PRESETS
from .preset_choice import with_presets_team_size

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_QUICK_FORMATS = ("classic", "classic target=50", "tournament", "race-9", "race-11", "best-of-3")


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


def day_field(label: "StrOrPromise", *, required: bool = False) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=required, widget=widget)


def time_field(label: "StrOrPromise", *, help_text: "StrOrPromise" = "") -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, help_text=help_text, required=False, widget=widget)


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=2 * LONGEST_NAME)
    team_size = forms.TypedChoiceField(
        label=_("Singles or doubles"),
        choices=[(1, _("Singles")), (2, _("Doubles"))],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    board_count = forms.IntegerField(
        label=_("Boards"),
        help_text=_("Leave it empty if there are enough for everyone."),
        required=False,
        min_value=1,
        max_value=MOST_BOARDS,
    )
    first_board = forms.IntegerField(
        label=_("Number of the first board"),
        help_text=_("Two events can share a hall on separate boards."),
        initial=1,
        min_value=1,
        max_value=MOST_BOARDS,
    )
    date = day_field(_("Date"))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, initial="UTC")
    is_private = forms.BooleanField(
        label=_("Private"),
        help_text=_("Only organizers, and those who hold one of its links, can see it."),
        required=False,
    )
    shows_photos = forms.BooleanField(
        label=_("Show photos of boards to spectators"),
        help_text=_("For rounds that were counted from a photo. They show only the board."),
        required=False,
    )


class DivisionFields(forms.Form):
    starts_at = time_field(
        _("Start time"), help_text=_("Without one, it may need its boards and players all day.")
    )
    shares_clock = forms.BooleanField(
        label=_("Shares the meeting's clock"),
        help_text=_("One horn for all the divisions that share it and are in play."),
        required=False,
    )
    counts_for_clubs = forms.BooleanField(label=_("Counts in the table by club"), required=False)


class DivisionSettingsForm(DivisionFields, SettingsForm):
    time_zone = None  # type: ignore[assignment]  # It is the meeting's.


class NewEventForm(SettingsForm):
    preset = forms.ChoiceField(
        choices=[(key, preset.name) for key, preset in PRESETS.items()], initial=DEFAULT_PRESET
    )
    text = forms.CharField(
        label=_("Players, if you have them already"),
        help_text=_("One to a line. In doubles, put a slash between partners."),
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )

    def clean(self) -> dict[str, Any]:
        return with_presets_team_size(self.cleaned_data)


def name_field(label: "StrOrPromise", *, required: bool = True) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})
    return forms.CharField(label=label, required=required, max_length=LONGEST_NAME, widget=widget)


class QuickMatchForm(forms.Form):
    a = name_field(_("Who has light"))
    b = name_field(_("Who has dark"))
    partner_a = name_field(_("Light's partner"), required=False)
    partner_b = name_field(_("Dark's partner"), required=False)
    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [(text, parse_format(text).label) for text in _QUICK_FORMATS],
    )

    def names(self, side: str) -> list[str]:
        return [name for key in (side, f"partner_{side}") if (name := self.cleaned_data[key])]
