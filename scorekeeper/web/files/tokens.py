"""An organizer's API tokens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ...access.actors import Actor
from ...exchange.tabular.grid import whole_number
from ...services.accounts.organizers import owner_for
from ...services.accounts.tokens import make_token, revoke_token
from ..lookups import for_organizers
from ..once import page_token


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_organizers
def tokens(request: HttpRequest, actor: Actor) -> HttpResponse:
    organizer, token = owner_for(actor), ""
    if "revoke" in request.POST:
        revoke_token(organizer, whole_number(request.POST["revoke"]) or 0)
        return redirect("files:tokens")
    if request.method == "POST":
        token = make_token(organizer, request.POST.get("label", ""), page=page_token(request))
    context = {"token": token, "tokens": organizer.api_tokens.order_by("is_revoked", "-id")}
    return render(request, "files/tokens.html", context)
