"""Every live screen, by the name that a stream asks for it."""

from ..live.parts import Screen

SCREENS: dict[str, Screen] = {}
ORGANIZER_SCREENS = {"desk"}
