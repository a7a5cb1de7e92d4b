"""Importing a made-up archive as large as the sport's own, and a list of 30,000 places."""

import io
import time
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from random import Random

from django.core.management import call_command
from openpyxl import Workbook

from scorekeeper.exchange.reference.layout import LEAGUES, RESULTS, match_columns
from scorekeeper.models import Organization, Organizer, Team

from .figures import report

EVENTS, ROWS, MATCH_ROWS, PLACES = 430, 27_000, 20_000, 30_000


async def run(folder: Path) -> None:
    """Each goes to an organization of its own, so that every player is new."""
    archive, listed = folder / "archive.xlsx", folder / "places.csv"
    _write_archive(archive)
    _write_list(listed)
    for path, what in (
        (archive, f"a workbook of {ROWS:,} rows and {EVENTS} events"),
        (listed, f"{PLACES:,} places of 4,000 people"),
    ):
        owner = Organizer.objects.create(username=path.stem)
        organization = Organization.objects.founded_by(owner.pk)
        options = ["--season", f"imported-{path.stem}", "--organization", organization.address]
        for measure in (f"Importing {what}", "The same again"):
            began = time.perf_counter()
            call_command(
                "import_places", path, *options, stdout=io.StringIO(), stderr=io.StringIO()
            )
            seconds = time.perf_counter() - began
            stored = Team.objects.filter(tournament__organization=organization).count()
            report(measure, f"{seconds:.1f} s ({stored:,} places stored)")


def _names(rng: Random, count: int) -> list[str]:
    """Given names and surnames recur, as real ones do, since that is what makes matching slow."""

    def word(syllables: int) -> str:
        sounds = (rng.choice("bcdfghjklmnprstvwz") + rng.choice("aeiou") for _ in range(syllables))
        return "".join(sounds).title()

    given, family = {word(3) for _ in range(150)}, {word(4) for _ in range(900)}
    return rng.sample([" ".join(name) for name in product(sorted(given), sorted(family))], count)


def _write_list(path: Path) -> None:
    rng, first = Random(1), date(1985, 1, 5)
    names = _names(rng, 4000)
    rows = [
        f"{first + timedelta(19 * event)},Open {event % 20},,{'ABCD'[n // 10]},{n + 1},{name}"
        for event in range(PLACES // 40)
        for n, name in enumerate(rng.sample(names, 40))
    ]
    path.write_text("\n".join(["date,event,division,pool,place,name", *rows]))


def _write_archive(path: Path) -> None:
    rng, book = Random(2), Workbook(write_only=True)
    names = _names(rng, 3000)
    book.create_sheet("Leagues").append(LEAGUES)
    matches = book.create_sheet("Matches")
    matches.append(match_columns([]))
    for _row in range(MATCH_ROWS):
        seats = ["Prelim", "A", 1, 1, 1, *rng.sample(names, 2), "First", None, "Pts"]
        matches.append(["Public", date(2018, 1, 27), "Open", "", "Singles", *seats, 5, 2, 1, 0, 2])
    results = book.create_sheet("Results")
    results.append(RESULTS)
    for event in range(EVENTS):
        for record in _event(event, rng, names):
            results.append([record.get(column) for column in RESULTS])
    book.save(path)


def _event(number: int, rng: Random, names: list[str]) -> Iterator[dict[str, object]]:
    size = 2 if number % 5 == 0 else 1
    people = iter(rng.sample(names, 21 * size))
    shared = {
        "Inclusion": "Private" if number % 40 == 39 else "Public",
        "Date": date(1999, 6, 5) + timedelta(21 * number),
        "Tournament": f"Open {number % 20}",
        "Division": "Competitive-Fingers",
        "Category": "Doubles" if size == 2 else "Singles",
    }
    for place in range(1, 22):
        own = {**shared, "Player": "/".join(next(people) for _ in range(size)), "Rank": place}
        scores = {**own, "Classification": "Scores", "Games": 10, "Pts": 60 - place, "20s": 50}
        yield {**scores, "Stage": "Prelim", "Pool": "A"}
        yield {**scores, "Stage": "Power Pool", "Pool": "AB"[place > 10]}
        yield {**own, "Classification": "Final Rank", "Pts": 20}
