"""Makes and revokes API tokens. A token is shown once; only its digest is stored."""

from django.utils.translation import gettext as _

from ...access.tokens import digest_of, new_token
from ...models import ApiToken, Organizer
from ...rules.names import tidy
from ...rules.refusals import Invalid
from ..change import writing


def make_token(organizer: Organizer, label: str = "", *, page: str = "") -> str:
    """`page` is a secret of one copy of the form. Sent twice alike, that makes one token."""
    token = new_token(page and ascii((page, organizer.pk, label)))
    with writing():
        defaults = {"organizer": organizer, "label": tidy(label)[:100]}
        ApiToken.objects.get_or_create(digest=digest_of(token), defaults=defaults)
    return token


def revoke_token(organizer: Organizer, number: int) -> None:
    with writing():
        if not organizer.api_tokens.filter(pk=number).update(is_revoked=True):
            raise Invalid(_("You have no token number %(number)d.") % {"number": number})
