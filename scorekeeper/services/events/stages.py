"""Adds, edits and removes an event's stages."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...access.actors import Actor
from ...models import Match, Stage, Tournament
from ...models.tournament import MOST_TEAMS
from ...queries.event_state import Event, swiss_length
from ...queries.stage_names import stage_name
from ...rules.formats import parse_format
from ...rules.names import checked_name
from ...rules.refusals import Conflict, Invalid
from ...standings.tiebreaks import parse_tiebreaks
from ..change import Change, organizing
from ..matches.recomputing import recompute_stage
from ..validation import check_fields, check_range
from .tier_playoffs import TIER_FORMATS, checked_tier_playoffs, tier_shapes

MOST_STAGES = 20
MOST_SLOTS = 100
FORMATS = ("format", "semifinal_format", "final_format")
# Once a stage is drawn, these are fixed.
SHAPE = (
    "kind",
    "third_place",
    "paired_up",
    "strong_with_weak",
    "pool_count",
    "pool_size",
    "pool_sizes",
    "grouping",
    "cut",
    "cut_by",
)
SETTINGS = (
    *("name", *FORMATS, "tiebreaks", "minutes", "walkover_points", "slots", *SHAPE),
    *("counts_for_twenties", "tier_playoffs"),
)


def copy_of(stage: Stage) -> Stage:
    """An unsaved stage with the same settings."""
    return Stage(**{name: deepcopy(getattr(stage, name)) for name in SETTINGS})


def checked_stage(stage: Stage, team_size: int) -> Stage:
    """An unsaved copy with its defaults filled in and its formats spelled out."""
    stage = copy_of(stage)
    if stage.kind not in Stage.Kind:
        raise Invalid(
            _("“%(kind)s” is not a kind of stage. Use one of: %(kinds)s.")
            % {"kind": stage.kind[:40], "kinds": ", ".join(Stage.Kind.values)}
        )
    stage.name = checked_name(stage.name or str(Stage.Kind(stage.kind).label))
    stage.format = stage.format or "classic"
    stage.paired_up = stage.paired_up and stage.is_bracket
    stage.strong_with_weak = stage.strong_with_weak and stage.has_partners
    for name in FORMATS:
        if text := getattr(stage, name):
            setattr(stage, name, parse_format(text, stage.side_size(team_size)).spec)
    stage.tiebreaks = list(parse_tiebreaks(stage.tiebreaks or stage.match_format.default_tiebreaks))
    check_range(stage.slots, 1, MOST_SLOTS, _("The number of games or slots"))
    check_range(stage.pool_count, 1, MOST_TEAMS // 2, _("The number of pools"))
    check_range(stage.pool_size, stage.fewest_teams, MOST_TEAMS, _("The size of a pool"))
    check_range(stage.cut, 1, MOST_TEAMS, _("The number who come through"))
    check_range(stage.minutes, 1, 600, _("The time limit"))
    check_range(stage.walkover_points, 0, stage.match_format.full_win, _("A walkover's points"))
    check_fields(stage, SETTINGS)
    _check_pool_sizes(stage)
    _check_pairing_up(stage)
    stage.tier_playoffs = checked_tier_playoffs(stage, team_size)
    return stage


def check_entries_suit(stage: Stage, team_size: int) -> None:
    if stage.has_partners and team_size > 1:
        raise Invalid(
            _("In %(stage)s the draw gives each player a partner, so choose singles entries.")
            % {"stage": stage_name(stage)}
        )


def _check_pairing_up(stage: Stage) -> None:
    if not stage.paired_up:
        return
    if stage.cut and (stage.cut < stage.fewest_teams or stage.cut % 2):
        raise Invalid(_("To be paired up, an even number must come through, and at least four."))
    is_split = (stage.pool_count or 1) > 1 or stage.pool_size or stage.pool_sizes
    if is_split or (stage.grouping, stage.cut_by) != (Stage.Grouping.SNAKE, Stage.CutBy.OVERALL):
        raise Invalid(_("Those who are paired up play in one bracket, chosen by overall rank."))


def _check_pool_sizes(stage: Stage) -> None:
    """Whether they fit the field is known only at the draw."""
    sizes = stage.pool_sizes
    if sizes and stage.grouping == Stage.Grouping.SAME_POOLS:
        raise Invalid(_("Pools that carry on by themselves cannot be given sizes."))
    if any(type(size) is not int for size in sizes):
        raise Invalid(_("That is not a whole number."))
    for size in sizes:
        check_range(size, stage.fewest_teams, MOST_TEAMS, _("The size of a pool"))
    most = stage.cut if stage.cut and stage.cut_by == Stage.CutBy.OVERALL else MOST_TEAMS
    if sum(sizes) > most:
        raise Invalid(
            _("The pool sizes add up to %(total)d, but at most %(most)d come through.")
            % {"total": sum(sizes), "most": most}
        )


def formats_with_usual_discs(stage: Stage, team_size: int) -> dict[str, Any]:
    """The stage's settings that change between singles and doubles."""

    def usual(spec: str) -> str:
        words = (word for word in spec.split() if not word.startswith("discs="))
        return spec and parse_format(" ".join(words), stage.side_size(team_size)).spec

    tiers = {
        tier: own | {name: usual(own[name]) for name in TIER_FORMATS if name in own}
        for tier, own in stage.tier_playoffs.items()
    }
    return {name: usual(getattr(stage, name)) for name in FORMATS} | {"tier_playoffs": tiers}


def stage_after(stages: Sequence[Stage], stage: Stage, tournament: Tournament) -> Stage:
    """A checked, unsaved copy, placed after the event's `stages`."""
    if len(stages) >= MOST_STAGES:
        raise Invalid(_("An event has at most %(most)d stages.") % {"most": MOST_STAGES})
    stage = checked_stage(stage, tournament.team_size)
    check_entries_suit(stage, tournament.team_size)
    stage.tournament_id = tournament.pk
    stage.position = max((each.position + 1 for each in stages), default=0)
    return stage


def append_stage(change: Change, stage: Stage) -> Stage:
    tournament = change.tournament
    return change.add(stage_after(list(tournament.stages.current()), stage, tournament))


def add_stage(actor: Actor, tournament: Tournament, stage: Stage) -> Stage:
    with organizing(actor, tournament.pk) as change:
        last, added = change.tournament.stages.current().last(), _add_and_log(change, stage)
        if (
            last
            and actor.at_the_desk
            and all(getattr(last, n) == getattr(added, n) for n in SETTINGS)
        ):
            change.warn(_("The event already ends with just such a stage. This adds a second."))
        return added


def _add_and_log(change: Change, stage: Stage) -> Stage:
    stage = append_stage(change, stage)
    change.log("stage-added", stage=stage.name)
    return stage


def top_four(event: Event, *, paired_up: bool = False) -> Stage:
    """An unsaved knockout to follow the event's last stage, in the same format."""
    last = event.stages[-1].stage
    stage = Stage(
        name=_("Playoffs"),
        kind=Stage.Kind.SINGLE_ELIMINATION,
        format=last.format,
        cut=4,
        counts_for_twenties=last.counts_for_twenties,
        paired_up=paired_up,
        strong_with_weak=paired_up,
    )
    if stage.has_partners != last.has_partners:
        stage.format = formats_with_usual_discs(stage, event.tournament.team_size)["format"]
    return stage


def add_top_four(actor: Actor, tournament: Tournament, *, paired_up: bool = False) -> None:
    """Only to an event that has been played out, so that a double tap adds one."""
    with organizing(actor, tournament.pk) as change:
        if (event := change.event()).is_complete and event.drawn:
            _add_and_log(change, top_four(event, paired_up=paired_up))


def edit_stage(actor: Actor, stage: Stage, edited: Stage) -> None:
    """A new format applies to matches that have not begun. Played ones keep theirs."""
    with organizing(actor, stage.tournament_id) as change:
        stage = Stage.objects.get(pk=stage.pk)
        edited = checked_stage(edited, change.tournament.team_size)
        check_entries_suit(edited, change.tournament.team_size)
        changed = {
            n: getattr(edited, n) for n in SETTINGS if getattr(edited, n) != getattr(stage, n)
        }
        if not changed:
            return
        is_drawn = stage.pools.current().exists()
        is_reshaped = fixed_by_a_draw(stage) & set(changed) or tier_shapes(edited) != tier_shapes(
            stage
        )
        if is_drawn and is_reshaped:
            raise Conflict(_("This stage has been drawn. Set the draw aside to change its shape."))
        if is_drawn and stage.kind == Stage.Kind.SWISS and "slots" in changed:
            _check_swiss_length(change.event(), stage, edited)
        change.set(stage, **changed)
        change.log("stage-edited", stage=stage.name)
        if is_drawn:
            _reformat(change, stage)
            recompute_stage(change, stage)


def fixed_by_a_draw(stage: Stage) -> set[str]:
    is_drawn_whole = stage.kind in (Stage.Kind.FIXED_GAMES, Stage.Kind.ROTATING_PARTNERS)
    return {*SHAPE, "slots"} if is_drawn_whole else set(SHAPE)


def _check_swiss_length(event: Event, stage: Stage, edited: Stage) -> None:
    stage_state = event.state_of(stage.pk)
    drawn, following = stage_state.slots_drawn, event.after(stage_state)
    length = swiss_length(edited, max(len(pool.teams) for pool in stage_state.pools))
    if length < drawn:
        sentence = ngettext(
            "%(drawn)d slots have been drawn. To play only %(count)d slot, set the rest aside.",
            "%(drawn)d slots have been drawn. To play only %(count)d slots, set the rest aside.",
            length,
        )
        raise Conflict(sentence % {"drawn": drawn, "count": length})
    if length > drawn and following and following.is_drawn:
        raise Conflict(
            _("%(stage)s has been drawn. Set its draw aside before adding slots here.")
            % {"stage": stage_name(following.stage)}
        )


def _reformat(change: Change, stage: Stage) -> None:
    matches = Match.objects.current().filter(pool__stage=stage, rounds_played=0)
    settings = {pool.pk: stage.for_pool(pool.name) for pool in stage.pools.all()}
    for match in matches.exclude(state=Match.State.PLAYING).filter(horn_after=None):
        format = settings[match.pool_id].format_for(match.role)
        if match.format != format:
            change.set(match, format=format)


def remove_stage(actor: Actor, stage: Stage) -> None:
    with organizing(actor, stage.tournament_id) as change:
        if stage.pools.current().exists():
            raise Conflict(_("This stage has been drawn. Set the draw aside before removing it."))
        change.retire(Stage.objects.current().filter(pk=stage.pk))
        change.log("stage-removed", stage=stage.name)
