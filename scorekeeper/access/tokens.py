"""Who a bearer token stands for: an organizer, or the holder of a scoring link."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from ..models import ApiToken, ScoringLink
from .actors import Actor, as_link, as_organizer


def new_token(made_from: str = "") -> str:
    """Random, unless it is `made_from` a secret, which always gives the same one."""
    digest = salted_hmac("scorekeeper.token", made_from or secrets.token_hex(), algorithm="sha256")
    # The prefix keeps it from starting with a dash, which a shell command would take for an option.
    return f"crok_{urlsafe_base64_encode(digest.digest())}"


def digest_of(token: str) -> str:
    """A token is long and random, so a quick hash guards it as well as a slow one."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def bearer_of(token: str) -> Actor | None:
    """None for a token that is unknown or has been revoked."""
    if not (token.isascii() and token.isprintable()):
        return None
    tokens = ApiToken.objects.filter(is_revoked=False, organizer__is_active=True)
    if found := tokens.filter(digest=digest_of(token)).select_related("organizer").first():
        return as_organizer(found.organizer)
    link = ScoringLink.objects.filter(secret=token, is_revoked=False).select_related("team").first()
    return as_link(link) if link else None
