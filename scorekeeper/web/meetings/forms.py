"""Forms for a meeting, and for a division's place in it."""

from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ...models import Tournament
from ...models.meeting import LONGEST_NOTES
from ...models.tournament import MOST_BOARDS
from ...queries.meetings.people import Attendee
from ...queries.roster import Person
from ...rules.names import LONGEST_NAME, same_name_key
from ...services.events.presets import DEFAULT_PRESET, PRESETS
from ...services.meetings.meetings import MOST_COUNTED
from ..organizer.event_forms import DivisionFields, SettingsForm, day_field, name_field
from ..organizer.preset_choice import with_presets_team_size


class MeetingForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=2 * LONGEST_NAME)
    venue = forms.CharField(label=_("Venue"), max_length=2 * LONGEST_NAME, required=False)
    first_day = day_field(_("First day"), required=True)
    last_day = day_field(_("Last day, if there are several"))
    time_zone = SettingsForm.base_fields["time_zone"]
    board_count = forms.IntegerField(
        label=_("Boards in the hall"),
        help_text=_("Leave it empty if there are enough for everyone."),
        required=False,
        min_value=1,
        max_value=MOST_BOARDS,
    )
    club_best = forms.IntegerField(
        label=_("Players who count for a club"),
        help_text=_("For a table by club, from each club's best few. Leave it empty for none."),
        required=False,
        min_value=1,
        max_value=MOST_COUNTED,
    )
    is_private = forms.BooleanField(
        label=_("Private"),
        help_text=_("Only its staff, and those who hold one of its links, can see it."),
        required=False,
    )
    notes = forms.CharField(
        label=_("Notes for the public page"),
        required=False,
        max_length=LONGEST_NOTES,
        widget=forms.Textarea({"rows": 4}),
    )

    @property
    def settings(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {**given, "last_day": given["last_day"] or given["first_day"]}


class DivisionForm(DivisionFields):
    name = forms.CharField(
        label=_("Name"), help_text=_("Such as Recreational doubles."), max_length=2 * LONGEST_NAME
    )
    team_size = SettingsForm.base_fields["team_size"]
    preset = forms.ChoiceField(
        label=_("Shape"),
        choices=[(key, preset.name) for key, preset in PRESETS.items()],
        initial=DEFAULT_PRESET,
    )
    date = day_field(_("Date"), required=True)

    field_order = ["name", "team_size", "preset", "date"]

    def clean(self) -> dict[str, Any]:
        return with_presets_team_size(self.cleaned_data)


class WalkInForm(forms.Form):
    """A name that is at the meeting already is asked about: it may be somebody else's."""

    name = name_field(_("Name"))
    club = name_field(_("Club"), required=False)
    partner_name = name_field(_("Partner, for doubles"), required=False)

    def __init__(
        self, data: QueryDict | None, offered: Sequence[Tournament], known: Collection[Attendee]
    ) -> None:
        super().__init__(data)
        if not any(division.is_doubles for division in offered):
            del self.fields["partner_name"]
        self.fields["divisions"] = forms.TypedMultipleChoiceField(
            label=_("Divisions"),
            choices=[(division.pk, division.name) for division in offered],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick at least one division.")},
        )
        for box, question, label in (
            ("name", "who", _("Who is it?")),
            ("partner_name", "which_partner", _("Who is the partner?")),
        ):
            typed = same_name_key(self.data.get(box, ""))
            if namesakes := [each for each in known if same_name_key(each.player.name) == typed]:
                self.fields[question] = forms.TypedChoiceField(
                    label=label,
                    choices=[*map(_choice, namesakes), (0, _("Somebody else of that name"))],
                    coerce=int,
                    widget=forms.RadioSelect,
                    error_messages={"required": _("Somebody of that name is entered already.")},
                )

    def clean(self) -> None:
        for box in ("name", "partner_name"):
            if "/" in self.cleaned_data.get(box, ""):
                self.add_error(box, _("Give one name in each box."))

    def person(self) -> Person:
        typed = self.cleaned_data
        return _person(typed["name"], typed["club"], typed.get("who"))

    def partner(self) -> Person | None:
        name = self.cleaned_data.get("partner_name")
        return _person(name, "", self.cleaned_data.get("which_partner")) if name else None


def _person(name: str, club: str, who: int | None) -> Person:
    return Person(name, club, player_id=who or None, is_new=who == 0)


def _choice(attendee: Attendee) -> tuple[int, str]:
    player, divisions = attendee.player, (entry.event.tournament.name for entry in attendee.entries)
    return player.id, " · ".join(filter(None, (player.name, player.club, *divisions)))
