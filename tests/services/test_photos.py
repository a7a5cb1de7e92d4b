"""The pictures that are kept with rounds: which round has which, who sees it, and the bounds."""

import os
import time

import pytest

from scorekeeper.access.actors import OPERATOR
from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.exchange.backups.making import back_up
from scorekeeper.exchange.backups.restoring import restore
from scorekeeper.models import Match
from scorekeeper.queries.history import History
from scorekeeper.queries.photos import photo_file, photographed_rounds, saved_folder
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.services import photos
from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.events.deleting import delete_tournament
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.kitchen.games import start_game
from scorekeeper.services.matches import scoring, undoing
from scorekeeper.services.photos import clear_old_photos, hold_photo
from tests.events import command, make_event, match_of, play, stage, totals
from tests.pictures import ON_THE_BOARD, play_with_photo

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def match(actor):
    return match_of(make_event(actor, 2, stage(format="classic"), shows_photos=True))


def kept(match):
    return [(row.photo, row.is_current) for row in photographed_rounds(match)]


def make_older(match, photo, hours):
    os.utime(photo_file(match, photo), (time.time() - hours * 3600,) * 2)


def is_public(client, match, photo):
    page = f"/t/test-open/watch/{match.pk}/"
    is_served = client.get(f"{page}photos/{photo}.jpg").status_code == 200
    assert (photo in client.get(page).text) == is_served
    return is_served


def test_a_photo_is_public_only_while_its_round_counts(actor, client, match):
    assert not is_public(client, match, hold_photo(match, b"never saved"))
    photo = play_with_photo(actor, match)
    assert is_public(client, match, photo)

    undoing.undo(actor, match, command(match))
    assert (kept(match), is_public(client, match, photo)) == ([(photo, False)], False)
    undoing.redo(actor, match, command(match), History(scorecard(match, 1)).undone[0].step.id)
    scoring.swap_round(actor, match, command(match), 1)
    scoring.correct_round(actor, match, command(match), 1, ON_THE_BOARD, photo=photo)
    assert (kept(match), is_public(client, match, photo)) == ([(photo, True)], True)

    scoring.correct_round(actor, match, command(match), 1, totals(5, 0))
    assert (kept(match), is_public(client, match, photo)) == ([(photo, False)], False)


def test_a_round_that_is_entered_again_does_not_take_the_old_photo(actor, client, match):
    photo = play_with_photo(actor, match)
    undoing.undo(actor, match, command(match))
    play(actor, match, ON_THE_BOARD)
    assert not is_public(client, match, photo)

    client.post(f"/r/{make_link(actor, match.tournament).secret}/")
    page = client.get(f"/t/test-open/score/{match.pk}/photos/").text
    assert photo in page
    assert "corrected or undone" in page


def test_spectators_see_photos_only_while_the_organizer_allows_it(actor, client, match):
    photo = play_with_photo(actor, match)
    address = f"/t/test-open/watch/{match.pk}/photos/{photo}.jpg"
    first = client.get(address)
    assert (first.content, first["Cache-Control"]) == (b"a straightened board", "private, no-cache")
    again = {"If-None-Match": first["ETag"]}
    assert client.get(address, headers=again).status_code == 304

    edit_tournament(actor, match.tournament, shows_photos=False)
    assert not is_public(client, match, photo)
    assert client.get(address, headers=again).status_code == 404
    assert not make_event(actor, 2, slug="next").shows_photos

    client.force_login(actor.organizer, "django.contrib.auth.backends.ModelBackend")
    assert client.get(address.replace("watch", "score")).content == first.content


@pytest.mark.parametrize("photo", ["0" * 24, "../../secret-key", "*", "x" * 500, "another's"])
def test_a_round_is_saved_without_a_photo_that_its_match_does_not_have(actor, match, photo):
    if photo == "another's":
        photo = hold_photo(match_of(make_event(actor, 2, slug="other")), b"theirs")
    scoring.record_round(actor, match, command(match), ON_THE_BOARD, photo=photo)
    assert match.rounds.get().photo == ""


def test_a_disk_that_takes_no_photo_fails_no_count_and_no_save(actor, match, tmp_path):
    photo = hold_photo(match, b"held")
    saved_folder().write_text("in the way")
    scoring.record_round(actor, match, command(match), ON_THE_BOARD, photo=photo)
    assert match.rounds.count() == 1

    (tmp_path / "photos").rename(tmp_path / "away")
    (tmp_path / "photos").write_text("in the way")
    assert hold_photo(match, b"not held") is None
    clear_old_photos()
    delete_tournament(actor, match.tournament)


def test_unsaved_photos_expire_and_a_kitchen_games_are_never_saved(actor, match):
    game = start_game(
        ["Fir"], ["Box"], "classic", form_token="1", address=""
    ).tournament.matches.get()
    stale, fresh = hold_photo(match, b"stale"), hold_photo(match, b"fresh")
    saved, played = play_with_photo(actor, match), play_with_photo(OPERATOR, game)
    for owner, photo in ((match, stale), (match, saved), (game, played)):
        make_older(owner, photo, photos.UNSAVED_HOURS + 1)
    clear_old_photos()
    assert [bool(photo_file(match, each)) for each in (stale, fresh, saved)] == [False, True, True]
    assert kept(game) == []


def test_the_oldest_unsaved_photos_make_room(actor, match, monkeypatch):
    monkeypatch.setattr(photos, "MOST_UNSAVED_OF_A_MATCH", 2)
    monkeypatch.setattr(photos, "MOST_UNSAVED", 3)
    other, held = match_of(make_event(actor, 2, slug="other")), []

    def hold_and_see(*owners):
        for owner in owners:
            held.append((owner, hold_photo(owner, b"held")))
            make_older(*held[-1], hours=10 - len(held))
        return [bool(photo_file(*each)) for each in held]

    assert hold_and_see(other, match, match, match) == [True, False, True, True]
    assert hold_and_see(other) == [False, False, True, True, True]


def test_the_oldest_saved_photos_go_past_the_cap(actor, client, match, monkeypatch):
    monkeypatch.setattr(photos, "MOST_SAVED_MEGABYTES", 1)
    names = [play_with_photo(actor, match, bytes(400_000)) for _round in range(3)]
    make_older(match, names[1], 1)
    clear_old_photos()
    assert kept(match) == [(names[0], True), (names[2], True)]
    assert not is_public(client, match, names[1])


def test_deleting_a_tournament_deletes_its_photos_alone(actor, match, tmp_path):
    other = match_of(make_event(actor, 2, slug="other"))
    theirs = play_with_photo(actor, other)
    play_with_photo(actor, match)
    hold_photo(match, b"unsaved")
    delete_tournament(actor, match.tournament)
    assert list(tmp_path.rglob("*.jpg")) == [photo_file(other, theirs)]


def test_an_archive_opens_without_the_photos(actor, match):
    play_with_photo(actor, match)
    copy = import_archive(actor, read_archive(write_archive(match.tournament)))
    assert (copy.shows_photos, copy.matches.get().rounds.get().photo) == (True, "")


def test_a_backup_holds_no_photo_and_finds_them_again_when_restored(actor, match, tmp_path):
    photo = play_with_photo(actor, match, os.urandom(2_000_000))
    back_up(tmp_path / "backup.zip")
    assert (tmp_path / "backup.zip").stat().st_size < 1_000_000
    undoing.undo(actor, match, command(match))
    restore(tmp_path / "backup.zip", overwrite=True)
    assert kept(Match.objects.get()) == [(photo, True)]
