"""Choices and defaults that several models share."""

import secrets

SIDE_CHOICES = [("a", "a"), ("b", "b")]


def new_stamp() -> int:
    """A cache key for what a row heads.

    It is random, not counted, so that one from a transaction that rolled back is never met again.
    """
    return secrets.randbits(62)


def new_secret() -> str:
    return secrets.token_urlsafe(16)
