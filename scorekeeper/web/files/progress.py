"""Shows an organizer how far their import has got, while its own request is still running.

The step is kept in a file, because another worker process may be the one that is asked, and
because writing it to the database would wait for the import's own lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...access.actors import Actor
from ...models import Tournament
from ...services.importing.progress import Progress, Step
from ..lookups import for_its_organizers

# With nothing to show, the file may still be on its way, or the page may have been stopped.
MOST_IDLE_POLLS = 120


def _steps() -> FileBasedCache:
    return FileBasedCache(str(settings.DATA_DIR / "progress"), {"TIMEOUT": 60})


def _key(request: HttpRequest, tournament: Tournament) -> str:
    return f"{tournament.pk}:{request.user.pk}"


@contextmanager
def reporting(request: HttpRequest, tournament: Tournament) -> Iterator[Progress]:
    """A file that cannot be written costs the progress bar, never the import."""

    def keep(step: Step) -> None:
        with suppress(OSError):
            _steps().set(_key(request, tournament), step)

    try:
        yield Progress(keep)
    finally:
        with suppress(OSError):
            _steps().delete(_key(request, tournament))


@require_safe
@never_cache
@for_its_organizers
def show(request: HttpRequest, actor: Actor, tournament: Tournament) -> HttpResponse:
    step, idle = None, 0
    with suppress(OSError):
        step = _steps().get(_key(request, tournament))
    with suppress(ValueError):
        idle = 0 if step else int(request.GET.get("idle", "0")) + 1
    again = f"{request.path}?idle={idle}" if idle < MOST_IDLE_POLLS else ""
    return render(request, "files/progress_step.html", {"step": step, "again": again})
