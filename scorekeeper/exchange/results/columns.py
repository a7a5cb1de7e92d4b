"""What the columns of a results file hold."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid
from ..tabular.grid import Grid, Row, whole_number
from ..tabular.headings import (
    IGNORED,
    Layout,
    chosen_roles,
    find_header,
    heading_key,
    rows_below,
    spellings,
    width,
)

USUAL = (
    *("stage", "pool", "slot", "board", "side_a", "side_b", "round"),
    *("points_a", "points_b", "twenties_a", "twenties_b"),
)
# In the order of an export.
ROLES = (
    *USUAL,
    *("total_a", "total_b", "game", "format", "team_size", "outcome", "winner", "horn_after"),
    *("match", "seed_a", "seed_b", "status_a", "status_b", "place"),
    *("stage_kind", "tiebreaks", "stage_settings"),
)

_SIDED = {
    "side": "side,player,team,name,jugador,equipo,pareja,lado,jokalaria,taldea,bikotea,aldea",
    "points": "points,point,pts,score,puntos,puntuak",
    "twenties": "twenties,twenty,20s,20,veintes,hogeiak,hogeikoak",
    "total": "total,totals,board total,guztira",
    "seed": "seed",
    "status": "status",
}
_HEADINGS = spellings(
    {
        **{role: role for role in ROLES},
        **{
            f"{role}_{side}": ",".join(
                spelling
                for word in words.split(",")
                for spelling in (word + side, side + word, word + number)
            )
            for role, words in _SIDED.items()
            for side, number in ("a1", "b2")
        },
        "stage": "stage,phase,fase,fasea",
        "pool": "pool,group,grupo,multzoa",
        "slot": "slot,turno,txanda",
        "board": "board,table,tablero,mesa,taula,mahaia",
        "round": "round,round no,round number,rnd,ronda,erronda",
        "game": "game,juego,jokoa",
        "format": "format,formato,formatua",
    }
)


def count_headings(cells: Sequence[str]) -> int:
    roles = [role for cell in cells if (role := _HEADINGS.get(heading_key(cell)))]
    sided = [role for role in roles if role.endswith(("_a", "_b"))]
    # Two alone may be a row of results between "Player A" and "Player B".
    return len(roles) if len(roles) > 2 and sided and not any(map(whole_number, cells)) else 0


def lay_out(grid: Grid, given: Sequence[str]) -> tuple[Layout, list[str]]:
    """With a note of each thing that was guessed or passed over."""
    header = find_header(grid, count_headings)
    body, notes = rows_below(grid, header), list[str]()
    count = width([*body, *([header] if header else [])])
    if given:
        roles = chosen_roles(given, ROLES, count)
    elif header:
        roles = tuple(_HEADINGS.get(heading_key(header.cell(n)), IGNORED) for n in range(count))
        unread = [c for c, role in zip(header.cells, roles, strict=False) if c and role == IGNORED]
        if unread:
            notes.append(_("Columns not read: %(columns)s.") % {"columns": ", ".join(unread)})
    else:
        roles = _by_position(body, count)
        if set(roles) - {IGNORED}:
            note = _("There is no header, so the columns are a guess: %(columns)s.")
            notes.append(note % {"columns": ", ".join(roles)})
    return Layout(grid, header, roles, body), notes


def check_columns(layout: Layout) -> None:
    roles = set(layout.roles)
    chosen_roles(layout.roles, ROLES, len(layout.roles))
    if roles == {IGNORED}:
        raise Invalid(
            _("No header was found. The first row should name the columns: %(columns)s.")
            % {"columns": ",".join(USUAL)}
        )
    pairs = {role[:-2] for role in roles if role[:-2] in ("points", "total", "twenties")}
    needed = {"side", *pairs, *(() if "total" in pairs else ["points"])}
    if missing := sorted({f"{name}_{side}" for name in needed for side in "ab"} - roles):
        raise Invalid(_("Columns are missing: %(columns)s.") % {"columns": ", ".join(missing)})


def _by_position(body: Sequence[Row], count: int) -> tuple[str, ...]:
    """The usual columns in the usual order, with or without the first four and the last two."""
    row = max(body[:50], key=lambda row: len(row.cells), default=Row(0, ()))
    shape = "".join("9" if not c or whole_number(c) is not None else "A" for c in row.cells)
    found = re.fullmatch(r"(..99)?AA(999|99999)", shape)
    if found is None:
        return (IGNORED,) * count
    return chosen_roles(USUAL if found[1] else USUAL[4:], ROLES, count)
