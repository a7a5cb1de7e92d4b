"""Turns a refusal that a view did not handle into a page that names the cause."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from ..rules.refusals import Refusal
from .errors import refused


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refusal) else None
