"""Teams that are known only by one name, as in a results file or a call to the API."""

import re
from collections.abc import Sequence

from ...models import Tournament
from ...queries.info import joined_names
from ...queries.roster import Entrant, Person, recognise
from ...rules.names import tidy


def split_pair(name: str) -> list[str]:
    """
    >>> split_pair("Elm Lark/Yew Wren"), split_pair("Elm & Yew"), split_pair("Elm Lark")
    (['Elm Lark', 'Yew Wren'], ['Elm', 'Yew'], ['Elm Lark'])
    """
    parts = re.split("/" if "/" in name else r"&| \+ ", name)
    return [part.strip() for part in parts if part.strip()] or [name]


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
