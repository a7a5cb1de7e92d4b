"""What is stored. Facts are never deleted: one that is undone has `is_current` turned off."""

from .access import ApiToken, Invitation, ScoringLink
from .desk import Alert, Incident
from .installation import Installation
from .kitchen import KitchenGame
from .log import LogEntry, Receipt
from .match import Appearance, Match
from .meeting import Meeting
from .mirroring import Mirror, Uplink
from .organization import Organization
from .people import Organizer, Player
from .registration import Contact, EntryTerms, Registration
from .round import Disc, Round, Shot
from .season import Season, SeasonEvent
from .stage import Pool, PoolEntry, Stage, TieDecision
from .submission import Submission
from .team import Member, Team
from .tournament import Tournament

__all__ = [
    "Alert",
    "ApiToken",
    "Appearance",
    "Contact",
    "Disc",
    "EntryTerms",
    "Incident",
    "Installation",
    "Invitation",
    "KitchenGame",
    "LogEntry",
    "Match",
    "Meeting",
    "Member",
    "Mirror",
    "Organization",
    "Organizer",
    "Player",
    "Pool",
    "PoolEntry",
    "Receipt",
    "Registration",
    "Round",
    "ScoringLink",
    "Season",
    "SeasonEvent",
    "Shot",
    "Stage",
    "Submission",
    "Team",
    "TieDecision",
    "Tournament",
    "Uplink",
]
