"""Stores what the other end has sent, on a mirror or on a laptop that fetches an event."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError
from django.db.models import F
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Organization, Player, Season, Tournament
from ...models.fields import new_stamp
from ...models.mirroring import Subject
from ...queries.event import load_event
from ...queries.register import Register
from ...rules.refusals import Invalid, Refusal
from ..announcing import announce
from ..events.tournaments import SETTINGS, create_tournament
from ..importing.archive_import import Ids
from ..importing.archive_validation import validate_mirror
from ..registrations.settling import note_news
from ..seasons.joining import join
from ..validation import check_time_zone
from .rows import apply_rows
from .updates import SETUP, TournamentUpdate


@contextmanager
def refusing_what_does_not_fit() -> Iterator[None]:
    try:
        yield
    except (OperationalError, Refusal):
        raise
    except Exception as error:  # Whatever fails here would otherwise fail on a page.
        raise Invalid(_("Its parts do not fit together.")) from error


def publish(subject: Subject, *, restamps: bool = True, **values: Any) -> None:
    """Writes to a row that no other service may change, and tells its viewers."""
    stamp = {"stamp": new_stamp()} if restamps else {}
    rows = type(subject).objects.filter(pk=subject.pk)
    rows.update(version=F("version") + 1, **stamp, **values)
    subject.refresh_from_db()
    announce(subject.live_id, subject.version)


def new_tournament(
    actor: Actor, organization: Organization, slug: str, sent: TournamentUpdate
) -> Tournament:
    """It joins the seasons here that have the slugs of its own."""
    settings = {name: (sent.settings or {})[name] for name in SETTINGS}
    tournament = create_tournament(actor, organization=organization, slug=slug, **settings)
    for season in Season.objects.filter(organization=organization, slug__in=sent.seasons):
        join(actor, season, [tournament])
    publish(tournament, mirror_uid=sent.uid)
    return tournament


def fill(
    actor: Actor, tournament: Tournament, sent: TournamentUpdate, ids: Ids, people: dict[int, int]
) -> None:
    settings = {name: value for name, value in (sent.settings or {}).items() if name != "slug"}
    check_time_zone(settings["time_zone"])
    if settings.pop("is_quick_match"):
        raise Invalid(_("A quick match cannot be mirrored."))
    has_setup = SETUP in sent.digests
    is_edited = any(getattr(tournament, name) != value for name, value in settings.items())
    pools = apply_rows(actor, tournament, sent, ids, ids[Player] | people if has_setup else {})
    people |= ids[Player]
    restamps = sent.restamps or has_setup or is_edited or bool(sent.gone)
    publish(tournament, restamps=restamps, **settings)
    validate_mirror(load_event(tournament.pk), pools, has_new_setup=has_setup)
    if has_setup:
        note_news(Register(tournament))
