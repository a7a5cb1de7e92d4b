"""What the columns of an entry list hold: by their headings, or else by what is in them."""

import re
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ...rules.names import search_key
from ...services.entrants.written_names import split_pair
from ..tabular.grid import Grid, Row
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

ROLES = {
    "name": gettext_lazy("Name"),
    "first": gettext_lazy("First name"),
    "last": gettext_lazy("Last name"),
    "second_last": gettext_lazy("Second last name"),
    "club": gettext_lazy("Club"),
    "partner": gettext_lazy("Partner's name"),
    "partner_first": gettext_lazy("Partner's first name"),
    "partner_last": gettext_lazy("Partner's last name"),
    "partner_club": gettext_lazy("Partner's club"),
    "team": gettext_lazy("Team name"),
    "seed": gettext_lazy("Seed"),
}
NAMING = {"name", "first", "last", "team"}

_LONGEST_TITLE = 2  # rows
_PERSON = (
    "player,players,entrant,entrants,participant,participants,competitor,attendee,jugador,"
    "jugadora,jugadores,jugador a,participante,participantes,jokalaria,jokalari,jokalariak,"
    "parte-hartzailea,parte-hartzaileak,speler,deelnemer,játékos,joueur"
)
_PARTNER = "partner,teammate,compañero,compañera,compañero a,bikotekidea,bikotekide,kidea"
_HEADINGS = spellings(
    {
        "name": "name,names,full name,name and surname,first and last name,first and last names,"
        "first last name,first last,nombre,nombres,nombre completo,nombre y apellidos,"
        "nombre y apellido,nombre apellidos,apellidos y nombre,izena,izenak,izen osoa,"
        f"izen-abizenak,izen-abizena,izena eta abizenak,izena eta abizena,naam,név,nom,{_PERSON}",
        "first": "first,first name,first names,given name,forename,fname,nombre de pila,"
        "voornaam,keresztnév,prénom",
        "last": "last,last name,surname,surnames,family name,lname,apellido,apellidos,"
        "primer apellido,1er apellido,abizena,abizenak,lehen abizena,deitura,deiturak,"
        "achternaam,vezetéknév,nom de famille",
        "second_last": "segundo apellido,2º apellido,bigarren abizena,second surname",
        "club": "club,club name,home club,clubs,affiliation,kluba,klub,elkartea,asociación,"
        "vereniging,egyesület",
        "partner": f"{_PARTNER},doubles partner",
        "team": "team,teams,team name,pair,pairs,equipo,nombre del equipo,pareja,parejas,"
        "nombre de la pareja,taldea,taldearen izena,talde izena,bikotea,bikoteak,csapat",
        "seed": "seed,seeding,cabeza de serie,serieburua",
    }
)
_FILLERS = re.compile(
    r"\(.*?\)|['’]s\b|\b(what|which|is|are|your|please|enter|the|of|do|you|play|for|belong|to"
    r"|doubles|cual|es|tu|su|del|de|la|zure|zein|da|required|optional)\b"
)
_WHOSE = re.compile(
    r"\b(player|participant|attendee|entrant|jugadora?|participante|jokalaria(ren)?|speler)\b"
)
_SECOND = re.compile(r"\b(2|b|two|second|2nd|segundo|bigarren)\b")
_FIRST = re.compile(r"\b(1|a|one|1st)\b")
_OF_PARTNER = re.compile(r"\b(partner|teammate|companer[oa]|pareja|bikotekidea?(ren)?)\b")
_AS_PARTNERS = {"name": "partner", "first": "partner_first", "last": "partner_last"}
_AS_PARTNERS["club"] = "partner_club"


def role_of(heading: str) -> str:
    """
    >>> [role_of(h) for h in ("What is your name?", "Player 2 (surname)", "Partner's club", "Age")]
    ['name', 'partner_last', 'partner_club', '-']
    """
    if role := _HEADINGS.get(heading_key(heading)):
        return role
    words = re.sub(r"(?<=[a-z])(?=\d)|_", " ", search_key(heading[:100]))
    for text in (re.sub("[()]", " ", words), words):
        text = _FILLERS.sub(" ", text)
        if role := _HEADINGS.get(heading_key(text)):
            return role
        is_partners = bool(_SECOND.search(text) or _OF_PARTNER.search(text))
        names_someone = bool(_WHOSE.search(text) or _OF_PARTNER.search(text))
        for pattern in (_WHOSE, _OF_PARTNER, _SECOND, _FIRST):
            text = pattern.sub(" ", text)
        rest = heading_key(text)
        role = _HEADINGS.get(rest, "") if rest else "name" if names_someone else ""
        if role in _AS_PARTNERS:
            return _AS_PARTNERS[role] if is_partners else role
    return IGNORED


def count_headings(cells: Sequence[str]) -> int:
    roles = [role for cell in cells if cell.strip() and (role := role_of(cell)) != IGNORED]
    return len(roles) if NAMING.intersection(roles) or len(set(roles)) > 1 else 0


def lay_out(grid: Grid, given: Sequence[str], is_doubles: bool) -> tuple[Layout, list[str]]:
    """Finds the header and each column's role. Also returns a warning for each guess."""
    header = _header(grid)
    body, notes = rows_below(grid, header), list[str]()
    if header is None and not given and len(body) == 1 and len(body[0].cells) > 2:
        body = tuple(Row(body[0].number, (cell,)) for cell in body[0].cells if cell)
        notes.append(_("It is all on one line, so each cell was read as an entrant."))
    if header and grid.rows.index(header) > _LONGEST_TITLE:
        note = _("Row %(row)d was taken for the header, so the rows above it were not read.")
        notes.append(note % {"row": header.number})
    count = width([*body, *([header] if header else [])])
    if given:
        roles = chosen_roles(given, list(ROLES), count)
    elif header:
        roles = _by_headings(header, body, count, notes)
    else:
        roles = _by_content(body, count, is_doubles, grid.is_spaced, notes)
    return Layout(grid, header, roles, body), notes


def _header(grid: Grid) -> Row | None:
    header = find_header(grid, count_headings)
    if header is None:
        return None
    # In a list of "Player 1", "Player 2" and so on, the first is no heading.
    shapes = [re.sub(r"\d+|\b[A-Z]$", "", row.cells[0]) for row in grid.rows]
    is_numbered = re.search(r"(\d|\b[A-Z]|\b[Oo]ne)$", header.cells[0])
    at = grid.rows.index(header)
    neighbours = shapes[max(at - 1, 0) : at] + shapes[at + 1 : at + 2]
    if is_numbered and shapes[at] in neighbours and count_headings(header.cells[:1]):
        return None
    if is_numbered and len(header.cells) == 1:
        return None
    # A title such as "Players" may stand above a header of one cell.
    following = grid.rows[at + 1 : at + 2]
    if len(header.cells) == 1 and following and heading_key(following[0].cells[0]) in _HEADINGS:
        return following[0]
    return header


def _by_headings(header: Row, body: Sequence[Row], count: int, notes: list[str]) -> tuple[str, ...]:
    roles = [role_of(header.cell(index)) for index in range(count)]
    names = [index for index, role in enumerate(roles) if role == "name"]
    numbers = [i for i in names if body and all(not _has_letters(row.cell(i)) for row in body)]
    for index in numbers if len(numbers) < len(names) or NAMING - {"name"} & set(roles) else []:
        roles[index] = IGNORED
    players = [i for i in names if re.search("1|a$", heading_key(header.cell(i))[-1:])]
    if roles.count("name") == 2 and "team" not in roles and players == names[1:]:
        roles[names[0]] = "team"
    if "last" in roles and "first" not in roles and "name" in roles:
        roles[roles.index("name")] = "first"
    if "partner_last" in roles and not {"partner", "partner_first"} & set(roles):
        roles[roles.index("partner_last")] = "second_last"  # as in "Apellido 2"
    for index, role in enumerate(roles):
        if role != IGNORED and role in roles[:index]:
            same = heading_key(header.cell(index)) == heading_key(header.cell(roles.index(role)))
            again = _AS_PARTNERS.get(role, IGNORED) if same else IGNORED
            roles[index] = IGNORED if again in roles else again
            if roles[index] == IGNORED:
                note = _("Two columns hold the same thing, so “%(heading)s” was not read.")
                notes.append(note % {"heading": header.cell(index)[:60]})
    return tuple(roles)


def _by_content(
    body: Sequence[Row], count: int, is_doubles: bool, is_spaced: bool, notes: list[str]
) -> tuple[str, ...]:
    wide = [row for row in body if len(row.cells) > 1] or body
    columns = {index: [c for row in wide if (c := row.cell(index))] for index in range(count)}
    texts = [index for index, cells in columns.items() if _mostly(map(_could_be_a_name, cells))]
    first, *others = texts or [0]
    guessed = ["name"]
    if others:
        names, seconds = columns[first], columns[others[0]]
        are_words = _mostly(" " not in name for name in names)
        are_repeated = len(set(seconds)) <= 0.7 * len(seconds) or len(seconds) < len(names)
        if is_doubles and not _mostly(len(split_pair(name)) == 2 for name in names):
            guessed = ["name", "partner", "club"]
        elif are_words and not are_repeated:
            guessed = ["last", "first", "club"] if is_spaced else ["first", "last", "club"]
        else:
            guessed = ["name", "club"]
    roles = dict(zip([first, *others], guessed, strict=False))
    if others:
        notes.append(
            _("There is no header, so the columns are a guess: %(columns)s.")
            % {"columns": ", ".join(str(ROLES[role]) for role in roles.values())}
        )
    return tuple(roles.get(index, IGNORED) for index in range(count))


def _mostly(answers: Iterable[bool]) -> bool:
    listed = list(answers)
    return 2 * sum(listed) > len(listed)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _could_be_a_name(text: str) -> bool:
    is_date = re.match(r"\d+[-/.]\d+[-/.]\d", text)
    return _has_letters(text) and not is_date and not re.fullmatch(r"\S+@\S+\.\w+", text)
