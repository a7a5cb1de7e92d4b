"""Creates a tournament and changes its settings."""

from collections.abc import Sequence
from random import SystemRandom
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Match, Organization, ScoringLink, Stage, Tournament
from ...models.tournament import MOST_BOARDS
from ...queries.roster import Entrant, Person
from ...rules.names import tidy
from ...rules.refusals import Conflict, Invalid
from ...rules.turns import draw_lots
from ..accounts.organizations import locked, organization_for
from ..change import Change, organizing, writing
from ..entrants.entering import add_entrants
from ..schedule.boards import OPEN, fill_boards, float_boards
from ..schedule.drawing import draw
from ..slugs import free_slug
from ..validation import check_fields, check_range, check_time_zone
from .dated_names import redated
from .stages import append_stage, check_entries_suit, formats_with_usual_discs

SETTINGS = (
    "name",
    "date",
    "time_zone",
    "is_private",
    "shows_photos",
    "team_size",
    "first_board",
    "board_count",
    "player_scoring",
    "starts_at",
    "shares_clock",
    "counts_for_clubs",
)


def create_tournament(
    actor: Actor,
    stages: Sequence[Stage] = (),
    *,
    slug: str = "",
    has_owner: bool = True,
    organization: Organization | None = None,
    **settings: Any,
) -> Tournament:
    """`stages` are unsaved. Without a slug, one is made from the name.

    The caller checks that the actor may act for `organization`. Without one, it is their own.
    """
    with writing():
        tournament = Tournament(**settings)
        if has_owner:
            organization = locked(organization or organization_for(actor))
            tournament.organization, tournament.owner_id = organization, organization.owner_id
        _check_settings(tournament)
        tournament.slug = slug or free_slug(tournament.name)
        check_fields(tournament, ["slug"])
        try:
            with transaction.atomic():
                tournament.save()
        except IntegrityError as error:
            message = _("There is already a tournament at “%(slug)s”.")
            raise Conflict(message % {"slug": tournament.slug}) from error
        if tournament.owner_id:
            tournament.organizers.add(tournament.owner_id)
        if actor.organizer and not actor.organizes(tournament):
            tournament.organizers.add(actor.organizer)
        ScoringLink.objects.create(tournament=tournament)
        with organizing(actor, tournament.pk) as change:
            for stage in stages:
                append_stage(change, stage)
            change.forget_journal()
            change.log("created", name=tournament.name)
        return change.tournament


def _check_settings(tournament: Tournament) -> None:
    tournament.name = tidy(tournament.name)
    if not tournament.name:
        raise Invalid(_("A name cannot be empty."))
    check_range(tournament.team_size, 1, 2, _("The size of a team"))
    check_range(tournament.first_board, 1, MOST_BOARDS, _("The first board"))
    check_range(tournament.board_count, 1, MOST_BOARDS, _("The number of boards"))
    check_fields(tournament, SETTINGS)
    check_time_zone(tournament.time_zone)
    check_is_in_meeting(tournament)


def check_is_in_meeting(tournament: Tournament) -> None:
    if meeting := tournament.meeting:
        if tournament.time_zone != meeting.time_zone:
            raise Invalid(_("A division has its meeting's time zone. Change it there."))
        if not meeting.first_day <= tournament.date <= meeting.last_day:
            raise Invalid(
                _("%(name)s is on %(date)s, which is not one of the meeting's days.")
                % {"name": tournament.name, "date": date_format(tournament.date)}
            )


def edit_tournament(actor: Actor, tournament: Tournament, **settings: Any) -> None:
    with organizing(actor, tournament.pk) as change:
        tournament = change.tournament
        changed = [name for name, value in settings.items() if getattr(tournament, name) != value]
        if not changed:
            return
        if "date" in changed and "name" not in changed and tournament.repeats_id:
            # Repeat put the day into its name.
            settings["name"] = redated(tournament.name, tournament.date, settings["date"])
            changed.append("name")
        if "team_size" in changed:
            _change_team_size(change, settings["team_size"])
        moved_by = settings.get("first_board", tournament.first_board) - tournament.first_board
        for name in changed:
            setattr(tournament, name, settings[name])
        _check_settings(tournament)
        tournament.save(update_fields=changed)
        if {"first_board", "board_count"} & set(changed):
            _change_boards(change, moved_by)
        change.forget_journal()
        change.log("settings")


def _change_team_size(change: Change, team_size: int) -> None:
    event = change.event()
    if event.drawn or any(len(team.players) > team_size for team in event.teams.values()):
        raise Conflict(_("Singles or doubles cannot change once there are pairs or a draw."))
    for stage in Stage.objects.current().filter(tournament=change.tournament):
        check_entries_suit(stage, team_size)
        change.set(stage, **formats_with_usual_discs(stage, team_size))


def _change_boards(change: Change, moved_by: int) -> None:
    boards = change.tournament.boards(needed=MOST_BOARDS)
    outside = Q(pinned_board__lt=boards[0]) | Q(pinned_board__gt=boards[-1])
    for team in change.tournament.teams.current().filter(outside):
        change.warn(
            _("%(team)s loses the pin to board %(board)d.")
            % {"team": team.name, "board": team.pinned_board}
        )
        change.set(team, pinned_board=None)
    for stage in Stage.objects.current().filter(tournament=change.tournament):
        matches = Match.objects.current().filter(pool__stage=stage)
        if moved_by and not stage.boards_float:
            _move_unplayed_plan(change, list(matches.exclude(board=None)), moved_by)
        matches = matches.filter(Q(state__in=OPEN) | Q(rounds_played=0, declared=""))
        if matches.filter(Q(board__lt=boards[0]) | Q(board__gt=boards[-1])).exists():
            float_boards(change, stage)
        else:
            fill_boards(change, stage)


def _move_unplayed_plan(change: Change, matches: list[Match], by: int) -> None:
    """A draw that is moved to other boards before play keeps its plan, if that fits there."""
    boards = change.tournament.boards(needed=MOST_BOARDS)
    pins = change.tournament.teams.current().exclude(pinned_board=None)
    was = {match: {"board": match.board or 0} for match in matches}
    fits_now = all(old["board"] in boards for old in was.values())
    would_fit = all(old["board"] + by in boards for old in was.values())
    is_unplayed = all(match.state == Match.State.READY for match in matches)
    if would_fit and is_unplayed and not fits_now and not pins.exists():
        for match, old in was.items():
            match.board = old["board"] + by
        change.save_edits(dict(was.items()))


def quick_match(
    actor: Actor,
    side_a: Sequence[str],
    side_b: Sequence[str],
    format: str = "classic",
    **settings: Any,
) -> Match:
    """One match between two names, or four, with the first shooter drawn by lot."""
    if len(side_a) != len(side_b) or len(side_a) not in (1, 2):
        raise Invalid(_("Give one name a side for singles, or two a side for doubles."))
    with writing():
        title = _("%(a)s v %(b)s") % {"a": " / ".join(side_a), "b": " / ".join(side_b)}
        tournament = create_tournament(
            actor,
            [Stage(name=_("Quick match"), kind=Stage.Kind.ROUND_ROBIN, format=format)],
            name=title[:200],
            team_size=len(side_a),
            is_quick_match=True,
            **settings,
        )
        sides = [Entrant(tuple(map(Person, names))) for names in (side_a, side_b)]
        first, second = add_entrants(actor, tournament, sides)
        draw(actor, tournament)
        with organizing(actor, tournament.pk) as change:
            match = tournament.matches.get()
            change.edited.matches.add(match.pk)
            seat = draw_lots(tournament.team_size, SystemRandom())
            change.set(match, team_a_id=first.pk, team_b_id=second.pk, first_seat=seat)
            change.forget_journal()
            change.log("lot", match)
        return Match.objects.get(pk=match.pk)
