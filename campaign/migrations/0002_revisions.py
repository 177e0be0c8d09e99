from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="revisions",
            field=models.JSONField(default=dict, editable=False),
        ),
    ]
