import re

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# How the first release named an event that an archive had replaced, in each of its languages.
ENDINGS = (" (earlier copy)", " (aurreko kopia)", " (copia anterior)")
ADDRESS = re.compile(r"(.+)-earlier(-[0-9]+)?")


def mark_earlier_copies(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """One that was renamed or made public since has been taken up as an event of its own."""
    events = apps.get_model("scorekeeper", "Tournament").objects.using(editor.connection.alias)
    for copy in events.filter(is_private=True).order_by("-pk"):
        address = ADDRESS.fullmatch(copy.slug)
        if not (address and copy.name.endswith(ENDINGS)):
            continue
        opened = events.filter(pk__gt=copy.pk, owner=copy.owner_id, log__action="archive-opened")
        for event in opened.filter(is_set_aside=False).order_by("pk"):
            # The address was cut short, and put through slugify.
            if re.sub("-+", "-", event.slug[:45].lower()).lstrip("-_").rstrip("-") == address[1]:
                events.filter(pk=copy.pk).update(is_set_aside=True, replaced_by=event)
                break


class Migration(migrations.Migration):
    dependencies = [("scorekeeper", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="is_set_aside",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="replaced_by",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="set_aside_copies",
                to="scorekeeper.tournament",
            ),
        ),
        migrations.RunPython(mark_earlier_copies, migrations.RunPython.noop),
    ]
