"""Reads an entry list, says what saving it would do, and saves it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Organizer, Team, Tournament
from ...rules.refusals import Invalid
from ...services.change import writing
from ...services.entrants.entering import add_entrants, reseed
from ...services.importing.parsed_results import BadRows, Problem
from ...services.registrations.listed import keep_particulars
from ..tabular.grid import Row, Source, read_grid
from ..tabular.headings import Layout, UnclearColumns, row_text
from .columns import NAMING, ROLES, count_headings, lay_out, may_begin_with_a_header
from .duplicates import with_duplicates_marked
from .listed import ListedEntrant, listed_entrant, written_names
from .particulars import divisions_named
from .places import notes_on_places
from .remarks import find_remarks, like_counts, numbering

MOST_ROWS = 5000


@dataclass(frozen=True)
class EntryList:
    layout: Layout
    entrants: tuple[ListedEntrant, ...]
    team_size: int
    notes: tuple[str, ...]

    @property
    def problems(self) -> list[Problem]:
        return [
            Problem(listed.number, listed.problem) for listed in self.entrants if listed.problem
        ]

    @property
    def doubts(self) -> list[Problem]:
        return [Problem(listed.number, listed.doubt) for listed in self.entrants if listed.doubt]


def read_entry_list(
    source: Source,
    organization_id: int | None,
    tournament: Tournament | None,
    roles: Sequence[str] = (),
    mended: Mapping[int, str] | None = None,
    viewer: Organizer | None = None,
) -> EntryList:
    """With no tournament yet, the list itself says whether it is singles or doubles.

    `mended` has names that were typed over, by their index in `entrants`.
    """
    grid = read_grid(source, count_headings, MOST_ROWS)
    layout, notes = lay_out(grid, roles, bool(tournament and tournament.is_doubles))
    if not NAMING.intersection(layout.roles):
        raise UnclearColumns(_("No column is headed Name, or holds the names."), layout)
    rows, empty = _filled_rows(layout, notes)
    if not rows:
        raise Invalid(_("There are no names below the header."))
    playing = [row for row, remark in rows if not remark]
    if not layout.header and grid.header is None and may_begin_with_a_header(layout.roles, playing):
        note = _("No row looks like a header, so “%(text)s” was read as an entrant.")
        notes.append(note % {"text": ", ".join(filter(None, playing[0].cells))[:60]})
    pairs = sum(len(written_names(layout, row, 2)) == 2 for row in playing)
    team_size = tournament.team_size if tournament else 2 if 2 * pairs >= len(playing) > 0 else 1
    if pairs and team_size == 1:
        notes.append(_("Some rows look like pairs, but this is singles: each is one entrant."))
    entrants = []
    for index, (row, remark) in enumerate(rows):
        typed = (mended or {}).get(index, "")
        listed = listed_entrant(layout, row, team_size, typed)
        entrants.append(listed.left_out(remark) if remark and not typed else listed)
    if tournament and tournament.meeting and "division" in layout.roles:
        entrants = _for_this_division(entrants, tournament, notes)
    notes += layout.unread(_unused_roles(layout, playing, team_size))
    if empty:
        notes.append(_("Rows with no name were left out: %(rows)s.") % {"rows": ", ".join(empty)})
    if statuses := dict.fromkeys(filter(None, (r.cell(layout.index("status")) for r in playing))):
        note = _("These statuses were taken to mean playing: %(statuses)s.")
        notes.append(note % {"statuses": ", ".join(statuses)[:300]})
    entrants = with_duplicates_marked(entrants, organization_id, tournament, viewer)
    if tournament:
        notes += notes_on_places(tournament, entrants)
    return EntryList(layout, tuple(entrants), team_size, (*grid.notes, *notes))


def save_entry_list(
    actor: Actor, tournament: Tournament, entries: EntryList, chosen: Collection[int] | None = None
) -> list[Team]:
    """`chosen` are indexes into `entries.entrants`. By default all are saved, or none."""
    if chosen is None and entries.problems:
        raise BadRows(entries.problems)
    entrants = [
        listed
        for index, listed in enumerate(entries.entrants)
        if not listed.problem and (not listed.is_remark if chosen is None else index in chosen)
    ]
    # Those entered already are passed in too, so that a namesake is not taken for one of them.
    entered = [listed for listed in entries.entrants if listed.is_entered]
    new = [listed for listed in entrants if not listed.is_entered]
    with writing():
        before = list(tournament.teams.current().values_list("pk", flat=True))
        teams = add_entrants(actor, tournament, [listed.entrant for listed in entered + new])
        if len(teams) == len(new) and any(listed.seed for listed in new):
            seeds = {
                team.pk: listed.seed or MOST_ROWS for team, listed in zip(teams, new, strict=True)
            }
            reseed(actor, tournament, before + sorted(seeds, key=seeds.__getitem__))
        # A partner's own row is left out, but has their own address.
        partners = [each for each in entries.entrants if each.is_partners_row]
        rows = [(each.entrant, each.particulars) for each in entered + new]
        keep_particulars(actor, tournament, rows, [(p.entrant, p.particulars) for p in partners])
        return teams


def _for_this_division(
    entrants: list[ListedEntrant], tournament: Tournament, notes: list[str]
) -> list[ListedEntrant]:
    """Rows that name only the meeting's other divisions are left out."""
    divisions = list(Tournament.objects.filter(meeting=tournament.meeting_id))
    others: dict[str, None] = {}
    kept = []
    for listed in entrants:
        text = listed.particulars.division
        named = divisions_named(text, divisions)
        if named and tournament not in named and not listed.is_remark:
            why = _("%(name)s is for %(division)s, so this row is left out.")
            listed = listed.left_out(why % {"name": listed.names, "division": text})
            others |= dict.fromkeys(each.name for each in named)
        elif text and not named and not listed.doubt:
            doubt = _("“%(text)s” is none of the meeting's divisions.") % {"text": text[:60]}
            listed = replace(listed, doubt=doubt)
        kept.append(listed)
    if others:
        note = _("Import this list into these divisions too: %(names)s.")
        notes.append(note % {"names": ", ".join(others)})
    return kept


def _filled_rows(layout: Layout, notes: list[str]) -> tuple[list[tuple[Row, str]], list[str]]:
    """Each row without its number, and why it is left out if it is. Then the empty places."""
    marks = numbering(layout.body) if layout.roles[0] in NAMING else [None] * len(layout.body)
    remarks = find_remarks(layout, marks)
    for row in (layout.body[index] for index in sorted(like_counts(marks).difference(remarks))):
        doubt = _("“%(text)s” was read as a name. Is it one?") % {"text": row.cells[0][:60]}
        notes.append(str(Problem(row.number, doubt)))
    rows, empty = [], []
    for index, (row, mark) in enumerate(zip(layout.body, marks, strict=True)):
        if mark:
            row = Row(row.number, (row.cells[0][mark.end() :], *row.cells[1:]))
        has_words = any(map(str.isalpha, re.sub(r"(?i)\bfalse\b", "", row_text(row))))
        if has_words or any(written_names(layout, row, 1)):
            rows.append((row, remarks.get(index, "")))
        else:
            empty.append(str(row.number))
    return rows, empty


def _unused_roles(layout: Layout, rows: Sequence[Row], team_size: int) -> list[str]:
    """A whole name stands in for its parts. Singles has no partners, and no names for pairs."""
    unused = [role for role in ROLES if role.startswith("partner") and team_size == 1]
    if all(row.cell(layout.index("name")) for row in rows):
        unused += ["first", "particle", "last", "second_last"]
    if team_size == 1 and NAMING.intersection(layout.roles) != {"team"}:
        unused.append("team")
    return unused
