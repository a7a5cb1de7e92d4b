from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Installation
from ...rules.refusals import NotAllowed
from ..accounts.organizers import is_first_organizer
from ..change import writing


def switch_kitchen(actor: Actor, *, is_open: bool) -> None:
    """Matches under way can still be finished, and are cleared in their time."""
    if not is_first_organizer(actor.organizer):
        raise NotAllowed(_("Only the first organizer may do that."))
    with writing():
        Installation.objects.update_or_create(pk=1, defaults={"has_kitchen_table": is_open})
