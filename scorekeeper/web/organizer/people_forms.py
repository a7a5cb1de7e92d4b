from django import forms
from django.utils.translation import gettext_lazy as _

from ...queries.roster import Entrant, Person
from .event_forms import name_field


class PlayerForm(forms.Form):
    name = name_field(_("Name"))
    club = name_field(_("Club (optional)"), required=False)


class EntrantForm(PlayerForm):
    partner = name_field(_("Partner (optional)"), required=False)
    is_namesake = forms.BooleanField(required=False)

    def entrant(self, namesakes: frozenset[str] = frozenset()) -> Entrant:
        """Those named in `namesakes` are not the known players of the same name."""
        typed = self.cleaned_data
        names = filter(None, (typed["name"], typed["partner"]))
        return Entrant(tuple(Person(n, typed["club"], is_new=n in namesakes) for n in names))


class PinForm(forms.Form):
    board = forms.IntegerField(
        label=_("Pin to board"),
        help_text=_("For a player who cannot move easily. Empty means no pin."),
        required=False,
    )
