"""Puts the API together. Every refusal is JSON, with a `detail` that names the cause."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError

from ..rules.refusals import Invalid, Refusal
from ..services.change import NeedsConsent
from ..services.mirroring.updates import MirrorRefusal
from . import matches, meetings, mirrors, photos, registrations, tournaments

_MOST_CAUSES = 10

api = NinjaAPI(
    title="Crokinole Scorekeeper API",
    version="1",
    description="Reading a public tournament needs no token. Writing needs an organizer's API "
    "token, or the secret of a scoring link, sent as `Authorization: Bearer TOKEN`.",
    urls_namespace="api",
    # Swagger UI would otherwise ask a validator on the internet for a badge.
    docs=Swagger(settings={"validatorUrl": None}),
)
api.add_router("", tournaments.router)
api.add_router("", matches.router)
api.add_router("", photos.router)
api.add_router("", meetings.router)
api.add_router("", registrations.router)
api.add_router("", mirrors.router)


def _refuse(status: int, detail: str, **more: Any) -> HttpResponse:
    return JsonResponse({"detail": detail, **more}, status=status)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, NeedsConsent):
        asked = {"consequences": refusal.consequences, "consent": refusal.token}
        return _refuse(refusal.status, str(refusal), **asked)
    if isinstance(refusal, MirrorRefusal):
        return _refuse(refusal.status, str(refusal), code=refusal.code)
    return _refuse(refusal.status, str(refusal))


@api.exception_handler(AuthenticationError)
def unknown_caller(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    if request.headers.get("Authorization", "").lower().startswith("bearer "):
        response = _refuse(401, _("That token is unknown, or has been revoked."))
    else:
        response = _refuse(401, _("This needs a token, sent as Authorization: Bearer TOKEN."))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def invalid_body(request: HttpRequest, error: ValidationError) -> HttpResponse:
    causes = (
        f"{'.'.join(map(str, each['loc'][2:]))[:80] or 'body'}: {each['msg']}."
        for each in error.errors[:_MOST_CAUSES]
    )
    return _refuse(Invalid.status, " ".join(causes))


@api.exception_handler(HttpError)
def unreadable_body(request: HttpRequest, error: HttpError) -> HttpResponse:
    return _refuse(Invalid.status, _("The body is not JSON."))


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return _refuse(404, _("There is no such route. /api/v1/docs lists them."))


urlpatterns = [path("", api.urls), re_path("", no_such_route)]
