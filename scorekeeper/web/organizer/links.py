"""The links that referees and players score with."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from ...access.actors import Actor, link_name
from ...access.addresses import hall_address
from ...models import ScoringLink, Tournament
from ...rules.board_runs import board_ranges
from ...services.accounts import links
from ...services.events.tournaments import edit_tournament
from ..lookups import for_its_organizers
from .form_handling import go_to, posted, refusal_as_message, refusal_beside
from .teams import team_of

_RANGE = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")


class LinkForm(forms.Form):
    boards = forms.CharField(
        label=_("Boards"),
        help_text=_("Such as 3, or 1-8, 12. Empty means the whole event."),
        required=False,
        max_length=200,
    )
    label = forms.CharField(
        label=_("Referee's name (optional)"),
        help_text=_("The log shows it beside what they enter."),
        required=False,
        max_length=100,
    )

    def clean_boards(self) -> list[int]:
        boards: set[int] = set()
        text = re.sub(r"\s*[-–]\s*", "-", self.cleaned_data["boards"])
        for word in re.findall(r"[^\s,;]+", text):
            found = _RANGE.fullmatch(word)
            numbers = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
            if not numbers:
                raise forms.ValidationError(
                    _("“%(word)s” is not a board, or a range such as 1-8."), params={"word": word}
                )
            boards.update(numbers)
        return sorted(boards)


def _shown(link: ScoringLink) -> dict[str, object]:
    return {"link": link, "name": link_name(link), "boards": board_ranges(link.boards)}


@for_its_organizers
def link_list(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    form = LinkForm(posted(request))
    if form.is_valid():
        with refusal_beside(form):
            # After Back, the same form is sent from a page that was loaded afresh.
            link = tournament.links.filter(is_revoked=False, team=None).last()
            if not link or form.cleaned_data != {"boards": link.boards, "label": link.label}:
                link = links.make_link(actor, tournament, **form.cleaned_data)
            return go_to("link", tournament, link.pk)
    groups: dict[str, list[dict[str, object]]] = {"referees": [], "signs": [], "players": []}
    for link in tournament.links.filter(is_revoked=False).select_related("team"):
        is_sign = len(link.boards) == 1 and not link.label
        groups["players" if link.team else "signs" if is_sign else "referees"].append(_shown(link))
    context = {
        "tournament": tournament,
        "tab": "links",
        "form": form,
        "address": hall_address(request),
        "scoring_choices": Tournament.PlayerScoring.choices,
        **groups,
    }
    return render(request, "organizer/links.html", context)


@require_safe
@for_its_organizers
def link_page(
    request: HttpRequest, actor: Actor, tournament: Tournament, link_id: int
) -> HttpResponse:
    context = {
        "tournament": tournament,
        "tab": "links",
        "shown": _shown(get_object_or_404(tournament.links, pk=link_id)),
        "address": hall_address(request),
    }
    return render(request, "organizer/link.html", context)


@require_POST
@for_its_organizers
def team_link(
    request: HttpRequest, actor: Actor, tournament: Tournament, team_id: int
) -> HttpResponse:
    team = team_of(tournament, team_id)
    return go_to("link", tournament, links.player_links(actor, tournament)[team.pk].pk)


@require_POST
@for_its_organizers
def revoke(
    request: HttpRequest, actor: Actor, tournament: Tournament, link_id: int
) -> HttpResponse:
    link = get_object_or_404(tournament.links, pk=link_id)
    links.revoke_link(actor, link)
    messages.success(request, _("Revoked the link “%(name)s”.") % {"name": link_name(link)})
    return go_to("links", tournament)


@require_POST
@for_its_organizers
def set_player_scoring(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    with refusal_as_message(request):
        edit_tournament(actor, tournament, player_scoring=request.POST.get("player_scoring", ""))
        messages.success(request, _("Saved."))
    return go_to("links", tournament)
