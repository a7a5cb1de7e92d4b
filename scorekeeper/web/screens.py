"""Every live screen, by the name that a stream asks for it."""

from ..live.parts import Screen
from .kitchen.watching import game_screen
from .meetings import check_in, desk, projector
from .meetings import screens as meeting
from .organizer.desk_parts import desk_screen
from .player.screens import team_screen
from .public import screens as public
from .public.match import match_screen
from .public.projector import projector_screen, strip_screen
from .referee.screen import referee_screen
from .seasons import screens as season

SCREENS: dict[str, Screen] = {
    "desk": desk_screen,
    "table": referee_screen,
    "standings": public.standings,
    "matches": public.matches,
    "crosstables": public.crosstables,
    "brackets": public.brackets,
    "twenties": public.twenties,
    "places": public.places,
    "watch": match_screen,
    "game": game_screen,
    "team": team_screen,
    "projector": projector_screen,
    "strip": strip_screen,
}
MEETING_SCREENS: dict[str, Screen] = {
    # What a stream shows when it names no screen.
    "standings": meeting.programme,
    "programme": meeting.programme,
    "results": meeting.results,
    "person": meeting.person,
    "projector": projector.projector_screen,
    "desk": desk.desk_screen,
    "check-in": check_in.check_in_screen,
}
SEASON_SCREENS: dict[str, Screen] = {"standings": season.standings, "projector": season.projector}
ORGANIZER_SCREENS = {"desk", "check-in"}
# Shown with no session, though the event is private: its secret address is the proof.
OPEN_SCREENS = {"game"}
