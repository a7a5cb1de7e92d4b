"""A stage's name in the reader's language, unless its organizer chose it.

A stage is stored under the name that it was offered in its maker's language. That name is known
again here, in any language. Files, commands and the API keep to the stored one.
"""

from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from ..models import Stage

_OF_POOLS = (
    gettext_noop("Round robin"),
    gettext_noop("A fixed number of games each"),
    gettext_noop("Swiss"),
    gettext_noop("Rotating partners"),
    gettext_noop("Pools"),
    gettext_noop("Morning"),
    gettext_noop("Afternoon"),
    gettext_noop("Preliminary games"),
    gettext_noop("Top 16"),
    gettext_noop("Quick match"),
)
_OF_BRACKETS = (
    gettext_noop("Single elimination"),
    gettext_noop("Double elimination"),
    gettext_noop("Knockout"),
    gettext_noop("Playoffs"),
)


def stage_name(stage: Stage) -> str:
    english = _offered_names(stage.is_bracket).get(stage.name)
    return gettext(english) if english else stage.name


def logged_stage_name(name: str) -> str:
    """The log keeps a stage's name, but not its kind."""
    english = _offered_names(False).get(name) or _offered_names(True).get(name)
    return gettext(english) if english else name


@cache
def _offered_names(is_bracket: bool) -> dict[str, str]:
    """The English of each, by its wording in every language."""
    names: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {gettext(name): name for name in (_OF_BRACKETS if is_bracket else _OF_POOLS)}
    return names
