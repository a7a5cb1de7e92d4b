"""The ways in which a sheet writes the name of a lettered or numbered pool."""

import re

# Only these, because "Gold A" and "Silver A" are two pools.
_WORDS = (
    "pool|tier|group|bracket|division|flight|grupo|nivel|cuadro|multzoa|maila|koadroa"
    "|poule|groupe|gruppe|groep|csoport"
)
_NAME = re.compile(rf"(?:(?:{_WORDS}) )?([a-z]|[1-9][0-9]?)(?:[ -](?:{_WORDS}))?", re.I | re.A)


def pool_label(name: str) -> str:
    """
    >>> [pool_label(name) for name in ("b", "Pool B", "B maila", "Tier 2", "Gold A")]
    ['B', 'B', 'B', '2', 'Gold A']
    """
    found = _NAME.fullmatch(name)
    return found[1].upper() if found else name


def tier_index(name: str) -> int | None:
    """How many tiers the name says are above it.

    >>> [tier_index(name) for name in ("A", "Pool C", "Tier 2", "Gold", "")]
    [0, 2, 1, None, None]
    """
    if not _NAME.fullmatch(name):
        return None
    label = pool_label(name)
    return int(label) - 1 if label.isdigit() else ord(label) - ord("A")
