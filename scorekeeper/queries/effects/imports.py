"""How an import departs from the event's plan: it can fill a stage with whatever it likes."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from ...models import Stage
from ...models.stage import tier_name
from ..estimate import pool_matches
from ..event_state import Event, StageState
from ..pool_names import pool_label, tier_index
from ..qualifiers import pool_count, qualifiers
from ..stage_names import stage_name
from .wording import some_names


def import_effects(before: Event, after: Event) -> Iterator[str]:
    earlier = {state.stage.pk: state for state in before.stages}
    planned = {state.stage.pk for state in after.drawn} & earlier.keys()
    if not (before.teams or planned):
        return  # An old event is being put on record, and nobody had made a plan for it.
    for state in after.drawn:
        was, previous = earlier.get(state.stage.pk), after.before(state)
        words = {"stage": stage_name(state.stage)}
        if was is None and (later := after.after(state)) and later.stage.pk in earlier:
            sentence = _("A new stage, %(stage)s, goes before %(later)s, and decides who is in it.")
            yield sentence % {**words, "later": stage_name(later.stage)}
        if was and not was.is_drawn and before.teams:
            yield from _cut_short(after, state)
        if was and before.teams and len(state.pools) > len(was.pools):
            yield from _without_their_playoffs(after, state)
        if previous is None or set(state.teams) <= set(was.teams if was else ()):
            continue
        is_under_way = before.current and before.current.stage.pk == previous.stage.pk
        if was and previous.is_complete:
            yield from _unqualified(after, previous, was, state)
        elif not previous.is_complete and (was or is_under_way):
            yield _("%(stage)s is filled before the stage before it has ended.") % words


def _cut_short(event: Event, state: StageState) -> Iterator[str]:
    """With no draw, the stage has only the file's matches, and ends with them."""
    stage = state.stage
    if stage.kind not in (Stage.Kind.ROUND_ROBIN, Stage.Kind.FIXED_GAMES):
        entered = {team for group in qualifiers(event, state).groups for team in group}
        if event.before(state) is None and (missing := entered.difference(state.teams)):
            words = {"stage": stage_name(stage), "teams": some_names(event, missing)}
            yield _("Qualified for %(stage)s, but left out of it: %(teams)s.") % words
        return
    groups = [group for group in qualifiers(event, state).groups if group]
    field = sum(map(len, groups))
    sizes = [len(pool.playing) for pool in state.pools]
    # Those who sit out the file's slots, or whose pool it lacks, have matches to come too.
    sizes += [0] * (max(len(groups), pool_count(stage, field)) - len(sizes))
    for _team in range(field - len(state.teams)):
        sizes[sizes.index(min(sizes))] += 1
    count = sum(all(match.teams) for match in state.matches)
    if count < (due := sum(pool_matches(stage, size) for size in sizes)):
        yield _(
            "%(stage)s would end with %(count)d of its %(due)d matches. "
            "Draw it first to play the rest."
        ) % {"stage": stage_name(stage), "count": count, "due": due}


def _without_their_playoffs(event: Event, state: StageState) -> Iterator[str]:
    """A tier's own playoff goes by its letter, which a name such as "Gold" does not give."""
    names = {tier_name(pool.name) for pool in state.pools}
    if unlettered := sorted(name for name in names if not (len(name) == 1 and name.isalpha())):
        later = event.after(state)
        for each in [state, later] if later and later.stage.grouping == "same_pools" else [state]:
            if lost := sorted(each.stage.tier_playoffs.keys() - names):
                yield _(
                    "The settings of %(stage)s for tier %(tiers)s will not apply, because the "
                    "file calls the pools %(names)s. Write them as A, B and so on."
                ) % {
                    "stage": stage_name(each.stage),
                    "tiers": ", ".join(lost),
                    "names": ", ".join(unlettered),
                }


def _unqualified(
    event: Event, previous: StageState, was: StageState, state: StageState
) -> Iterator[str]:
    new, found = set(state.teams) - set(was.teams), qualifiers(event, state)
    possible, grouping = found.possible_groups(), state.stage.grouping
    level = set().union(*(tie for tie in found.ties if not possible.keys() >= set(tie)))
    came_from = {team: pool_label(pool.name) for pool in previous.pools for team in pool.teams}
    misplaced = {
        team
        for tier, pool in zip(_tiers(state, len(found.groups)), state.pools, strict=True)
        for team in new.intersection(pool.teams)
        if (grouping == "tiers" and tier not in possible.get(team, {tier}))
        or (grouping == "same_pools" and pool_label(pool.name) not in ("", came_from.get(team)))
    }
    missing = set() if was.is_drawn else possible.keys() - level - new
    for sentence, teams in (
        (_("In %(stage)s without having qualified: %(teams)s."), new - possible.keys() - level),
        (_("In another pool of %(stage)s than they qualified for: %(teams)s."), misplaced),
        (_("Qualified for %(stage)s, but left out of it: %(teams)s."), missing),
    ):
        if teams:
            yield sentence % {"stage": stage_name(state.stage), "teams": some_names(event, teams)}


def _tiers(state: StageState, count: int) -> list[int]:
    """Which tier each pool is. B is the second even while A's sheet is still to come."""
    named = (tier_index(pool.name) for pool in state.pools)
    return [index if tier is None or tier >= count else tier for index, tier in enumerate(named)]
