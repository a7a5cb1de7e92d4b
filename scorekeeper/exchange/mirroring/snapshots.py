"""Writes one update for a tournament, or for a meeting and all its divisions."""

from collections.abc import Mapping
from typing import Any

from ...models import Meeting, Tournament
from ...models.mirroring import Subject
from ...queries.register import terms_of
from .changes import Held, changes_of
from .wire import MEETING_FIELDS, packed


def update_of(
    subject: Subject,
    tournaments: list[Tournament],
    held: Mapping[str, Held],
    far_ids: Mapping[str, Any],
    **head: Any,
) -> tuple[bytes, dict[str, Held]]:
    """Also what the mirror holds once it has this. Call it in one consistent read."""
    uids = [str(each.mirror_uid) for each in tournaments]
    changes = [
        changes_of(each, held.get(uid, Held())) for uid, each in zip(uids, tournaments, strict=True)
    ]
    head["uid"] = subject.mirror_uid
    head["tournaments"] = [
        own.head | {"far_ids": far_ids.get(uid, {})} for uid, own in zip(uids, changes, strict=True)
    ]
    if isinstance(subject, Meeting):
        head["meeting"] = {name: getattr(subject, name) for name in MEETING_FIELDS}
    head["run_at"] = subject.venue if isinstance(subject, Meeting) else terms_of(subject).venue
    rows = ((n, model, own) for n, each in enumerate(changes) for model, own in each.rows.items())
    return packed(head, rows), {uid: own.held for uid, own in zip(uids, changes, strict=True)}
