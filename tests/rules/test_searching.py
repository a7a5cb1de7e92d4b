import pytest

from scorekeeper.rules.names import search_key
from scorekeeper.rules.searching import is_found, spellings

SEARCHES = {
    **dict.fromkeys(["O’Brien", "obrien", "o brien", "O\u02bcBrien", "O´Brien"], "Pat O'Brien"),
    **dict.fromkeys(["d'arcy", "DARCY"], "Kit D’Arcy"),
    **dict.fromkeys(["soren moller", "Søren", "moeller", "MØLLER sor"], "Søren Møller"),
    **dict.fromkeys(["lukasz", "Łukasz slowik"], "Łukasz Słowik"),
    "Michał": "Michal Kos",
    **dict.fromkeys(["weiss", "Weiß", "juergen", "jurgen"], "Jürgen Weiß"),
    **dict.fromkeys(["jean luc", "jeanluc", "Jean–Luc"], "Jean-Luc Pie"),
    **dict.fromkeys(["olena", "олена"], "Олена Горобина"),
    **dict.fromkeys(["isik", "IŞIK"], "Işık Kaya"),
    "thordis": "Þórdís Ýr",
    **dict.fromkeys(["山田", "shantian"], "山田 花子"),
}


@pytest.mark.parametrize("typed", SEARCHES)
def test_a_name_is_found_as_people_type_it_and_no_other_is(typed):
    found = {name for name in SEARCHES.values() if is_found(typed, spellings(name))}

    assert found == {SEARCHES[typed]}


def test_the_key_that_importers_compare_is_no_looser():
    assert search_key("Søren O’Brien") == "søren o'brien"
