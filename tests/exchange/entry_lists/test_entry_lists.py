import unicodedata

import pytest
from django.core.management import CommandError
from django.utils import translation

from scorekeeper.exchange.tabular.grid import LATIN_CODE_PAGES
from scorekeeper.models import Player, Tournament
from tests.exchange.samples import workbook

PEOPLE = [("Iñaki Wren", "Río Hall"), ("Zoë van der Lark", "Old Mill"), ("Álex O'Teal", "Río Hall")]
NAMES = [name for name, _club in PEOPLE]


def listed(pattern="{name},{club}", header="Name,Club", end="\n"):
    rows = [
        pattern.format(name=name, club=club, first=name.split()[0], last=name.split(" ", 1)[1], n=n)
        for n, (name, club) in enumerate(PEOPLE, 1)
    ]
    return end.join([header, *rows] if header else rows) + end


@pytest.fixture
def entered(run, saved):
    def entered(content, *options, slug="open"):
        said = run("import_entrants", saved(content), "--tournament", slug, *options)
        entered.warnings = said.err
        return [row["name"] for row in run("entrants", slug, "--raw").rows]

    return entered


def test_the_hungarian_pages_own_headings_are_known(run, saved):
    file = "Vezetéknév;Keresztnév;Társ vezetékneve;Társ keresztneve\nSzűcs;Győző;Tóth;Éva\n"
    run("import_entrants", saved(file), "--tournament", "open")
    assert [row["name"] for row in run("entrants", "open", "--raw").rows] == [
        "Szűcs Győző / Tóth Éva"
    ]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_one_list_is_the_same_however_it_was_saved(entered, separator, encoding):
    text = ("Spring Open\r\n\r\n" + listed(end="\r\n")).replace(",", separator)
    assert entered(text.encode(encoding)) == NAMES
    assert list(Player.objects.order_by("pk").values_list("name", "club")) == PEOPLE
    assert ("guess" in entered.warnings) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "content",
    [
        listed(end="\r"),
        "sep=;\n" + listed("{name};{club}", "NAME;CLUB"),
        unicodedata.normalize("NFD", listed()),
        listed('  "{name}" , {club} ,,', "name , club,,", end="\n,,\n\n"),
        listed("{name}", ""),
        listed("{name}", "Players"),
        listed("{n}. {name}", ""),
        listed("{n},{name},{club}", ""),
        listed("{name}", "Spring Open 2031"),
        listed() + "Total: 3\n",
        listed() + listed("{name},{club}").splitlines()[0],
        listed("1/2/2031,x@example.org,{name},yes", "Timestamp,Email,What is your name?,Paid?"),
        listed("{last},{first}", "Last name,First name"),
        listed("{first};{last};{club}", "Nombre;Apellidos;Club"),
        listed("{first}\t{last}\t{club}", "Izena\tAbizenak\tKluba"),
        listed("{n},{name}", "Player,Name"),
        listed("{n},{name}", "No.,Player name") + "4,\n5,\n",
        listed("| {name} | {club} |", "| Name | Club |\n|---|---|"),
        ", ".join(NAMES),
        listed("\x1b[32m{name}\x1b[0m", ""),
        "```csv\n" + listed() + "```",
        pytest.param(
            workbook(
                Notes=[["Bring cash"]],
                List=[["Open"], [], [None, "Name"], *[[1, n] for n in NAMES]],
            ),
            id="xlsx",  # Its bytes hold the time, and every test process must collect the same ids.
        ),
    ],
    ids=lambda content: ascii(content[:24]),
)
def test_an_untidy_list_gives_the_same_names(entered, content):
    assert entered(content) == NAMES


@pytest.mark.parametrize(
    ("language", "encoding", "names"),
    [
        ("es", "cp1252", ["Begoña Ibáñez", "Iñaki Muñoz"]),
        ("hu", "cp1250", ["Győző Szűcs", "Éva Wren"]),
        ("en", "cp1251", ["Иван Петров", "Ольга Смирнова"]),
    ],
)
def test_the_code_page_goes_with_the_language_and_is_told(entered, language, encoding, names):
    with translation.override(language):
        assert entered("\n".join(["Elm Lark", *names]).encode(encoding)) == ["Elm Lark", *names]
    assert all(word in entered.warnings for word in [encoding, *names])
    assert "Elm" not in entered.warnings


def test_every_language_has_a_code_page(settings):
    assert set(dict(settings.LANGUAGES)) <= set(LATIN_CODE_PAGES)


def test_an_accent_far_down_a_file_is_seen(entered):
    content = "name,note\n" + f"Elm,{'x' * 300_000}\nIñaki Muñoz,"
    assert entered(content.encode("cp1252")) == ["Elm", "Iñaki Muñoz"]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (listed(), "mac-roman"),
        (listed(), "cp850"),
        (listed("\x1b[32m{name}\x1b[0m\0,{club}"), "utf-8"),
    ],
    ids=["mac", "dos", "terminal"],
)
def test_what_is_not_detected_is_read_once_its_encoding_is_given(entered, content, encoding):
    assert entered(content.encode(encoding), "--encoding", encoding) == NAMES


def test_an_encoding_that_is_given_is_used_without_a_warning(entered):
    assert entered("Tõnu Wren".encode("cp1252"), "--encoding", "cp1252") == ["Tõnu Wren"]
    assert entered.warnings == ""


@pytest.mark.parametrize(
    "names",
    [
        ["Player 1", "Player 2", "Player 3"],
        ["Player A", "Player B"],
        ["Player One", "Player Two"],
        ["Elm Lark", "Yew Wren, Jr.", "Fir Teal"],
        ['"Big" Elm Lark', '"Yew Wren', "Fir Teal"],
        ["=1+1", "<b>Elm</b>", "@Yew", "'t Wren"],
        ["李明", "Ива Ларк", "Elm 🎯"],
    ],
)
def test_plain_lines_are_taken_as_they_stand(entered, names):
    assert entered("\n".join(names)) == names


def test_under_a_header_of_one_cell_a_comma_is_part_of_the_name(entered):
    assert entered("Name\nLark, Elm\nWren, Yew") == ["Lark, Elm", "Wren, Yew"]


def test_columns_without_a_header_are_guessed_aloud_and_can_be_given(entered):
    assert entered("Elm,Lark\nYew,Wren") == ["Elm Lark", "Yew Wren"]
    assert "First name, Last name" in entered.warnings
    assert entered("Ash,North\nFir,South", "--columns", "name,club", slug="two") == ["Ash", "Fir"]


@pytest.mark.parametrize(
    "content",
    [
        "Elm Lark/Yew Wren\nFir Teal / Ash Swift",
        "Team\nElm Lark & Yew Wren\nFir Teal & Ash Swift",
        "Player 1,Player 2\nElm Lark,Yew Wren\nFir Teal,Ash Swift",
        "Your name,Partner's name\nElm Lark,Yew Wren\nFir Teal,Ash Swift",
        "Nombre 1;Apellido 1;Nombre 2;Apellido 2\nElm;Lark;Yew;Wren\nFir;Teal;Ash;Swift",
        "1. jokalaria\t2. jokalaria\nElm Lark\tYew Wren\nFir Teal\tAsh Swift",
    ],
)
def test_doubles_come_in_two_columns_or_in_one(entered, content):
    assert entered(content) == ["Elm Lark / Yew Wren", "Fir Teal / Ash Swift"]
    assert Tournament.objects.get().is_doubles


def test_a_list_imported_twice_doubles_nobody_not_even_namesakes(entered):
    content = "name,club\nElm Lark,North\nYew Wren,\nElm Lark,South\nYew Wren,"
    first = entered(content)
    assert first == ["Elm Lark (North)", "Yew Wren", "Elm Lark (South)", "Yew Wren (2)"]
    assert "Row 4: Elm Lark may be a duplicate of row 2." in entered.warnings
    assert entered(content) == first


def test_exported_entrants_read_back_to_the_same_list(entered, run):
    names = entered("team,player 1,player 2\nThe Pegs,Elm,=Yew\n,Fir,Ash")
    assert names == ["The Pegs", "Fir / Ash"]
    assert entered(run("entrants", "open").out, slug="copy") == names
    assert entered(run("entrants", "open").out) == names


def test_a_seed_column_sets_the_seeding(entered, run):
    entered("seed,name\n2.0,Elm\n,Ash\n1,Yew")
    seeds = {row["name"]: row["seed"] for row in run("entrants", "open").rows}
    assert seeds == {"Yew": "1", "Elm": "2", "Ash": "3"}


def test_every_bad_row_is_named_and_nothing_is_saved(entered):
    with pytest.raises(CommandError, match=r"(?s)Row 3: There is no name.*Row 4: .* longer than"):
        entered(f"name,club\nElm Lark,\n,Old Mill\n{'x' * 101},")
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "nothing in it"),
        ("name\n", [], "no names"),
        ("club,seed\nNorth,1", [], "No column is headed Name"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", [], "not a text file"),
        (b"\xd0\xcf\x11\xe0 old", [], "damaged"),
        (b"PK\x03\x04 cut short", [], "damaged"),
        (b"%PDF-1.7", [], "not a text file"),
        ("<html><p>Elm", [], "not a list"),
        (b"I\xf1aki", ["--encoding", "utf-8"], "not in the encoding utf-8"),
        ("Elm", ["--encoding", "rot13"], "not an encoding"),
        ("Elm\n" * 6000, [], "more than 5000 rows"),
        ("Elm," * 300 + "\nYew,Fir", [], "more than 200 columns"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_what_is_no_list_is_refused_with_the_cause(entered, content, options, cause):
    with pytest.raises(CommandError, match=cause):
        entered(content, *options)


def test_a_missing_file_is_a_plain_refusal(run, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        run("import_entrants", tmp_path / "absent.csv", "--tournament", "open")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("first", ["BMX Boys", "MZ Peña", "OTTO Meier", "ID3 Crew"])
def test_a_name_that_begins_like_a_binary_file_is_a_name(entered, first, encoding):
    names = [first, "José Muñoz", "Iñaki Pérez"]
    assert entered("\n".join(names).encode(encoding)) == names
