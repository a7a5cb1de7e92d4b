"""Makes and revokes API tokens. A token is shown once; only its digest is stored."""

from django.utils.translation import gettext as _

from ...access.tokens import digest_of, new_token
from ...models import ApiToken, Organizer
from ...rules.names import tidy
from ...rules.refusals import Invalid
from ..change import writing


def make_token(organizer: Organizer, label: str = "") -> str:
    token = new_token()
    with writing():
        ApiToken.objects.create(
            organizer=organizer, digest=digest_of(token), label=tidy(label)[:100]
        )
    return token


def revoke_token(organizer: Organizer, number: int) -> None:
    with writing():
        if not organizer.api_tokens.filter(pk=number).update(is_revoked=True):
            raise Invalid(_("You have no token number %(number)d.") % {"number": number})
