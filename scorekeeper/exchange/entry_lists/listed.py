"""One row of an entry list, read on its own."""

import re
from dataclasses import dataclass, replace
from itertools import cycle

from django.utils.translation import gettext as _

from ...queries.info import joined_names
from ...queries.roster import Entrant, Person
from ...rules.names import checked_name, tidy
from ...rules.refusals import Invalid
from ...services.entrants.written_names import is_nobody, split_at_and, split_listed_pair
from ...services.registrations.listed import NO_PARTICULARS, Particulars
from ..tabular.grid import Row, whole_number
from ..tabular.headings import Layout, heading_key, row_text
from .columns import is_family_name_first
from .particulars import read_particulars
from .words import ALSO_NAMES, NOT_PLAYING

# An exclamation, or a date in words. A team may be called that, so it is only doubted.
_CHAT = re.compile(r"!|^[^\W\d]+ \d{1,2}\w* [^\W\d]+$")


@dataclass(frozen=True)
class ListedEntrant:
    """A row of the list. With a `problem` it cannot be saved; with a `doubt` it may be."""

    number: int
    entrant: Entrant
    seed: int | None = None
    problem: str = ""
    doubt: str = ""
    likely: str = ""  # its names as they were probably meant
    is_remark: bool = False  # no entrant, so left out unless it is asked for
    is_repeat: bool = False  # just the same as an earlier row
    is_entered: bool = False
    is_partners_row: bool = False  # left out, since their partner's row enters them
    particulars: Particulars = NO_PARTICULARS

    @property
    def names(self) -> str:
        return joined_names([person.name for person in self.entrant.people])

    @property
    def clubs(self) -> str:
        return joined_names(list(dict.fromkeys(p.club for p in self.entrant.people if p.club)))

    def left_out(self, why: str) -> "ListedEntrant":
        return replace(self, doubt=why, is_remark=True, problem="")


def written_names(layout: Layout, row: Row, team_size: int) -> list[str]:
    """With any that only hold a place, such as TBD."""
    cells = layout.values(row)
    parts = ["first", "particle", "last", "second_last"]
    if "first" in cells and is_family_name_first(layout):
        parts = [*parts[1:], "first"]

    def joined(whose: str) -> str:
        words = [cells[whose + part] for part in parts if whose + part in cells]
        return " ".join(words[:1] if all(map(_holds_a_place, words)) else words)

    name = cells.get("name") or joined("") or cells.get("team", "")
    partner = " ".join(filter(None, [cells.get("partner"), joined("partner_")]))
    return [name] if team_size == 1 else [name, partner] if partner else split_listed_pair(name)


def _holds_a_place(name: str) -> bool:
    return bool(name) and is_nobody(name) and name not in ALSO_NAMES


def listed_entrant(layout: Layout, row: Row, team_size: int, mended: str = "") -> ListedEntrant:
    """`mended` takes the place of the row's own names."""
    cells, written = layout.values(row), written_names(layout, row, team_size)
    title, club, doubt = cells.get("team", ""), cells.get("club", ""), ""
    if (
        team_size == 1
        or title.startswith(joined_names(written))
        or split_listed_pair(title) == written
    ):
        title = ""
    if mended := tidy(mended):
        written = split_listed_pair(mended) if team_size == 2 else [mended]
    elif layout.is_guess and "partner" in cells and team_size == 2 and _is_a_place(*written):
        club = written.pop()
        doubt = _("“%(text)s” was read as a club. Is it a partner?") % {"text": club[:60]}
    clubs = [club, cells.get("partner_club", "" if "partner_club" in layout.roles else club)]
    names = [name for name in written if not _holds_a_place(name)] or written[:1]
    entrant = Entrant(tuple(map(Person, names, cycle(clubs))), title)
    listed = ListedEntrant(row.number, entrant, whole_number(cells.get("seed", "")))
    if _holds_a_place(names[0]):
        return listed.left_out(_("“%(text)s” is nobody, so it is left out.") % {"text": names[0]})
    unsure = [name for name in names if name in ALSO_NAMES or heading_key(name) in NOT_PLAYING]
    if unsure and not mended:
        doubt = _("“%(text)s” was read as a name. Is it one?") % {"text": unsure[0]}
    if team_size == 2 and not mended and names in map(split_at_and, row.cells) and names[1:]:
        doubt = _("This was read as two players. Is it the name of a team?")
    if layout.header is None and not mended and _CHAT.search(row_text(row)):
        doubt = doubt or _("“%(text)s” was read as a name. Is it one?") % {"text": names[0][:60]}
    if len(names) < team_size:
        doubt = doubt or _("%(name)s has no partner yet.") % {"name": names[0]}
    if "seed" in cells and listed.seed is None:
        doubt = _("“%(text)s” is not a seed, so this entrant is seeded last.")
        doubt %= {"text": cells["seed"][:40]}
    if layout.header and any(row.cells[len(layout.header.cells) :]):
        doubt = _("This row has more cells than the header.")
    problem = _problem(names, [*clubs[: len(names)], title], team_size)
    particulars, unread = read_particulars(cells)
    return replace(listed, doubt=doubt or unread, problem=problem, particulars=particulars)


def _is_a_place(name: str, partner: str) -> bool:
    """Partners are written alike, so in "Ann Lee, Exeter" the second is none."""
    return " " in name and " " not in partner and not is_nobody(partner)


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
