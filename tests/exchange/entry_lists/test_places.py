"""A list for an event that also takes entries online."""

from scorekeeper.exchange.entry_lists.reading import read_entry_list, save_entry_list
from scorekeeper.exchange.tabular.grid import Source
from tests.entries import cancel, enter_all, lists, make_open


def read(tournament, text):
    return read_entry_list(Source(text), tournament.organization_id, tournament)


def test_a_list_says_that_it_passes_the_cap_and_whom_it_lets_in(actor):
    tournament = make_open(actor, 1)
    cancel(enter_all(tournament, "Elm Lark", "Yew Wren", "Fir Teal", "Oak Rook")["Oak Rook"])
    entries = read(tournament, "name\nElm Lark\nFir Teal\nOak Rook")

    assert entries.notes == (
        "With this list there are more entrants than places.",
        "This list lets in people who entered online and are waiting: Fir Teal.",
        "This list enters people again who have cancelled: Oak Rook.",
    )
    save_entry_list(actor, tournament, entries)
    assert lists(tournament) == (["Elm Lark", "Fir Teal", "Oak Rook"], ["Yew Wren"])


def test_a_list_that_just_fits_has_no_note(actor):
    tournament = make_open(actor, 2, 2)
    enter_all(tournament, "Elm Lark / Yew Wren")
    assert read(tournament, "name\nElm Lark / Yew Wren\nFir Teal / Oak Rook").notes == ()
