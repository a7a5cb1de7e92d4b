from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scorekeeper", "0004_receipt_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="earlier_names",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
