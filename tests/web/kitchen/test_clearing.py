import pytest
from django.apps import apps
from django.db import connection

from scorekeeper.exchange.backups import making, restoring, salvage
from scorekeeper.exchange.backups.packing import unpack
from scorekeeper.exchange.backups.side_database import side_database
from scorekeeper.models import Tournament
from scorekeeper.queries.kitchen import is_kitchen_open
from scorekeeper.services.kitchen.clearing import clear_abandoned_games
from scorekeeper.services.kitchen.switching import switch_kitchen
from tests.events import make_event
from tests.harness.servers import on_test_database
from tests.harness.waiting import wait_until

from .home import Home, a_game, age


def row_counts():
    models = apps.get_app_config("scorekeeper").get_models()
    return {model.__name__: model._base_manager.count() for model in models}


def test_clearing_takes_every_row_of_the_game_and_nothing_else(actor):
    make_event(actor, ["Ane Quill", "Bo Quill"])
    age(a_game(), hours=47)
    before, home = row_counts(), Home()
    home.send("round", mode="board", discs_a="[[1, 50]]")
    home.send("incident", seat=0, breach="left-chair", penalty="warning")
    home.round(100, 0)
    assert home.play_again().status_code == 200
    age(home.game, hours=49)
    clear_abandoned_games()
    assert row_counts() == before


def test_playing_on_keeps_a_game_and_watching_does_not(db, client):
    played, watched = Home(), Home()
    for home in (played, watched):
        age(home.game, hours=49)
    played.round(45, 25)
    client.get(watched.watching)
    clear_abandoned_games()
    assert Tournament.objects.get() == played.game


def test_every_link_of_a_cleared_game_says_so(db):
    home = Home()
    table = f"{home.scoring}{home.match.pk}/"
    age(home.game, hours=49)
    clear_abandoned_games()
    for path in (home.watching, home.scoring, table):
        page = home.client.get(path)
        assert (page.status_code, "cleared away" in page.text) == (404, True)
        assert "48 hours" in page.text
    from_outbox = home.client.post(table, {"do": "undo"}, headers={"Accept": "application/json"})
    assert from_outbox.json() == {"detail": "This game has been cleared away."}
    assert "Quill" not in home.client.get("/").text


def test_the_server_clears_by_itself(transactional_db, start_server):
    old, new = a_game(), a_game()
    age(old, hours=49)
    start_server(env=on_test_database())
    wait_until(lambda: list(Tournament.objects.all()) == [new], "the old game to be cleared")


def test_a_backup_brings_back_games_and_the_switch(transactional_db, settings, tmp_path, actor):
    settings.DATA_DIR = tmp_path
    home = Home()
    home.round(45, 25)
    switch_kitchen(actor, is_open=False)
    before = row_counts()
    making.back_up(tmp_path / "backup")
    switch_kitchen(actor, is_open=True)
    age(home.game, hours=49)
    clear_abandoned_games()

    restoring.restore(tmp_path / "backup", overwrite=True)
    assert (row_counts(), is_kitchen_open()) == (before, False)
    home.round(10, 0)
    assert home.match.score_a == 30
    assert not actor.organizer.players.exists()


def test_games_neither_cause_a_backup_nor_are_rescued_as_an_organizers(
    transactional_db, settings, tmp_path, actor
):
    if connection.vendor != "sqlite":
        pytest.skip("Automatic backups are for SQLite")
    settings.DATA_DIR = tmp_path
    make_event(actor)
    backup = making.back_up_if_changed()
    Home().round(45, 25)
    assert making.back_up_if_changed() is None
    with side_database(unpack(backup, tmp_path)) as side:
        assert salvage.newer_events(side.alias) == []
