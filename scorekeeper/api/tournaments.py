"""The routes under /tournaments."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Status

from ..exchange.exports import place_records, standings_records
from ..models import Tournament
from ..queries.event import load_event
from ..queries.event_state import Event
from ..queries.info import MatchInfo
from ..queries.meetings.timetable import clashes_of
from ..queries.places import twenties_race, twenties_stages
from ..queries.progress import next_step
from ..queries.rights import events_run_by
from ..queries.summaries import summary
from ..rules.refusals import Invalid
from ..rules.sides import Pair
from ..services.accounts.organizations import organization_for
from ..services.change import writing
from ..services.entrants.categories import set_category
from ..services.entrants.entering import add_entrants
from ..services.entrants.written_names import entrants_named
from ..services.events.tournaments import create_tournament
from ..services.registrations.terms import set_terms
from ..services.schedule import drawing
from . import answers
from .answers import answering
from .bodies import Category, NewDecision, NewTournament
from .callers import bearer, caller, seen_tournament
from .registrations import vacancies

Json = dict[str, Any]

router = Router(tags=["Tournaments"])


@router.get("/tournaments", response=answering(answers.Tournaments))
def list_tournaments(request: HttpRequest) -> Json:
    """The public ones, and the caller's own, newest first."""
    organizer = caller(request).organizer
    own = Q(pk__in=events_run_by(organizer)) if organizer else Q()
    listed = Tournament.objects.filter(Q(is_private=False, is_quick_match=False) | own)
    return {"tournaments": listed.values(*answers.Heading.model_fields)}


@router.post("/tournaments", auth=bearer, response=answering(answers.Tournament, 201))
def create(request: HttpRequest, body: NewTournament) -> Status[Json]:
    """All of it is created, or none."""
    actor = caller(request)
    parts = {"entrants", "stages", "organization", "registration"}
    settings = body.model_dump(exclude=parts, exclude_none=True)
    with writing():
        settings["organization"] = organization_for(actor, body.organization)
        tournament = create_tournament(actor, [each.stage() for each in body.stages], **settings)
        add_entrants(actor, tournament, entrants_named(tournament, body.entrants))
        if body.registration:
            set_terms(actor, tournament, takes_entries=True, **body.registration.model_dump())
    return Status(201, _described(load_event(tournament.pk)))


@router.get("/tournaments/{slug:slug}", response=answering(answers.Tournament))
def read_tournament(request: HttpRequest, slug: str) -> Json:
    """With its entrants, its stages and pools, and what comes next."""
    return _described(_event(request, slug))


@router.post("/tournaments/{slug:slug}/draw", auth=bearer, response=answering(answers.Drawn))
def draw(request: HttpRequest, slug: str) -> Json:
    """Draws and publishes whatever comes next: a stage, or a Swiss slot."""
    tournament = seen_tournament(request, slug)
    plan = drawing.draw(caller(request).agreeing(), tournament)
    event = load_event(tournament.pk)
    stage_state = event.state_of(plan.stage_state.stage.pk)
    rematches = [event.names([p.a, p.b]) for pool in plan.pools for p in pool.rematches]
    is_staff = bool(tournament.meeting and caller(request).is_on_staff_of(tournament.meeting))
    return {
        "stage": stage_state.stage.name,
        "slot": plan.slot,
        "seed": plan.seed,
        "warnings": [
            *(_("A rematch: %(teams)s.") % {"teams": teams} for teams in rematches),
            *(clash.sentence for clash in clashes_of(event.tournament, for_staff=is_staff)),
        ],
        "matches": _summaries(
            event, (match for match in stage_state.matches if match.slot >= plan.slot)
        ),
    }


@router.get("/tournaments/{slug:slug}/matches", response=answering(answers.Matches))
def list_matches(request: HttpRequest, slug: str) -> Json:
    """By stage, slot and board. Byes, sit-outs and a reset that is not needed are not listed."""
    event = _event(request, slug)
    return {"matches": _summaries(event, event.matches)}


@router.get("/tournaments/{slug:slug}/standings", response=answering(answers.Standings))
def standings(request: HttpRequest, slug: str) -> Json:
    """Of every stage that has been drawn. A rank is shared in a tie."""
    return {"standings": standings_records(_event(request, slug))}


@router.get("/tournaments/{slug:slug}/places", response=answering(answers.Places))
def places(request: HttpRequest, slug: str) -> Json:
    """Everyone who was drawn, in one order."""
    event = _event(request, slug)
    return {"is_final": event.is_complete, "places": place_records(event)}


@router.get("/tournaments/{slug:slug}/twenties", response=answering(answers.Twenties))
def twenties(request: HttpRequest, slug: str) -> Json:
    """Recorded twenties in the `stages` that count for the prize, most first."""
    event = _event(request, slug)
    return {
        "twenties": [{**asdict(row), "name": row.team.name} for row in twenties_race(event)],
        "stages": [stage_state.stage.name for stage_state in twenties_stages(event)],
    }


@router.post(
    "/tournaments/{slug:slug}/decisions", auth=bearer, response=answering(answers.Tournament)
)
def decide_tie(request: HttpRequest, slug: str, body: NewDecision) -> Json:
    """Records a shoot-out or a ruling among teams that nothing else separates."""
    tournament = seen_tournament(request, slug)
    stage = tournament.stages.filter(pk=body.stage).first()
    if stage is None:
        raise Invalid(_("This tournament has no such stage."))
    actor = caller(request).agreeing(body.consent)
    drawing.decide_tie(actor, stage, body.order, body.kind, body.note)
    return _described(load_event(tournament.pk))


@router.post(
    "/tournaments/{slug:slug}/categories", auth=bearer, response=answering(answers.Tournament)
)
def put_category(request: HttpRequest, slug: str, body: Category) -> Json:
    """Says exactly which entrants are in a category. With none, it is removed."""
    tournament = seen_tournament(request, slug)
    caller(request).check_organizes(tournament)
    if not load_event(tournament.pk).teams.keys() >= set(body.entrants):
        raise Invalid(_("One of those entrants is not in this tournament."))
    set_category(caller(request), tournament, body.name, set(body.entrants), was=body.name)
    return _described(load_event(tournament.pk))


def _event(request: HttpRequest, slug: str) -> Event:
    return load_event(seen_tournament(request, slug).pk)


def _summaries(event: Event, matches: Iterable[MatchInfo]) -> list[Json]:
    places = {p.id: {"stage": p.stage.name, "pool": p.name} for p in event.pools.values()}
    return [{**summary(m, Pair(m.name_a, m.name_b)), **places[m.pool_id]} for m in matches]


def _described(event: Event) -> Json:
    step = next_step(event)
    organization, meeting = event.tournament.organization, event.tournament.meeting
    own = (*answers.Heading.model_fields, "clock_ends_at", "clock_seconds_left")
    return {
        **{name: getattr(event.tournament, name) for name in own},
        "organization": organization.address if organization else None,
        "meeting": meeting.slug if meeting and not meeting.is_private else None,
        "registration": vacancies(event.tournament),
        "entrants": [
            {**team._asdict(), "players": [player._asdict() for player in team.players]}
            for team in event.teams.values()
        ],
        "stages": [
            {
                **{
                    n: getattr(stage_state.stage, n)
                    for n in ("id", "name", "kind", "format", "tiebreaks")
                },
                "is_complete": stage_state.is_complete,
                "pools": [{"name": pool.name, "teams": pool.teams} for pool in stage_state.pools],
            }
            for stage_state in event.stages
        ],
        "next": {
            "kind": step.kind,
            "sentence": step.sentence,
            "stage": step.stage.stage.pk if step.stage else None,
            "ties": step.ties,
        },
    }
