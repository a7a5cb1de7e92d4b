"""The form that an entrant fills in, to enter and to change their entry."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ...models import Tournament
from ...models.registration import LONGEST_EMAIL
from ...queries.register import Register
from ...rules.names import LONGEST_NAME
from ...rules.refusals import Invalid
from ...services.registrations import details
from .announcement import fee_text, places_text


def _name_input(autocomplete: str) -> forms.TextInput:
    return forms.TextInput({"autocomplete": autocomplete, "autocapitalize": "words"})


class EntryForm(forms.Form):
    """`books` are open for entries. `partners` has their partner in each that they are in."""

    name = forms.CharField(
        label=gettext_lazy("Your name"), max_length=LONGEST_NAME, widget=_name_input("name")
    )
    email = forms.CharField(
        label=gettext_lazy("E-mail address"),
        help_text=gettext_lazy("Only the organizers see it."),
        max_length=LONGEST_EMAIL,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    club = forms.CharField(
        label=gettext_lazy("Club (optional)"),
        required=False,
        max_length=LONGEST_NAME,
        widget=_name_input("off"),
    )

    def __init__(
        self,
        data: QueryDict | None,
        books: Sequence[Register],
        *,
        has_choice: bool,
        partners: Mapping[int, str] | None = None,
        initial: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=initial)
        self._books, self._has_choice, self._partners = books, has_choice, partners or {}
        for book in books:
            tournament, suffix = book.tournament, self._suffix(book.tournament)
            is_in = tournament.pk in self._partners
            if has_choice and not is_in:
                facts = " · ".join(filter(None, (fee_text(book), places_text(book))))
                self.fields[f"enters{suffix}"] = forms.BooleanField(
                    label=tournament.name, help_text=facts, required=False
                )
            if tournament.is_doubles:
                label = _("Your partner in %(division)s") if has_choice else _("Your partner")
                self.fields[f"partner{suffix}"] = forms.CharField(
                    label=label % {"division": tournament.name},
                    help_text=_("This enters them too. Leave it empty for “partner wanted”."),
                    required=False,
                    max_length=LONGEST_NAME,
                    widget=_name_input("off"),
                    initial=self._partners.get(tournament.pk, ""),
                    # So that a page from before the organizer paired them splits no pair.
                    show_hidden_initial=is_in,
                )

    def _suffix(self, tournament: Tournament) -> str:
        return f"-{tournament.slug}" if self._has_choice else ""

    def clean(self) -> dict[str, Any]:
        checks = {"name": details.own_name, "email": details.checked_email}
        checks["club"] = details.checked_club
        checks |= {
            name: details.partners_name for name in self.fields if name.startswith("partner")
        }
        for name, check in checks.items():
            self._check(name, check)
        for book in self._books:
            name = f"partner{self._suffix(book.tournament)}"
            if self.cleaned_data.get(name) and not self._is_chosen(book.tournament):
                message = _("Tick %(division)s too, or leave this empty.")
                self.add_error(name, message % {"division": book.tournament.name})
        return self.cleaned_data

    def _check(self, name: str, check: Callable[[str], str]) -> None:
        try:
            if name in self.cleaned_data:
                self.cleaned_data[name] = check(self.cleaned_data[name])
        except Invalid as refusal:
            self.add_error(name, str(refusal))

    def _is_chosen(self, tournament: Tournament) -> bool:
        is_ticked = self.cleaned_data.get(f"enters{self._suffix(tournament)}", True)
        return bool(is_ticked)

    @property
    def details(self) -> details.Details:
        return details.Details(*(self.cleaned_data[name] for name in ("name", "email", "club")))

    @property
    def wanted(self) -> dict[Tournament, str]:
        """Those that they join, and those in which they change their partner."""
        wanted = {}
        for tournament in (book.tournament for book in self._books):
            name = f"partner{self._suffix(tournament)}"
            is_in = tournament.pk in self._partners
            if name in self.changed_data if is_in else self._is_chosen(tournament):
                wanted[tournament] = self.cleaned_data.get(name, "")
        return wanted
