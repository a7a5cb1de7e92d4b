"""Teams that are known only by one name, as in a results file or a call to the API."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...models import Tournament
from ...queries.info import joined_names
from ...queries.roster import Entrant, Person, recognise
from ...rules.names import same_name_key, search_key, tidy

# As search keys: in lower case, and without accents.
_BYES = (
    "bye,sit out,sits out,sit-out,atsedena,atseden,descanso,descansa,exento,libre,"
    "exempt,freilos,spielfrei,vrij,vrijloting,eronyero,szabadnapos"
)
_NOBODY = (
    "tbd,tba,tbc,n/a,n.a,na,n.n,nn,none,no,nobody,no one,not yet,unknown,not known,not sure,"
    "don't know,vacant,empty,open spot,no partner,need partner,need a partner,needs partner,"
    "needs a partner,looking,looking for a partner,inor,inor ez,ez,zehazteke,nadie,ninguno,ninguna,"
    "por determinar,por confirmar,sin pareja,busco pareja,vacante,personne,aucun,a definir,"
    "a determiner,niemand,keiner,offen,noch offen,geen,n.v.t,nvt,n.t.b,onbekend,senki,nincs"
)
_BYE_KEYS = frozenset(_BYES.split(","))
_NOBODY_KEYS = _BYE_KEYS | frozenset(_NOBODY.split(","))
_AND = re.compile(r" (?:and|eta|y|et|und|en|és) ")


def is_bye(name: str) -> bool:
    return _bare(name) in _BYE_KEYS


def is_nobody(name: str) -> bool:
    """Whether it only holds a place.

    >>> [is_nobody(name) for name in ("(BYE)", "Bye 2", "N/A", "??", "Abye", "7")]
    [True, True, True, True, False, False]
    """
    return _bare(name) in _NOBODY_KEYS or not name.strip("-–—_?.… ")


@lru_cache(maxsize=8192)
def _bare(name: str) -> str:
    return search_key(name).strip("-–—_?!.*()[]<> ").rstrip("0123456789 ")


def split_pair(name: str) -> list[str]:
    """
    >>> split_pair("Elm Lark/Yew Wren"), split_pair("Elm & Yew"), split_pair("Elm Lark")
    (['Elm Lark', 'Yew Wren'], ['Elm', 'Yew'], ['Elm Lark'])
    >>> split_pair("Elm Lark and Yew Wren"), split_pair("José Ortega y Gasset")
    (['Elm Lark', 'Yew Wren'], ['José Ortega y Gasset'])
    """
    slash = r"(?i)(?<!\bn)/|/(?!a\b)"  # but not that of N/A
    parts = re.split(slash if re.search(slash, name) else r"&| \+ ", name)
    if not parts[1:] and all(" " in part for part in _AND.split(name, 1)):
        parts = _AND.split(name, 1)
    return [part.strip() for part in parts if part.strip()] or [name]


def lineup_key(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(map(same_name_key, names)))


def entrants_named(tournament: Tournament, names: Sequence[str]) -> list[Entrant]:
    """Each keeps just the name that it was given, however the roster spells its players."""
    names = [tidy(name) for name in names]
    entrants = [
        Entrant(tuple(map(Person, split_pair(name) if tournament.is_doubles else [name])))
        for name in names
    ]
    titled = []
    for name, found in zip(
        names, recognise(tournament.owner_id, tournament, entrants), strict=True
    ):
        people = found.entrant.people
        spelled = [(known or new).name for known, new in zip(found.players, people, strict=True)]
        titled.append(Entrant(people, "" if joined_names(spelled) == name else name))
    return titled
