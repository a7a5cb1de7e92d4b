"""The questions that the page's scripts would have asked, for a browser that runs none."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from ...services.change import NeedsConsent
from .forms import RoundForm, read


def ask_first(data: QueryDict) -> None:
    if "consent" in data:
        return
    if data.get("do") == "horn":
        question = _("This ends the match on time. Only the rounds that are saved will count.")
        raise NeedsConsent([question], "asked")
    if data.get("do") == "round" and read(RoundForm, data).round.totals == (0, 0):
        raise NeedsConsent([_("Nothing is entered, so this round is saved as 0–0.")], "asked")
