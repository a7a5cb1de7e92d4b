"""Forms for what an event announces, and for how it takes entries."""

from django import forms
from django.utils.translation import gettext_lazy as _

from ...models.meeting import LONGEST_NOTES
from ...models.registration import LONGEST_PAYMENT
from ...models.tournament import MOST_TEAMS
from ...rules.names import LONGEST_NAME
from ..organizer.event_forms import day_field, time_field


class PlacesForm(forms.Form):
    """What each division of a meeting has for itself."""

    takes_entries = forms.BooleanField(label=_("Take entries online"), required=False)
    capacity = forms.IntegerField(
        label=_("Number of places"),
        help_text=_("In doubles, pairs. Leave it empty for no cap."),
        required=False,
        min_value=1,
        max_value=MOST_TEAMS,
    )
    fee = forms.DecimalField(
        label=_("Fee for each player"), required=False, min_value=0, max_digits=8, decimal_places=2
    )


class SharedForm(forms.Form):
    """What the divisions of a meeting have in common."""

    currency = forms.CharField(
        label=_("Currency"), help_text=_("Such as € or CAD."), required=False, max_length=8
    )
    payment = forms.CharField(
        label=_("How to pay"),
        help_text=_("This is public. Money is only recorded here, never taken."),
        required=False,
        max_length=LONGEST_PAYMENT,
        widget=forms.Textarea({"rows": 2}),
    )
    opens_on = day_field(_("Entries open on"))
    opening_time = time_field(_("Opening time"))
    closes_on = day_field(_("Entries close on"))
    closing_time = time_field(_("Closing time"))
    needs_approval = forms.BooleanField(
        label=_("Ask for approval first"),
        help_text=_("Nobody gets a place, or is shown, until you approve them."),
        required=False,
    )


class TermsForm(PlacesForm, SharedForm):
    date = day_field(_("Date"), required=True)
    starts_at = time_field(_("Start time"))
    venue = forms.CharField(label=_("Venue"), required=False, max_length=2 * LONGEST_NAME)
    notes = forms.CharField(
        label=_("Notes for the public page"),
        required=False,
        max_length=LONGEST_NOTES,
        widget=forms.Textarea({"rows": 4}),
    )
