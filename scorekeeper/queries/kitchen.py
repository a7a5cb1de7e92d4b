from django.conf import settings

from ..models import Installation


def is_kitchen_open() -> bool:
    """Whether visitors may start games: as was chosen, or else unless the server is public."""
    chosen = Installation.objects.values_list("has_kitchen_table", flat=True).first()
    # Extra names are what a tunnel is given, and the settings take them for https too.
    is_public = settings.PUBLIC_URL.startswith("https://") or settings.EXTRA_HOSTS
    return not is_public if chosen is None else chosen
