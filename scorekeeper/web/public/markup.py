"""The rows and tiles that a page has hundreds of.

They are not in templates, where the rows alone take 16 times as long, and make an uncached page of
standings 30% slower.

Names and translated words are escaped. Everything else is a figure, a path or a class.
"""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString

from .tables import TableRow
from .tiles import Tile, TileSide
from .wording import role_label


def standings_rows(pool_id: int, rows: Iterable[TableRow], has_difference: bool) -> SafeString:
    """For the columns of templates/public/table.html."""
    return SafeString("\n".join(_row(pool_id, row, has_difference) for row in rows))


def _row(pool_id: int, row: TableRow, has_difference: bool) -> str:
    name = f'<a href="{row.url}">{escape(row.name)}</a>'
    if row.status:
        name += " " + _element("span", row.status, f"badge {row.status_css}")
    if row.tie:
        reasons = "".join(_element("p", reason) for reason in row.reasons)
        summary = _element("summary", row.tie)
        name += f' <details id="tie-{pool_id}-{row.team}">{summary}{reasons}</details>'
    opening = f'<tr class="{row.css}">' if row.css else "<tr>"
    difference = _element("td", row.difference, "roomy") if has_difference else ""
    return (
        f"{opening}<td>{row.rank}{_element('small', row.move, row.move_css)}</td>"
        f'<th scope="row">{name}{_element("small", row.enough)}</th>'
        f'<td>{row.played}</td><td class="roomy">{row.record}</td><td>{row.twenties}</td>'
        f"{difference}<td>{row.points}{_element('small', row.per_game)}</td></tr>"
    )


def tile_list(tiles: Iterable[Tile]) -> SafeString:
    return SafeString(f'<div class="tiles">{"".join(map(_tile, tiles))}</div>')


def _tile(tile: Tile) -> str:
    place = " · ".join(filter(None, (role_label(tile.match), tile.place)))
    head = _element("span", place) + _element("span", tile.status)
    sides = "".join(_side(side, tile.target) for side in tile.sides)
    return (
        f'<a class="tile {tile.match.state}" href="{tile.url}">'
        f'<span class="tile-head">{head}</span>{sides}</a>\n'
    )


def _side(side: TileSide, target: str) -> str:
    run = f'<progress aria-hidden="true" max="{target}" value="{side.run}"></progress>'
    return (
        f'<span class="tile-side {side.css}"><i class="chip {side.colour}"></i>'
        f"<span>{escape(side.name)}</span>{_element('small', side.game)}<b>{side.score}</b></span>"
        f"{run if target else ''}"
    )


def _element(tag: str, text: str, css: str = "") -> str:
    """Nothing, if there is no text."""
    if not text:
        return ""
    return (
        f'<{tag} class="{css}">{escape(text)}</{tag}>' if css else f"<{tag}>{escape(text)}</{tag}>"
    )
