"""Every version of the archive, spelled out, so that a change to a model changes none of them.

A released version is never edited. For a column that should travel, or one that is renamed, add a
version with its whole layout, and with a function that upgrades an archive of the version before.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from ... import models

KIND = "crokinole-scorekeeper-archive"
# For writing as for reading, so that whatever is written can be opened.
MOST_MEGABYTES = 1024

Archive = dict[str, Any]


@dataclass(frozen=True)
class Version:
    """`layout` gives each part's columns, apart from `id`. `upgrade` edits the version before."""

    layout: Mapping[str, str]
    upgrade: Callable[[Archive], None] | None = None

    def columns(self, part: str) -> list[str]:
        return self.layout[part].split()


def _upgrade_to_2(archive: Archive) -> None:
    for player in archive["player"]:
        player["earlier_names"] = []
    archive["tournament"].update(starts_at=None, shares_clock=False, counts_for_clubs=True)
    archive["tournament"].update(places_key="", shows_photos=False)
    for team in archive["team"]:
        team.update(categories=[], final_place=None, final_tier="")
    for member in archive["member"]:
        member["awaits_partner"] = False
    for stage in archive["stage"]:
        stage.update(counts_for_twenties=True, pool_sizes=[], tier_playoffs={})
        stage.update(paired_up=False, strong_with_weak=False)
    for match in archive["match"]:
        match.update(partner_a=None, partner_b=None)
    archive.update(entryterms=[], registration=[])


VERSIONS = {
    1: Version(
        {
            "tournament": """slug name date time_zone is_private team_size first_board board_count
                player_scoring is_quick_match""",
            "player": "uid name club",
            "team": "title name seed attendance pinned_board is_current",
            "member": "team player position is_current",
            "stage": """position name kind format semifinal_format final_format tiebreaks minutes
                walkover_points slots third_place pool_count pool_size grouping cut cut_by
                draw_seed intake boards_float is_current""",
            "pool": "stage position name is_current",
            "poolentry": "pool team seed status is_current",
            "tiedecision": "stage kind order note is_current",
            "match": """pool slot board format team_a team_b is_current version key section step
                position role source_a source_b first_seat light_side seats_swapped_a
                seats_swapped_b declared declared_winner horn_after awaiting state ending winner
                rounds_played score_a score_b running_a running_b points_a points_b twenties_a
                twenties_b twenties_complete""",
            "appearance": "match side position player is_current",
            "round": """match number starter is_current entered_by entered_at
                form_a twenties_a fifteens_a tens_a fives_a total_a points_a
                form_b twenties_b fifteens_b tens_b fives_b total_b points_b""",
            "disc": "round side in_hole x y",
            "shot": "match round_number number seat moved touched contact penalised is_current",
            "incident": "match round_number side player breach penalty at is_current",
            "alert": "match kind raised_by detail at is_open",
            "logentry": "version at actor action match details taken_back",
        }
    ),
    2: Version(
        {
            "tournament": """slug name date time_zone is_private team_size first_board board_count
                player_scoring is_quick_match starts_at shares_clock counts_for_clubs places_key
                shows_photos""",
            "player": "uid name club earlier_names",
            "team": """title name seed attendance pinned_board is_current categories final_place
                final_tier""",
            "member": "team player position is_current awaits_partner",
            "stage": """position name kind format semifinal_format final_format tiebreaks minutes
                walkover_points slots third_place pool_count pool_size grouping cut cut_by
                draw_seed intake boards_float is_current counts_for_twenties pool_sizes
                tier_playoffs paired_up strong_with_weak""",
            "pool": "stage position name is_current",
            "poolentry": "pool team seed status is_current",
            "tiedecision": "stage kind order note is_current",
            "match": """pool slot board format team_a team_b is_current version key section step
                position role source_a source_b first_seat light_side seats_swapped_a
                seats_swapped_b declared declared_winner horn_after awaiting state ending winner
                rounds_played score_a score_b running_a running_b points_a points_b twenties_a
                twenties_b twenties_complete partner_a partner_b""",
            "appearance": "match side position player is_current",
            "round": """match number starter is_current entered_by entered_at
                form_a twenties_a fifteens_a tens_a fives_a total_a points_a
                form_b twenties_b fifteens_b tens_b fives_b total_b points_b""",
            "disc": "round side in_hole x y",
            "shot": "match round_number number seat moved touched contact penalised is_current",
            "incident": "match round_number side player breach penalty at is_current",
            "alert": "match kind raised_by detail at is_open",
            "logentry": "version at actor action match details taken_back",
            "entryterms": """venue notes fee currency payment takes_entries capacity opens_on
                opening_time closes_on closing_time needs_approval""",
            "registration": """uid player name club partner division state source number has_paid
                is_checked entered_at""",
        },
        _upgrade_to_2,
    ),
}

# A meeting's archive holds these columns, and a whole archive of each division.
MEETING_KIND = "crokinole-scorekeeper-meeting"
MEETING_VERSIONS = {
    1: "slug name first_day last_day time_zone venue notes is_private board_count club_best",
}

# Where the latest version's rows are stored. Its columns are these models' fields.
MODELS: dict[str, type[Model]] = {
    "player": models.Player,
    "team": models.Team,
    "member": models.Member,
    "stage": models.Stage,
    "pool": models.Pool,
    "poolentry": models.PoolEntry,
    "tiedecision": models.TieDecision,
    "match": models.Match,
    "appearance": models.Appearance,
    "round": models.Round,
    "disc": models.Disc,
    "shot": models.Shot,
    "incident": models.Incident,
    "alert": models.Alert,
    "logentry": models.LogEntry,
    "entryterms": models.EntryTerms,
    "registration": models.Registration,
}


def fields_of(part: str) -> dict[str, Any]:
    """The model's field behind each column of the latest version."""
    model = models.Tournament if part == "tournament" else MODELS[part]
    return {name: model._meta.get_field(name) for name in VERSIONS[max(VERSIONS)].columns(part)}
