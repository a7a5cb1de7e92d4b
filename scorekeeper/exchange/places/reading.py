"""Parses a places file into tournaments. Every row that is wrong is refused at once."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ...models.tournament import MOST_TEAMS
from ...rules.names import same_name_key
from ...rules.refusals import Invalid
from ...services.entrants.written_names import lineup_key, split_pair
from ...services.importing.parsed_results import BadRows, Problem
from ...services.importing.places.parsed import FilePlace, FileTournament, first_few
from ..tabular.dates import DateReader
from ..tabular.headings import Layout
from .cells import read_names, read_place, read_tier
from .columns import check_columns, is_archive
from .rows import Cells, Findings, Group, group_rows


@dataclass(frozen=True)
class Places:
    tournaments: list[FileTournament]
    notes: list[str]


class UnclearDates(BadRows):
    """Among its causes is a date whose day and month could be either way round."""


def read_places(layout: Layout, date_order: str = "") -> Places:
    check_columns(layout)
    dates = DateReader((row.cell(layout.index("date")) for row in layout.body), date_order)
    findings = Findings(is_archive(layout))
    groups = group_rows(layout, dates, findings)
    read = [_tournament(group, "pool" in layout.roles, findings) for group in groups]
    if findings.problems:
        raise (UnclearDates if dates.needs_order else BadRows)(findings.problems)
    notes = first_few([str(note) for note in sorted(findings.notes)])
    if not any(read):
        nothing = _("There are no places below the header.")
        if findings.is_archive:
            nothing = _("The sheet has no public Final Rank rows that can be read.")
        raise Invalid(" ".join([nothing, *notes[:3]]))
    return Places(list(filter(None, read)), notes)


def _tournament(group: Group, has_pools: bool, findings: Findings) -> FileTournament | None:
    first_row = min(group.rows)
    if findings.is_archive and group.category and not group.size_named:
        cause = _("%(name)s is neither singles nor doubles.")
        findings.unusable(first_row, cause % {"name": group.name})
        return None
    if len(group.rows) > MOST_TEAMS:
        cause = _("An event has at most %(most)d entrants.") % {"most": MOST_TEAMS}
        findings.problems.append(Problem(first_row, cause))
        return None
    places = sorted(_places(group, has_pools, findings), key=lambda each: (each.place, each.row))
    team_size, places = _of_one_size(group, places, findings)
    places = _each_once(places, findings)
    _check_one_order(places, findings)
    return FileTournament(group.date, group.name, team_size, tuple(places)) if places else None


def _written(cells: Cells) -> str:
    name = f"{cells.get('name', '')} {cells.get('surname', '')}".strip()
    return f"{name} / {cells['partner']}" if "partner" in cells else name


def _places(group: Group, has_pools: bool, findings: Findings) -> list[FilePlace]:
    tiers = {
        lineup_key(split_pair(_written(cells))): cells.get("pool", "") for cells in group.tier_rows
    }
    has_pairs = any("/" in _written(cells) for cells in group.rows.values())
    expects_pair = group.size_named == 2 or (has_pairs and not group.size_named)
    places = []
    for number, cells in group.rows.items():
        text = _written(cells)
        try:
            if not text:
                raise Invalid(_("A name cannot be empty."))
            names = read_names(text, expects_pair=expects_pair)
            place = read_place(cells.get("place", ""))
            if findings.is_archive:
                tier = read_tier(tiers.get(lineup_key(names), "")) if tiers else None
            else:
                tier = read_tier(cells.get("pool", "")) if has_pools else None
        except Invalid as refusal:
            findings.unusable(number, refusal)
            continue
        if names and place:
            places.append(FilePlace(number, place, tier, names))
        else:
            note = _("“%(text)s” holds no result, and was left out.")
            shown = f"{cells['place']} {text}"[:60]
            findings.notes.append(Problem(number, note % {"text": shown}))
    return places


def _of_one_size(
    group: Group, places: list[FilePlace], findings: Findings
) -> tuple[int, list[FilePlace]]:
    """One name may stand in a tournament that is called doubles. Otherwise, a mix is a mistake."""
    sizes = Counter(len(each.names) for each in places)
    is_doubles = sizes[2] > (0 if group.size_named == 2 else sizes[1])
    kept = []
    for each in places:
        words = {"name": " / ".join(filter(None, each.names))[:100], "event": group.name}
        if len(each.names) > 2:
            cause = _("“%(name)s” is more than two players.")
            findings.unusable(each.row, cause % words)
        elif len(each.names) != 1 + is_doubles and group.size_named != 2:
            cause = _(
                "“%(name)s” mixes singles and pairs in %(event)s. Give each its own division, "
                "or write an unknown partner as “?”."
            )
            findings.unusable(each.row, cause % words)
        else:
            names = tuple(filter(None, each.names))
            if is_doubles and len(names) == 1:
                note = _("%(name)s has no partner, and is placed alone.")
                findings.notes.append(Problem(each.row, note % words))
            kept.append(each._replace(names=names))
    return 1 + is_doubles, kept


def _each_once(places: list[FilePlace], findings: Findings) -> list[FilePlace]:
    """Nobody has two places. In the archive the better one stands, and a partner keeps theirs."""
    seen: dict[str, FilePlace] = {}
    kept = []
    for each in places:
        names = []
        for name in each.names:
            earlier = seen.get(same_name_key(name))
            words = {"name": name, "row": earlier.row if earlier else 0}
            if earlier is None:
                seen[same_name_key(name)] = each
                names.append(name)
            elif earlier is each:
                note = _("%(name)s is named as both partners, and counts once.")
                findings.notes.append(Problem(each.row, note % words))
            elif earlier.place == each.place and lineup_key(earlier.names) == lineup_key(
                each.names
            ):
                note = _("This repeats row %(row)d, and was left out.")
                findings.notes.append(Problem(each.row, note % words))
                break
            else:
                cause = _(
                    "%(name)s has a place in row %(row)d too. "
                    "If they are two people, write their names differently."
                )
                findings.unusable(each.row, cause % words)
        if names:
            kept.append(each._replace(names=tuple(names)))
    return kept


def _check_one_order(places: list[FilePlace], findings: Findings) -> None:
    """Places that start again would give several people a winner's score."""
    winners = [each for each in places if each.place == 1]
    seconds = [each for each in places if each.place == 2]
    if len({each.tier for each in winners}) > 1 and seconds and not findings.is_archive:
        cause = _(
            "The places start again from 1 in another pool. Number them through the whole "
            "tournament, or give each pool its own division."
        )
        findings.problems.append(Problem(winners[1].row, cause))
    elif winners[1:] and seconds[1:]:
        note = _(
            "The places start again from 1. If this is another tournament, give it a division."
        )
        findings.notes.append(Problem(winners[1].row, note))
