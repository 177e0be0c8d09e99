import uuid
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def move_steps(apps: Any, schema_editor: Any) -> None:
    entries, steps = apps.get_model("campaign", "Entry"), apps.get_model("campaign", "SeriesStep")
    for entry in entries.objects.exclude(series=""):
        step = steps.objects.create(entry=entry, series=entry.series, step=entry.step)
        entry.changes = [change | {"step": str(step.pk)} for change in entry.changes]
        entry.save(update_fields=["changes"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0012_astral_region")]

    operations = [
        migrations.CreateModel(
            name="SeriesStep",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("series", models.CharField(db_index=True, max_length=100)),
                ("step", models.PositiveSmallIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.entry"
                    ),
                ),
            ],
            options={"abstract": False},
        ),
        migrations.RunPython(move_steps, migrations.RunPython.noop),
    ]
