"""Turns a refusal or a database fault that a view did not handle into an answer with the cause."""

from collections.abc import Callable
from http import HTTPStatus

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from ..exchange.backups.health import notice_damage
from ..rules.refusals import Refusal
from .errors import database_damaged, database_fault, refused, wants_json, wrong_method


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and wants_json(request):
            return wrong_method(response["Allow"])
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DatabaseError) and (damage := notice_damage(error)):
            return database_damaged(request, damage)
        if isinstance(error, OperationalError | InterfaceError):
            return database_fault(request, error)
        return refused(request, error) if isinstance(error, Refusal) else None
