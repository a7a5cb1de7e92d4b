"""The shapes of real events, as starting points. None is official, and every number can change."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ...models import Stage

Kind, Grouping, CutBy = Stage.Kind, Stage.Grouping, Stage.CutBy


@dataclass(frozen=True)
class Preset:
    """`stages` makes unsaved stages for a team size."""

    name: Promise
    description: Promise
    stages: Callable[[int], list[Stage]]


def _timed(name: str, kind: str, team_size: int, **fields: object) -> Stage:
    minutes = 8 if team_size == 1 else 14
    return Stage(name=name, kind=kind, format="tournament", minutes=minutes, **fields)


def _playoffs(team_size: int, **fields: object) -> Stage:
    race, final = ("race-9", "race-11") if team_size == 1 else ("race-7", "race-7")
    return Stage(
        name=_("Playoffs"), kind=Kind.SINGLE_ELIMINATION, format=race, final_format=final, **fields
    )


def _club_night(team_size: int) -> list[Stage]:
    return [Stage(name=_("Round robin"), kind=Kind.ROUND_ROBIN, format="classic")]


def _rotating_partners(team_size: int) -> list[Stage]:
    return [Stage(name=_("Rotating partners"), kind=Kind.ROTATING_PARTNERS, format="tournament")]


def _knockout(team_size: int) -> list[Stage]:
    return [Stage(name=_("Knockout"), kind=Kind.SINGLE_ELIMINATION, format="classic")]


def _pools_and_playoffs(team_size: int) -> list[Stage]:
    return [
        _timed(_("Pools"), Kind.ROUND_ROBIN, team_size, pool_size=6),
        _playoffs(team_size, cut=2, cut_by=CutBy.PER_POOL),
    ]


def _ontario(team_size: int) -> list[Stage]:
    return [
        _timed(_("Morning"), Kind.ROUND_ROBIN, team_size, pool_size=12),
        _timed(_("Afternoon"), Kind.ROUND_ROBIN, team_size, pool_size=12, grouping=Grouping.TIERS),
        _playoffs(team_size, cut=4, grouping=Grouping.SAME_POOLS),
    ]


def _world_championship(team_size: int) -> list[Stage]:
    return [
        _timed(_("Preliminary games"), Kind.FIXED_GAMES, team_size, slots=10),
        # The twenties prize is for the games of which everyone has played as many.
        _timed(
            _("Top 16"),
            Kind.ROUND_ROBIN,
            team_size,
            cut=16,
            pool_count=2,
            counts_for_twenties=False,
        ),
        Stage(
            name=_("Playoffs"),
            kind=Kind.SINGLE_ELIMINATION,
            format="best-of-3",
            cut=2,
            cut_by=CutBy.PER_POOL,
            third_place=True,
            counts_for_twenties=False,
        ),
    ]


def _swiss_and_knockout(team_size: int) -> list[Stage]:
    return [
        _timed(_("Swiss"), Kind.SWISS, team_size, tiebreaks=["buchholz", "twenties"]),
        _playoffs(team_size, cut=8, grouping=Grouping.TIERS, pool_count=1),
    ]


PRESETS = {
    "club-night": Preset(
        gettext_lazy("Club night"),
        gettext_lazy("One round robin of classic matches to 100."),
        _club_night,
    ),
    "rotating-partners": Preset(
        gettext_lazy("Rotating partners"),
        gettext_lazy("Enter alone, play doubles with a new partner each game, and rank alone."),
        _rotating_partners,
    ),
    "knockout": Preset(
        gettext_lazy("Knockout"),
        gettext_lazy("A bracket from the start: single or double elimination."),
        _knockout,
    ),
    "pools-and-playoffs": Preset(
        gettext_lazy("Pools and playoffs"),
        gettext_lazy("Round-robin pools. The top two of each cross over into a bracket."),
        _pools_and_playoffs,
    ),
    "ontario": Preset(
        gettext_lazy("Ontario style"),
        gettext_lazy("Morning pools, afternoon pools by result, and playoffs in every pool."),
        _ontario,
    ),
    "world-championship": Preset(
        gettext_lazy("World-championship style"),
        gettext_lazy("Ten drawn games, the top 16 in two pools, then best-of-3 playoffs."),
        _world_championship,
    ),
    "swiss-and-knockout": Preset(
        gettext_lazy("Swiss and knockout"),
        gettext_lazy("Swiss slots, then a bracket of the top eight."),
        _swiss_and_knockout,
    ),
}
DEFAULT_PRESET = "club-night"
