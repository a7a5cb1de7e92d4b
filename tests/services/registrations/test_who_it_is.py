import pytest

from scorekeeper.models import Player
from scorekeeper.queries.register import Register
from scorekeeper.queries.returning import doubts
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.rules.refusals import Conflict, Invalid
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.events.tournaments import create_tournament, edit_tournament
from scorekeeper.services.registrations import deciding
from tests.entries import cancel, change, enter, lists, make_open, row_of


def earlier(actor, name="Elm Lark", club="Old Mill", **settings):
    tournament = create_tournament(actor, name="Earlier", **settings)
    (team,) = add_entrants(actor, tournament, [Entrant((Person(name, club, is_new=True),))])
    return team.players.get()


def asked_about(tournament):
    return [(row.name, player, twin) for row, player, twin in doubts(Register(tournament), None)]


@pytest.mark.parametrize("club", ["", "old mill"])
def test_a_player_whom_the_public_has_seen_is_recognised(actor, club):
    known, tournament = earlier(actor), make_open(actor)
    assert enter(tournament, "elm lark", club=club).rows[0].pk
    assert row_of(tournament, "elm lark").player == known
    assert asked_about(tournament) == []


@pytest.mark.parametrize(
    ("name", "club", "settings"),
    [
        ("Elm Lark", "", {"is_private": True}),
        ("Elm Lark", "Riverside", {}),
        ("Élm Larkk", "", {}),
    ],
)
def test_any_other_match_shows_only_what_was_typed_until_the_organizer_decides(
    actor, name, club, settings
):
    known, tournament = earlier(actor, **settings), make_open(actor)
    enter(tournament, name, club=club)
    row = row_of(tournament, name)
    assert (row.player.name, row.player.club) == (name, club)
    assert asked_about(tournament) == [(name, known, None)]

    deciding.resolve_doubt(actor, tournament, row.pk, known)
    assert row_of(tournament, name).player == known
    assert (lists(tournament)[0], asked_about(tournament)) == (["Elm Lark"], [])


def test_the_same_address_settles_it_between_namesakes_and_for_a_private_player(actor):
    first = make_open(actor, slug="first")
    enter(first, "Elm Lark", "one@example.org")
    enter(first, "Elm Lark", "two@example.org")
    one, two = first.registrations.all()
    assert asked_about(first) == [("Elm Lark", None, one)]
    edit_tournament(actor, first, is_private=True)

    second = make_open(actor)
    enter(second, "Elm Lark", "TWO@example.org")
    assert row_of(second, "Elm Lark").player == two.player


def test_a_stranger_cannot_cancel_somebody_whom_the_desk_entered(actor):
    tournament = make_open(actor)
    add_entrants(actor, tournament, [Entrant((Person("Elm Lark"),))])
    contact = enter(tournament, "Elm Lark").contact
    change(contact, name="Somebody Else")
    with pytest.raises(Conflict, match="Ask them"):
        cancel(contact)
    assert lists(tournament)[0] == ["Elm Lark"]

    deciding.resolve_doubt(actor, tournament, row_of(tournament, "Elm Lark").pk, None)
    cancel(contact)
    assert lists(tournament)[0] == []


def test_a_slip_is_mended_without_leaving_it_on_the_roster(actor):
    tournament = make_open(actor)
    change(enter(tournament, "Elm Lrak").contact, name="Elm Lark", club="Old Mill")
    assert list(Player.objects.values_list("name", "club")) == [("Elm Lark", "Old Mill")]


def test_an_entrant_never_edits_a_player_of_other_events(actor):
    known, tournament = earlier(actor), make_open(actor)
    contact = enter(tournament, "Elm Lark").contact
    change(contact, club="Rude Words")
    change(contact, name="Yew Wren")
    known.refresh_from_db()
    assert (known.name, known.club, lists(tournament)[0]) == ("Elm Lark", "Old Mill", ["Yew Wren"])
    change(contact, name="Elm Lark", club="")
    assert row_of(tournament, "Elm Lark").player == known


def test_an_approved_name_is_not_swapped_for_another(actor):
    tournament = make_open(actor, needs_approval=True)
    contact = enter(tournament, "Elm Lark").contact
    deciding.approve(actor, tournament, [row_of(tournament, "Elm Lark").pk])
    with pytest.raises(Conflict, match="ask the organizer"):
        change(contact, name="Somebody Else")


@pytest.mark.parametrize(
    "email",
    [
        "elm@example.org\nBcc: other@example.org",
        "elm@example.org, other@example.org",
        "Elm <other@example.org>",
        '"other@example.org,"@example.org',
        "=?utf-8?q?other=40example.org=3e=00?=@example.org",
        "other%example.org@example.org",
        "elm@[192.0.2.1]",
        "elm@localhost",
        "elm@example.org\u2028",
        "elm@example.org＠example.net",
        "elm",
    ],
)
def test_an_address_is_one_plain_address_or_is_refused(actor, email):
    tournament = make_open(actor)
    with pytest.raises(Invalid, match="not an e-mail address"):
        enter(tournament, "Elm", email + "x" * email.endswith("\u2028"))


@pytest.mark.parametrize("field", ["name", "club", "partner"])
@pytest.mark.parametrize("text", ["elm@example.org", "See https://example.org", "x" * 101])
def test_what_is_public_holds_no_address(actor, field, text):
    tournament = make_open(actor, team_size=2)
    with pytest.raises(Invalid):
        enter(tournament, **{"name": "Elm", "email": "elm@example.org", field: text})
    assert not tournament.registrations.exists()


def test_two_entries_of_one_name_are_asked_about_though_each_is_a_known_player(actor):
    for slug in ("first", "second"):
        tournament = make_open(actor, slug=slug)
        enter(tournament, "Elm Lark")
        enter(tournament, "Elm Lark", "lark@example.org")
    assert asked_about(tournament) == [("Elm Lark", None, tournament.registrations.first())]
