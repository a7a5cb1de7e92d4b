"""Organizers' accounts. There is no default password: the first is made through a one-time link."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from ...access.actors import Actor, as_organizer
from ...models import Invitation, Organizer, Tournament
from ...rules.refusals import Conflict, NotAllowed
from ..change import changing, organizing, writing
from .links import LINKS_REPLACED, renew_links


def first_organizer() -> Organizer:
    """Owns what commands create. Until the set-up link is used, nobody can sign in as it."""
    with writing():
        first = Organizer.objects.order_by("pk").first()
        return first or Organizer.objects.create_user("organizer")


def is_first_organizer(organizer: Organizer | None) -> bool:
    return organizer is not None and organizer == Organizer.objects.order_by("pk").first()


def owner_for(actor: Actor) -> Organizer:
    if actor.organizer is None and not actor.is_operator:
        raise NotAllowed(_("Only an organizer may do that."))
    return actor.organizer or first_organizer()


def setup_secret() -> str | None:
    """None once any organizer can sign in."""
    if Organizer.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    return salted_hmac("scorekeeper.setup", "first account", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str | None:
    secret = setup_secret()
    return f"/setup/{secret}/" if secret else None


def is_setup_secret(secret: str) -> bool:
    expected = setup_secret()
    return expected is not None and constant_time_compare(secret, expected)


def set_up(secret: str, username: str, password: str) -> Organizer:
    with writing():
        organizer = Organizer.objects.select_for_update().get(pk=first_organizer().pk)
        if not is_setup_secret(secret):
            raise NotAllowed(_("This link has been used. Sign in instead."))
        organizer.username = username
        _check_name_is_free(organizer)
        organizer.set_password(password)
        organizer.save()
        return organizer


def _check_name_is_free(organizer: Organizer) -> None:
    """The log tells people apart by name. In Python, since SQLite knows no case beyond ASCII."""
    others = Organizer.objects.select_for_update().exclude(pk=organizer.pk).order_by("pk")
    list(others)  # Two sign-ups wait here, and the later one then reads the earlier one's name.
    if organizer.username.casefold() in {other.username.casefold() for other in others.all()}:
        raise Conflict(_("Somebody has that username already, apart from capital letters."))


def invite(actor: Actor, tournament: Tournament) -> Invitation:
    with organizing(actor, tournament.pk) as change:
        change.log("invited")
        return Invitation.objects.create(tournament=tournament)


def cancel_invitation(actor: Actor, invitation: Invitation) -> None:
    assert invitation.tournament_id
    with organizing(actor, invitation.tournament_id) as change:
        Invitation.objects.filter(pk=invitation.pk).update(is_spent=True)
        change.log("invitation-cancelled")


def join(invitation: Invitation, organizer: Organizer) -> None:
    """Spends the invitation. The organizer may be new, and not yet saved."""
    if not Invitation.objects.filter(pk=invitation.pk, is_spent=False).update(is_spent=True):
        raise NotAllowed(_("This invitation has been used. Ask for a new one."))
    if organizer.pk is None:
        _check_name_is_free(organizer)
        organizer.save()


def accept_invitation(invitation: Invitation, organizer: Organizer) -> None:
    assert invitation.tournament_id
    with changing(as_organizer(organizer), invitation.tournament_id) as change:
        join(invitation, organizer)
        change.tournament.organizers.add(organizer)
        change.log("organizer-added", name=organizer.get_username())


def remove_organizer(actor: Actor, tournament: Tournament, organizer: Organizer) -> None:
    with changing(actor, tournament.pk, even_if_read_only=True) as change:
        actor.check_organizes(change.tournament)
        if organizer.pk == change.tournament.owner_id:
            raise Conflict(_("The event's owner cannot be removed."))
        if not change.tournament.organizers.filter(pk=organizer.pk).exists():
            return
        change.tournament.organizers.remove(organizer)
        organizer.tournaments.remove(*change.tournament.set_aside_copies.exclude(owner=organizer))
        if as_organizer(organizer).organizes(change.tournament):
            sentence = _("%(name)s is an officer or on the meeting's staff. Remove them there.")
            raise Conflict(sentence % {"name": organizer.get_username()})
        renew_links(change.tournament.links.all())
        change.warn(LINKS_REPLACED % {"name": organizer.get_username()})
        # They could otherwise come back through an invitation of their own making.
        change.tournament.invitations.update(is_spent=True)
        change.log("organizer-removed", name=organizer.get_username())
