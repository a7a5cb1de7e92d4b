"""Effects on who wins, who qualifies, and who is in the draw."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from ..event_state import Event, StageState
from ..outlook import prospects
from ..places import places, pool_winners, twenties_race, twenties_stages
from ..qualifiers import Qualifiers, changes_between, is_selective, qualifier_changes, qualifiers
from ..stage_names import stage_name
from .edited import Edited
from .wording import some_names

# Prizes that are no pool's.
_EVENT, _TWENTIES = -2, -1


def outcome_effects(before: Event, after: Event, edited: Edited) -> Iterator[str]:
    yield from _winning(before, after, edited)
    earlier = {state.stage.pk: state for state in before.drawn[1:] if state.stage.intake}
    for state in after.drawn:
        if not state.stage.intake and is_selective(state.stage):
            yield from _since_an_import(before, after, state)
        known = []
        if old := earlier.get(state.stage.pk):
            # Worded with the names as they are now, so that a new name is no new effect.
            known = changes_between(after, state, old.stage.intake, qualifiers(before, old).groups)
        yield from (each for each in qualifier_changes(after, state) if each not in known)
    yield from _qualifying(before, after, edited)
    yield from _taking_part(before, after, edited)


def _since_an_import(before: Event, after: Event, state: StageState) -> list[str]:
    """With no intake: a file filled it before anyone had qualified, or under the first release."""
    for old in before.drawn[1:]:
        if old.stage.pk == state.stage.pk:
            was, now = qualifiers(before, old).groups, qualifiers(after, state).groups
            return changes_between(after, state, was, now)
    return []


def _winners(event: Event) -> dict[tuple[int, str], frozenset[int]]:
    """By the id and title of what is won: the event, its twenties, or one of several pools."""
    won = {
        (pool.id, f"{pool.title} ({stage_name(pool.stage)})"): frozenset(team.id for team in teams)
        for pool, teams in pool_winners(event)
        if len(event.state_of(pool.stage.pk).pools) > 1
    }
    if event.is_complete:
        first = frozenset(place.team.id for place in places(event) if place.place == 1)
        won[_EVENT, event.tournament.name] = first
    if all(state.is_complete for state in twenties_stages(event)):
        leaders = (row for row in twenties_race(event) if row.place == 1 and row.twenties)
        won[_TWENTIES, _("the twenties race")] = frozenset(row.team.id for row in leaders)
    return won


def _winning(before: Event, after: Event, edited: Edited) -> Iterator[str]:
    earlier, later = _winners(before), _winners(after)
    titles = dict([*earlier, *later])
    was = {pk: teams for (pk, _title), teams in earlier.items()}
    now = {pk: teams for (pk, _title), teams in later.items()}
    plays_on = len(after.stages) > len(before.stages)
    for pk in sorted(titles):
        old, new = was.get(pk, frozenset()), now.get(pk, frozenset())
        # Its pool has been set aside, or a stage has been added in order to play on.
        is_gone = pk not in after.pools if pk > 0 else plays_on and not new
        if old ^ new <= edited.teams or is_gone or (edited.is_scoring and not old):
            continue
        words = {"prize": titles[pk], "old": some_names(before, old), "new": some_names(after, new)}
        if old and new:
            yield _("First place in %(prize)s goes to %(new)s, instead of %(old)s.") % words
        elif new:
            yield _("First place in %(prize)s goes to %(new)s.") % words
        else:
            yield _("First place in %(prize)s is taken from %(old)s.") % words


def _next_to_draw(event: Event) -> StageState | None:
    return event.after(event.current) if event.current else None


def _certainties(event: Event, following: StageState) -> dict[int, str]:
    """Who is "through" or "out" by the tables of the stage being played."""
    assert event.current
    sure: dict[int, str] = {}
    uncut = []
    for pool in event.current.pools:
        found = prospects(event, pool)
        sure |= {team: own.status for team, own in found.outlooks.items() if own.status != "open"}
        is_known = event.current.is_complete if pool.stage.is_bracket else not found.cuts
        uncut += pool.teams if is_known else []
    # A bracket has no such marks, and nor has a table of which all goes the same way.
    through = set().union(*qualifiers(event, following).groups) if uncut else set()
    return sure | {team: "through" if team in through else "out" for team in uncut}


def _qualifying(before: Event, after: Event, edited: Edited) -> Iterator[str]:
    """For the next stage, while it is not drawn."""
    old, new = _next_to_draw(before), _next_to_draw(after)
    if not (old and new and before.current and after.current):
        return
    if before.current.stage.pk != after.current.stage.pk:
        return
    passed_over = edited.teams | {team.id for team in after.teams.values() if team.is_gone}
    was, now = _certainties(before, old), _certainties(after, new)
    passed_over |= set(after.current.teams) - set(before.current.teams)
    turned = defaultdict(list)
    for team in after.current.teams:
        is_news = team in was or not edited.is_scoring
        if was.get(team) != now.get(team) and team not in passed_over and is_news:
            turned[now.get(team) or f"was {was[team]}"].append(team)
    sentences = {
        "through": _("Now through to %(stage)s: %(teams)s."),
        "out": _("Now out of %(stage)s: %(teams)s."),
        "was through": _("No longer sure of a place in %(stage)s: %(teams)s."),
        "was out": _("No longer out of %(stage)s: %(teams)s."),
    }
    has_tiers = any(prospects(after, pool).has_tiers for pool in after.current.pools)
    top = _("the top pool of %(stage)s") % {"stage": stage_name(new.stage)}
    for turn, sentence in sentences.items():
        if teams := turned.get(turn):
            stage = top if has_tiers and "through" in turn else stage_name(new.stage)
            yield sentence % {"stage": stage, "teams": some_names(after, teams)}
    is_alike = (old.stage.pk, old.stage.grouping) == (new.stage.pk, new.stage.grouping)
    if is_alike and before.current.is_complete and after.current.is_complete:
        passed_over |= {team for teams in turned.values() for team in teams}
        earlier, later = qualifiers(before, old), qualifiers(after, new)
        yield from _regrouping(after, new, earlier, later, passed_over)


def _regrouping(
    event: Event, state: StageState, earlier: Qualifiers, later: Qualifiers, passed_over: set[int]
) -> Iterator[str]:
    """What tables do not show: the lower tiers, and the seeding."""
    was, now = earlier.possible_groups(), later.possible_groups()
    moved = [t for t in now if t in was and was[t] != now[t] and t not in passed_over]
    rising = [t for t in moved if len(now[t]) == 1 and min(now[t]) < max(was[t])]
    level = [t for t in moved if len(now[t]) > 1]
    for sentence, teams in (
        (_("Now in a higher pool of %(stage)s: %(teams)s."), rising),
        (_("Now in a lower pool of %(stage)s: %(teams)s."), {*moved} - {*rising, *level}),
        (_("A tie now decides the pool in %(stage)s of: %(teams)s."), level),
    ):
        if teams:
            yield sentence % {"stage": stage_name(state.stage), "teams": some_names(event, teams)}
    unsure = {team for tie in (*earlier.ties, *later.ties) for team in tie}
    kept = (was.keys() & now.keys()) - passed_over - unsure - {*moved}
    old, new = ([[t for t in group if t in kept] for group in q.groups] for q in (earlier, later))
    yield from changes_between(event, state, old, new)


def _taking_part(before: Event, after: Event, edited: Edited) -> Iterator[str]:
    """By player, since pairing and splitting move people from one team to another."""
    if after.drawn:
        return
    was_gone = {p.id: team.is_gone for team in before.teams.values() for p in team.players}
    turned = defaultdict(list)
    for team in after.teams.values():
        for player in team.players if team.id not in edited.teams else ():
            if was_gone.get(player.id, team.is_gone) != team.is_gone:
                turned[team.is_gone].append(team.id)
    if teams := turned.get(True):
        yield _("Absent, and left out of the draw: %(teams)s.") % {
            "teams": some_names(after, teams)
        }
    if teams := turned.get(False):
        yield _("No longer absent, and in the draw: %(teams)s.") % {
            "teams": some_names(after, teams)
        }
