"""Invented files in the shapes of public ones come in right, by command and by preview."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.models import Match, Player, Team
from scorekeeper.services.events.tournaments import create_tournament
from tests.events import stage
from tests.exchange.previews import save

LISTS = Path(__file__).parent / "lists"
THREE = ["Elm Lark", "Yew Wren", "Fir Teal"]
FOUR = [*THREE, "Oak Rook"]
GERMAN = {"Alte Mühle", "Flussufer"}
# The entrants, their clubs, and what must be named as left out.
ENTRY_LISTS = {
    "e-french-nom-prenom.csv": (
        ["Orme Alouette", "Saule Alouette", "Frêne Pinson"],
        {"Vieux Moulin", "Rivage"},
        [],
    ),
    "e-dutch-tussenvoegsel.csv": (
        ["Olm van der Leeuwerik", "Wilg Vink", "Es de Raaf"],
        {"Oude Molen", "Oever"},
        [],
    ),
    "e-german-name-vorname.csv": (
        ["Ulme Lerche", "Eibe Lerche", "Tanne Fink", "Esche Rabe"],
        GERMAN,
        [],
    ),
    "e-german-vorname-nachname.csv": (["Ulme Lerche", "Eibe Specht", "Tanne Fink"], GERMAN, ["Nr"]),
    "e-german-team.csv": (["Flinke Finger", "Die Pfosten"], GERMAN, ["Nr"]),
    "e-hungarian-form.csv": (["Pacsirta Szil", "Pinty Fűz"], {""}, ["Időbélyeg", "Település"]),
    "e-last-first-family.txt": (
        ["Elm Lark", "Yew van Wren", "Fir de Teal", "Oak St Rook"],
        {""},
        [],
    ),
    "e-chat.txt": (FOUR, {""}, ["Thursday crokinole 7pm"]),
    "e-chat-space.txt": (FOUR, {""}, []),
    "e-chat-wait.txt": (FOUR, {""}, ["Who is in for Thursday?", "Waiting list", "Ash Dove"]),
    "e-cancelled.csv": (["Elm Lark", "Fir Teal"], {"Old Mill", "Riverside"}, ["Yew Wren"]),
    "e-bye.csv": (THREE, {""}, ["Bye", "Rating"]),
    "e-form.csv": (["Elm Lark / Yew Wren", "Fir Teal", "Oak Rook"], {""}, ["Timestamp"]),
    "e-note.csv": (THREE, {""}, ["Needs the board by the door"]),
    "e-list.ods": (THREE[:2], {""}, []),
}
TWO_GAMES = ["1: Elm Lark 6-2 Yew Wren", "1: Fir Teal 4-4 Oak Rook"]
SCORE_SHEETS = {
    "r-four-players.csv": [
        "1: Elm Lark / Yew Wren 6-2 Fir Teal / Oak Rook",
        "2: Elm Lark / Yew Wren 3-5 Ash Dove / Box Kite",
        "3: Fir Teal / Oak Rook 4-4 Ash Dove / Box Kite",
    ],
    "r-four-players-points-twice.csv": ["1: Elm Lark / Yew Wren 6-2 Fir Teal / Oak Rook"],
    "r-bye-first.csv": [TWO_GAMES[0], "1: Fir Teal bye", "2: Elm Lark bye"],
    "r-round-is-slot.csv": [*TWO_GAMES, "2: Elm Lark 5-3 Fir Teal", "2: Yew Wren 0-8 Oak Rook"],
    "r-score-cell.csv": TWO_GAMES,
    "r-score-lines.txt": TWO_GAMES,
    "r-noheader.csv": TWO_GAMES,
    "r-winner-opponent.csv": [TWO_GAMES[0], "1: Fir Teal 5-3 Oak Rook"],
    "r-dutch.csv": ["1: Olm Vink 6-2 Wilg Raaf"],
    "r-per-player.csv": TWO_GAMES[:1],
}
DOUBLES = ("e-german-team", "e-form", "r-four-players")


@pytest.fixture(params=["command", "preview"])
def read(request, run):
    """Imports a file, and gives all that its organizer was told."""

    def read(kind, name):
        if request.param == "command":
            return run(f"import_{kind}", LISTS / name, "--tournament", "open").err
        actor, desk = map(request.getfixturevalue, ("actor", "desk"))
        create_tournament(actor, [stage()], name="Open", team_size=1 + name.startswith(DOUBLES))
        file = SimpleUploadedFile(name, (LISTS / name).read_bytes())
        preview = desk.post(f"/t/open/import/{kind}/", {"file": file})
        assert save(desk, preview).status_code == 302
        entries = preview.context.get("entries")
        return " ".join(map(str, [*entries.notes, *entries.doubts])) if entries else ""

    return read


@pytest.mark.parametrize("name", ENTRY_LISTS)
def test_an_entry_list_gives_its_entrants_and_names_the_rest(read, name):
    entrants, clubs, left_out = ENTRY_LISTS[name]
    told = read("entrants", name)
    assert [team.name for team in Team.objects.order_by("seed")] == entrants
    assert set(Player.objects.values_list("club", flat=True)) == clubs
    assert [text for text in left_out if f"“{text}" not in told] == []


@pytest.mark.parametrize("name", SCORE_SHEETS)
def test_a_score_sheet_gives_its_games(read, name):
    read("results", name)
    assert [
        f"{m.slot}: {m.team_a.name} "
        + (f"{m.score_a}-{m.score_b} {m.team_b.name}" if m.team_b else m.declared)
        for m in Match.objects.order_by("slot", "pk")
    ] == SCORE_SHEETS[name]
    assert not Player.objects.filter(name__iexact="bye").exists()


def test_a_header_is_no_entrant_when_the_columns_are_given(run):
    file = LISTS / "e-german-vorname-nachname.csv"
    run("import_entrants", file, "--tournament", "open", "--columns", ",first,last,club")
    assert [row["name"] for row in run("entrants", "open").rows] == ENTRY_LISTS[file.name][0]
