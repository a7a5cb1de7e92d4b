"""Apart from the schema's migration, since PostgreSQL alters no table that has checks pending."""

from typing import Any

from django.db import migrations


def found_organizations(apps: Any, schema_editor: Any) -> None:
    """Each owner is the only officer of theirs, so nobody gains a right or loses one."""
    organizations, tournaments, players = (
        apps.get_model("scorekeeper", name).objects.using(schema_editor.connection.alias)
        for name in ("Organization", "Tournament", "Player")
    )
    owners = {
        owner
        for rows in (tournaments, players)
        for owner in rows.filter(organization=None).values_list("owner", flat=True)
    }
    for owner in sorted(owners - {None}):
        organization = organizations.create(owner_id=owner)
        organization.officers.add(owner)
        for rows in (tournaments, players):
            rows.filter(owner=owner, organization=None).update(organization=organization)


class Migration(migrations.Migration):
    dependencies = [("scorekeeper", "0006_organizations_and_meetings")]

    operations = [migrations.RunPython(found_organizations, migrations.RunPython.noop)]
