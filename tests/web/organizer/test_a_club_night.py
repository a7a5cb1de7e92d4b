"""A whole evening through the pages alone."""

from datetime import date

from scorekeeper.queries.event import load_event
from scorekeeper.queries.places import places
from tests.events import make_event, stage, team

from .pages import as_shown, text_of, url


def publish(olga, tournament):
    plan = olga.get("draw", tournament).context["plan"]
    return olga.post("publish", tournament, seed=plan.seed, fingerprint=plan.fingerprint)


def type_next_card(olga, tournament):
    """The better seed wins."""
    match = olga.get("cards", tournament).context["match"]
    a, b = (100, 40) if match.team_a.seed < match.team_b.seed else (40, 100)
    olga.post("card", tournament, match.pk, version=match.version, **{"game1-a": a, "game1-b": b})


def play_on(olga, tournament):
    while not load_event(tournament.pk).current.is_played_out:
        type_next_card(olga, tournament)


def agreed(olga, page):
    return olga.go_ahead(page) if "consent" in page.context else page


def test_eleven_players_on_three_boards_reach_a_winner(olga, actor):
    four_each = stage("fixed_games", "classic", slots=4)
    last_week = make_event(actor, 12, four_each, board_count=3, date=date(2020, 1, 1))
    page = olga.post("repeat", last_week)
    tonight, regulars = page.context["tournament"], page.context["regulars"].of_last_event
    olga.post("add-regulars", tonight, player=[player.pk for player in regulars[:10]])
    assert "20 matches have no result yet" in text_of(publish(olga, tonight))

    type_next_card(olga, tonight)
    olga.client.post(url("entrants", tonight), {"name": "Late Larch"})
    page = agreed(olga, olga.post("fit-in", tonight, team(tonight, "Late Larch").pk))
    assert "21 matches have no result yet" in text_of(page)

    agreed(olga, olga.post("withdraw", tonight, team(tonight, "P2").pk, how="walkovers"))
    play_on(olga, tonight)
    assert "Knockout of the top four" in olga.read("desk", tonight)
    form = olga.get("add-stage", tonight).context["form"]
    olga.post("add-stage", tonight, **as_shown(form, *form.formats))
    while ties := [t for t in olga.get("ties", tonight).context["ties"] if t["is_blocking"]]:
        olga.post("ties", tonight, tie=ties[0]["key"])
    publish(olga, tonight)
    play_on(olga, tonight)

    assert "See the final places" in olga.read("desk", tonight)
    assert len(places(load_event(tonight.pk))) == 11


def test_a_doubles_night_has_its_partners_as_it_had_them_last_time(olga, actor):
    def repeated(night, how):
        page = olga.post("repeat", night)
        assert f'value="{how}" checked' in page.text
        tonight, regulars = page.context["tournament"], page.context["regulars"].of_last_event
        ticked = [player.pk for player in regulars if player.name not in ("E", "H")]
        olga.post("add-regulars", tonight, player=ticked, partners=how)
        return tonight

    second = repeated(make_event(actor, ["A/D", "B/C", "E/F", "G/H"]), "as_before")
    assert [each.name for each in second.teams.current()] == ["A / D", "B / C", "F", "G"]
    olga.post("pair", second, by_lot="")
    assert "3 matches have no result yet" in text_of(publish(olga, repeated(second, "by_lot")))
