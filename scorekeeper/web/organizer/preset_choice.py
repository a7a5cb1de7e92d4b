"""What a chosen preset settles in the rest of its form."""

from typing import Any

from ...services.events.presets import PRESETS


def with_presets_team_size(typed: dict[str, Any]) -> dict[str, Any]:
    """Rotating partners is doubles to whoever chooses it, yet its players enter alone."""
    preset = PRESETS.get(typed.get("preset", ""))
    if preset and any(stage.has_partners for stage in preset.stages(1)):
        typed["team_size"] = 1
    return typed
