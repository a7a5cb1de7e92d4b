"""Clubs and tours: their names, their officers, and who owns them."""

from django.utils.text import slugify
from django.utils.translation import gettext as _

from ...access.actors import Actor, as_organizer
from ...models import Invitation, Meeting, Organization, Organizer, Tournament
from ...rules.names import checked_name
from ...rules.refusals import Conflict, Invalid, NotAllowed
from ..change import check_consent, writing
from ..restamping import restamp
from ..slugs import free_slug
from .links import LINKS_REPLACED, lock_out
from .organizers import is_first_organizer, join, owner_for


def usual_organization(organizer: Organizer | None) -> Organization | None:
    return Organization.objects.of(organizer.pk).first() if organizer else None


def organization_for(actor: Actor, address: str = "") -> Organization:
    """The one at `address`, or else the actor's usual one, which is made if they have none."""
    if address:
        found = Organization.objects.at(address)
        if found is None or not actor.is_officer_of(found.pk):
            raise Invalid(_("You have no organization at “%(slug)s”.") % {"slug": address[:64]})
        return found
    with writing():
        organizer = Organizer.objects.select_for_update().get(pk=owner_for(actor).pk)
        return usual_organization(organizer) or Organization.objects.founded_by(organizer.pk)


def locked(organization: Organization) -> Organization:
    """As it is now. Its owner cannot change until the transaction ends."""
    return Organization.objects.select_for_update(no_key=True).get(pk=organization.pk)


def rename_organization(actor: Actor, organization: Organization, name: str) -> None:
    actor.check_is_officer_of(organization.pk)
    with writing():
        _name(locked(organization), name)
        # Their public pages show it, and are kept under their stamps.
        restamp(organization.meetings.all(), organization.tournaments.all())


def _name(organization: Organization, name: str) -> None:
    organization.name = checked_name(name)
    if not organization.slug:
        # An address of digits alone is an organization's number.
        words = organization.name if slugify(name).strip("0123456789-_") else f"club {name}"
        organization.slug = free_slug(words, Organization)
    organization.save(update_fields=["name", "slug"])


def _check_owns(actor: Actor, organization: Organization) -> None:
    if not (actor.is_operator or (actor.organizer and actor.organizer.pk == organization.owner_id)):
        raise NotAllowed(_("Only the owner of %(name)s may do that.") % {"name": organization})


def invite_officer(actor: Actor, organization: Organization) -> Invitation:
    with writing():
        _check_owns(actor, locked(organization))
        return Invitation.objects.create(organization=organization)


def cancel_officer_invitation(actor: Actor, organization: Organization, pk: int) -> None:
    with writing():
        _check_owns(actor, locked(organization))
        organization.invitations.filter(pk=pk).update(is_spent=True)


def become_officer(invitation: Invitation, organizer: Organizer) -> None:
    assert invitation.organization
    with writing():
        organization = locked(invitation.organization)
        join(invitation, organizer)
        organization.officers.add(organizer)


def remove_officer(actor: Actor, organization: Organization, officer: Organizer) -> None:
    """By the owner, or by an officer who leaves. They lose every right in its events."""
    with writing():
        organization = locked(organization)
        if actor.organizer != officer:
            _check_owns(actor, organization)
        if officer.pk == organization.owner_id:
            raise Conflict(_("The owner cannot be removed. Hand over to another officer first."))
        if not organization.officers.filter(pk=officer.pk).exists():
            return
        check_consent(actor, [LINKS_REPLACED % {"name": officer.get_username()}])
        organization.officers.remove(officer)
        Meeting.organizers.through.objects.filter(
            organizer=officer, meeting__organization=organization
        ).delete()
        lock_out(officer, organization.meetings.all(), organization.tournaments.all())


def hand_over_organization(actor: Actor, organization: Organization, officer: Organizer) -> None:
    """The former owner stays as an officer."""
    with writing():
        organization = locked(organization)
        _check_owns(actor, organization)
        if not organization.officers.filter(pk=officer.pk).exists():
            raise Conflict(_("Only an officer can become the owner."))
        if officer.pk == organization.owner_id:
            return
        sentence = _(
            "%(name)s becomes the owner, and decides who the officers are. You stay as an officer."
        )
        check_consent(actor, [sentence % {"name": officer.get_username()}])
        events = organization.tournaments.select_for_update(no_key=True).order_by("pk")
        ids = list(events.values_list("pk", flat=True))
        Tournament.organizers.through.objects.filter(
            organizer=organization.owner_id, tournament__organization=organization
        ).delete()
        officer.tournaments.add(*ids)
        organization.owner = officer
        organization.save(update_fields=["owner"])
        organization.tournaments.update(owner=officer)
        organization.players.update(owner=officer)
        organization.invitations.update(is_spent=True)


def _check_is_first(actor: Actor) -> None:
    if not (actor.is_operator or is_first_organizer(actor.organizer)):
        raise NotAllowed(_("Only the first organizer may invite another organization."))


def invite_organization(actor: Actor) -> Invitation:
    """It gives no right over anything that is here, and none over what they go on to run."""
    _check_is_first(actor)
    with writing():
        return Invitation.objects.create()


def cancel_organization_invitation(actor: Actor, pk: int) -> None:
    _check_is_first(actor)
    with writing():
        Invitation.objects.for_new_organizations().filter(pk=pk).update(is_spent=True)


def found_organization(invitation: Invitation, organizer: Organizer, name: str) -> Organization:
    with writing():
        join(invitation, organizer)
        # Events that they run already are that club's, which has had no name.
        organization = organizer.owned_organizations.filter(name="").first()
        organization = organization or Organization.objects.founded_by(organizer.pk)
        rename_organization(as_organizer(organizer), organization, name)
        return locked(organization)
