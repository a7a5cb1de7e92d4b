"""What a column of results can hold."""

USUAL = (
    *("stage", "pool", "slot", "board", "side_a", "side_b", "round"),
    *("points_a", "points_b", "twenties_a", "twenties_b"),
)
# In the order of an export.
ROLES = (
    *USUAL,
    *("total_a", "total_b", "game", "format", "team_size", "outcome", "winner", "horn_after"),
    *("match", "seed_a", "seed_b", "status_a", "status_b", "place"),
    *("stage_kind", "tiebreaks", "stage_settings"),
)
# Without a side, each of these holds both sides' figures, as in "6-2".
FIGURES = ("points", "total", "twenties")
# Read from score sheets, but never written.
READ_ROLES = (*ROLES, *FIGURES, "partner_a", "partner_b")
