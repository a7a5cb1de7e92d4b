import copy
import json
from contextlib import suppress
from random import Random

import pytest
from django.core.management import CommandError

from scorekeeper.access.actors import OPERATOR, as_organizer
from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.exchange.exports import EXPORTS
from scorekeeper.models import Player, Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Invalid, NotAllowed
from scorekeeper.services.accounts.tokens import make_token
from scorekeeper.services.change import dry_run
from scorekeeper.services.entrants.players import edit_player
from scorekeeper.services.importing.archive_import import import_archive
from tests.events import make_event, play_by_seed, table
from tests.exchange.samples import eventful

ODD = [None, -1, 0, 1, 2, 99, 10**30, 1.5, True, "", "a", "seed:9", "\0", [], [[7]], {}, {"1": 1}]


def test_an_archive_holds_no_secret(actor):
    tournament = make_event(actor)
    secrets = [make_token(actor.organizer), actor.organizer.password, tournament.links.get().secret]
    archive = write_archive(tournament).decode()
    assert not [secret for secret in secrets if secret in archive]


def test_an_event_comes_home_after_being_played_elsewhere(actor, stranger):
    home = make_event(actor, 3)
    hall = import_archive(as_organizer(stranger), read_archive(write_archive(home)))
    play_by_seed(OPERATOR, hall)
    edit_player(OPERATOR, stranger.players.get(name="P1"), "Elm Lark", "")
    played = read_archive(write_archive(hall))
    played.settings["slug"] = home.slug

    back = import_archive(actor, played, replace=True)

    assert (back.slug, table(back)[0]) == (home.slug, (1, "Elm Lark", 16))
    assert sorted(actor.organizer.players.values_list("name", flat=True)) == [
        "Elm Lark",
        "P2",
        "P3",
    ]
    home.refresh_from_db()
    assert (home.slug, home.is_private) == ("test-open-earlier", True)


def test_only_its_organizers_can_replace_an_event(actor, stranger):
    archive = read_archive(write_archive(make_event(actor)))
    with pytest.raises(NotAllowed):
        import_archive(as_organizer(stranger), archive, replace=True)
    assert Tournament.objects.get().slug == "test-open"


def test_the_command_asks_what_to_do_about_an_address_that_is_taken(actor, run, tmp_path):
    run("export_archive", make_event(actor).slug, tmp_path / "event.json")
    with pytest.raises(CommandError, match="--replace"):
        run("import_archive", tmp_path / "event.json")
    assert (
        "/t/again/" in run("import_archive", tmp_path / "event.json", "--tournament", "again").out
    )
    assert Player.objects.count() == 4


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace('"version":', '"version":9', 1), "newer version"),
        (lambda text: text[:-40], "cut short"),
        (lambda text: text.replace('"slot":1', '"slot":"one"', 1), r"match\[0\].slot"),
        (lambda text: text.replace('"team_a":1', '"team_a":77', 1), "do not fit"),
    ],
)
def test_a_spoiled_archive_is_refused_and_leaves_nothing(actor, spoil, cause):
    text = spoil(write_archive(make_event(actor)).decode())
    with pytest.raises(Invalid, match=cause):
        import_archive(actor, read_archive(text.encode()))
    assert Tournament.objects.count() == 1


def test_a_hand_edited_archive_is_refused_or_opens_as_an_event_that_can_be_shown(db, client):
    original = json.loads(write_archive(eventful(3, "double_elimination", steps=8)))
    parts = [name for name, rows in original.items() if rows and isinstance(rows, list)]
    rng, opened = Random(1), 0
    for _attempt in range(30):
        archive = copy.deepcopy(original)
        rows = archive[rng.choice(parts)]
        row = rng.choice(rows)
        field = rng.choice(list(row))
        row[field] = rng.choice([*ODD, *[rng.choice(rows)[field]] * 8, not row[field]])
        tournament = None
        with dry_run():
            with suppress(Invalid):
                tournament = import_archive(OPERATOR, read_archive(json.dumps(archive).encode()))
            if tournament:
                opened += 1
                client.force_login(tournament.owner, "django.contrib.auth.backends.ModelBackend")
                event = load_event(tournament.pk)
                empty = {name for name, each in EXPORTS.items() if not list(each.records(event))}
                assert empty <= {"winners"}
                assert client.get(f"/t/{tournament.slug}/").status_code == 200
                assert client.get(f"/t/{tournament.slug}/desk/").status_code == 200
    assert opened > 5
