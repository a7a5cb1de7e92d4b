"""The readers give an answer or a refusal, whatever they are handed."""

import io
import zipfile
from contextlib import suppress
from random import Random

import pytest

from scorekeeper.access.actors import OPERATOR
from scorekeeper.exchange.entry_lists.reading import read_entry_list, save_entry_list
from scorekeeper.exchange.exports import EXPORTS
from scorekeeper.exchange.results.reading import lay_out_results, read_results
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.exchange.tabular.writers import file_bytes
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Refusal, TooLarge
from scorekeeper.services.change import dry_run
from scorekeeper.services.events.tournaments import create_tournament
from scorekeeper.services.importing.results import import_results
from tests.exchange.samples import KINDS, eventful, workbook

ATTEMPTS = 15
SCRAPS = [
    *[
        b"",
        b",",
        b";",
        b"\t",
        b"\n",
        b'"',
        b"\0",
        b"\xff",
        b"/",
        b"&",
        b"-1",
        b"0",
        b"1",
        b"2",
        b"9",
    ],
    *[
        b"99999999999",
        "²٣".encode(),
        b"bye",
        b"absent",
        b"time",
        b"ruling",
        b"entered",
        b"unplayed",
    ],
    *[b"walkover", b"annulled", b"swiss", b"best-of-3", b"Name", b"Player 2", b"x" * 150],
]


def mutated(data, rng):
    """Cells are replaced, rows are repeated or dropped, and bytes are put in."""
    rows = [line.split(b",") for line in data.split(b"\r\n")]
    for _change in range(rng.randint(1, 3)):
        row, other = rng.choice(rows), rng.choice(rows)
        at, how = rng.randrange(len(row)), rng.random()
        if how < 0.5:
            row[at] = rng.choice(SCRAPS)
        elif how < 0.7:
            row[at] = other[min(at, len(other) - 1)]
        elif how < 0.8:
            row[at] += rng.choice(SCRAPS)
        elif how < 0.9 or len(rows) == 1:
            rows.insert(rng.randrange(len(rows)), list(row))
        else:
            rows.remove(row)
    return b"\n".join(map(b",".join, rows))


def exported(tournament, name):
    table = EXPORTS[name]
    return file_bytes("csv", name, table.columns, table.records(load_event(tournament.pk)))


@pytest.mark.parametrize("kind", KINDS)
def test_spoiled_results_are_refused_or_leave_an_event_that_exports(db, kind):
    rng, original = Random(kind), eventful(kind, kind, steps=8)
    data, outcomes = exported(original, "results"), set()
    for _attempt in range(ATTEMPTS):
        with dry_run():
            tournament = rng.choice([original, None, None])
            try:
                results = read_results(lay_out_results(Source(mutated(data, rng)))[0], tournament)
                tournament = tournament or create_tournament(
                    OPERATOR, name="Copy", team_size=results.team_size
                )
                import_results(OPERATOR.agreeing(), tournament, results.stages)
            except Refusal:
                outcomes.add("refused")
            else:
                outcomes.add(all(exported(tournament, name) for name in EXPORTS))
    assert outcomes == {"refused", True}


def test_a_spoiled_entry_list_is_refused_or_saved_as_it_was_counted(db):
    rng, saved = Random(1), 0
    samples = [exported(eventful(1, steps=1), "entrants"), b"Elm / Yew\r\nFir & Ash\r\n1. Oak,Box"]
    for _attempt in range(3 * ATTEMPTS):
        with dry_run(), suppress(Refusal):
            tournament = create_tournament(OPERATOR, name="Copy", team_size=rng.randint(1, 2))
            source = Source(mutated(rng.choice(samples), rng))
            entries = read_entry_list(source, tournament.organization_id, tournament)
            teams = save_entry_list(OPERATOR, tournament, entries)
            assert len(teams) == sum(not listed.is_remark for listed in entries.entrants)
            saved += 1
    assert saved > ATTEMPTS


def test_a_spoiled_workbook_is_refused_or_read(db):
    rng, whole, refused = Random(1), workbook(List=[["Name"], ["Elm"], [2.5]]), 0
    for _attempt in range(ATTEMPTS):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert read_entry_list(Source(bytes(data)), 0, None).entrants
        except Refusal:
            refused += 1
    assert 0 < refused < ATTEMPTS


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/sharedStrings.xml", bytes(101 * 2**20))
    with pytest.raises(TooLarge, match="unpacks to more than 100 MB"):
        lay_out_results(Source(packed.getvalue()))


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(TooLarge, match="larger than 20 MB"):
        lay_out_results(Source(bytes(21 * 2**20)))
