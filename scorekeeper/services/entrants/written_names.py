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
    "exempt,freilos,spielfrei,vrij,vrijloting,eronyero,szabadnapos,bye round,no opponent,"
    "pause,repos,vrijgeloot"
)
_NOBODY = (
    "tbd,tba,tbc,n/a,n.a,na,n.n,nn,none,no,nobody,no one,not yet,unknown,not known,not sure,"
    "don't know,vacant,empty,open spot,no partner,need partner,need a partner,needs partner,"
    "needs a partner,looking,looking for a partner,inor,inor ez,ez,zehazteke,nadie,ninguno,ninguna,"
    "por determinar,por confirmar,sin pareja,busco pareja,vacante,personne,aucun,a definir,"
    "a determiner,niemand,keiner,offen,noch offen,geen,n.v.t,nvt,n.t.b,onbekend,senki,nincs,"
    "free,open,available,spot available,free spot,frei,plaza libre,place libre,librea,szabad,"
    "t.b.c,t.b.d,t.b.a,partner wanted,looking for partner,busca pareja,sucht partner,"
    "suche partner,partner gesucht,cherche partenaire,zoekt partner,partner gezocht,partnert keres,"
    "tarsat keres,bikote bila,to be confirmed,to be decided,anyone,need one"
)
_BYE_KEYS = frozenset(_BYES.split(","))
_NOBODY_KEYS = _BYE_KEYS | frozenset(_NOBODY.split(","))
_AND = re.compile(r" (?:and|eta|y|et|und|en|és) ")
_ARTICLE = re.compile(r"(?i)(the|los|las|les|die|het) ")


def is_bye(name: str) -> bool:
    return _bare(name) in _BYE_KEYS


def is_nobody(name: str) -> bool:
    """Whether it only holds a place.

    >>> [is_nobody(name) for name in ("(BYE)", "Bye 2", "N/A", "??", "Abye", "7")]
    [True, True, True, True, False, False]
    """
    return all(_bare(n) in _NOBODY_KEYS or not n.strip("-–—_?.… ") for n in name.split(" / "))


@lru_cache(maxsize=8192)
def _bare(name: str) -> str:
    return search_key(name).strip("-–—_?!.*()[]<> ").rstrip("0123456789 ")


def split_pair(name: str) -> list[str]:
    """
    >>> split_pair("Elm Lark/Yew Wren"), split_pair("Elm & Yew"), split_pair("Elm Lark")
    (['Elm Lark', 'Yew Wren'], ['Elm', 'Yew'], ['Elm Lark'])
    """
    parts = re.split("/" if "/" in name else r"&| \+ ", name)
    return [part.strip() for part in parts if part.strip()] or [name]


def split_at_and(name: str) -> list[str]:
    """Only a guess, so it is for a reader that can warn.

    >>> [len(split_at_and(name)) for name in ("Elm Lark and Yew Wren", "José Ortega y Gasset")]
    [2, 1]
    """
    parts = _AND.split(name, 1)
    return parts if all(" " in part and not _ARTICLE.match(part) for part in parts) else [name]


def split_listed_pair(name: str) -> list[str]:
    """As an entry list may write it: also with "and", or with N/A for a partner."""
    parts = split_pair(re.sub(r"(?i)\bn/a\b", "N.A.", name))
    return parts if parts[1:] else split_at_and(parts[0])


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
        names, recognise(tournament.organization_id, tournament, entrants), strict=True
    ):
        people = found.entrant.people
        spelled = [(known or new).name for known, new in zip(found.players, people, strict=True)]
        titled.append(Entrant(people, "" if joined_names(spelled) == name else name))
    return titled
