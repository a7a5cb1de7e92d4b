from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.exchange.backups.salvage import Newer, bring_back
from scorekeeper.services.events.deleting import delete_tournament
from tests.meetings import make_division, make_meeting


def test_a_division_made_since_the_backup_rejoins_its_meeting_or_says_what_is_lost(actor):
    meeting = make_meeting(actor)
    division = make_division(actor, meeting, "Cues", 2)
    archive = write_archive(division)
    delete_tournament(actor, division)

    newer = Newer("Cues", actor.organizer.pk, meeting.organization_id, meeting.pk, archive)
    assert (bring_back(newer), meeting.divisions.get().name) == ([], "Cues")
    delete_tournament(actor, meeting.divisions.get())
    owner, alone = bring_back(Newer("Cues", 10**6, 10**6, 10**6, archive))
    assert ("first organizer's now" in owner, "stands alone" in alone) == (True, True)
    assert bring_back(newer._replace(archive=None)) is None
