"""Whatever state an event is in, what goes out comes back the same."""

import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from scorekeeper.access.actors import OPERATOR
from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.exchange.backups import making, restoring
from scorekeeper.exchange.exports import EXPORTS
from scorekeeper.exchange.results.reading import lay_out_results, read_results
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.exchange.tabular.writers import file_bytes
from scorekeeper.models import Tournament
from scorekeeper.queries.event import load_event
from scorekeeper.services.change import dry_run
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.importing.results import import_results
from tests.exchange.samples import FORMATS, KINDS, eventful
from tests.harness.servers import manage

a_few = settings(
    max_examples=3,
    phases=[Phase.generate],  # A smaller seed makes no simpler event.
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def shown(tournament, name):
    return list(EXPORTS[name].records(load_event(tournament.pk)))


def assert_is_opened_from(archive, copy):
    before, after = json.loads(archive), json.loads(write_archive(copy))
    assert after["logentry"].pop()["action"] == "archive-opened"
    after["tournament"]["slug"] = before["tournament"]["slug"]
    assert after == before


def brought_in(content, tournament=None):
    results = read_results(lay_out_results(Source(content))[0], tournament)
    tournament = tournament or create_tournament(OPERATOR, name="Copy", team_size=results.team_size)
    return tournament, import_results(OPERATOR, tournament, results.stages)


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.parametrize("kind", KINDS)
@a_few
@given(
    seed=st.integers(0, 10**6),
    format=st.sampled_from(FORMATS),
    file=st.sampled_from(["csv", "xlsx"]),
)
def test_exported_results_import_to_the_same_standings(db, kind, seed, format, file):
    with dry_run():
        tournament = eventful(seed, kind, format)
        content = file_bytes(
            file, "results", EXPORTS["results"].columns, shown(tournament, "results")
        )

        copy, _report = brought_in(content)
        assert shown(copy, "standings") == shown(tournament, "standings")

        for each in (tournament, copy):
            version = load_event(each.pk).tournament.version
            brought_in(content, each)
            assert load_event(each.pk).tournament.version == version


@settings(a_few, max_examples=2 * a_few.max_examples)
@given(seed=st.integers(0, 10**6))
def test_an_archive_opens_as_the_same_event(db, seed):
    with dry_run():
        tournament = eventful(seed)
        archive = write_archive(tournament)
        copy = import_archive(OPERATOR, read_archive(archive))

        for name in EXPORTS:
            assert shown(copy, name) == shown(tournament, name)
        assert_is_opened_from(archive, copy)


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.django_db(transaction=True)
@a_few
@given(seed=st.integers(0, 10**6))
def test_everything_travels_to_postgresql_and_back(postgres_cluster, settings, tmp_path, seed):
    """Events pile up from one example to the next, so each backup holds more."""
    settings.DATA_DIR = tmp_path
    original = eventful(seed)
    archives = {each: write_archive(each) for each in Tournament.objects.all()}
    making.back_up(tmp_path / "there")
    (tmp_path / "event.json").write_bytes(archives[original])

    for arguments in (
        ["restore", tmp_path / "there", "--overwrite"],
        ["import_archive", tmp_path / "event.json", "--tournament", f"copy-{original.pk}"],
        ["backup", tmp_path / "back"],
    ):
        done = manage(tmp_path / "hosted", *map(str, arguments), DATABASE_URL=postgres_cluster.url)
        assert done.returncode == 0, done.stderr

    restoring.restore(tmp_path / "back", overwrite=True)
    for tournament, archive in archives.items():
        assert json.loads(write_archive(tournament)) == json.loads(archive)
    assert_is_opened_from(archives[original], Tournament.objects.get(slug=f"copy-{original.pk}"))
