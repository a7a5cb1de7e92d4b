"""What the columns of an entry list hold: by their headings, or else by what is in them."""

import re
from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ...queries.spellings import name_words
from ...rules.names import search_key
from ...services.entrants.written_names import is_nobody, split_listed_pair
from ..tabular.grid import Grid, Row
from ..tabular.headings import (
    IGNORED,
    Layout,
    chosen_roles,
    find_header,
    heading_key,
    mostly,
    row_text,
    rows_below,
    width,
)
from .remarks import without_mark
from .words import (
    ABOUT_ENTRY,
    FILLERS,
    FIRST,
    HEADINGS,
    HUNGARIAN,
    OF_PARTNER,
    PARTICLES,
    SECOND,
    SURELY_NOT_PLAYING,
    SURNAME_START,
    WHOSE,
)

ROLES = {
    "name": gettext_lazy("Name"),
    "first": gettext_lazy("First name"),
    "particle": gettext_lazy("Particle, such as van"),
    "last": gettext_lazy("Last name"),
    "second_last": gettext_lazy("Second last name"),
    "club": gettext_lazy("Club"),
    "partner": gettext_lazy("Partner's name"),
    "partner_first": gettext_lazy("Partner's first name"),
    "partner_particle": gettext_lazy("Partner's particle"),
    "partner_last": gettext_lazy("Partner's last name"),
    "partner_club": gettext_lazy("Partner's club"),
    "team": gettext_lazy("Team name"),
    "seed": gettext_lazy("Seed"),
    "status": gettext_lazy("Status"),
    "email": gettext_lazy("E-mail address"),
    "partner_email": gettext_lazy("Partner's e-mail address"),
    "division": gettext_lazy("Division"),
    "paid": gettext_lazy("Paid"),
}
NAMING = {"name", "first", "last", "team"}
# Words that stand in the rows too, and so do not make a row the header.
_ASIDE = {IGNORED, "email", "partner_email", "division", "paid"}
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w+")

_AS_PARTNERS = {
    "name": "partner",
    **{role: f"partner_{role}" for role in ("first", "particle", "last", "club", "email")},
}


def role_of(heading: str) -> str:
    """
    >>> [role_of(h) for h in ("What is your name?", "Player 2 (surname)", "Partner's club", "Age")]
    ['name', 'partner_last', 'partner_club', '-']
    """
    if role := HEADINGS.get(heading_key(heading)):
        return role
    words = re.sub(r"(?<=[a-z])(?=\d)|_", " ", search_key(heading[:100]))
    for text in (re.sub("[()]", " ", words), words):
        text = FILLERS.sub(" ", text)
        if role := HEADINGS.get(heading_key(text)):
            return role
        is_partners = bool(SECOND.search(text) or OF_PARTNER.search(text))
        names_someone = bool(WHOSE.search(text) or OF_PARTNER.search(text))
        for pattern in (WHOSE, OF_PARTNER, SECOND, FIRST):
            text = pattern.sub(" ", text)
        rest = heading_key(text)
        role = HEADINGS.get(rest, "") if rest else "name" if names_someone else ""
        if role in _AS_PARTNERS:
            return _AS_PARTNERS[role] if is_partners else role
    return IGNORED


def count_headings(cells: Sequence[str]) -> int:
    roles = [role for cell in cells if cell.strip() and (role := role_of(cell)) not in _ASIDE]
    return len(roles) if NAMING.intersection(roles) or len(set(roles)) > 1 else 0


def lay_out(grid: Grid, given: Sequence[str], is_doubles: bool) -> tuple[Layout, list[str]]:
    """Finds the header and each column's role. Also returns a warning for each guess."""
    header = _header(grid)
    body, notes = rows_below(grid, header), list[str]()
    if header is None and not given and len(body) == 1 and len(body[0].cells) > 2:
        body = tuple(Row(body[0].number, (cell,)) for cell in body[0].cells if cell)
        notes.append(_("It is all on one line, so each cell was read as an entrant."))
    count = width([*body, *([header] if header else [])])
    if given:
        roles = chosen_roles(given, list(ROLES), count)
    elif header:
        roles = _by_headings(header, body, count, notes)
    else:
        roles = _by_content(body, count, is_doubles, grid.is_spaced, notes)
    if not given and "status" not in roles:
        roles = _with_status(Layout(grid, header, roles, body), notes)
    if not given and "email" not in roles:
        roles = _with_email(roles, body)
    return Layout(grid, header, roles, body, is_guess=not (given or header)), notes


def _with_email(roles: tuple[str, ...], body: Sequence[Row]) -> tuple[str, ...]:
    """Whatever it is headed, the first column of addresses."""
    for index in (index for index, role in enumerate(roles) if role == IGNORED):
        if mostly(_ADDRESS.fullmatch(row.cell(index)) for row in body if row.cell(index)):
            return (*roles[:index], "email", *roles[index + 1 :])
    return roles


def _with_status(layout: Layout, notes: list[str]) -> tuple[str, ...]:
    """A column that says "Cancelled" is the status, unless it is headed as something else."""
    roles, rows = layout.roles, [row for row in layout.body if row_text(row) not in row.cells]
    for index in (index for index, role in enumerate(roles) if role == IGNORED):
        out = [row for row in rows if heading_key(row.cell(index)).startswith(SURELY_NOT_PLAYING)]
        heading = layout.header.cell(index) if layout.header else ""
        if out and (not heading or ABOUT_ENTRY.fullmatch(heading_key(heading))):
            return (*roles[:index], "status", *roles[index + 1 :])
        note = _("Row %(row)d: “%(text)s” under %(column)s was not taken to mean not playing.")
        notes += [
            note % {"row": row.number, "text": row.cell(index)[:40], "column": layout.title(index)}
            for row in out
        ]
    return roles


def may_begin_with_a_header(roles: Sequence[str], body: Sequence[Row]) -> bool:
    """With several columns, or with a first line that is unlike the next ones."""
    if len(set(roles) - {IGNORED, "email"}) > 1:
        return bool(body)
    texts = [row_text(row) for row in body]
    are_headings = [
        _is_prose(text) or any(heading_key(word) in HEADINGS for word in text.split())
        for text in texts[:2]
    ]
    is_one_word = len(texts) > 2 and texts[0].isalpha() and all(map(_is_full_name, texts[1:]))
    return is_one_word or are_headings == [True, False]


def is_family_name_first(layout: Layout) -> bool:
    words = re.findall(r"\w+", " ".join(layout.header.cells)) if layout.header else []
    return any(heading_key(word) in HUNGARIAN for word in words)


def _header(grid: Grid) -> Row | None:
    header = find_header(grid, count_headings, _stands_out)
    if header is None or grid.header:
        return header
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
    if (
        len(header.cells) == 1
        and following
        and HEADINGS.get(heading_key(following[0].cells[0])) in ROLES
    ):
        return following[0]
    return header


def _stands_out(row: Row, rest: Sequence[Row]) -> bool:
    """Whether more of its cells are unlike their columns than like them."""
    balance = 0
    for index, cell in enumerate(row.cells):
        below = [other.cell(index) for other in rest if other.cell(index)]
        if is_nobody(cell) or not below or (cell.islower() and not row_text(row).islower()):
            continue
        if not _could_be_a_name(cell) and re.search(r"[\d@]", cell):
            return False
        # Names come first, and one may be a heading that is never read, as Ville is.
        role = HEADINGS.get(heading_key(cell))
        is_heading = role is not None and (index > 0 or role not in _ASIDE)
        if cell in below or (_is_full_name(cell) and mostly(map(_is_full_name, below))):
            balance -= 1
        elif is_heading or not any(map(_could_be_a_name, below)):
            balance += 1
    return balance > 0


def _by_headings(header: Row, body: Sequence[Row], count: int, notes: list[str]) -> tuple[str, ...]:
    roles = [role_of(header.cell(index)) for index in range(count)]
    names = [index for index, role in enumerate(roles) if role == "name"]
    numbers = [i for i in names if body and all(not _has_letters(row.cell(i)) for row in body)]
    for index in numbers if len(numbers) < len(names) or NAMING - {"name"} & set(roles) else []:
        roles[index] = IGNORED
    if roles.count("name") == 2 and "team" not in roles:
        one, other = names = [index for index in names if roles[index] == "name"]
        are_pairs = [mostly(split_listed_pair(row.cell(i))[1:] for row in body) for i in names]
        if re.search("[1a]$", heading_key(header.cell(one))) is None and (
            re.search("[1a]$", heading_key(header.cell(other))) or are_pairs == [False, True]
        ):
            roles[one] = "team"
        elif are_pairs == [True, False]:
            roles[other] = "team"
    for index, role in enumerate(roles):
        if role != IGNORED and role in roles[:index]:
            same = heading_key(header.cell(index)) == heading_key(header.cell(roles.index(role)))
            again = _AS_PARTNERS.get(role, IGNORED) if same else IGNORED
            roles[index] = IGNORED if again in roles else again
    if "partner_last" in roles and "partner_first" not in roles:
        _place_second_surname(roles, header, notes)
    _complete_name(roles, body, "name", "first", "last")
    _complete_name(roles, body, "partner", "partner_first", "partner_last")
    return tuple(roles)


def _place_second_surname(roles: list[str], header: Row, notes: list[str]) -> None:
    """The 2 of "Apellido 2" counts surnames, unless the names' headings count players so."""
    at = roles.index("partner_last")
    said = {role: search_key(header.cell(index)) for index, role in enumerate(roles)}
    if WHOSE.search(said["partner_last"]) or OF_PARTNER.search(said["partner_last"]):
        return
    first = said.get("first") or said.get("name", "")
    is_twice = [search_key(cell) for cell in header.cells].count(said["partner_last"]) == 2
    if is_twice and (said.get("last"), first) == (said["partner_last"], said.get("partner")):
        return  # Both headings stand twice, once for each player.
    numbered = {role for role, heading in said.items() if re.search(r"\d| [ab]$", heading)}
    counts_players = "partner" in numbered and numbered & {"name", "first", "last"} != {"last"}
    before = [role for role in roles[:at] if role in ("last", "partner")]
    if not counts_players and (before[-1:] != ["partner"] or "last" in roles[at:]):
        roles[at] = "second_last"
    if "partner" in roles and (roles[at - 1] == "last" or not counts_players):
        note = _("The column “%(column)s” may be either player's. It was read as: %(role)s.")
        notes.append(note % {"column": header.cell(at)[:60], "role": ROLES[roles[at]]})


def _complete_name(roles: list[str], body: Sequence[Row], name: str, *halves: str) -> None:
    """Beside half a name, "Name" is the other half, unless it holds that half already."""
    present = [half for half in halves if half in roles]
    if name in roles and len(present) == 1:
        whole, half = roles.index(name), roles.index(present[0])
        filled = [row for row in body if row.cell(half)]
        if mostly(name_words(row.cell(half)) < name_words(row.cell(whole)) for row in filled):
            roles[half] = IGNORED
        else:
            roles[whole] = next(other for other in halves if other not in present)


def _by_content(
    body: Sequence[Row], count: int, is_doubles: bool, is_spaced: bool, notes: list[str]
) -> tuple[str, ...]:
    wide = [row for row in body if len(row.cells) > 1] or body
    columns = {index: [c for row in wide if (c := row.cell(index))] for index in range(count)}
    texts = [index for index, cells in columns.items() if mostly(map(_could_be_a_name, cells))]
    first, *others = texts or [0]
    if (
        others
        and len(columns[others[0]]) < len(wide)
        and mostly(map(_is_prose, columns[others[0]]))
    ):
        others = []
    guessed = ["name"]
    if others:
        names, seconds = [without_mark(name) for name in columns[first]], columns[others[0]]
        are_words = mostly(" " not in name for name in names)
        are_repeated = len(set(seconds)) <= 0.7 * len(seconds) or len(seconds) < len(names)
        are_surnames = mostly(map(_is_surname, names))
        are_alike = are_words != mostly(" " in second for second in seconds)
        are_paired = mostly(len(split_listed_pair(name)) == 2 for name in names)
        if is_doubles and are_alike and not are_paired and not mostly(_repeats(seconds)):
            guessed = ["name", "partner", "club"]
        elif (are_words or are_surnames) and not (are_repeated or are_paired):
            is_reversed = is_spaced or not are_words
            guessed = ["last", "first", "club"] if is_reversed else ["first", "last", "club"]
        else:
            guessed = ["name", "club"]
        note = _("There is no header, so the columns are a guess: %(columns)s.")
        note %= {"columns": ", ".join(str(ROLES[role]) for role in guessed[: len(others) + 1])}
        question = _("Is “%(text)s” a club, a partner or part of a name?")
        notes.append(f"{note} {question % {'text': seconds[0][:60]}}")
    roles = dict(zip([first, *others], guessed, strict=False))
    return tuple(roles.get(index, IGNORED) for index in range(count))


def _repeats(cells: Sequence[str]) -> list[bool]:
    counts = Counter(cells)
    return [counts[cell] > 1 and not is_nobody(cell) for cell in cells]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_full_name(text: str) -> bool:
    return " " in text and text[0].isupper() and text.split()[-1][0].isupper()


def _is_surname(text: str) -> bool:
    particles = PARTICLES.match(text)
    is_led = particles and (text[0].islower() or particles[0].count(" ") > 1)
    return bool(" " not in text or is_led or SURNAME_START.match(search_key(text)))


def _is_prose(text: str) -> bool:
    return text.count(" ") > 2 and text.split()[-1].islower()


def _could_be_a_name(text: str) -> bool:
    is_date = re.match(r"\d+[-/.]\d+[-/.]\d", text)
    return _has_letters(text) and not is_date and not _ADDRESS.fullmatch(text)
