"""Each kind of list that people have, in other words than the sample files'."""

import pytest

from scorekeeper.exchange.entry_lists.reading import read_entry_list
from scorekeeper.exchange.tabular.grid import Source
from scorekeeper.exchange.tabular.headings import UnclearColumns
from scorekeeper.services.events.tournaments import create_tournament
from tests.exchange.samples import workbook

pytestmark = pytest.mark.django_db
TWO = ["Elm Lark", "Yew Wren"]


def read(text, tournament=None, roles=(), **options):
    return read_entry_list(Source(text, **options), None, tournament, roles)


def names(entries):
    assert entries.problems == []
    return [listed.names for listed in entries.entrants if not listed.is_remark]


def told(entries):
    return "\n".join(map(str, [*entries.notes, *entries.doubts]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NOM;PRENOM\nLark;Elm", "Elm Lark"),
        ("Votre prénom;Votre nom\nElm;Lark", "Elm Lark"),
        ("Naam;Voorvoegsel;Roepnaam\nLark;van de;Elm", "Elm van de Lark"),
        ("Wie ist dein Name?,Ort\nElm Lark,Ulm", "Elm Lark"),
        ("Vezetéknév;Keresztnév\nPacsirta;Szil", "Pacsirta Szil"),
        ("Játékos keresztneve;Játékos vezetékneve\nSzil;Pacsirta", "Pacsirta Szil"),
        ("Full name,First name\nElm Lark,Elm", "Elm Lark"),
        ("Name,Surname\nElm Lark,Lark", "Elm Lark"),
        ("Nom 1;Prénom 1;Nom 2;Prénom 2\nLark;Elm;Wren;Yew", "Elm Lark / Yew Wren"),
        ("Name;Vorname;Name;Vorname\nLark;Elm;Wren;Yew", "Elm Lark / Yew Wren"),
        ("Spieler 1;Spieler 2\nElm Lark;Yew Wren", "Elm Lark / Yew Wren"),
        ("Elm Lark and Yew Wren", "Elm Lark / Yew Wren"),
        ("García López, José", "José García López"),
        ("Ann Lee, Exeter", "Ann Lee"),
        ("van der Berg, Jan", "Jan van der Berg"),
        ("Jelentkező neve\nPacsirta Szil", "Pacsirta Szil"),
        ("Angemeldete Personen\nElm Lark", "Elm Lark"),
        ("The Pegs and The Discs", "The Pegs and The Discs"),
    ],
)
def test_a_name_is_put_together_from_its_parts(text, expected):
    assert names(read(text)) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Nimi;Klub\nElm Lark;North\nYew Wren;South",
        "Kuka,Pisteet\nElm Lark,1500\nYew Wren,1400",
        "Kevät 2031\nKuka,Email\nElm Lark,a@example.org\nYew Wren,b@example.org",
    ],
)
def test_a_header_that_is_not_understood_is_asked_about_and_never_entered(text):
    with pytest.raises(UnclearColumns, match=r"No column is headed Name.*are: “(Nimi|Kuka)”, “"):
        read(text)
    assert names(read(text, roles=["name"])) == TWO


def test_the_header_can_be_pointed_out_or_denied():
    assert names(read("Etu;Suku\nElm;Lark\nYew;Wren", roles=["first", "last"], header=1)) == TWO
    assert names(read("Cher;North\nElm Lark;South\nYew Wren;West", header=0)) == ["Cher", *TWO]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Hi all, boards go up at seven\n1- Elm Lark\n2- Yew Wren\n3-\nSee you there", "See you"),
        ("¿Quién viene el jueves?\n1.- Elm Lark\n2.- Yew Wren\nLista de espera:\nAsh Dove", "Ash"),
        ("Donnerstag\n1️⃣ Elm Lark\n2️⃣ Yew Wren\n3️⃣\n4️⃣", "left out: 4, 5"),
        ("#1 Elm Lark\n#2 Ash Dove (cancelled)\n#3 Yew Wren\n#4 ?", "Ash Dove"),
        ("In:\n- Elm Lark\n- Yew Wren\nMaybe:\n- Ash Dove\nOut:\n- Fir Teal", "Fir Teal"),
        ("Who wants a game? 🎯\nElm Lark\nYew Wren\nReserves: Ash Dove", "Ash Dove"),
        ("1. Elm Lark\n2. TBA\nYew Wren", "TBA"),
        ("Elm Lark\n(bye)\nYew Wren\nN/A\nFreilos", "Freilos"),
        ("Naam;Status\nElm Lark;Betaald\nAsh Dove;Afgemeld\nYew Wren;", "Ash Dove"),
        ("Name,Status\nElm Lark,No pagado\nAsh Dove,Cancelled by user\nYew Wren,", "No pagado"),
        ('Name,Notes\nElm Lark,"late, maybe"\nYew Wren,vegan: no', "“Notes”"),
        ("Name,Entry\nElm Lark,Paid\nAsh Dove,Withdrawn\nYew Wren,", "Ash Dove"),
        ("Spring Open\nName\nElm Lark\nYew Wren", "Spring Open"),
        ("Elm Lark\nYew Wren\nOn the waiting list:\nAsh Dove", "Ash Dove"),
        ("Elm Lark\nYew Wren\nWaiting list below\nAsh Dove", "Ash Dove"),
        ("Elm Lark\nYew Wren\nVárólistán:\nAsh Dove", "Ash Dove"),
        ("Elm Lark\nYew Wren\nThese have cancelled:\nAsh Dove", "Ash Dove"),
        ("Naam\nElm Lark\nYew Wren\nReservespelers\nAsh Dove", "Ash Dove"),
        ("Elm Lark\nYew Wren\n\nOut\nAsh Dove", "Ash Dove"),
        ("Nor dator?\nElm Lark\nYew Wren", "Nor dator?"),
        ("1/ Elm Lark\n2/ Yew Wren\n3/ free\n4/ (open)", "(open)"),
        ("First name,Last name\nElm,Lark\nTBD,TBD\nN/A,N/A\nYew,Wren", "TBD"),
        ("Name,Attendee status\nElm Lark,\nAsh Dove,Not attending\nYew Wren,", "Ash Dove"),
        ("Name\nElm Lark\nName\nYew Wren", "repeat the header were left out: 3"),
        ("Name,Team\nElm Lark,Pegs\nYew Wren,Pegs", "“Team”"),
    ],
)
def test_what_is_no_entrant_is_left_out_and_named(text, left_out):
    entries = read(text)
    assert names(entries) == TWO
    assert left_out in told(entries)


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Sunny,Exeter\nElm Lark,Bath\nYew Wren,York", ["Sunny", *TWO], "“Sunny, Exeter” was read"),
        ("Ville,Koski\nElm,Lark\nYew,Wren", ["Ville Koski", *TWO], "“Ville, Koski” was read"),
        ("Al,Lee,Hull\nElm,Lark,New York\nYew,Wren,St Ives", ["Al Lee", *TWO], "“Al, Lee, Hull”"),
        ("Di Fox, Exeter\nVan Morris, London", ["Di Fox", "Van Morris"], "Is “Exeter” a club"),
        ("Name,Lunch\nElm Lark,No\nYew Wren,Cancelled", TWO, "Row 3: “Cancelled” under “Lunch”"),
        ("Nem\nAl\nBaja\nCy", ["Nem", "Al", "Baja", "Cy"], "“Baja” was read as a name"),
        ("Al & Na\nBo & Cy", ["Al / Na", "Bo / Cy"], "“Na” was read as a name"),
        ("Odd Names\nElm Lark\nYew Wren", ["Odd Names", *TWO], "“Odd Names” was read"),
        ("Elm Lark and Yew Wren", ["Elm Lark / Yew Wren"], "Is it the name of a team?"),
    ],
)
def test_on_thin_evidence_everyone_is_entered_with_a_warning(text, expected, warning):
    entries = read(text)
    assert names(entries) == expected
    assert warning in told(entries)


@pytest.mark.parametrize(
    "lines", [["3 Amigos", "2 Fast", "Elm Lark"], ["101", "102"], ["1", "2", "3"]]
)
def test_a_name_may_begin_with_a_number(lines):
    assert names(read("\n".join(lines))) == lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee, Exeter\nBob Ray, London", ["Ann Lee", "Bob Ray"]),
        (
            "Elm Lark, Yew Wren\nFir Teal, Oak Rook\nAnn Lee, Exeter",
            ["Elm Lark / Yew Wren", "Fir Teal / Oak Rook", "Ann Lee"],
        ),
        ("García López, José\nPérez Ruiz, Ana", ["José García López", "Ana Pérez Ruiz"]),
        ("Elm Lark / N/A\nYew Wren & TBD\nTBD / Fir Teal", [*TWO, "Fir Teal"]),
        ("Name,Partner\nYew Wren,\nElm Lark,Yew Wren", ["Elm Lark / Yew Wren"]),
    ],
)
def test_in_doubles_only_a_person_is_a_partner(actor, text, expected):
    entries = read(text, create_tournament(actor, name="Pairs", team_size=2))
    assert names(entries) == expected
    assert "?" in told(entries) or "," not in text or "row 3 already" in told(entries)


@pytest.mark.parametrize("line_break", ["_x000D_\n", "_x000d_", "\r\n"])
def test_a_line_break_in_a_workbooks_cell_is_a_space(line_break):
    assert names(read(workbook(List=[["Name"], [f"Elm{line_break}Lark"]]))) == ["Elm Lark"]


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        (
            "Nombre;Apellido 1;Apellido 2;Compañero\nElm;Lark;Oak;Yew Wren",
            ["Elm Lark Oak / Yew Wren"],
            "",
        ),
        ("1. Elm Lark\n2. Yew Wren\nReserven\n1. Fir Teal", TWO, "Fir Teal"),
        ("1. Elm Lark\n2. Yew Wren\nLater\n1. Fir Teal", [*TWO, "Fir Teal"], "heads more names"),
        ("Elm Lark\nYew Wren\nSee you!", [*TWO, "See you!"], "“See you!” was read as a name"),
        ("Nom;Statut\nElm Lark;En attente de paiement\nYew Wren;Payé", TWO, ""),
        (
            "First name,Last name,Partner last name,Partner\nElm,Lark,Wren,Yew",
            ["Elm Lark / Yew Wren"],
            "",
        ),
        ("Last name 1,Last name 2,Name 1,Name 2\nLark,Wren,Elm,Yew", ["Elm Lark / Yew Wren"], ""),
        ("1. Elm Lark\n2. Yew Wren\n5 spots left", TWO, "spots left” looks like"),
        ("1. Elm Lark\n2. Yew Wren\nWaiting list:\n(max 4)\n1. Fir Teal", TWO, "Fir Teal"),
        ("Name,Surname,Partner,Surname 2\nElm,Lark,Yew,Wren", ["Elm Lark / Yew Wren"], ""),
        ("Nombre;Apellido 1;Apellido 2;Jugador 2\nElm;Lark;Oak;Yew", ["Elm Lark Oak / Yew"], ""),
        ("1. Elm Lark\n2. Yew Wren\n2 Plätze frei", TWO, "Plätze frei” looks like"),
        ("1. Elm Lark\n2. Yew Wren\n3 fir", [*TWO, "fir"], ""),
        ("1. Elm Lark\n2. Yew Wren\n3 spaces", TWO, "spaces” looks like"),
        ("1. Elm Lark\n2. Yew Wren\n2 left\n3 plazas\n12 max", TWO, "max” looks like"),
        ("1 Elm Lark\n2 Yew Wren\n2 spots left", TWO, "spots left” looks like"),
        ("1 elm\n2 yew\n3 spots left", ["elm", "yew"], "spots left” looks like"),
        ("Elm Lark\nYew Wren\n4 spots left", TWO, "spots left” looks like"),
        ("8 spots\n1. Elm Lark\n2. Yew Wren\n3 more needed", TWO, "needed” looks like"),
        ("1. Elm Lark\n2. Yew Wren\n3 max", [*TWO, "max"], "Row 3: “3 max” was read as a name"),
        ("1.Elm Lark\n2.Yew Wren\n3 Fir Teal paid", [*TWO, "Fir Teal paid"], "Is it one?"),
        ("1 Elm Lark\n2 Yew Wren\n3 Ann Place", [*TWO, "Ann Place"], ""),
        ("Elm Lark\nt.b.c.\nYew Wren", TWO, "is nobody"),
    ],
)
def test_what_is_unsure_is_read_plainly_and_named(text, expected, warning):
    entries = read(text)
    assert names(entries) == expected
    assert warning in told(entries)


@pytest.mark.parametrize(
    ("header", "row", "expected", "is_doubted"),
    [
        ("Apellido 1,Apellido 2,Nombre,Compañero", "Lark,Oak,Elm,Yew", "Elm Lark Oak / Yew", True),
        ("Compañero,Nombre,Apellido 2,Apellido 1", "Yew,Elm,Oak,Lark", "Elm Lark Oak / Yew", True),
        ("1. abizena,2. abizena,Izena,Kidea", "Lark,Oak,Elm,Yew", "Elm Lark Oak / Yew", True),
        ("Nombre,Apellido,Apellido 2,Compañero/a", "Elm,Lark,Oak,Yew", "Elm Lark Oak / Yew", True),
        ("Name 1,Surname 1,Surname 2,Name 2", "Elm,Lark,Wren,Yew", "Elm Lark / Yew Wren", True),
        ("Name,Surname,Surname 2,Name 2", "Elm,Lark,Wren,Yew", "Elm Lark / Yew Wren", True),
        ("Surname 1,Name 1,Surname 2,Name 2", "Lark,Elm,Wren,Yew", "Elm Lark / Yew Wren", False),
        (
            "Player 1 Name,Player 1 Last Name,Player 2 Last Name,Player 2 Name",
            "Elm,Lark,Wren,Yew",
            "Elm Lark / Yew Wren",
            False,
        ),
        ("First name,Last name,Partner surname", "Elm,Lark,Wren", "Elm Lark / Wren", False),
        ("Nombre,Apellido 1,Apellido 2", "Elm,Lark,Oak", "Elm Lark Oak", False),
    ],
)
def test_a_second_surname_is_told_from_a_partners(header, row, expected, is_doubted):
    entries = read(f"{header}\n{row}")
    assert names(entries) == [expected]
    assert ("may be either player's" in told(entries)) == is_doubted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Seed,First name,Last name\n1,Elm,Lark\n2,Ana,Plaza", ["Elm Lark", "Ana Plaza"]),
        ("No,Name\n1,Elm Lark\n2,Ann Place", ["Elm Lark", "Ann Place"]),
        ("1. Elm Lark\n2. Yew Wren\n3 Ana Plaza", ["Elm Lark", "Yew Wren", "Ana Plaza"]),
        ("1. Elm Lark\n2. Yew Wren\n3 Spots Left", ["Elm Lark", "Yew Wren"]),
        ("1. Elm Lark\n2. Yew Wren\n12 MAX", ["Elm Lark", "Yew Wren"]),
        ("Elm Lark\nYew Wren\n3 freie Plätze", ["Elm Lark", "Yew Wren"]),
        ("Name\nElm Lark\nYew Wren\n4 Quiet Spots", ["Elm Lark", "Yew Wren"]),
        ("1 Elm Lark\n2 Yew Wren\n2 Players", ["Elm Lark", "Yew Wren"]),
        ("1 Elm\n2 Max\n3 Yew\n2 More Spots", ["Elm", "Max", "Yew"]),
        ("1 elm\n2 yew\n3 fir\n12 max", ["elm", "yew", "fir"]),
        ("Entrant,Name,Name\n1,Elm Lark,Yew Wren", ["Elm Lark / Yew Wren"]),
        ("Player,Player,Player\nElm Lark,Yew Wren,", ["Elm Lark / Yew Wren"]),
        ("Nombre,Apellido,Apellido\nElm,Lark,Oak", ["Elm Lark Oak"]),
        ("Surname,Name,Surname,Name\nLark,Elm,Wren,Yew", ["Elm Lark / Yew Wren"]),
    ],
)
def test_a_count_of_places_is_told_from_somebody_called_place(text, expected):
    assert names(read(text)) == expected
