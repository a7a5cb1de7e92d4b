"""Lets one copy of an event take another's place: its address, its staff and its printed cards.

The other is set aside. It can be read, exported and put back, but it takes no change and counts in
nobody's record.
"""

from django.utils.translation import gettext as _

from ...access.actors import OPERATOR, Actor
from ...models import Meeting, Tournament, Uplink
from ...queries.copies import left_behind, same_teams
from ...rules.names import short_list
from ...rules.refusals import Conflict
from ..change import changing, organizing, writing
from ..meetings.meetings import gather
from ..meetings.membership import pass_division_on
from ..registrations.carrying import changed_since, hand_entries_over
from ..seasons.joining import follow, leave_every_season
from ..slugs import free_slug

_TAKEN_OVER = ("slug", "name", "is_private")
_MOST_NAMED = 10


def set_aside(actor: Actor, tournament: Tournament) -> None:
    """Frees its address."""
    with organizing(actor, tournament.pk) as change:
        Tournament.objects.filter(pk=tournament.pk).update(
            slug=free_slug(f"{tournament.slug[:45]}-earlier"),
            name=_("%(name)s (earlier copy)") % {"name": tournament.name[:150]},
            is_private=True,
            is_set_aside=True,
        )
        was = {name: getattr(change.tournament, name) for name in _TAKEN_OVER}
        change.log("copy-set-aside", **was, meeting=change.tournament.meeting_id)


def hand_over(old: Tournament, new: Tournament) -> None:
    """From an event that has been set aside, to the one that has its address now."""
    old.set_aside_copies.exclude(pk=new.pk).update(replaced_by=new)
    Tournament.objects.filter(pk=old.pk).update(replaced_by=new)
    Tournament.objects.filter(pk=new.pk).update(printed_address=old.printed_address)
    new.organizers.set(old.organizers.all())
    Tournament.objects.filter(repeats=old).exclude(pk=new.pk).update(repeats=new)
    Tournament.objects.filter(pk=new.pk, repeats=None).update(repeats=old.repeats_id)
    pass_division_on(old, new)
    # The copy that is set aside stays in its seasons, unseen, in case it is put back.
    leave_every_season(new)
    follow(old, new)
    old.invitations.update(tournament=new)
    move_links(old, new)
    hand_entries_over(old, new)
    if uid := Tournament.objects.get(pk=old.pk).mirror_uid:
        Tournament.objects.filter(pk=old.pk).update(mirror_uid=None)
        Tournament.objects.filter(pk=new.pk).update(mirror_uid=uid)
    Uplink.objects.filter(tournament=old).update(tournament=new)


def move_links(old: Tournament, new: Tournament) -> None:
    old.links.filter(team=None).update(tournament=new)
    # A team's card follows its players. If they are no team there, it stays and is refused.
    teams = same_teams(old, new)
    for link in old.links.all():
        if team := teams.get(link.team_id or 0):
            link.tournament, link.team_id = new, team
            link.save(update_fields=["tournament", "team"])


def put_back(actor: Actor, copy: Tournament) -> Tournament:
    """The event that replaced it is set aside in its turn."""
    with writing():
        meeting = None
        with changing(actor, copy.pk, even_if_read_only=True) as change:
            copy = change.tournament
            actor.check_organizes(copy)
            if not copy.is_set_aside:
                raise Conflict(_("This event is not set aside."))
            if current := copy.replaced_by:
                set_aside(actor, current)
                hand_over(current, copy)
                copy.slug, copy.name = current.slug, current.name
                copy.is_private = current.is_private
            elif entry := copy.log.filter(action="copy-set-aside").first():
                # What replaced it has been deleted.
                copy.name, copy.is_private = entry.details["name"], entry.details["is_private"]
                own = Meeting.objects.filter(organization=copy.organization_id)
                meeting = own.filter(pk=entry.details.get("meeting")).first()
                if not Tournament.objects.filter(slug=entry.details["slug"]).exists():
                    copy.slug = entry.details["slug"]
            copy.is_set_aside, copy.replaced_by = False, None
            copy.save(update_fields=[*_TAKEN_OVER, "is_set_aside", "replaced_by"])
            change.log("copy-put-back")
        if meeting:
            gather(OPERATOR, meeting, copy)
        return copy


def warning_after(tournament: Tournament) -> str:
    """Names any scores and entries that are only in the copy that it has just replaced."""
    copies = tournament.set_aside_copies.filter(log__action="copy-set-aside")
    copy = copies.order_by("log__pk").last()
    if copy is None:
        return ""
    return f"{_later_scores(copy, tournament)} {_later_entries(copy, tournament)}".strip()


def _later_entries(copy: Tournament, tournament: Tournament) -> str:
    names = changed_since(copy, tournament)
    warning = _("These entered or cancelled online meanwhile, so check the entry list: %(names)s.")
    return warning % {"names": short_list(names, _MOST_NAMED)} if names else ""


def _later_scores(copy: Tournament, tournament: Tournament) -> str:
    if not (matches := left_behind(copy, tournament)):
        return ""
    named = [f"{m.title} ({m.score_a}–{m.score_b})" for m in matches]
    warning = _(
        "The copy that was set aside has later scores, which no longer count: %(matches)s. "
        "Enter them again, or put that copy back."
    )
    return warning % {"matches": short_list(named, _MOST_NAMED, "; ")}
