"""Who is in which category, for awards such as the best junior."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Tournament
from ...queries.categories import categories
from ...queries.event import load_event
from ...queries.name_order import in_name_order
from ...rules.refusals import Invalid
from ...services.entrants.categories import set_category
from ..lookups import for_its_organizers
from .form_handling import go_to, posted_numbers, refusal_as_message


@for_its_organizers
def category_list(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            teams, was = set(posted_numbers(request, "team")), request.POST.get("was", "")
            if not (teams or was):
                raise Invalid(_("Tick who is in the category."))
            set_category(actor, tournament, request.POST.get("name", ""), teams, was=was)
            messages.success(request, _("Saved."))
        return go_to("categories", tournament)
    event = load_event(tournament.pk)
    context = {
        "tournament": tournament,
        "tab": "entrants",
        "categories": [*in_name_order(categories(event), str), ""],
        "teams": event.teams.values(),
    }
    return render(request, "organizer/categories.html", context)
