import pytest

from scorekeeper.access.actors import as_link, as_organizer
from scorekeeper.models import Organizer, Player
from scorekeeper.queries.event import load_event
from scorekeeper.queries.roster import Entrant, Person
from scorekeeper.rules.refusals import Conflict, NotAllowed
from scorekeeper.services.accounts import links, organizers
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.entrants.withdrawals import substitute
from scorekeeper.services.take_back import take_back
from tests.events import entrant, make_event, match_of, play, points, team


def scores(link, match):
    link.refresh_from_db()
    try:
        play(as_link(link), match, points(2, 0))
    except NotAllowed:
        return False
    return True


def test_no_link_that_a_removed_organizer_saw_still_scores(actor, stranger):
    tournament = make_event(actor, 2, player_scoring="on")
    tournament.organizers.add(stranger)
    links.make_link(actor, tournament, [1], "Rita")
    links.board_links(actor, tournament, [1])
    links.player_links(actor, tournament)
    seen = list(tournament.links.all())
    organizers.remove_organizer(actor.agreeing(), tournament, stranger)
    assert [scores(link, match_of(tournament)) for link in seen] == [False] * 5
    assert scores(tournament.links.get(label="Rita", is_revoked=False), match_of(tournament))


def test_a_teams_card_scores_only_for_those_who_are_in_it(actor):
    tournament = make_event(actor, ["Ann", "Bob"], player_scoring="on")
    match, entry = match_of(tournament), team(tournament, "Bob")
    bobs = links.player_links(actor, tournament)[entry.pk]
    substitute(actor.agreeing(), entry, Player.objects.get(name="Bob").pk, Person("Cy"))
    cys = links.player_links(actor, tournament)[entry.pk]
    assert (scores(bobs, match), scores(cys, match)) == (False, True)

    take_back(actor.agreeing(), tournament.log.get(action="substituted"))
    assert (scores(bobs, match), scores(cys, match)) == (True, False)


@pytest.mark.parametrize(("first", "second"), [("maria", "Maria"), ("íñigo", "ÍÑIGO")])
def test_two_usernames_cannot_differ_only_in_case(actor, first, second):
    tournament = make_event(actor)
    organizers.accept_invitation(organizers.invite(actor, tournament), Organizer(username=first))
    invitation = organizers.invite(actor, tournament)
    with pytest.raises(Conflict, match="has that username already"):
        organizers.accept_invitation(invitation, Organizer(username=second))
    invitation.refresh_from_db()
    assert not invitation.is_spent


@pytest.mark.parametrize(("is_private", "club"), [(True, ""), (False, "Exeter")])
def test_typing_a_name_tells_a_co_organizer_nothing_private(actor, stranger, is_private, club):
    elsewhere = make_event(actor, drawn=False, is_private=is_private)
    add_entrants(actor, elsewhere, [Entrant((Person(name, "Exeter"),)) for name in ("Ann", "Bob")])
    tournament, deputy = make_event(actor, drawn=False), as_organizer(stranger)
    tournament.organizers.add(stranger)
    add_entrants(deputy, tournament, [entrant("Ann")])
    leaving = team(tournament, "P1")
    substitute(deputy, leaving, leaving.players.get().pk, Person("Bob"))
    clubs = {each.name: each.club for each in load_event(tournament.pk).teams.values()}
    assert (clubs["Ann"], clubs["Bob"]) == (club, club)


def test_a_take_back_revives_no_secret_that_a_removed_organizer_saw(actor, stranger):
    tournament = make_event(actor, ["Ann", "Bob"], player_scoring="on")
    tournament.organizers.add(stranger)
    entry = team(tournament, "Bob")
    seen = links.player_links(actor, tournament)[entry.pk].secret
    substitute(actor.agreeing(), entry, entry.players.get().pk, Person("Cy"))
    organizers.remove_organizer(actor.agreeing(), tournament, stranger)
    take_back(actor.agreeing(), tournament.log.get(action="substituted"))
    assert not tournament.links.filter(secret=seen, is_revoked=False).exists()
