import pytest
from django.conf import settings
from django.utils import translation

from scorekeeper.models import Stage
from scorekeeper.queries.stage_names import stage_name
from scorekeeper.services.events.presets import PRESETS
from scorekeeper.services.events.stages import checked_stage
from tests.events import make_event, play_by_seed, stage
from tests.web.public.hall import busy_event, organizers_pages_of, pages_of

CODES = [code for code, _name in settings.LANGUAGES]


def offered_in(language):
    with translation.override(language):
        presets = [each for preset in PRESETS.values() for each in preset.stages(1)]
        return [checked_stage(each, 1) for each in (*presets, *map(stage, Stage.Kind.values))]


@pytest.mark.parametrize("maker", CODES)
@pytest.mark.parametrize("reader", CODES)
def test_every_offered_name_is_read_as_if_the_reader_had_made_the_stage(maker, reader):
    with translation.override(reader):
        shown = [stage_name(each) for each in offered_in(maker)]

    assert shown == [each.name for each in offered_in(reader)]


@pytest.mark.parametrize(
    ("kind", "stored", "shown"),
    [
        ("round_robin", "Ligaxka", "Round robin"),
        ("single_elimination", "Fase final", "Playoffs"),
        ("round_robin", "Fase final", "Fase final"),
        ("round_robin", "Tarde de domingo", "Tarde de domingo"),
        # A word that the catalogs have, but that no stage is offered.
        ("round_robin", "Clasificación", "Clasificación"),
    ],
)
def test_only_a_name_that_was_offered_is_translated(kind, stored, shown):
    assert stage_name(stage(kind, name=stored)) == shown


def test_no_page_in_the_hall_keeps_the_makers_language(client, actor, organizer):
    with translation.override("eu"):
        tournament = busy_event(actor)
    client.force_login(organizer)

    pages = pages_of(tournament) + organizers_pages_of(tournament)
    html = "".join(client.get(page, headers={"accept-language": "es"}).text for page in pages)

    assert [name in html for name in ("Liguilla", "Eliminación directa")] == [True, True]
    assert [name in html for name in ("Ligaxka", "Kanporaketa zuzena")] == [False, False]


def test_files_and_the_api_give_the_stored_name(client, actor):
    tournament = make_event(actor, 2, stage(name="Ligaxka"))
    play_by_seed(actor, tournament)

    for path in (
        *(
            f"/t/{tournament.slug}/export/{name}.csv"
            for name in ("standings", "schedule", "places")
        ),
        *(f"/api/v1/tournaments/{tournament.slug}/{name}" for name in ("standings", "matches")),
    ):
        text = client.get(path, headers={"accept-language": "es"}).text
        assert ("Ligaxka" in text, "Liguilla" in text) == (True, False), path
