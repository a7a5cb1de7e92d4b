"""A bracket as trees of matches, each drawn to the right of those whose winners play in it."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from ...models import Stage
from ...queries.event_state import Event, PoolState
from ...queries.info import MatchInfo
from .tiles import Tiler
from .wording import role_label


class Branch(NamedTuple):
    match: MatchInfo
    feeders: list["Branch"]

    def levels(self) -> list[list["Branch"]]:
        """This match, then the matches that lead to it, then those that lead to them, and so on."""
        levels = [[self]]
        while earlier := [feeder for branch in levels[-1] for feeder in branch.feeders]:
            levels.append(earlier)
        return levels

    def pruned(self, depth: int) -> "Branch":
        return Branch(self.match, [f.pruned(depth - 1) for f in self.feeders] if depth > 1 else [])


class Tree(NamedTuple):
    id: str
    title: str
    steps: list[str]
    html: SafeString
    has_teams: bool


def trees(event: Event, pool: PoolState, most_steps: int | None = None) -> list[Tree]:
    """With `most_steps`, a larger tree comes in pieces that each fit a sheet or a screen."""
    tiler = Tiler(event)
    seeds = {team: str(seed) for seed, team in enumerate(pool.stage.seeded_sides(pool.teams), 1)}

    def drawn(branch: Branch) -> SafeString:
        tile = tiler.tile(branch.match)
        context = {
            "tile": tile,
            "sides": [(side, seeds.get(side.team or 0, "")) for side in tile.sides],
            "feeders": [drawn(feeder) for feeder in branch.feeders],
        }
        return SafeString(render_to_string("public/branch.html", context))

    return [
        Tree(
            f"tree-{pool.id}-{piece.match.key}",
            _section_title(pool, piece.match),
            [_step_title(pool, level[0].match) for level in reversed(piece.levels())],
            drawn(piece),
            any(any(branch.match.teams) for level in piece.levels() for branch in level),
        )
        for root in _roots(pool)
        for piece in (_pieces(root, most_steps) if most_steps else [root])
    ]


def _roots(pool: PoolState) -> list[Branch]:
    """The winners' section, the losers', then the finals. Only a section's own matches join up."""
    loose: dict[str, Branch] = {}
    sections = ("winners", "losers", "finals")
    for match in sorted(pool.listed, key=lambda m: (sections.index(m.section), m.step, m.position)):
        sources = (source.partition(":") for source in (match.source_a, match.source_b))
        keys = [key for kind, _colon, key in sources if kind == "winner" and key in loose]
        feeders = [loose.pop(key) for key in keys if loose[key].match.section == match.section]
        loose[match.key] = Branch(match, feeders)
    return list(loose.values())


def _pieces(root: Branch, most_steps: int) -> list[Branch]:
    levels = root.levels()
    tops = [*range(len(levels) - most_steps, 0, -most_steps), 0]
    return [branch.pruned(most_steps) for top in tops for branch in levels[top]]


def _section_title(pool: PoolState, match: MatchInfo) -> str:
    if pool.stage.kind != Stage.Kind.DOUBLE_ELIMINATION:
        return ""
    return {"winners": _("Unbeaten"), "losers": _("One loss"), "finals": _("Finals")}[match.section]


def _step_title(pool: PoolState, match: MatchInfo) -> str:
    if match.role:
        return role_label(match)
    if pool.stage.kind == Stage.Kind.DOUBLE_ELIMINATION:
        return _("Step %(step)d") % {"step": match.step}
    field = 2 ** (max(other.step for other in pool.matches) - match.step + 1)
    return _("Quarterfinal") if field == 8 else _("Last %(count)d") % {"count": field}
