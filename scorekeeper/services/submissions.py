"""Remembers which forms have been carried out. Two sendings can race, so one claims it first."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from ..models import LogEntry, Submission
from .change import writing

KEPT = timedelta(days=2)


def claim(page: str, form: str, slug: str, counts_for: timedelta) -> Submission | None:
    """None if the caller is to carry the form out. Otherwise, its earlier sending.

    After a take-back in the event at `slug`, what the earlier one did may no longer be there.
    """
    with writing():
        Submission.objects.filter(at__lt=timezone.now() - KEPT).delete()
        rows = Submission.objects.select_for_update()
        earlier, is_new = rows.get_or_create(page=page, defaults={"form": form})
        if is_new:
            return None
        since = LogEntry.objects.filter(tournament__slug=slug, at__gt=earlier.at)
        has_lapsed = earlier.answer is not None and (
            timezone.now() - earlier.at > counts_for or since.filter(action="taken-back").exists()
        )
        if earlier.form == form and not has_lapsed:
            return earlier
        Submission(page=page, form=form).save()
        return None


def settle(page: str, form: str, answer: dict[str, Any] | None) -> None:
    """With no answer the form changed nothing, and may be sent again."""
    with writing():
        claimed = Submission.objects.filter(page=page, form=form)
        if answer is None:
            claimed.delete()
        else:
            claimed.update(answer=answer, at=timezone.now())
