"""Which events, meetings and players are an organizer's to work with."""

from django.db.models import Q, QuerySet

from ..models import Meeting, Member, Organizer, Player, Tournament


def events_run_by(organizer: Organizer) -> QuerySet[Tournament]:
    """As an officer, on a meeting's staff, or as a co-organizer."""
    divisions = Tournament.objects.filter(meeting__organizers=organizer).values("pk")
    return Tournament.objects.filter(
        Q(organization__in=organizer.organizations.values("pk"))
        | Q(pk__in=divisions)
        # Whoever may replace a division may put its earlier copy back.
        | Q(replaced_by__in=divisions)
        | Q(pk__in=organizer.tournaments.values("pk"))
    )


def meetings_run_by(organizer: Organizer) -> QuerySet[Meeting]:
    return Meeting.objects.filter(
        Q(organization__in=organizer.organizations.values("pk"))
        | Q(pk__in=organizer.meetings.values("pk"))
    )


def is_officer(organizer: Organizer, organization_id: int | None) -> bool:
    return organizer.organizations.filter(pk=organization_id or 0).exists()


def roster_seen_by(
    viewer: Organizer | None, organization_id: int | None, *, with_public: bool = False
) -> QuerySet[Player]:
    """Anyone but an officer knows only the players of events that they help with.

    With no organization there is no roster: the players of other kitchen games are strangers.
    """
    roster = Player.objects.filter(organization=organization_id or 0)
    if viewer is None or is_officer(viewer, organization_id):
        return roster
    events = events_run_by(viewer)
    if with_public:
        events |= Tournament.objects.filter(is_private=False, is_quick_match=False)
    return roster.filter(pk__in=Member.objects.filter(team__tournament__in=events).values("player"))
