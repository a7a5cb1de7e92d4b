"""An event with one of everything that a route can name, and the people around it."""

import json
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from scorekeeper.access.actors import as_link
from scorekeeper.models import Invitation, Organizer
from scorekeeper.rules.board import Point
from scorekeeper.rules.shots import Shot
from scorekeeper.services.accounts import links, organizers
from scorekeeper.services.accounts.tokens import make_token
from scorekeeper.services.kitchen.games import start_game
from scorekeeper.services.matches import alerts, scoring, shots
from scorekeeper.services.meetings import staff
from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.photos import hold_photo
from scorekeeper.services.registrations.terms import set_terms
from scorekeeper.services.seasons.joining import join
from scorekeeper.services.seasons.seasons import create_season
from tests.entries import enter
from tests.events import command, make_event, match_of, stage, totals
from tests.harness.browsers import session_cookie

# Every name at the event has this in it, so that a leak is easy to see.
MARK = "Quillfeather"
EMAIL = "unlisted@example.org"
_OF_AN_ENTRANT = ("entries:own", "entries:cancel", "entries:erase")


class Scene:
    def __init__(self, actor, slug, mark=MARK, **settings):
        self.actor = actor
        names = [f"{first} {mark}" for first in ("Ash", "Elm", "Oak", "Yew")]
        stages = (stage(), stage("single_elimination", cut=2))
        settings = {"slug": slug, "name": f"{mark} Cup", "player_scoring": "confirm", **settings}
        self.tournament = make_event(actor, names, *stages, shows_photos=True, **settings)
        self.match = match_of(self.tournament, *names[:2])
        # What a player entered, everybody who scores the match may change.
        player = as_link(links.player_links(actor, self.tournament)[self.match.team_a_id])
        self.photo = hold_photo(self.match, b"a straightened board")
        scoring.record_round(
            player, self.match, command(self.match), totals(45, 25), photo=self.photo
        )
        shots.record_shot(player, self.match, command(self.match), Shot({1: Point(30, 30)}))
        alerts.call_organizer(actor, self.match, "call")
        self.match.refresh_from_db()
        self.stage = self.match.pool.stage
        self.first_player, self.second_player = actor.organizer.players.filter(name__in=names[:2])
        self.link = links.make_link(actor, self.tournament, [self.match.board])
        self.invitation = organizers.invite(actor, self.tournament)
        self.game = start_game(["Fir"], ["Box"], "classic", form_token=slug, address="").tournament
        self.division = make_event(
            actor, names[2:], drawn=False, **settings | {"slug": f"{slug}-b"}
        )
        for event in (self.tournament, self.division):
            set_terms(actor, event, takes_entries=True, capacity=2, fee=5)
        self.contact = enter(self.division, f"Fir {mark}", EMAIL).contact
        self.organization = self.tournament.organization
        self.meeting = create_meeting(
            actor, [self.tournament, self.division], slug=slug, name=f"{mark} Days", club_best=2
        )
        is_private = self.tournament.is_private
        season = create_season(
            actor, self.organization, f"{mark} Year", slug=slug, is_private=is_private
        )
        join(actor, season, [self.tournament])
        self.tournament.refresh_from_db()
        self.meeting_link = staff.make_meeting_link(actor, self.meeting, [self.match.board])
        self.staff_invitation = staff.invite_staff(actor, self.meeting)
        self.helper = Organizer.objects.create_user(f"{slug}-staff")
        staff.join_staff(staff.invite_staff(actor, self.meeting), self.helper)
        self._values = {
            "meeting": slug,
            "season": slug,
            "address": self.organization.address,
            "division_id": self.division.pk,
            "slug": slug,
            "id": self.match.pk,
            "match_id": self.match.pk,
            "team_id": self.match.team_a_id,
            "player_id": self.first_player.pk,
            "stage_id": self.stage.pk,
            "alert_id": self.match.alerts.get().pk,
            "link_id": self.link.pk,
            "entry_id": self.match.log.first().pk,
            "invitation_id": self.invitation.pk,
            "organizer_id": actor.organizer.pk,
            "board": self.match.board,
            "stage": 1,
            "number": 1,
            "code": "en",
            "name": "entrants",
            "kind": "csv",
        }

    def values_for(self, route_name):
        return self._values | {
            "referee:redeem": {"secret": self.link.secret},
            **{name: {"secret": self.contact.secret} for name in _OF_AN_ENTRANT},
            "setup": {"secret": self.link.secret},
            "invitation": {"secret": self.invitation.secret},
            "staff:remove": {"organizer_id": self.helper.pk},
            "staff:revoke": {"link_id": self.meeting_link.pk},
            "staff:cancel": {"invitation_id": self.staff_invitation.pk},
            "kitchen:watch": {"slug": self.game.slug},
            "screen:game": {"slug": self.game.slug},
            **{name: {"name": self.photo} for name in ("public:photo", "referee:photo")},
            "public:replay": {"number": 2},
            "files:blank": {"name": "singles"},
        }.get(route_name, {})

    def add_organizer(self, organizer):
        organizers.accept_invitation(
            Invitation.objects.create(tournament=self.tournament), organizer
        )


class Caller(NamedTuple):
    """Has a session for pages and streams, and a token for the API."""

    session: str = ""
    token: str = ""

    @classmethod
    def signed_in(cls, organizer):
        return cls(session_cookie(organizer), make_token(organizer))

    @classmethod
    def holding(cls, link):
        client = Client()
        client.post(f"/r/{link.secret}/")
        return cls(client.cookies[settings.SESSION_COOKIE_NAME].value, link.secret)

    @property
    def cookie(self):
        return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={self.session}"} if self.session else {}

    def ask(self, client, method, path, body=None):
        """Whatever a POST or a PUT changes is rolled back. `writes` lists the SQL that did."""
        client.cookies.clear()
        client.cookies.load(self.cookie.get("Cookie", ""))
        writes = []
        with (
            connection.execute_wrapper(_noting(writes)),
            nullcontext() if method == "GET" else undone(),
        ):
            if path.startswith("/api/"):
                bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
                text = "" if method == "GET" else json.dumps(body or {})
                response = client.generic(method, path, text, headers=bearer)
            else:
                response = getattr(client, method.lower())(path, body)
        response.writes = writes
        return response


def _noting(writes):
    def note(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *arguments)

    return note


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
