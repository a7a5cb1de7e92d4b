"""Reads an entry list, says what saving it would do, and saves it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Member, Team, Tournament
from ...queries.info import joined_names
from ...queries.roster import Entrant, Person, recognise
from ...rules.names import LONGEST_NAME, checked_name, same_name_key, search_key
from ...rules.refusals import Invalid
from ...services.change import writing
from ...services.entrants.entering import add_entrants, reseed
from ...services.entrants.written_names import split_pair
from ...services.importing.parsed_results import BadRows, Problem
from ..tabular.grid import Row, Source, read_grid, whole_number
from ..tabular.headings import Layout
from .columns import NAMING, count_headings, lay_out

MOST_ROWS = 5000

_BULLET = re.compile(r"(\d{1,4}\s?[.)\-–:]|[-*•–·])\s+|\d{1,4}[.)](?=[^\W\d])|•")
_TITLE = re.compile(
    r"\b(19|20)\d\d\b|:$|\b(entrants|entries|entry|players|list|tournament|championships?|open"
    r"|club night|crokinole|sign-?ups?|torneo|campeonato|inscritos|lista|txapelketa|zerrenda)\b",
    re.I,
)
_REMARK = re.compile(
    r"(#|//) |(total|totals|count|guztira)\b\W*(\d|$)|\d+ (players|entrants|teams|rows)\b"
    r"|(generated|exported|printed|updated|source|notes?)(:| on | by | at | \d)",
    re.I,
)


@dataclass(frozen=True)
class ListedEntrant:
    """A row of the list. With a `problem` it cannot be saved; with a `doubt` it may be."""

    number: int
    entrant: Entrant
    seed: int | None = None
    problem: str = ""
    doubt: str = ""
    is_remark: bool = False  # a title or a footer, so left out unless it is asked for
    is_repeat: bool = False  # just the same as an earlier row
    is_entered: bool = False

    @property
    def names(self) -> str:
        return joined_names([person.name for person in self.entrant.people])

    @property
    def clubs(self) -> str:
        return joined_names(list(dict.fromkeys(p.club for p in self.entrant.people if p.club)))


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
    source: Source, owner_id: int | None, tournament: Tournament | None, roles: Sequence[str] = ()
) -> EntryList:
    """With no tournament yet, the list itself says whether it is singles or doubles."""
    grid = read_grid(source, count_headings, MOST_ROWS)
    layout, notes = lay_out(grid, roles, bool(tournament and tournament.is_doubles))
    if not NAMING.intersection(layout.roles):
        raise Invalid(_("No column is headed Name, or holds the names."))
    rows = _without_bullets(layout)
    as_pairs = [_listed_entrant(layout, row, 2) for row in rows]
    pairs = sum(len(listed.entrant.people) == 2 for listed in as_pairs)
    team_size = tournament.team_size if tournament else 2 if 2 * pairs >= len(rows) > 0 else 1
    if pairs and team_size == 1:
        notes.append(_("Some rows look like pairs, but this is singles: each is one entrant."))
    entrants = as_pairs if team_size == 2 else [_listed_entrant(layout, row, 1) for row in rows]
    entrants = _with_remarks_marked(layout, entrants)
    if not entrants:
        raise Invalid(_("There are no names below the header."))
    entrants = _with_duplicates_marked(entrants, owner_id, tournament)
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
        return teams


def _without_bullets(layout: Layout) -> Sequence[Row]:
    rows = layout.body
    marks = [_BULLET.match(row.cells[0]) for row in rows]
    if layout.roles[0] not in NAMING or 2 * sum(map(bool, marks)) <= len(rows):
        return rows
    return [
        Row(row.number, (row.cells[0][mark.end() if mark else 0 :], *row.cells[1:]))
        for row, mark in zip(rows, marks, strict=True)
    ]


def _listed_entrant(layout: Layout, row: Row, team_size: int) -> ListedEntrant:
    cells = layout.values(row)

    def joined(*roles: str) -> str:
        return " ".join(cells[role] for role in roles if role in cells)

    name = cells.get("name") or joined("first", "last", "second_last")
    title, club = cells.get("team", ""), cells.get("club", "")
    if not name:
        name, title = title, ""
    names = [name]
    if team_size == 2:
        partner = joined("partner", "partner_first", "partner_last")
        names = [name, partner] if partner else split_pair(name)
    clubs = [club, cells.get("partner_club", "" if "partner_club" in layout.roles else club)]
    if team_size == 1 or title.startswith(joined_names(names)):
        title = ""
    entrant = Entrant(tuple(map(Person, names, clubs)), title)
    listed = ListedEntrant(row.number, entrant, whole_number(cells.get("seed", "")))
    if len(names) < team_size:
        listed = replace(listed, doubt=_("%(name)s has no partner yet.") % {"name": name})
    if "seed" in cells and listed.seed is None:
        doubt = _("“%(text)s” is not a seed, so this entrant is seeded last.")
        listed = replace(listed, doubt=doubt % {"text": cells["seed"][:40]})
    if layout.header and any(row.cells[len(layout.header.cells) :]):
        listed = replace(listed, doubt=_("This row has more cells than the header."))
    return replace(listed, problem=_problem(names, [*clubs[: len(names)], title], team_size))


def _problem(names: list[str], others: list[str], team_size: int) -> str:
    if not names[0]:
        return _("There is no name.")
    if len(names) > team_size:
        return _("A team has two players, and this has %(count)d.") % {"count": len(names)}
    if error := next((n for n in names if re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", n)), None):
        return _("“%(text)s” is a spreadsheet's error, not a name.") % {"text": error}
    try:
        for text in filter(None, names + others):
            checked_name(text)
    except Invalid as refusal:
        return str(refusal)
    return ""


def _with_remarks_marked(layout: Layout, entrants: list[ListedEntrant]) -> list[ListedEntrant]:
    """A lone cell at the top or the bottom may be a title or a footer."""
    rows = layout.body
    texts = [" ".join(filter(None, row.cells)) for row in rows]
    remarks = {index for index, text in enumerate(texts) if _REMARK.match(text)}
    titled = [bool(_TITLE.search(text)) for text in texts]
    if layout.header is None and 2 * sum(titled) <= len(rows) + 1:
        for index, row in enumerate(rows[:-1][:5]):
            if sum(map(bool, row.cells)) > 1 or not (titled[index] or index in remarks):
                break
            remarks.add(index)
    for index in remarks:
        doubt = _("“%(text)s” looks like a title or a note, so it is left out.")
        entrants[index] = replace(
            entrants[index],
            doubt=doubt % {"text": texts[index][:LONGEST_NAME]},
            is_remark=True,
            problem="",
        )
    # A sheet may number more rows than have been filled in.
    return [
        listed
        for listed, text in zip(entrants, texts, strict=True)
        if listed.names or _has_words(text)
    ]


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, re.sub(r"(?i)\bfalse\b", "", text)))


def _with_duplicates_marked(
    entrants: list[ListedEntrant], owner_id: int | None, tournament: Tournament | None
) -> list[ListedEntrant]:
    """Marks those who are entered already, or may repeat an entrant or an earlier row."""
    usable = [i for i, listed in enumerate(entrants) if not listed.problem and not listed.is_remark]
    found = recognise(owner_id, tournament, [entrants[index].entrant for index in usable])
    members = Member.objects.current().filter(
        team__tournament=tournament.pk if tournament else 0, team__is_current=True
    )
    entered = {_likeness(name): name for name in members.values_list("player__name", flat=True)}
    above: dict[str, ListedEntrant] = {}
    for index, each in zip(usable, found, strict=True):
        listed = entrants[index]
        keys = [_likeness(person.name) for person in listed.entrant.people]
        if each.status == "entered":
            listed = replace(listed, is_entered=True, doubt="")
        elif each.status == "clash":
            problem = _("One of %(names)s is already in another team.") % {"names": listed.names}
            listed = replace(listed, problem=problem)
        elif earlier := next((above[key] for key in keys if key in above), None):
            doubt = _("%(name)s may be a duplicate of row %(row)d.")
            listed = replace(
                listed,
                doubt=doubt % {"name": listed.names, "row": earlier.number},
                is_repeat=_identity(listed) == _identity(earlier),
            )
        elif other := next((entered[key] for key in keys if key in entered), None):
            doubt = _("%(name)s may be a duplicate of %(other)s, who is already entered.")
            listed = replace(listed, doubt=doubt % {"name": listed.names, "other": other})
        for key in keys:
            above.setdefault(key, listed)
        entrants[index] = listed
    return entrants


def _likeness(name: str) -> str:
    """Equal whatever the accents, the punctuation and the order of the words."""
    return " ".join(sorted(re.findall(r"\w+", search_key(name)))) or name


def _identity(listed: ListedEntrant) -> set[tuple[str, str]]:
    return {(same_name_key(p.name), same_name_key(p.club)) for p in listed.entrant.people}
