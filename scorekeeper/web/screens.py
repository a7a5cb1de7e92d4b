"""Every live screen, by the name that a stream asks for it."""

from ..live.parts import Screen
from .organizer.desk_parts import desk_screen
from .public import screens as public
from .referee.screen import table_screen

SCREENS: dict[str, Screen] = {
    "desk": desk_screen,
    "table": table_screen,
    "standings": public.standings,
    "matches": public.matches,
    "crosstables": public.crosstables,
    "brackets": public.brackets,
    "twenties": public.twenties,
    "places": public.places,
}
ORGANIZER_SCREENS = {"desk"}
