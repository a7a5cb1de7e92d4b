from django.conf import settings
from django.db import models, transaction
from django.utils.translation import gettext as _

from ..rules.names import LONGEST_NAME


class OrganizationQuerySet(models.QuerySet["Organization"]):
    def of(self, organizer_id: int) -> "OrganizationQuerySet":
        """Those that the organizer is an officer of, in the order in which they joined.

        So nothing that somebody else does can change which is the first.
        """
        places = Organization.officers.through.objects.filter(organizer=organizer_id)
        since = places.filter(organization=models.OuterRef("pk")).values("pk")
        return self.filter(officers=organizer_id).order_by(models.Subquery(since))

    def at(self, address: str) -> "Organization | None":
        if not (address.isascii() and address.isprintable()):
            return None
        is_number = address.isdigit() and len(address) < 10
        return (self.filter(pk=address) if is_number else self.filter(slug=address)).first()

    def founded_by(self, organizer_id: int) -> "Organization":
        with transaction.atomic():
            organization = self.create(owner_id=organizer_id)
            organization.officers.add(organizer_id)
        return organization


class Organization(models.Model):
    """A club or a tour. Somebody who runs single events has one too, with no name."""

    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # Made from its first name. Until then its page is at its number, which keeps working.
    slug = models.SlugField(max_length=64, unique=True, null=True, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="owned_organizations"
    )
    # The owner is among them.
    officers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organizations")

    objects = OrganizationQuerySet.as_manager()

    def __str__(self) -> str:
        # Never the owner's username, which is half of what signs them in.
        return self.name or _("Crokinole events")

    @property
    def address(self) -> str:
        return self.slug or str(self.pk)
