"""Brings one tournament's rows in line with an update. Each keeps its id, and so its address."""

from collections.abc import Collection

from django.db import connection
from django.db.models import Model

from ...access.actors import Actor
from ...models import (
    Appearance,
    Disc,
    Incident,
    Match,
    Player,
    Pool,
    Registration,
    Round,
    Tournament,
)
from ...models.fields import new_stamp
from ...queries.roster import Entrant, Person, recognise
from ...rules.names import same_name_key
from ..bulk import chunks, insert_rows, update_columns
from ..change import update_rows
from ..entrants.players import edit_player
from ..importing.archive_import import Ids, renumber
from .updates import MATCH_PARTS, SETUP, SETUP_PARTS, TournamentUpdate

_KEPT: tuple[type[Model], ...] = (Player, *SETUP_PARTS, Match)


def ids_from(stored: dict[str, dict[str, int]]) -> Ids:
    return {
        model: {int(theirs): own for theirs, own in stored.get(part_name(model), {}).items()}
        for model in _KEPT
    }


def ids_to_store(ids: Ids) -> dict[str, dict[str, int]]:
    return {part_name(model): {str(n): pk for n, pk in ids[model].items()} for model in _KEPT}


def part_name(model: type[Model]) -> str:
    return str(model._meta.model_name)


def apply_rows(
    actor: Actor, tournament: Tournament, update: TournamentUpdate, ids: Ids, people: dict[int, int]
) -> set[int]:
    """Edits `ids`, and `people`, the players of all the divisions. Gives the pools that changed."""
    for chunk in chunks([pk for n in update.gone if (pk := ids[Match].pop(n, None))]):
        Match.objects.filter(pk__in=chunk).delete()
    if SETUP in update.digests:
        former = ids[Player]
        ids[Player] = _players(actor, tournament, update.rows.get(Player, {}), people)
        people |= ids[Player]
        _recast(tournament, former, ids[Player])
        _find_entries(tournament, update, ids)
        for model in SETUP_PARTS:
            gone = ids[model].keys() - update.rows.get(model, {}).keys()
            for chunk in chunks([ids[model].pop(n) for n in gone]):
                model._default_manager.filter(pk__in=chunk).delete()
            _put(model, tournament, update, ids)
    _put(Match, tournament, update, ids)
    matches = list(update.rows.get(Match, {}).values())
    _replace_play([match.pk for match in matches], update, ids)
    if SETUP in update.digests:
        _forget_merged({*former.values()} - {*ids[Player].values()})
    pools = {match.pool_id for match in matches}
    for pool in pools:
        Pool.objects.filter(pk=pool).update(stamp=new_stamp())
    return pools


def _players(
    actor: Actor, tournament: Tournament, sent: dict[int, Player], people: dict[int, int]
) -> dict[int, int]:
    """Somebody who is on this roster too is that player, so that they have one record."""
    roster = Player.objects.filter(organization=tournament.organization_id)
    by_uid = dict(roster.values_list("uid", "pk"))
    known = roster.in_bulk([people[n] for n in sent if n in people])
    sure = {
        n: people[n] if _is_still(known.get(people.get(n)), player) else by_uid.get(player.uid)
        for n, player in sent.items()
    }
    rest = [n for n in sent if not sure[n]]
    # Those who are known come first, so that no namesake is taken for one of them.
    claimed = [Person("", player_id=pk) for pk in {*people.values(), *sure.values()} if pk]
    wanted = [*claimed, *(Person(sent[n].name, sent[n].club) for n in rest)]
    found = recognise(tournament.organization_id, None, [Entrant((one,)) for one in wanted])
    for n, each in zip(rest, found[len(claimed) :], strict=True):
        sure[n] = next((player.pk for player in each.players if player), None)
    if new := [player for n, player in sent.items() if not sure[n]]:
        for player in new:
            player.organization_id, player.owner_id = (
                tournament.organization_id,
                tournament.owner_id,
            )
        insert_rows(new)
    stored = roster.in_bulk(filter(None, sure.values()))
    for n, player in sent.items():
        own = stored.get(sure[n] or 0)
        if own:
            # A roster here may know a club that the hall never did.
            club = player.club if own.uid == player.uid else player.club or own.club
            if (own.name, own.club) != (player.name, club):
                edit_player(actor, own, player.name, club, is_from_the_hall=True)
    return {n: sure[n] or player.pk for n, player in sent.items()}


def _is_still(own: Player | None, sent: Player) -> bool:
    """One who was known only by name, and is now called something else, was somebody else."""
    if own is None or own.uid == sent.uid:
        return own is not None
    return same_name_key(sent.name) in map(same_name_key, [own.name, *own.earlier_names])


def _recast(tournament: Tournament, former: dict[int, int], now: dict[int, int]) -> None:
    """In the matches that the hall has no cause to send again."""
    others = {old: now[n] for n, old in former.items() if now.get(n, old) != old}
    for model in (Appearance, Incident) if others else ():
        rows = list(model._default_manager.filter(match__tournament=tournament, player__in=others))
        for row in rows:
            vars(row)["player_id"] = others[vars(row)["player_id"]]
        update_columns(dict.fromkeys(rows, ("player",)))


def _find_entries(tournament: Tournament, update: TournamentUpdate, ids: Ids) -> None:
    """An archive gives them new ids in the hall, and only the rows here have their contacts."""
    here, known = dict(tournament.registrations.values_list("uid", "pk")), ids[Registration]
    sent = update.rows.get(Registration, {})
    same = {here[row.uid]: n for n, row in sent.items() if row.uid in here}
    ids[Registration] = {n: pk for n, pk in known.items() if pk not in same}
    ids[Registration] |= {n: pk for pk, n in same.items()}


def _forget_merged(players: Collection[int]) -> None:
    unused = {"memberships": None, "appearances": None, "incidents": None, "registrations": None}
    for chunk in chunks(list(players)):
        Player.objects.filter(pk__in=chunk, **unused).delete()


def _put(model: type[Model], tournament: Tournament, update: TournamentUpdate, ids: Ids) -> None:
    sent, known = update.rows.get(model, {}), ids[model]
    stored = model._default_manager.in_bulk([known[n] for n in sent if n in known])
    changed, new = {}, []
    for n, row in sent.items():
        renumber(row, ids)
        row.tournament_id = tournament.pk
        if (old := stored.get(known.get(n))) is None:
            new.append(row)
            continue
        row.pk = old.pk
        if any(getattr(old, name) != getattr(row, name) for name in update.columns[model]):
            changed[row] = update.columns[model]
    if changed and hasattr(model, "is_current"):
        # Two may be changing places, and only one current row can have each.
        update_rows(model, [row.pk for row in changed], is_current=False)
    update_columns(changed)
    if new:
        insert_rows(new)
    known |= {n: row.pk for n, row in sent.items()}


def _replace_play(matches: list[int], update: TournamentUpdate, ids: Ids) -> None:
    with connection.cursor() as cursor:  # The ORM would first read every row that it deletes.
        for chunk in chunks(matches):
            of_these = f"match_id IN ({', '.join(['%s'] * len(chunk))})"
            rounds = f"SELECT id FROM {Round._meta.db_table} WHERE {of_these}"
            cursor.execute(f"DELETE FROM {Disc._meta.db_table} WHERE round_id IN ({rounds})", chunk)
            for model in MATCH_PARTS:
                cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE {of_these}", chunk)
        sent: Ids = {**ids, Match: {n: ids[Match][n] for n in update.rows.get(Match, {})}}
        for model in MATCH_PARTS:
            if rows := list(update.rows.get(model, {}).values()):
                for row in rows:
                    renumber(row, sent)
                insert_rows(rows)
        round_ids = {n: row.pk for n, row in update.rows.get(Round, {}).items()}
        into = f"INSERT INTO {Disc._meta.db_table} (round_id, side, in_hole, x, y) VALUES "
        for discs in chunks(update.discs, parameters_each=5):
            values = [value for n, *rest in discs for value in (round_ids[n], *rest)]
            cursor.execute(into + ", ".join(["(%s, %s, %s, %s, %s)"] * len(discs)), values)
