from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ..rules.names import LONGEST_NAME
from .fields import new_stamp
from .meeting import Meeting
from .mirrored import Mirrored
from .organization import Organization
from .ownership import OwnedQuerySet, after_saving
from .people import Organizer

MOST_BOARDS = 1024
MOST_TEAMS = 2048


class Tournament(Mirrored):
    class PlayerScoring(models.TextChoices):
        OFF = "off", _("Only referees score")
        ON = "on", _("Players may score their own match")
        CONFIRM = "confirm", _("Players may score, and the opponent confirms")

    slug = models.SlugField(max_length=64, unique=True)
    name = models.CharField(max_length=2 * LONGEST_NAME)
    date = models.DateField(default=timezone.localdate)
    time_zone = models.CharField(max_length=64, default="UTC")
    # Null for a kitchen game, which belongs to nobody: see models.kitchen.
    organization = models.ForeignKey(
        Organization, models.PROTECT, null=True, blank=True, related_name="tournaments"
    )
    # The organization's owner: see models.ownership.
    owner = models.ForeignKey(
        Organizer, models.PROTECT, null=True, related_name="owned_tournaments"
    )
    # The owner and the co-organizers. For everyone who may run it, see queries.rights.
    organizers = models.ManyToManyField(Organizer, related_name="tournaments")
    is_private = models.BooleanField(default=False)
    # To whoever may watch it. Those who may score a match always see its photos.
    shows_photos = models.BooleanField(default=False)
    is_quick_match = models.BooleanField(default=False)
    team_size = models.PositiveSmallIntegerField(default=1)
    first_board = models.PositiveSmallIntegerField(default=1)
    # Null: as many as each draw needs.
    board_count = models.PositiveSmallIntegerField(null=True, blank=True)
    player_scoring = models.CharField(
        max_length=8, choices=PlayerScoring, default=PlayerScoring.OFF
    )

    # The event that it was repeated from, whose players are "last time's".
    repeats = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    # For one that came from a places file: what the file calls it, so that it is found again.
    places_key = models.CharField(max_length=64, blank=True)

    # As a division. It starts on its `date`, and its time zone is the meeting's.
    meeting = models.ForeignKey(
        Meeting, models.SET_NULL, null=True, blank=True, related_name="divisions"
    )
    starts_at = models.TimeField(null=True, blank=True)
    shares_clock = models.BooleanField(default=False)
    counts_for_clubs = models.BooleanField(default=True)

    # The clock runs while it has an end, and is paused while it has seconds left.
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_seconds_left = models.PositiveIntegerField(null=True, blank=True)
    clock_slot = models.PositiveSmallIntegerField(null=True, blank=True)

    # The address on the QR cards last printed, to notice when the laptop's has changed.
    printed_address = models.CharField(max_length=200, blank=True)

    # Another copy of the event took its place: see services.events.replacing.
    is_set_aside = models.BooleanField(default=False)
    replaced_by = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="set_aside_copies",
        db_index=False,
    )

    # Raised by every write.
    version = models.PositiveBigIntegerField(default=0)
    # Replaced by every write that reaches beyond single matches.
    stamp = models.BigIntegerField(default=new_stamp)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        base_manager_name = "objects"
        ordering = ["-date", "-id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(team_size__in=[1, 2]), name="singles_or_doubles"
            ),
            models.CheckConstraint(
                condition=models.Q(owner__isnull=False)
                | models.Q(is_quick_match=True, is_private=True),
                name="only_a_private_quick_match_has_no_owner",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_doubles(self) -> bool:
        return self.team_size == 2

    @property
    def is_kitchen_game(self) -> bool:
        return self.owner_id is None

    @property
    def live_id(self) -> int:
        return self.pk

    def boards(self, needed: int) -> range:
        return range(self.first_board, self.first_board + (self.board_count or needed))


models.signals.post_save.connect(after_saving, Tournament)
