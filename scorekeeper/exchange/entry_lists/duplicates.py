"""Finds the rows of an entry list that are, or may be, somebody who is known already."""

from dataclasses import replace

from django.utils.translation import gettext as _

from ...models import Organizer, Tournament
from ...queries.info import joined_names
from ...queries.roster import recognise
from ...queries.spellings import KnownPlayers, name_words
from ...rules.names import same_name_key
from .listed import ListedEntrant


def with_duplicates_marked(
    entrants: list[ListedEntrant],
    organization_id: int | None,
    tournament: Tournament | None,
    viewer: Organizer | None,
) -> list[ListedEntrant]:
    known = KnownPlayers(organization_id, tournament, viewer)
    written = {key for listed in _usable(entrants).values() for key in _keys(listed)}
    for index, listed in _usable(entrants).items():
        entrants[index] = _respelled(listed, known, written)
    _leave_out_partners(entrants)
    usable = _usable(entrants)
    found = recognise(
        organization_id, tournament, [listed.entrant for listed in usable.values()], viewer
    )
    entered = {name_words(name): name for name in known.entered}
    above: dict[frozenset[str], ListedEntrant] = {}
    for (index, listed), each in zip(usable.items(), found, strict=True):
        keys = [name_words(person.name) for person in listed.entrant.people]
        if each.status == "entered":
            listed = replace(listed, is_entered=True, doubt="", likely="")
        elif each.status == "clash":
            problem = _("One of %(names)s is already in another team.") % {"names": listed.names}
            listed = replace(listed, problem=problem)
        elif earlier := next((above[key] for key in keys if key in above), None):
            doubt = _("%(name)s may be a duplicate of row %(row)d.")
            listed = replace(
                listed,
                doubt=doubt % {"name": listed.names, "row": earlier.number},
                is_repeat=_identity(listed) == _identity(earlier),
            )
        elif other := next((entered[key] for key in keys if key in entered), None):
            doubt = _("%(name)s may be a duplicate of %(other)s, who is already entered.")
            listed = replace(listed, doubt=doubt % {"name": listed.names, "other": other})
        for key in keys:
            above.setdefault(key, listed)
        entrants[index] = listed
    return entrants


def _usable(entrants: list[ListedEntrant]) -> dict[int, ListedEntrant]:
    return {n: each for n, each in enumerate(entrants) if not (each.problem or each.is_remark)}


def _keys(listed: ListedEntrant) -> list[str]:
    return [same_name_key(person.name) for person in listed.entrant.people]


def _identity(listed: ListedEntrant) -> set[tuple[str, str]]:
    return {(same_name_key(p.name), same_name_key(p.club)) for p in listed.entrant.people}


def _respelled(listed: ListedEntrant, known: KnownPlayers, written: set[str]) -> ListedEntrant:
    """Takes an earlier spelling for its player, and suggests one for a near miss.

    Neither can be somebody whom the list also names in their own right.
    """
    people, likely = [], []
    for person in listed.entrant.people:
        if same_name_key(present := known.present_name(person.name)) not in written:
            person = replace(person, name=present)
        people.append(person)
        near = (name for name in known.near(person.name) if same_name_key(name) not in written)
        likely.append(next(near, person.name))
    new = replace(listed, entrant=replace(listed.entrant, people=tuple(people)))
    words = {"name": listed.names, "other": joined_names(likely)}
    if words["other"] != new.names:
        doubt = _("“%(name)s” may be a misspelling of %(other)s.") % words
        return replace(new, doubt=doubt, likely=words["other"])
    if new != listed:
        return replace(new, doubt=_("“%(name)s” is an earlier spelling of %(other)s.") % words)
    return listed


def _leave_out_partners(entrants: list[ListedEntrant]) -> None:
    """On a form, both partners sign up: each names the other, or only one of them does."""
    rows: dict[tuple[str, ...], ListedEntrant] = {}
    for size in (2, 1):
        for index, listed in _usable(entrants).items():
            keys = _keys(listed)
            if len(keys) != size:
                continue
            if pair := rows.get(tuple(reversed(keys))):
                why = _("%(name)s is in row %(row)d already, so this row is left out.")
                listed = listed.left_out(why % {"name": listed.names, "row": pair.number})
                entrants[index] = replace(listed, is_partners_row=True)
            elif size == 2:
                rows |= {tuple(keys): listed, (keys[1],): listed}
