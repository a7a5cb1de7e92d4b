from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ...rules.refusals import Invalid
from ...services.mirroring.addresses import checked_address
from ...services.mirroring.tokens import checked_token, token_for


class FarEndForm(forms.Form):
    address = forms.CharField(
        label=_("The hosted site's address"),
        max_length=500,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )
    token = forms.CharField(
        label=_("An API token from there"),
        help_text=_("Make it under API tokens on that site. Once pasted, it can be left empty."),
        required=False,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        try:
            if "address" in given:
                given["address"] = checked_address(given["address"])
                given["token"] = checked_token(
                    given.get("token") or token_for(given["address"].site)
                )
        except Invalid as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return given


class FetchForm(FarEndForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["address"].label = _("The address of the event's page")

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if "address" in given and not given["address"].slug:
            example = _("Give the event's own address, such as https://scores.example.org/t/open/.")
            raise forms.ValidationError(example)
        return given
